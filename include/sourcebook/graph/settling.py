"""Works out what depends on more than one document, for the things that a change has marked and no others.

Each step takes a batch of its marks, and leaves marks for whatever its result bears on. It ends when none is left.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable

from sqlalchemy import Connection, delete, func, select

from sourcebook.catalog import Catalog, batches
from sourcebook.catalog.tables.graph import edges, hops, spellings
from sourcebook.graph import force, replacements
from sourcebook.graph.changes import (
    ENDS,
    Spelling,
    Step,
    add_uses,
    choose_hops,
    edges_where,
    finishing,
    load_entities,
    mark,
    marked,
    replace_entities,
)
from sourcebook.graph.dictionary import Dictionary
from sourcebook.graph.store import edge_of
from sourcebook.graph.successions import SUCCESSION, latest_paths, successor_finder
from sourcebook.records.graph import TERM, Edge, Entity
from sourcebook.records.metadata import UNADOPTED

_DRAFT_STAGES = ("/DIS ", "/FDIS ")


def settle(catalog: Catalog, dictionary: Dictionary) -> None:
    """The caller keeps other writers of the graph out."""
    steps: dict[Step, Callable[[Catalog, Dictionary, list[str]], None]] = {
        "recount": _recount,
        "handle": replacements.follow_handles,
        "named": replacements.draw_named,
        "held": force.follow_held,
        "binding": force.judge_replacements,
        "issued": force.judge_editions,
        "joint": force.confirm,
        "entity": _describe,
        "paths": _trace,
    }
    for step, work in steps.items():  # A step marks only itself and later ones.
        while items := marked(catalog, step):
            work(catalog, dictionary, items)


def _recount(catalog: Catalog, _: Dictionary, ids: list[str]) -> None:
    uses: Counter[Spelling] = Counter()
    with catalog.read() as connection:
        for end in ("subject", "object"):
            spelt = edges.c[f"{end}_id", end, f"{end}_type"]
            counted = select(*spelt, func.count()).where(edges.c[f"{end}_id"].in_(ids)).group_by(*spelt)
            uses.update({(row[0], row[1], row[2]): row[3] for row in connection.execute(counted)})
        leading = edges_where(connection, edges.c.subject_id.in_(ids), edges.c.relation.in_(SUCCESSION))
    with finishing(catalog, "recount", ids) as connection:
        connection.execute(delete(spellings).where(spellings.c.entity.in_(ids)))
        connection.execute(delete(hops).where(hops.c.subject_id.in_(ids)))
        add_uses(connection, uses)
        choose_hops(connection, (), leading)
        mark(connection, "held", ids)
        mark(connection, "paths", ids)


def _describe(catalog: Catalog, _: Dictionary, ids: list[str]) -> None:
    with catalog.read() as connection:
        rows = connection.execute(select(spellings).where(spellings.c.entity.in_(ids))).all()
        before = load_entities(connection, ids)
    # Each takes its commonest spelling. A name that was only guessed to be a term gives way to any other type.
    best = {row.entity: row for row in sorted(rows, key=lambda row: (row.type != TERM, row.uses, row.name, row.type))}
    held = force.held_as(catalog, best)
    found = [
        Entity(
            id=id,
            name=(id.startswith("document:") and id in held and held[id].title) or row.name,
            type=row.type,
            published=held[id].published if id in held else None,
            adopted=(id not in held or held[id].status not in UNADOPTED)
            and not any(stage in row.name for stage in _DRAFT_STAGES),
            paths=before[id].paths if id in before else (),
        )
        for id, row in best.items()
    ]
    with finishing(catalog, "entity", ids) as connection:
        replace_entities(connection, ids, found)
        mark(connection, "paths", (entity.id for entity in found if entity != before.get(entity.id)))


def _trace(catalog: Catalog, _: Dictionary, ids: list[str]) -> None:
    with catalog.read() as connection:
        touching = _chains(connection, ids)
        found = load_entities(connection, touching)
    successors = successor_finder(touching.__getitem__, found.get)
    traced = [
        entity.but(paths=tuple(tuple(edge.id for edge in path) for path in latest_paths(entity, successors)))
        for entity in found.values()
    ]
    moved = [entity for entity in traced if entity != found[entity.id]]
    with finishing(catalog, "paths", touching) as connection:
        replace_entities(connection, (entity.id for entity in moved), moved)


def _chains(connection: Connection, ids: Iterable[str]) -> dict[str, list[Edge]]:
    """These entities and all that hops join them to, each with the hops that touch it."""
    touching: dict[str, list[Edge]] = defaultdict(list)
    taken = select(edges).join(hops, hops.c.edge == edges.c.id)
    reached = set(ids)
    while waiting := reached - touching.keys():
        touching |= {id: [] for id in waiting}
        for batch in batches(waiting):
            for end in ENDS:
                for row in connection.execute(taken.where(hops.c[end].in_(batch))).mappings():
                    touching[row[end]].append(edge_of(dict(row)))
                    reached |= {row["subject_id"], row["object_id"]}
    return touching
