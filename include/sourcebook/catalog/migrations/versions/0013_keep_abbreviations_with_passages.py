"""keep abbreviations with passages"""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.add_column("passages", sa.Column("abbreviations", sa.Text(), nullable=False, server_default=""))
