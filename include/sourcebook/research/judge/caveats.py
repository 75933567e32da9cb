"""What keeps an answer from being settled for the day asked about, though no source was found to contradict it."""

from collections.abc import Iterator, Sequence
from datetime import date

from sourcebook.index.search import search
from sourcebook.provenance.dating import NOTICE, REPORTING_TIERS
from sourcebook.provenance.editions import latest_first_day, may_have_expired
from sourcebook.provenance.later_notices import has_later, rewording
from sourcebook.provenance.validity import is_later_notice
from sourcebook.provenance.withheld import has_withheld_notice
from sourcebook.records.answers import Span
from sourcebook.records.hits import Query
from sourcebook.records.reasons import because
from sourcebook.records.reports import LONGEST_QUOTE, Request
from sourcebook.records.runs import Part
from sourcebook.records.verdicts import Verdict
from sourcebook.research.judge.witnesses import Witness, exhibit
from sourcebook.research.sources import Sources
from sourcebook.text.dates import periods_in
from sourcebook.text.sentences import split_sentences

OPEN_GAPS = ("gap_start_unknown", "gap_undated", "gap_rough_date", "gap_amended_somewhere")
_LATER_PASSAGES = 5


def with_open_dates(sources: Sources, part: Part, verdict: Verdict, support: Sequence[Witness]) -> Verdict:
    """Where the answer hangs on a day that no source gives. Whoever asks about an edition asks about no day."""
    sub = part.sub_question
    asked = {"question": sub.question, "day": sources.day}
    told = {key for reason in verdict.history for key in reason.evidence} | set(verdict.positions[0].basis)
    rivals = (each for each in verdict.exhibits if each.id in told or each.relation == "conflicts")
    if any(note.code == "doubt_start" for each in rivals for note in each.notes) and not sub.passed_over:
        return verdict.but(gaps=(*verdict.gaps, because("gap_start_unknown", **asked)))
    doubts = [None if one.profile.key in sub.named else _open_matter(one, sources.day) for one in support]
    if doubts[0] and all(doubts):
        return verdict.but(gaps=(*verdict.gaps, because(doubts[0], **asked)))
    return verdict


def _open_matter(one: Witness, day: date) -> str | None:
    """The gap that it leaves, if it is not known to have held on that day."""
    if not one.in_force:
        return None
    if any(change.doubt == "part" for change in one.doubts):
        return "gap_amended_somewhere"
    if not one.start:
        return "gap_undated" if day < latest_first_day(one.profile) else None
    has_begun = one.exhibits[0].starts or day >= latest_first_day(one.profile)
    return None if has_begun and not may_have_expired(one.profile, day) else "gap_rough_date"


def with_later_notice(
    sources: Sources, request: Request, part: Part, verdict: Verdict, support: Sequence[Witness]
) -> Verdict:
    """A notice of the same publisher may change the answer in words that its reader did not connect with it."""
    main, sub = max(support, key=lambda one: one.start or date.min), part.sub_question
    is_of_the_day = not (sub.passed_over or len(sub.documents) == 1 or periods_in(sub.question))
    if not (is_of_the_day and main.in_force) or main.profile.tier in REPORTING_TIERS:
        return verdict
    figure = None if main.finding.answer in ("yes", "no") else main.finding.answer
    if has_withheld_notice(sources.catalog, main.profile, main.text, figure, sources.day):
        return _with_withheld_notice(verdict, main, sub.question)
    answer = figure or (sub.question if sub.assertion and main.finding.answer == "yes" else main.text)
    weighed = {each.span.version for each in verdict.exhibits if each.answer}
    sentences = {
        sources.text(span): span
        for passage in _later_notices(sources, request, part, main)
        if passage.version not in weighed
        for span in _sentences(sources, passage)
    }
    if not (found := rewording(sources.catalog.settings, main.text, answer, list(sentences))):
        return verdict
    span, shown = sentences[found], {each.id: each for each in verdict.exhibits}
    shown[span.id] = exhibit(sources, span).but(relation="extends")
    return verdict.but(
        exhibits=tuple(shown.values()),
        history=(*verdict.history, because("may_be_changed", span.id, text=sources.stated(span))),
        gaps=(*verdict.gaps, because("gap_later_notice", span.id, question=sub.question)),
        successors=(*verdict.successors, sources.profile(span).key),
    )


def _with_withheld_notice(verdict: Verdict, main: Witness, question: str) -> Verdict:
    return verdict.but(
        exhibits=tuple(each.but(validity="unknown") if each.id == main.id else each for each in verdict.exhibits),
        history=(*verdict.history, because("doubt_withheld")),
        gaps=(*verdict.gaps, because("gap_withheld", question=question)),
    )


def _later_notices(sources: Sources, request: Request, part: Part, main: Witness) -> list[Span]:
    found, source, llm = [each.span for each in part.found], main.profile, sources.catalog.settings.llm
    # A capable model that was shown a passage has judged it by its sense.
    spans = [] if llm.is_set and "reader" in llm.roles and not llm.is_local() else list(found)
    if has_later(sources.catalog, source, {span.version for span in found}):
        scope = {"tags": request.tags, "documents": part.sub_question.documents or request.documents}
        later = {"publishers": (source.publisher,), "published_from": source.published, "as_of": sources.day}
        query = Query(text=main.text, k=_LATER_PASSAGES, lexical_weight=0, rerank=0).but(**scope, **later)
        hits = (Span(version=h.version, start=h.start, end=h.end) for h in search(sources.catalog, [query])[0])
        spans += (span for span in hits if span not in found)
    return [
        span
        for span in spans
        if sources.citable([span])
        and is_later_notice(sources.profile(span), source, sources.day)
        and len(sources.parsed(span).text) <= NOTICE
        and sources.standing(span).validity in ("in_force", "unknown")
    ]


def _sentences(sources: Sources, passage: Span) -> Iterator[Span]:
    for start, end in split_sentences(sources.text(passage)):
        yield passage.but(start=passage.start + start, end=passage.start + min(end, start + LONGEST_QUOTE))
