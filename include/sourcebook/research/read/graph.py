"""Reads a question whose answer is a path in the graph. Each hop has its own quote."""

from sourcebook.graph.walking import Trail, Walk, walk
from sourcebook.records.answers import Finding, Reading, Span
from sourcebook.records.graph import Edge
from sourcebook.records.reasons import because
from sourcebook.records.reports import LONGEST_QUOTE, Request
from sourcebook.research.journal import Journal
from sourcebook.research.sources import Sources
from sourcebook.research.wording import say
from sourcebook.text.language import language_of


def read_path(sources: Sources, request: Request, question: str, journal: Journal) -> Reading:
    found, language = walk(sources.catalog, question, request), language_of(question)
    if found is None:
        return Reading()
    if found.left_out:
        journal.notice(because("graph_left_out", count=found.left_out))
    ways = [[*trail.hops, *path] for trail in found.trails for path in trail.successions or [()]]
    naming = ways[0][-1] if found.to_latest else found.trails[0].hops[-1]
    finding = Finding(
        spans=tuple(dict.fromkeys(map(_span, (naming, *found.edges)))),
        answer=say(language, "and_next").join(_answer(language, found, trail) for trail in found.trails),
        confidence=min(edge.confidence for edge in found.edges),
    )
    return Reading(findings=(finding,), paths=tuple(tuple(map(_span, way)) for way in ways))


def _span(edge: Edge) -> Span:
    return Span(version=edge.version, start=edge.start, end=min(edge.end, edge.start + LONGEST_QUOTE))


def _answer(language: str, found: Walk, trail: Trail) -> str:
    latest = say(language, "and_also").join(path[-1].subject for path in trail.successions)
    if not (found.to_latest and latest):
        return trail.end.name
    return say(language, "graph_answer", name=trail.end.name, latest=latest) if trail.hops else latest
