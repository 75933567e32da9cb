"""Follows replacements to the latest version, through forks and cycles."""

from collections import deque
from collections.abc import Callable, Iterable
from datetime import date
from functools import cache

from sourcebook.records.graph import Edge, Entity, Relation

SUCCESSION: tuple[Relation, ...] = ("SUPERSEDES", "EDITION_OF")

Path = tuple[Edge, ...]
Step = tuple[Edge, Entity]
Successors = Callable[[str], Iterable[Step]]
"""Gives the entities that come directly after the one with this id, each with the edge that says so."""


def successor_finder(edges_to: Callable[[str], Iterable[Edge]], entity: Callable[[str], Entity | None]) -> Successors:
    """`edges_to` gives the edges that touch an entity."""

    @cache
    def successors(current: str) -> list[Step]:
        every = list(edges_to(current))
        touching = [edge for edge in every if edge.binding]
        steps = _steps(touching, "SUPERSEDES", current, entity)
        if any(following.adopted for _, following in steps):
            return steps
        # Nothing says what replaces it. A standard still leads to its editions, and an edition to later ones.
        families = {e.object_id for e in every if e.relation == "EDITION_OF" and e.subject_id == current}
        editions = _steps(touching, "EDITION_OF", current, entity)
        for family in sorted(families):
            siblings = _steps([edge for edge in edges_to(family) if edge.binding], "EDITION_OF", family, entity)
            editions += (step for step in siblings if step[1].id > current)
        return steps + sorted((step for step in editions if step[1].adopted), key=lambda step: step[1].id)[-1:]

    return successors


def latest_paths(start: Entity, successors: Successors) -> list[Path]:
    """The shortest way to each end of the chain, the most recent end first."""
    reached = _reach(start, successors)
    adopted = {name: entity for name, (entity, _) in reached.items() if entity.adopted or name == start.id}
    onward = {name: _reach(entity, successors).keys() & adopted.keys() for name, entity in adopted.items()}
    ends = []
    for name, entity in adopted.items():
        others = onward[name] - {name}
        # Documents that replace one another in a circle end at the newest of them, if there is one.
        is_end = all(name in onward[other] and _day(adopted[other]) < _day(entity) for other in others)
        if is_end and name != start.id:
            ends.append(entity)
    return [reached[end.id][1] for end in sorted(ends, key=lambda end: (_day(end), end.id), reverse=True)]


def _steps(edges: list[Edge], relation: str, current: str, entity: Callable[[str], Entity | None]) -> list[Step]:
    """One step for each successor, by the edge whose quote says most."""
    leading = [edge for edge in edges if edge.relation == relation and edge.object_id == current]
    best = {edge.subject_id: edge for edge in sorted(leading, key=worth)}
    return [(edge, found) for name, edge in sorted(best.items()) if (found := entity(name))]


def worth(edge: Edge) -> tuple[bool, float, bool, int, str]:
    """Of the edges between two entities, a path takes the greatest."""
    names_both = all(name.split()[-1] in edge.quote for name in (edge.subject, edge.object))
    return bool(edge.quote), edge.confidence, names_both, -len(edge.quote), edge.id


def _reach(start: Entity, successors: Successors) -> dict[str, tuple[Entity, Path]]:
    reached: dict[str, tuple[Entity, Path]] = {start.id: (start, ())}
    waiting = deque([start.id])
    while waiting:
        current = waiting.popleft()
        for edge, following in successors(current):
            if following.id not in reached:
                reached[following.id] = following, (*reached[current][1], edge)
                waiting.append(following.id)
    return reached


def _day(entity: Entity) -> date:
    return entity.published or date.min
