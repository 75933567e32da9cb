"""The graph stage: reads the documents that have changed, settles what they touch, and brings Neo4j up to date."""

import logging
from collections.abc import Collection
from typing import TYPE_CHECKING, Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Row,
    Select,
    Table,
    delete,
    func,
    insert,
    literal,
    literal_column,
    select,
    union,
    update,
)

from sourcebook.catalog import Catalog, batches, upsert
from sourcebook.catalog.claims import alone
from sourcebook.catalog.graph_queue import known_by
from sourcebook.catalog.readers import upkeep
from sourcebook.catalog.tables.graph import (
    edges,
    entities,
    graph_flags,
    graphed,
    hops,
    spellings,
    term_sightings,
    ungraphed,
    unsettled,
)
from sourcebook.catalog.tables.library import profiles, versions
from sourcebook.graph.changes import CHANGING, ENDS, Step, edges_where, finishing, mark, marked, replace_edges
from sourcebook.graph.dictionary import Dictionary, load_dictionary
from sourcebook.graph.editions import linked_with
from sourcebook.graph.extraction import Extraction
from sourcebook.graph.names import Recogniser
from sourcebook.graph.nodes import as_settled, entity_id
from sourcebook.graph.relations import JOINT
from sourcebook.graph.settling import settle
from sourcebook.graph.store import PROJECTED
from sourcebook.provenance.naming import lookup
from sourcebook.records.base import derive_id
from sourcebook.records.errors import TransientError
from sourcebook.records.profiles import Profile
from sourcebook.records.progress import Progress, quiet

if TYPE_CHECKING:
    from sourcebook.graph.neo4j import Neo4jStore

RULES = 3  # Raise it when the rules would read other edges from the same text.
_BATCH = 50
_COPIES: dict[Step, Table] = {"copy entities": entities, "copy edges": edges}

log = logging.getLogger(__name__)


@upkeep()
def graph_pending(catalog: Catalog, progress: Progress = quiet) -> None:
    with alone(catalog, "graph", "all"):
        _draw(catalog, progress)


@upkeep()
def forget(catalog: Catalog, version_ids: Collection[str]) -> bool:
    """Erases all that was drawn from these withdrawn versions. False: Neo4j is down, and loses it later."""
    with alone(catalog, "graph", "all"):
        dictionary = load_dictionary(catalog)
        recipe = _adopt_recipe(catalog, dictionary)
        with catalog.read() as connection:
            owners = (select(versions.c.key).where(versions.c.id.in_(batch)) for batch in batches(version_ids))
            keys = {key for query in owners for key in connection.scalars(query)}
        _take_in(catalog, keys, dictionary, Recogniser(catalog.settings), recipe)
        settle(catalog, dictionary)
        return _project(catalog)


@upkeep()
def rebuild(catalog: Catalog, progress: Progress = quiet) -> None:
    """Reads every version again, and compares all of Neo4j. The graph goes on answering meanwhile."""
    with alone(catalog, "graph", "all"):
        with catalog.write_beside("graph") as connection:
            connection.execute(update(graphed).values(recipe=""))
            connection.execute(delete(graph_flags))
        _draw(catalog, progress)


def unread(catalog: Catalog) -> int:
    """How many current versions the graph has not read as they stand."""
    recipe = _recipe(catalog, load_dictionary(catalog))
    with catalog.read() as connection:
        pending = _unread(recipe)
        if recipe in _flags(connection):
            pending = pending.where(profiles.c.key.in_(select(ungraphed.c.key)))
        return connection.execute(select(func.count()).select_from(pending.subquery())).scalar_one()


def _draw(catalog: Catalog, progress: Progress) -> None:
    dictionary, recogniser = load_dictionary(catalog), Recogniser(catalog.settings)
    recipe = _adopt_recipe(catalog, dictionary)
    with catalog.read() as connection:
        pending = list(dict.fromkeys(connection.scalars(select(ungraphed.c.key).order_by(ungraphed.c.id))))
    for done, batch in enumerate(batches(pending, _BATCH)):
        _take_in(catalog, batch, dictionary, recogniser, recipe)
        progress("Drawing the graph", done * _BATCH + len(batch), len(pending))
    settle(catalog, dictionary)
    _project(catalog)


def _recipe(catalog: Catalog, dictionary: Dictionary) -> str:
    settings = catalog.settings
    return derive_id(RULES, settings.graph.ner and settings.models.ner, *dictionary.terms, *dictionary.patterns)


def _flags(connection: Connection) -> set[str]:
    return set(connection.scalars(select(graph_flags.c.flag)))


def _adopt_recipe(catalog: Catalog, dictionary: Dictionary) -> str:
    """With a new one, every document is queued and every entity is worked out afresh."""
    recipe = _recipe(catalog, dictionary)
    with catalog.read() as connection:
        if recipe in _flags(connection):
            return recipe
    keys = union(select(profiles.c.key), select(versions.c.key).join(graphed)).subquery()
    queued = select(keys, *(literal_column("'[]'").label(name) for name in ("handles", "days")))
    ends = (edges.c.subject_id, edges.c.object_id, entities.c.id, spellings.c.entity, hops.c.subject_id)
    ids = union(*(select(column) for column in ends)).subquery()
    with catalog.write_beside("graph") as connection:
        connection.execute(insert(ungraphed).from_select(["key", "handles", "days"], queued))
        connection.execute(delete(unsettled).where(unsettled.c.step == "recount"))
        connection.execute(insert(unsettled).from_select(["step", "item"], select(literal("recount"), ids)))
        connection.execute(delete(graph_flags))
        connection.execute(insert(graph_flags).values(flag=recipe))
    return recipe


def _unread(recipe: str) -> Select[Any]:
    read = (graphed.c.version == profiles.c.version) & (graphed.c.stamp == profiles.c.stamp)
    return select(profiles.c.version).where(
        profiles.c.current, ~select(graphed).where(read, graphed.c.recipe == recipe).exists()
    )


def _is_withdrawn() -> ColumnElement[bool]:
    return ~select(profiles).where(profiles.c.version == graphed.c.version, profiles.c.current).exists()


def _take_in(
    catalog: Catalog, keys: Collection[str], dictionary: Dictionary, recogniser: Recogniser, recipe: str
) -> None:
    """Reads what is new of these documents and withdraws what is gone. All that hangs on them is marked."""
    new = _unread(recipe).add_columns(profiles.c.profile, profiles.c.stamp, versions.c.text).join(versions)
    with catalog.read() as connection:
        # The queue is read first, so that a change which comes after this is left in it.
        queued = connection.execute(select(ungraphed).where(ungraphed.c.key.in_(keys))).all()
        rows = connection.execute(new.where(profiles.c.key.in_(keys))).all()
    found = {r.version: Extraction(Profile.model_validate(r.profile), r.text, dictionary, recogniser) for r in rows}
    with catalog.write_beside("graph") as connection:
        for batch in batches(row.id for row in queued):
            connection.execute(delete(ungraphed).where(ungraphed.c.id.in_(batch)))
        own = select(graphed, _is_withdrawn().label("withdrawn")).join(versions).where(versions.c.key.in_(keys))
        before = connection.execute(own).all()
        gone = [row.version for row in before if row.withdrawn and row.version not in found]
        marks = [{"version": r.version, "stamp": r.stamp, "entity": found[r.version].node.id} for r in rows]
        upsert(connection, graphed, [each | {"recipe": recipe} for each in marks])
        _store_edges(connection, [row.version for row in before], found, gone)
        _store_sightings(connection, found)
        connection.execute(delete(graphed).where(graphed.c.version.in_(gone)))
        mark(connection, "held", (*(row.entity for row in before), *(read.node.id for read in found.values())))
        _mark_neighbours(connection, keys, queued)
        # Whoever bears the name of a document that is gone must lose it now, even one who waits to be read again.
        bearing = select(edges.c.version).where(edges.c.named, edges.c.relation.in_(CHANGING))
        left = [row.entity for row in before if row.version in gone]
        for end in ENDS:
            mark(connection, "named", connection.scalars(bearing.where(edges.c[end].in_(left))))


def _store_edges(connection: Connection, read_before: list[str], found: dict[str, Extraction], gone: list[str]) -> None:
    stored = {row["id"]: row for row in edges_where(connection, edges.c.version.in_(read_before))}
    # Named replacements stay until they are drawn again, so that no chain is ever seen with a hop missing.
    kept = (row for row in stored.values() if row["version"] not in gone)
    rows = {row["id"]: row for row in kept if row["named"] or row["version"] not in found}
    rows |= {id: as_settled(row, stored) for read in found.values() for id, row in read.edges.items()}
    replace_edges(connection, stored.values(), rows.values())
    # The same words weigh differently from a document whose tier, status or date has changed.
    mark(connection, "binding", (row["version"] for row in rows.values() if row["relation"] in CHANGING))
    mark(connection, "joint", (row["object_id"] for row in rows.values() if row["kind"] == JOINT))


def _store_sightings(connection: Connection, found: dict[str, Extraction]) -> None:
    connection.execute(delete(term_sightings).where(term_sightings.c.version.in_(found)))
    seen: dict[tuple[str, str, str], dict[str, Any]] = {}
    for version, read in found.items():
        for (term, neighbour), times in read.sightings.items():
            first = {"version": version, "handle": entity_id(term), "neighbour": neighbour, "term": term, "times": 0}
            seen.setdefault((version, entity_id(term), neighbour), first)["times"] += times
    upsert(connection, term_sightings, list(seen.values()))


def _mark_neighbours(connection: Connection, keys: Collection[str], queued: Collection[Row[Any]]) -> None:
    """A curator's link stands in for the next edition, so what changes one of two documents bears on the other's."""
    near = linked_with(connection, keys)
    names, days = known_by(connection, near)
    mark(connection, "handle", (name for some in (*names.values(), *(row.handles for row in queued)) for name in some))
    mark(connection, "handle", (lookup(day) for some in (*days.values(), *(r.days for r in queued)) for day in some))
    read = select(graphed.c.version).join(versions).where(versions.c.key.in_(near))
    mark(connection, "named", connection.scalars(read))


def _project(catalog: Catalog) -> bool:
    settings = catalog.settings.graph
    if not settings.neo4j_url:
        with catalog.read() as connection:
            had_a_copy = PROJECTED in _flags(connection)
        if had_a_copy:
            _forget_the_copy(catalog)
        return True
    from sourcebook.graph.neo4j import connect

    flags = {PROJECTED, f"{PROJECTED} to {derive_id(settings.neo4j_url, settings.neo4j_database)}"}
    try:
        with connect(settings) as store:
            if not _was_filled(catalog, store, flags):
                _forget_the_copy(catalog)
                store.catch_up(catalog)
                with catalog.write_beside("graph") as connection:
                    upsert(connection, graph_flags, [{"flag": flag} for flag in flags])
            for step, table in _COPIES.items():
                while ids := marked(catalog, step):
                    store.copy(catalog, table, ids)
                    with finishing(catalog, step, ids):
                        pass
    except TransientError as error:
        log.warning("%s. The catalog answers for it, and it catches up in a later run.", error)
        _forget_the_copy(catalog)  # The marks name entities, which a purge must not leave behind.
        return False
    return True


def _was_filled(catalog: Catalog, store: "Neo4jStore", flags: set[str]) -> bool:
    """Whether this database was given all of the graph, and has not been emptied since."""
    waits = select(unsettled).where(unsettled.c.step == "copy entities", unsettled.c.item == entities.c.id).exists()
    with catalog.read() as connection:
        copied = flags <= _flags(connection) and connection.scalar(select(entities.c.id).where(~waits).limit(1))
    return bool(copied and store.entity(copied))


def _forget_the_copy(catalog: Catalog) -> None:
    with catalog.write_beside("graph") as connection:
        connection.execute(delete(graph_flags).where(graph_flags.c.flag.startswith(PROJECTED)))
        connection.execute(delete(unsettled).where(unsettled.c.step.in_(_COPIES)))
