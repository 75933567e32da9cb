"""The graph quotes the catalog's texts, its edges end at entities, and Neo4j holds the same."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from sqlalchemy import Row, func, or_, select

from sourcebook.catalog import Catalog, batches
from sourcebook.catalog.rotation import stretch
from sourcebook.catalog.tables.graph import edges, entities, graphed, unsettled
from sourcebook.catalog.tables.library import versions
from sourcebook.graph.changes import ENDS, is_copied
from sourcebook.quality.checks.check import Check, Limit, Look, Measured, under_way
from sourcebook.records.quality import Coverage

SAMPLE = 2000  # Edges.
_TEXTS_AT_ONCE = 50
_KINDS = ("misquoted", "dangling", "missing", "extra")

Fault = tuple[str, str | None]
"""Its kind, and the version whose edges show it."""


def _measure(catalog: Catalog, look: Look) -> Measured:
    """By whole versions, so that each text is read once."""
    with catalog.read() as connection:
        total = connection.execute(select(func.count()).select_from(edges)).scalar_one()
        chosen = stretch(connection, select(graphed.c.version), look.start, look.at_most(SAMPLE))
        chosen = chosen.holding(connection, select(edges.c.version), look.at_most(SAMPLE))
    faults, seen = list[Fault](), 0
    for batch in batches(chosen.ids, _TEXTS_AT_ONCE):
        rows = _edges(catalog, batch)
        with catalog.read() as connection:
            stored = connection.execute(select(versions.c.id, versions.c.text).where(versions.c.id.in_(batch)))
            texts = {row.id: row.text for row in stored}
        quoting = (row for row in rows if row.version in texts)  # The others were purged just now.
        faults += [
            ("misquoted", row.version) for row in quoting if texts[row.version][row.start : row.end] != row.quote
        ]
        faults += [("dangling", row.version) for row in rows if row.dangling]
        seen += len(rows)
    in_the_copy = _neo4j(catalog, chosen.ids) if catalog.settings.graph.neo4j_url else []
    faults += in_the_copy or []
    counts = Counter(kind for kind, _ in faults)
    resume = chosen.resume({version for _, version in faults if version})
    return Measured(
        [{"subject": "graph", "edges": total, **{kind: counts[kind] for kind in _KINDS}}],
        partial=in_the_copy is None,
        coverage=Coverage(things="edges", checked=seen, total=total, resume=resume),
    )


def _edges(catalog: Catalog, version_ids: list[str]) -> list[Row[Any]]:
    unknown = (~select(entities).where(entities.c.id == edges.c[end]).exists() for end in ENDS)
    # In the same statement, so that a batch which is being drawn cannot show as a fault.
    dangling = (~select(unsettled).exists() & or_(*unknown)).label("dangling")
    with catalog.read() as connection:
        return list(connection.execute(select(edges, dangling).where(edges.c.version.in_(version_ids))))


def _neo4j(catalog: Catalog, version_ids: list[str]) -> list[Fault] | None:
    """None while it is catching up. A difference must show twice: a whole update may fall inside one comparison."""
    for _ in range(2):
        if not (found := list(_differences(catalog, version_ids))):
            return found
        with catalog.read() as connection:
            level = is_copied(connection)
        if not level or ("graph", "all") in under_way(catalog):
            return None
    return found


def _differences(catalog: Catalog, version_ids: list[str]) -> Iterator[Fault]:
    """These versions' edges and their ends, one by one. Of the rest, the totals tell what they can."""
    from sourcebook.graph.neo4j import connect

    with connect(catalog.settings.graph) as store:
        for table, columns in ((entities, ENDS), (edges, ("id",))):
            unlike: dict[str, str] = {}
            absent: set[str] = set()
            for batch in batches(version_ids, _TEXTS_AT_ONCE):
                with catalog.read() as connection:
                    rows = connection.execute(select(edges).where(edges.c.version.in_(batch))).mappings()
                    named = {row[column]: row["version"] for row in rows for column in columns}
                    wanted = [
                        row
                        for some in batches(named)
                        for row in connection.execute(select(table.c.id, table.c.stamp).where(table.c.id.in_(some)))
                    ]
                held = store.stamps(table, named)
                unlike = {id: named[id] for id, stamp in wanted if held.get(id) != stamp} | unlike
                absent |= {id for id, _ in wanted if id not in held}
            with catalog.read() as connection:
                total = connection.execute(select(func.count()).select_from(table)).scalar_one()
            surplus = store.count(table) + len(absent) - total
            yield from (("missing", version) for version in unlike.values())
            yield from [("extra" if surplus > 0 else "missing", None)] * abs(surplus)


GRAPH = Check(
    "graph",
    _measure,
    (
        Limit("misquoted", "An edge quotes its span of the text.", "Sampled edges with a wrong quote: {misquoted}."),
        Limit("dangling", "Both ends of an edge are entities.", "Edges that end at no entity: {dangling}."),
        Limit("missing", "Neo4j has each entity and edge.", "Entities and edges missing from Neo4j: {missing}."),
        Limit("extra", "Neo4j has nothing else.", "Entities and edges that only Neo4j has: {extra}."),
    ),
    "The graph does not match the catalog",
    "Start Neo4j if it is down. Otherwise run `sourcebook repair`, which draws the graph again.",
)
