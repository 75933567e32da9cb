"""Decides which answers are findings and which are only leads."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import PurePath

from sourcebook.records import answers
from sourcebook.records.answers import Finding, Lead, Reading
from sourcebook.records.readings import Statement
from sourcebook.records.reports import LONGEST_QUOTE
from sourcebook.research.read.builtin.candidates import Candidate
from sourcebook.research.read.builtin.confidence import SURE, SUREST
from sourcebook.research.read.builtin.cues import cue
from sourcebook.research.read.builtin.question import Question
from sourcebook.research.read.builtin.ranking import are_alike
from sourcebook.research.read.builtin.rivals import (
    can_disagree,
    casts_doubt,
    has_two_answers,
    holds_up,
    is_firm,
    is_of_a_neighbour,
    rivals,
    says_the_same,
)
from sourcebook.research.read.builtin.scope import (
    can_answer,
    describe,
    differ_in_scope,
    open_case,
)
from sourcebook.research.read.builtin.sources import Document, Source
from sourcebook.text.sentences import Span, quotable

_LEADS, _RIVALS = 5, 2
_LONG_QUESTION = 12  # Content words. With more it turns on several facts, and gets twice the leads.
_RIVAL = 0.3  # An answer this likely is shown beside the one that is given.
_IRRELEVANT = -8.0  # The cross-encoder's logit.
_PER_MARGIN, _NO_STATEMENT = 0.4, 3.0  # In the same logits.


def choose(question: Question, candidates: Sequence[Candidate]) -> Reading:
    ordered = sorted(candidates, key=lambda each: -each.confidence)
    likely = [each for each in ordered if (each.confidence >= _RIVAL or each.is_clear) and can_answer(question, each)]
    sure = _sure(question, ordered, likely)
    first = next((each for each in sure if each.is_current), None)
    others = [each for each in ordered if not any(says_the_same(each, other) for other in sure)]
    unweighed = [
        each
        for each in rivals(question, ordered)
        if first and each in others and holds_up(each, first) and not is_of_a_neighbour(question, each, first, likely)
    ]
    if first and any(casts_doubt(question, each, first) for each in unweighed):
        sure = []
    one_of_many = cue("each").search(question.core) and not all(
        cue("distributive").search(c.sentence.said) for c in sure
    )
    findings = tuple(_for_each(question, sure) if one_of_many else _findings(question, sure))
    if findings and first:
        shown = [each for each in others if each in likely or each in unweighed]
        return Reading(findings=findings, leads=tuple(_leads(shown, _RIVALS)))
    relevant = [
        each
        for each in ordered
        if each.confidence >= _RIVAL or each.signals.get("relevance", _IRRELEVANT) > _IRRELEVANT
    ]
    most = _LEADS * (2 if len(question.words) > _LONG_QUESTION else 1)
    return Reading(findings=findings, leads=tuple(_leads(relevant, most)))


def _sure(question: Question, ordered: Sequence[Candidate], likely: Sequence[Candidate]) -> list[Candidate]:
    """At most one of each document, the best first."""
    best: dict[Document, Candidate] = {}
    # Where a sum is asked for, a sentence's figure is most often one of its operands.
    # And a whole row is the answer only where no cell of it is.
    for each in sorted(likely, key=lambda each: (each.method not in ("asked", "sum"), each.method == "row")):
        if each.confidence >= SURE:
            best.setdefault(each.sentence.source.document, each)
    if not best or any(has_two_answers(question, each, likely) for each in best.values()):
        return []
    # A copy of a sentence that answers, answers too.
    for each, first in product(ordered, list(best.values())):
        is_copy = are_alike(each.sentence, first.sentence) and each.answer == first.answer
        if is_copy and each.sentence.source.document not in best and can_answer(question, each):
            each.method, each.signals = first.method, first.signals
            best[each.sentence.source.document] = each
    # A source that clearly answers otherwise must be weighed, though another fits the question's wording better.
    for each in likely:
        if each.is_clear and (is_firm(each) or any(says_the_same(each, other) for other in best.values())):
            best.setdefault(each.sentence.source.document, each)
    found = best.values()
    kept = (each for each in found if not any(is_of_a_neighbour(question, each, other, likely) for other in found))
    return sorted(kept, key=lambda each: -each.confidence)


def _findings(question: Question, candidates: list[Candidate]) -> Iterator[Finding]:
    stated = [(each, describe(question, each)) for each in candidates]
    for each, statement in stated:
        matter = next(
            place
            for place, (other, its) in enumerate(stated)
            if not differ_in_scope(statement, its) and can_disagree(question, each, other)
        )
        label = open_case(question, statement, [its for _, its in stated])
        yield _finding(each, statement).but(matter=str(matter or ""), label=label)


def _for_each(question: Question, candidates: list[Candidate]) -> Iterator[Finding]:
    """One document's figure does not answer for all of them. Several do, each under its own name."""
    for each in candidates if len(candidates) > 1 else ():
        profile = each.sentence.source.passage.profile
        name = profile.title or PurePath(profile.document).stem
        yield _finding(each, describe(question, each)).but(matter=name, label=name)


def _finding(candidate: Candidate, statement: Statement) -> Finding:
    return Finding(
        spans=tuple(_span(candidate.sentence.source, span) for span in _quotes(candidate)),
        answer=candidate.answer,
        confidence=round(min(candidate.confidence, SUREST), 2),
        working=candidate.working,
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


def _leads(candidates: Sequence[Candidate], most: int) -> list[Lead]:
    """Those in force first, and none that repeats another. After the first few, each is from a further passage."""
    leads: dict[Candidate, Lead] = {}
    for each in sorted(candidates, key=lambda c: (not c.is_current, -_promise(c))):
        source = each.sentence.source
        best = _span(source, quotable(source.document.text, each.sentence.span, each.span, LONGEST_QUOTE))
        quotes = (lead.span for lead in leads.values() if lead.span.version == best.version)
        is_shown = any(quote.start <= best.start and best.end <= quote.end for quote in quotes)
        is_shown |= len(leads) >= _LEADS and any(other.sentence.source is source for other in leads)
        if (
            not is_shown
            and len(leads) < most
            and not any(each.sentence.stems == other.sentence.stems for other in leads)
        ):
            window = _span(source, _window(source, (best.start, best.end)))
            leads[each] = Lead(span=window, best=best, confidence=round(each.confidence * each.is_usable, 2))
    return list(leads.values())


def _promise(candidate: Candidate) -> float:
    """How likely its sentence is to help a person, which takes less than to be cut into the right answer."""
    signals = candidate.signals
    if "relevance" not in signals:  # A cell, which no model has read.
        return math.inf
    return (
        signals["relevance"]
        + signals["searched"]
        + _PER_MARGIN * signals.get("margin", 0)
        - _NO_STATEMENT * (not candidate.sentence.is_statement)
    )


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
