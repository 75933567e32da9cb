"""read lettered clauses

Documents that change others are rated again, so that an amendment of section 4A no longer names section 4.
"""

from alembic import op

revision = "0024"
down_revision = "0023"


def upgrade() -> None:
    op.execute(
        'INSERT INTO unrated ("key") SELECT "key" FROM profiles '
        'WHERE version IN (SELECT version FROM named_references) EXCEPT SELECT "key" FROM unrated'
    )
