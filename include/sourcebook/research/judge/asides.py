"""What qualifies an answer: an exception after it, the words that replace a rival, a later edition of a standard."""

from collections.abc import Iterator, Sequence

from sourcebook.catalog.library import load_profiles
from sourcebook.graph.queries import Graph, with_graph
from sourcebook.graph.walking import admits
from sourcebook.provenance.identifiers import find_identifiers
from sourcebook.records.answers import Span
from sourcebook.records.graph import STANDARD, Edge
from sourcebook.records.reasons import Reason, because
from sourcebook.records.reports import LONGEST_QUOTE, Link, Request
from sourcebook.records.verdicts import Exhibit, Verdict
from sourcebook.research.judge.witnesses import Witness, exhibit
from sourcebook.research.sources import Sources
from sourcebook.research.wording import CUES
from sourcebook.text.sentences import split_sentences

_MOST_SUCCESSIONS = 3  # Beyond this they would crowd out the answer.
_REACH = 1200  # Characters after an answer, within its section, in which an exception to it is looked for.


def with_asides(sources: Sources, request: Request, verdict: Verdict, heard: Sequence[Witness]) -> Verdict:
    shown = {each.id: each for each in verdict.exhibits}
    basis = [shown[key] for key in verdict.positions[0].basis]
    remarks: list[Reason] = []
    links: list[Link] = []

    def add(span: Span, relation: str) -> None:
        shown.setdefault(span.id, exhibit(sources, span).but(relation=relation, confidence=basis[0].confidence))

    for span in (span for span in _exceptions(sources, basis[0]) if not _is_quoted(span, verdict)):
        add(span, "extends")
        links.append(Link(source=span.id, target=basis[0].id, relation="extends"))
        remarks.append(because("exception", span.id, text=sources.stated(span)))
    for one in heard:
        for span in _replacing(sources, one.exhibits[0].span):
            add(span, "extends" if one.id == basis[0].id else "neutral")
            links += [Link(source=span.id, target=one.id, relation="supersedes")] * (span.id != one.id)
            remarks += [because("changed_by", span.id, text=sources.stated(span))] * (one.id == basis[0].id)
    for path in _successions(sources, request, basis):
        hops = [_quotable(hop.version, hop.start, hop.end) for hop in path]
        if sources.citable(hops):
            for span in hops:
                add(span, "extends")
            remarks.append(because("graph_latest", *(s.id for s in hops), name=path[0].object, latest=path[-1].subject))
    return verdict.but(
        exhibits=tuple(shown.values()),
        links=(*verdict.links, *links),
        remarks=tuple(remarks),
        successors=_unread_successors(sources, basis[0].span, heard),
    )


def _is_quoted(span: Span, verdict: Verdict) -> bool:
    others = (each.span for each in verdict.exhibits if each.relation == "supports")
    return any(o.version == span.version and o.start < span.end and span.start < o.end for o in others)


def _quotable(version: str, start: int, end: int) -> Span:
    return Span(version=version, start=start, end=min(end, start + LONGEST_QUOTE))


def _exceptions(sources: Sources, main: Exhibit) -> Iterator[Span]:
    """The next sentence if it turns against this one, and any later one in the paragraph that says whom it spares."""
    span = main.span
    block = next((b for b in sources.parsed(span).blocks if b.start < span.end <= b.end), None)
    rest = sources.text(span.but(start=span.end, end=min(block.end if block else span.end, span.end + _REACH)))
    for number, (start, end) in enumerate(split_sentences(rest)):
        if CUES["exemption"].search(rest[start:end]) or (number == 0 and CUES["however"].match(rest[start:end])):
            yield _quotable(span.version, span.end + start, span.end + end)


def _replacing(sources: Sources, span: Span) -> list[Span]:
    standing = sources.standing(span)
    changes = [change for change in (*standing.amended_by, *standing.replaced_by)[:1] if change.start < change.end]
    spans = (_quotable(change.stated_in, change.start, change.end) for change in changes)
    return [span for span in spans if sources.citable([span])]


def _successions(sources: Sources, request: Request, basis: Sequence[Exhibit]) -> list[tuple[Edge, ...]]:
    """From each replaced standard that the answer cites to its latest version."""
    texts = (text for each in basis for text in (sources.text(each.span), *sources.profile(each.span).identifiers))
    names = dict.fromkeys(
        mention.name for text in texts for mention in find_identifiers(text) if mention.kind == STANDARD
    )

    def read(graph: Graph) -> list[tuple[Edge, ...]]:
        return [path for name in names for entity in graph.find(name) for path in graph.latest(entity)[:1]]

    return [
        path
        for path in (with_graph(sources.catalog, read, admits(request), sources.day) if names else ())
        # A standard that is cited without an edition is not replaced by one of its own.
        if path[-1].subject not in names and all(hop.quote and hop.relation == "SUPERSEDES" for hop in path)
    ][:_MOST_SUCCESSIONS]


def _unread_successors(sources: Sources, span: Span, heard: Sequence[Witness]) -> tuple[str, ...]:
    standing = sources.document_standing(span)
    answering = {one.profile.version for one in heard if one.in_force}
    unread = {change.version for change in (*standing.replaced_by, *standing.amended_by) if change.version} - answering
    return tuple(sorted({profile.key for profile in load_profiles(sources.catalog, unread).values()}))
