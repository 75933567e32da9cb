"""The one way in which edges and entities are written. Each change marks, in its transaction, what depends on it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, Table, bindparam, delete, select

from sourcebook.catalog import Catalog, batches, upsert
from sourcebook.catalog.tables.graph import edges, entities, graph_flags, graphed, hops, spellings, unsettled
from sourcebook.graph.nodes import EdgeRow, entity_id, stamped
from sourcebook.graph.relations import JOINT
from sourcebook.graph.store import PROJECTED, edge_of
from sourcebook.graph.successions import SUCCESSION, worth
from sourcebook.records.base import derive_id
from sourcebook.records.graph import Entity

Step = Literal[
    "recount",  # Of an entity, whose spellings and hops are not to be trusted.
    "handle",  # Of a handle that a document has taken or lost.
    "named",  # Of a version, whose replacements and editions may mean other documents now.
    "held",  # Of an entity that a changed document is, or was.
    "binding",  # Of a version, whose replacements may have gained or lost their force.
    "issued",  # Of an entity that may be an edition.
    "joint",  # Of a partner in a joint development.
    "entity",
    "paths",  # Of any one entity of a chain.
    "copy entities",
    "copy edges",
]
Spelling = tuple[str, str, str]
"""An entity's id, a name and a type."""
Pair = tuple[str, str, str]
"""A subject's id, a relation and an object's id."""

CHANGING = ("SUPERSEDES", "AMENDS")
ENDS = ("subject_id", "object_id")
_BATCH = 200


def mark(connection: Connection, step: Step, items: Iterable[str]) -> None:
    upsert(connection, unsettled, [{"step": step, "item": item} for item in set(items)], keep=True)


def unmark(connection: Connection, step: Step, items: Iterable[str]) -> None:
    for batch in batches(items):
        connection.execute(delete(unsettled).where(unsettled.c.step == step, unsettled.c.item.in_(batch)))


def marked(catalog: Catalog, step: Step) -> list[str]:
    """The next batch."""
    with catalog.read() as connection:
        return list(connection.scalars(select(unsettled.c.item).where(unsettled.c.step == step).limit(_BATCH)))


@contextmanager
def finishing(catalog: Catalog, step: Step, items: Iterable[str]) -> Iterator[Connection]:
    """The transaction that stores what a step has worked out for these items."""
    with catalog.write_beside("graph") as connection:
        unmark(connection, step, items)
        yield connection


def is_copied(connection: Connection) -> bool:
    """Whether the graph is settled, and Neo4j has been sent all of it."""
    return _has_a_copy(connection) and connection.execute(select(unsettled).limit(1)).first() is None


def edges_where(connection: Connection, *conditions: ColumnElement[bool]) -> list[EdgeRow]:
    return [row._asdict() for row in connection.execute(select(edges).where(*conditions))]


def replace_edges(connection: Connection, before: Iterable[EdgeRow], after: Iterable[EdgeRow]) -> None:
    """`before` are stored rows, and must hold every stored row that has the id of one in `after`."""
    old, new = {row["id"]: row for row in before}, {row["id"]: stamped(row) for row in after}
    went, came = _replace(connection, edges, old, new)
    uses = Counter(spelling for row in came for spelling in _spellings(row))
    uses.subtract(spelling for row in went for spelling in _spellings(row))
    add_uses(connection, {spelling: change for spelling, change in uses.items() if change})
    choose_hops(connection, went, came)

    changed = [*went, *came]
    mark(connection, "binding", (row["version"] for row in came if row["relation"] in CHANGING))
    mark(connection, "issued", (row[end] for row in changed if row["relation"] in SUCCESSION for end in ENDS))
    mark(connection, "joint", (row["object_id"] for row in changed if row["kind"] == JOINT))
    # A next edition has an edge of its own only while no text says the same.
    for batch in batches({subject for _, subject in _stated(went) ^ _stated(came)}):
        mark(connection, "named", connection.scalars(select(graphed.c.version).where(graphed.c.entity.in_(batch))))


def replace_entities(connection: Connection, ids: Iterable[str], found: Iterable[Entity]) -> None:
    """Those of `ids` that are not found are deleted."""
    old = {
        row.id: row._asdict()
        for batch in batches(ids)
        for row in connection.execute(select(entities).where(entities.c.id.in_(batch)))
    }
    new = {e.id: stamped({"id": e.id, "handle": entity_id(e.name), "entity": e.model_dump(mode="json")}) for e in found}
    _replace(connection, entities, old, new)


def load_entities(connection: Connection, ids: Iterable[str]) -> dict[str, Entity]:
    return {
        row.id: Entity.model_validate(row.entity)
        for batch in batches(ids)
        for row in connection.execute(select(entities).where(entities.c.id.in_(batch)))
    }


def add_uses(connection: Connection, changes: Mapping[Spelling, int]) -> None:
    touched, uses = {entity for entity, _, _ in changes}, Counter(changes)
    for batch in batches(touched):
        for row in connection.execute(select(spellings).where(spellings.c.entity.in_(batch))):
            if (row.entity, row.name, row.type) in changes:
                uses[row.entity, row.name, row.type] += row.uses
    rows: list[dict[str, Any]] = [
        {"entity": entity, "digest": derive_id(name, type), "name": name, "type": type, "uses": count}
        for (entity, name, type), count in uses.items()
    ]
    upsert(connection, spellings, [row for row in rows if row["uses"] > 0])
    _delete(connection, spellings, [row for row in rows if row["uses"] <= 0])
    mark(connection, "entity", touched)


def choose_hops(connection: Connection, went: Collection[EdgeRow], came: Collection[EdgeRow]) -> None:
    """Thousands of documents may cite one edition. Their edges are looked through only when the chosen one goes."""
    lost = {row["id"] for row in went}
    rivals: dict[Pair, list[EdgeRow]] = {_pair(row): [] for row in (*went, *came) if row["relation"] in SUCCESSION}
    for row in came:
        rivals.get(_pair(row), []).append(row)
    held: dict[Pair, str] = defaultdict(str)
    for batch in batches({subject for subject, _, _ in rivals}):
        stored = connection.execute(select(hops).where(hops.c.subject_id.in_(batch)))
        held |= {_pair(row._asdict()): row.edge for row in stored}
    taken, ended = [], []
    for pair, rows in rivals.items():
        place = dict(zip(("subject_id", "relation", "object_id"), pair, strict=True))
        if held[pair] in lost:
            rows = edges_where(connection, *(edges.c[name] == value for name, value in place.items()))
        elif held[pair]:
            rows = [*rows, *edges_where(connection, edges.c.id == held[pair])]
        best = max(rows, key=lambda row: (row["binding"], worth(edge_of(row))), default=None)
        if best is None:
            ended.append(place)
        elif best["id"] != held[pair] or best["id"] in lost:
            taken.append(place | {"edge": best["id"]})
    upsert(connection, hops, taken)
    _delete(connection, hops, ended)
    mark(connection, "paths", (place[end] for place in (*taken, *ended) for end in ENDS))


def _replace(
    connection: Connection, table: Table, old: dict[str, dict[str, Any]], new: dict[str, dict[str, Any]]
) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    """Returns the rows that went and those that came. One that changed is among both."""
    went = [row for id, row in old.items() if new.get(id) != row]
    came = [row for id, row in new.items() if old.get(id) != row]
    _delete(connection, table, [row for row in went if row["id"] not in new])
    upsert(connection, table, came)
    if (went or came) and _has_a_copy(connection):
        mark(connection, "copy edges" if table is edges else "copy entities", (row["id"] for row in (*went, *came)))
    return went, came


def _delete(connection: Connection, table: Table, rows: list[dict[str, Any]]) -> None:
    if rows:
        statement = delete(table).where(*(column == bindparam(column.name) for column in table.primary_key))
        connection.execute(statement, [{column.name: row[column.name] for column in table.primary_key} for row in rows])


def _has_a_copy(connection: Connection) -> bool:
    return connection.scalar(select(graph_flags.c.flag).where(graph_flags.c.flag == PROJECTED)) is not None


def _spellings(row: EdgeRow) -> Iterator[Spelling]:
    return ((row[f"{end}_id"], row[end], row[f"{end}_type"]) for end in ("subject", "object"))


def _pair(row: EdgeRow) -> Pair:
    return row["subject_id"], row["relation"], row["object_id"]


def _stated(rows: Iterable[EdgeRow]) -> set[tuple[str, str]]:
    return {(row["id"], row["subject_id"]) for row in rows if row["relation"] == "SUPERSEDES" and not row["implied"]}
