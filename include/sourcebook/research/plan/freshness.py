"""Before any search: is the library behind its sources, or its vectors behind its text?"""

from collections.abc import Iterator
from datetime import timedelta

from sqlalchemy import func, select

from sourcebook.catalog import Catalog
from sourcebook.catalog.tables.library import arrivals, refreshes, sources, unrated
from sourcebook.index.sync import unembedded, unindexed
from sourcebook.records.base import now
from sourcebook.records.reasons import Reason, because
from sourcebook.records.sources import Source


def staleness(catalog: Catalog) -> Iterator[Reason]:
    first_visit = select(func.min(refreshes.c.started_at)).where(refreshes.c.source == sources.c.name).scalar_subquery()
    with catalog.read() as connection:
        rows = connection.execute(select(sources, first_visit.label("first_visit"))).all()
        waiting_in = (select(func.count()).select_from(table) for table in (arrivals, unrated))
        unread = sum(connection.execute(query).scalar_one() for query in waiting_in)
    grace = timedelta(days=catalog.settings.research.overdue_days)
    for row in rows:
        source = Source.model_validate(row.definition)
        if not source.every or source.kind in ("inbox", "dynamic"):  # A fetched page's age is told with its quote.
            continue
        # A failed visit moves `due_at` on, so only a visit that worked counts.
        due = row.refreshed_at + source.every if row.refreshed_at else row.first_visit or row.due_at
        if due and now() - due > grace:
            yield because("overdue", source=source.name, days=(now() - due).days)
    if unread := unread + unindexed(catalog):
        yield because("unread", count=unread)
    if waiting := unembedded(catalog):
        yield because("unembedded", count=waiting)
