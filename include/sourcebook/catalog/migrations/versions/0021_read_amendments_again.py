"""read amendments again

Documents that change others are rated again, so that an amendment names the paragraphs and items that it concerns.
"""

from alembic import op

revision = "0021"
down_revision = "0020"


def upgrade() -> None:
    op.execute(
        'INSERT INTO unrated ("key") SELECT "key" FROM profiles '
        'WHERE version IN (SELECT version FROM named_references) EXCEPT SELECT "key" FROM unrated'
    )
