"""Answers a question about relations by walking the graph from the one entity that it names."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from sourcebook.catalog import Catalog
from sourcebook.graph.cues import CUES as GRAPH_CUES
from sourcebook.graph.queries import Graph, with_graph
from sourcebook.provenance.identifiers import find_identifiers, without_overlaps
from sourcebook.provenance.trust import TIER_AUTHORITY
from sourcebook.records.graph import COMPANY, PATENT, STANDARD, Edge, Entity, Relation
from sourcebook.records.metadata import folded
from sourcebook.records.profiles import Profile
from sourcebook.records.reports import Request
from sourcebook.text.cues import Cues

CUES = Cues(*GRAPH_CUES.files, Path(__file__).with_suffix(".yaml"))
MOST_TRAILS = 25  # More quotes than this are a listing, which `sourcebook graph` gives.
_VERBS: tuple[Relation, ...] = ("SUPERSEDES", "AMENDS", "CITES", "COMPLIES_WITH", "COMPATIBLE_WITH", "DEVELOPED_BY")
_TYPES = {"asks_standard": STANDARD, "asks_patent": PATENT, "asks_company": COMPANY}


@dataclass(frozen=True)
class Step:
    relation: Relation
    forward: bool
    """From an edge's subject to its object."""
    type: str | None = None


@dataclass(frozen=True)
class Trail:
    """One way from the question's entity to an answer."""

    end: Entity
    hops: tuple[Edge, ...] = ()
    successions: tuple[tuple[Edge, ...], ...] = ()
    """From `end` to each of its latest versions."""


@dataclass(frozen=True)
class Walk:
    trails: tuple[Trail, ...]
    to_latest: bool
    left_out: int = 0

    @property
    def edges(self) -> list[Edge]:
        hops = (hop for trail in self.trails for path in (trail.hops, *trail.successions) for hop in path)
        return list({hop.id: hop for hop in hops}.values())


def walk(catalog: Catalog, question: str, request: Request) -> Walk | None:
    """None where the question asks for more than relations, or the graph has no quoted answer to it."""
    found = with_graph(catalog, lambda graph: _walk(graph, question), admits(request), request.as_of)
    return found if found and found.edges and all(edge.quote for edge in found.edges) else None


def admits(request: Request) -> Callable[[Profile], bool]:
    def admitted(profile: Profile) -> bool:
        return (
            profile.authority > TIER_AUTHORITY["social"]
            and (not request.tags or not set(folded(request.tags)).isdisjoint(folded(profile.tags)))
            and (not request.documents or not {profile.key, profile.document}.isdisjoint(request.documents))
        )

    return admitted


def _walk(graph: Graph, question: str) -> Walk | None:
    place = _subject(graph, question)
    found = graph.find(question[place[0] : place[1]]) if place else []
    if not place or len(found) != 1:
        return None
    before, after = question[: place[0]], question[place[1] :]
    rest = f"{before} {after}"
    if not CUES["asks_which"].search(rest) or CUES["asks_filler"].sub("", CUES["asks_known"].sub(" ", rest)):
        return None
    steps, to_latest = _steps(found[0], before, after), bool(CUES["asks_latest"].search(rest))
    if steps is None:
        return None
    if to_latest and steps and steps[-1].relation == "SUPERSEDES" and not steps[-1].forward:
        steps.pop()  # The latest successor is the end of the chain, not a step along it.
    if not (steps or to_latest):
        return None
    trails = [Trail(found[0])]
    for step in steps:
        trails = [further for trail in trails for further in _take(graph, trail, step)]
    # Each answer is given once, and with what has replaced it since, unless it was asked for as a predecessor.
    distinct = list({trail.end.id: trail for trail in reversed(trails)}.values())[::-1]
    looks_back = bool(steps) and steps[-1].forward and steps[-1].relation == "SUPERSEDES"
    ended = (t if looks_back else replace(t, successions=tuple(graph.latest(t.end))) for t in distinct[:MOST_TRAILS])
    return Walk(tuple(ended), to_latest, max(len(distinct) - MOST_TRAILS, 0))


def _subject(graph: Graph, question: str) -> tuple[int, int] | None:
    """The span of the one name in the question: an identifier, a term, or what the known words leave over."""
    names = without_overlaps((*graph.dictionary.find(question), *find_identifiers(question)))
    if names:
        return (names[0].start, names[0].end) if len(names) == 1 else None
    blanked = question
    for cue in ("asks_known", "asks_filler"):
        blanked = CUES[cue].sub(lambda word: " " * len(word[0]), blanked)
    left = re.search(r"\S(?:.*\S)?", blanked)
    return left.span() if left else None


def _steps(start: Entity, before: str, after: str) -> list[Step] | None:
    """None where the question joins its relations in a way that no rule here follows."""
    rest, steps = f"{before} {after}", []
    types = [type for cue, type in _TYPES.items() if CUES[cue].search(rest)]
    verbs = [relation for relation in _VERBS if CUES[f"asks_{relation.lower()}"].search(rest)]
    if start.type == COMPANY and PATENT in types:
        steps.append(Step("DEVELOPED_BY", forward=False, type=PATENT))
        types, verbs = [t for t in types if t == STANDARD], [verb for verb in verbs if verb != "DEVELOPED_BY"]
    if len(types) > 1 and start.type in types:
        types.remove(start.type)  # "Which patents cite the standard X?"
    if len(verbs) > 1 or len(types) > 1:
        return None
    wanted = next(iter(types), None)
    if CUES["asks_successor"].search(rest) or CUES["asks_predecessor"].search(rest):
        return [
            *steps,
            *(Step(v, True, wanted) for v in verbs),
            Step("SUPERSEDES", not CUES["asks_successor"].search(rest)),
        ]
    for verb in verbs:
        # "What does X cite" and "what is cited by X" go forward; "what cites X" and "what is X cited by" go back.
        follows = bool(CUES[f"asks_{verb.lower()}"].search(after))
        passive = bool(CUES["asks_passive"].search(after if follows else before))
        forward = start.type != COMPANY if verb == "DEVELOPED_BY" else bool(steps) or follows != passive
        is_own_type = wanted == start.type and verb != "CITES"
        steps.append(Step(verb, forward, None if is_own_type else wanted))
    return steps if verbs or not (steps and types) else None


def _take(graph: Graph, trail: Trail, step: Step) -> list[Trail]:
    onward = []
    for edge in graph.edges(trail.end, step.relation):
        leaves = edge.subject_id == trail.end.id
        end = graph.entity(edge.object_id if leaves else edge.subject_id)
        runs_this_way = leaves == step.forward or step.relation == "COMPATIBLE_WITH"
        if end and edge.binding and runs_this_way and step.type in (None, end.type):
            onward.append(Trail(end, (*trail.hops, edge)))
    return onward
