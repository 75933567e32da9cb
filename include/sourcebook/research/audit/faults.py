"""Checks each quote, claim and answer of a draft against the stored text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sourcebook.records.answers import Span
from sourcebook.records.reasons import Reason, because
from sourcebook.records.reports import LONGEST_QUOTE
from sourcebook.records.verdicts import Answer, Draft, DraftClaim
from sourcebook.research.checks.answers import answer_fault
from sourcebook.research.checks.claims import claim_fault
from sourcebook.research.sources import Sources
from sourcebook.research.sums import computed, working


@dataclass(frozen=True)
class Faults:
    gone: frozenset[str]
    """Evidence that can no longer be quoted."""
    claims: dict[int, Reason]
    answers: dict[int, Reason]
    """By their places in the draft."""

    @property
    def notices(self) -> list[Reason]:
        return [because("evidence_removed")] * bool(self.gone) + [*self.claims.values(), *self.answers.values()]


def find_faults(sources: Sources, draft: Draft) -> Faults:
    spans = {each.id: each.span for each in draft.exhibits if _is_quotable(sources, each.span)}
    asked = {place: answer.question for answer in reversed(draft.answers) for place in answer.claims}
    checked = (_claim_fault(sources, claim, spans, asked.get(at, "")) for at, claim in enumerate(draft.claims))
    claims = {at: fault for at, fault in enumerate(checked) if fault}
    answers = {}
    for at, answer in enumerate(draft.answers):
        fallen = (claims[place] for place in answer.claims if place in claims)
        if fault := next(fallen, None) or _answer_fault(
            sources, answer, [draft.claims[p] for p in answer.claims], spans
        ):
            answers[at] = fault
    return Faults(frozenset(each.id for each in draft.exhibits) - spans.keys(), claims, answers)


def _is_quotable(sources: Sources, span: Span) -> bool:
    fits = span.start >= 0 and 0 < span.end - span.start <= LONGEST_QUOTE
    return fits and sources.citable([span]) and len(sources.text(span)) == span.end - span.start


def _claim_fault(sources: Sources, claim: DraftClaim, spans: Mapping[str, Span], question: str) -> Reason | None:
    if not claim.basis or not spans.keys() >= set(claim.basis):
        return because("fault_uncited")
    quotes = sources.quotes(spans[key] for key in claim.basis)
    try:
        if claim.working and claim.working != working(claim.working.partition(" = ")[0], quotes, question):
            return because("fault_sum")
    except ValueError:
        return because("fault_sum")
    if claim.text == sources.stated(spans[claim.basis[0]]):
        return None
    return claim_fault(sources.catalog.settings, claim.text, quotes, computed(claim.text, claim.working))


def _answer_fault(
    sources: Sources, answer: Answer, claims: Sequence[DraftClaim], spans: Mapping[str, Span]
) -> Reason | None:
    if not claims:
        return because("fault_uncited")
    if answer.from_graph:
        return None
    quotes = sources.quotes(spans[key] for claim in claims for key in claim.basis)
    figures = [figure for claim in claims for figure in computed(answer.text, claim.working)]
    reworded = [claim.text for claim in claims if claim.text != sources.stated(spans[claim.basis[0]])]
    return answer_fault(sources.catalog.settings, answer.question, answer.text, reworded, quotes, figures)
