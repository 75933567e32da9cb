"""Tells the graph which documents have changed, so that it need not compare itself with the whole library."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from sqlalchemy import Connection, insert, select

from sourcebook.catalog import batches
from sourcebook.catalog.readers import upkeep
from sourcebook.catalog.tables.graph import ungraphed
from sourcebook.catalog.tables.library import profiles, versions
from sourcebook.catalog.tables.provenance import handles


@upkeep()
def queue_for_graph(connection: Connection, keys: Iterable[str]) -> None:
    """Call it before their profiles or handles change: whoever named a document by the old ones must look again."""
    for batch in batches(keys):
        names, days = known_by(connection, batch)
        connection.execute(insert(ungraphed), [{"key": key, "handles": names[key], "days": days[key]} for key in batch])


def known_by(connection: Connection, keys: Collection[str]) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """By key: the handles of a document's versions, and the days on which they were published."""
    names: dict[str, list[str]] = defaultdict(list)
    days: dict[str, list[str]] = defaultdict(list)
    borne = select(versions.c.key, handles.c.handle).join(handles).where(versions.c.key.in_(keys))
    for key, handle in connection.execute(borne.distinct()):
        names[key].append(handle)
    for key, day in connection.execute(select(profiles.c.key, profiles.c.published).where(profiles.c.key.in_(keys))):
        if day:
            days[key].append(day.isoformat())
    return names, days
