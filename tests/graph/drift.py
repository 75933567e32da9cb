"""Compares the whole graph with the library, and with Neo4j's copy."""

from typing import NamedTuple

from sqlalchemy import select

from sourcebook.catalog.tables.graph import edges, entities, graphed
from sourcebook.catalog.tables.library import profiles
from sourcebook.graph.neo4j import connect


class Drift(NamedTuple):
    unread: int = 0
    withdrawn: int = 0
    missing: int = 0
    extra: int = 0


def drift(catalog):
    current = select(profiles.c["version", "stamp"]).where(profiles.c.current)
    with catalog.read() as connection:
        wanted, read = (
            dict(connection.execute(each).all()) for each in (current, select(graphed.c["version", "stamp"]))
        )
    found = []
    if catalog.settings.graph.neo4j_url:
        with connect(catalog.settings.graph) as store:
            found = [store.differences(catalog, table) for table in (entities, edges)]
    missing, extra = (sum(len(ids[side]) for ids in found) for side in (0, 1))
    return Drift(len(wanted.items() - read.items()), len(read.keys() - wanted.keys()), missing, extra)
