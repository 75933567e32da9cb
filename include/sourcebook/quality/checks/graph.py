"""The graph quotes the catalog's texts, its edges end at entities, and Neo4j holds the same."""

from sqlalchemy import func, select

from sourcebook.catalog import Catalog
from sourcebook.catalog.tables.graph import edges, entities, graphed, unsettled
from sourcebook.catalog.tables.library import versions
from sourcebook.graph.changes import is_copied
from sourcebook.graph.sync import drift
from sourcebook.quality.checks.check import Check, History, Limit, Measured, under_way
from sourcebook.records.graph import Drift

_QUOTES = 200


def _measure(catalog: Catalog, _: History) -> Measured:
    span = func.substr(versions.c.text, edges.c.start + 1, edges.c.end - edges.c.start)
    sample = select(edges.c.id).where(edges.c.end > edges.c.start).order_by(edges.c.id).limit(_QUOTES)
    misquoted = select(func.count()).select_from(edges.join(graphed).join(versions))
    misquoted = misquoted.where(edges.c.id.in_(sample), edges.c.quote != span)
    known = select(entities.c.id)
    # In the same statement, so that a batch which is being drawn cannot show as a fault.
    settled = ~select(unsettled).exists()
    dangling = select(func.count()).where(settled, edges.c.subject_id.not_in(known) | edges.c.object_id.not_in(known))
    queries = {"edges": select(func.count()).select_from(edges), "misquoted": misquoted, "dangling": dangling}
    with catalog.read() as connection:
        counts = {name: connection.scalar(query) for name, query in queries.items()}
    copy = _neo4j(catalog) if catalog.settings.graph.neo4j_url else Drift()
    differences = (copy or Drift()).model_dump(include={"missing", "extra"})
    return Measured([{"subject": "graph", **counts, **differences}], partial=copy is None)


def _neo4j(catalog: Catalog) -> Drift | None:
    """None while it is catching up. A difference must show twice: a whole update may fall inside one comparison."""
    for _ in range(2):
        found = drift(catalog)
        if not (found.missing or found.extra):
            return found
        with catalog.read() as connection:
            level = is_copied(connection)
        if not level or ("graph", "all") in under_way(catalog):
            return None
    return found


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
