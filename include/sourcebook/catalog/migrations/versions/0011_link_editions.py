"""link editions

Every stored document is rated again, so that it gets the facts that are now read.
"""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_table(
        "edition_links",
        sa.Column("older", sa.Text(), nullable=False),
        sa.Column("newer", sa.Text(), nullable=False),
        sa.Column("linked", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["older"], ["documents.key"], name=op.f("fk_edition_links_older")),
        sa.ForeignKeyConstraint(["newer"], ["documents.key"], name=op.f("fk_edition_links_newer")),
        sa.PrimaryKeyConstraint("older", "newer", name=op.f("pk_edition_links")),
    )
    op.create_index(op.f("ix_edition_links_newer"), "edition_links", ["newer"])
    op.execute('INSERT INTO unrated ("key") SELECT "key" FROM profiles EXCEPT SELECT "key" FROM unrated')
