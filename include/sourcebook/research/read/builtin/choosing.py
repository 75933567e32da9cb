"""Decides which answers are findings and which are only leads."""

from collections.abc import Iterator, Sequence

from sourcebook.records import answers
from sourcebook.records.answers import Finding, Lead, Reading
from sourcebook.records.reports import LONGEST_QUOTE
from sourcebook.research.read.builtin.candidates import Candidate
from sourcebook.research.read.builtin.confidence import SURE
from sourcebook.research.read.builtin.cues import cue
from sourcebook.research.read.builtin.question import Question
from sourcebook.research.read.builtin.scope import describe, differ_in_scope, is_about_it, is_of_something_else
from sourcebook.research.read.builtin.sources import Source
from sourcebook.text.sentences import Span, quotable

_LEADS = 5
_IRRELEVANT = -8.0


def choose(question: Question, candidates: Sequence[Candidate]) -> Reading:
    ordered = sorted(candidates, key=lambda each: -each.confidence)
    sure: dict[str, Candidate] = {}
    for each in ordered:
        source = each.sentence.source
        if (
            each.confidence >= SURE
            and not each.signals.get("unusable")
            and question.wants != "yes_no"
            and not cue("comparing").search(question.text)
            and is_about_it(question, source)
            and not is_of_something_else(question, each)
        ):
            sure.setdefault(source.passage.hit.version, each)
    if sure:
        return Reading(findings=tuple(_findings(question, list(sure.values()))))
    relevant = [each for each in ordered if each.signals["relevance"] > _IRRELEVANT]
    return Reading(leads=tuple(_leads(relevant)))


def _findings(question: Question, candidates: list[Candidate]) -> Iterator[Finding]:
    statements = [describe(question, each) for each in candidates]
    for each, statement in zip(candidates, statements, strict=True):
        matter = next(place for place, other in enumerate(statements) if not differ_in_scope(statement, other))
        yield Finding(
            spans=tuple(_span(each.sentence.source, span) for span in _quotes(each)),
            answer=each.answer,
            confidence=round(each.confidence, 2),
            matter=str(matter or ""),
            label=each.label,
            working=each.working,
            statement=statement,
        )


def _quotes(candidate: Candidate) -> list[Span]:
    """The deciding sentence first. Neighbours share a quote as far as they fit in one."""
    text = candidate.sentence.source.document.text
    deciding = quotable(text, candidate.sentence.span, candidate.span, LONGEST_QUOTE)
    quotes: list[Span] = []
    for start, end in sorted(
        {deciding, *(quotable(text, span, (span[0], span[0]), LONGEST_QUOTE) for span in candidate.also)}
    ):
        if (
            quotes
            and max(end, quotes[-1][1]) - quotes[-1][0] <= LONGEST_QUOTE
            and text.count("\n", quotes[-1][1], start) <= 2
        ):
            quotes[-1] = quotes[-1][0], max(end, quotes[-1][1])
        else:
            quotes.append((start, end))
    return sorted(quotes, key=lambda quote: not quote[0] <= deciding[0] < quote[1])


def _leads(candidates: Sequence[Candidate]) -> list[Lead]:
    leads: list[Lead] = []
    for each in sorted(
        candidates, key=lambda each: each.sentence.source.passage.validity not in ("in_force", "unknown")
    ):
        source = each.sentence.source
        best = _span(source, quotable(source.document.text, each.sentence.span, each.span, LONGEST_QUOTE))
        shown = any(
            lead.span.version == best.version and lead.span.start < best.end and best.start < lead.span.end
            for lead in leads
        )
        if not shown and len(leads) < _LEADS:
            leads.append(
                Lead(
                    span=_span(source, _window(source, (best.start, best.end))),
                    best=best,
                    confidence=round(each.confidence, 2),
                )
            )
    return leads


def _window(source: Source, best: Span) -> Span:
    """As many whole sentences of the passage around the best one as a quote can hold."""
    start, end = best
    for first, last in sorted(
        (each.span for each in source.sentences), key=lambda span: max(span[0] - best[1], best[0] - span[1])
    ):
        if max(end, last) - min(start, first) <= LONGEST_QUOTE:
            start, end = min(start, first), max(end, last)
    return start, end


def _span(source: Source, span: Span) -> answers.Span:
    return answers.Span(version=source.passage.hit.version, start=span[0], end=span[1])
