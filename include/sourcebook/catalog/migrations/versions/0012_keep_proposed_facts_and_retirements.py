"""keep proposed facts and retirements"""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column("documents", sa.Column("retired_by_hand", sa.Boolean()))
    op.create_table(
        "proposals",
        sa.Column("version", sa.Text(), nullable=False),
        sa.Column("fact", sa.Text(), nullable=False),
        sa.Column("said", sa.JSON(), nullable=False),
        sa.Column("words", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["version"], ["versions.id"], name=op.f("fk_proposals_version"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("version", "fact", name=op.f("pk_proposals")),
    )
