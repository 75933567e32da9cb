"""refresh fetched pages

The sources of the pages that research fetched for itself get a daily refresh, which is due at once.
"""

from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import op

from sourcebook.catalog.tables import Moment

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    sources = sa.table("sources", sa.column("name"), sa.column("definition", sa.JSON), sa.column("due_at", Moment))
    own = sa.select(sources.c.name, sources.c.definition).where(sources.c.name.in_(("crawled", "fetched")))
    for name, definition in op.get_bind().execute(own).all():
        if definition["kind"] == "dynamic":
            daily = {"definition": {**definition, "every": "P1D"}, "due_at": datetime.now(UTC)}
            op.execute(sources.update().where(sources.c.name == name).values(daily))
