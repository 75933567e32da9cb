"""Takes what failed the audit out of a draft, with all that was said on the strength of it."""

from collections.abc import Iterable

from sourcebook.records.reasons import because
from sourcebook.records.reports import ReportStatus
from sourcebook.records.verdicts import Draft, Sentence
from sourcebook.research.audit.faults import Faults


def without(draft: Draft, faults: Faults) -> Draft:
    """The places that its answers and sentences give no longer hold afterwards."""
    answers = [answer for at, answer in enumerate(draft.answers) if at not in faults.answers]
    fallen = [draft.answers[at] for at in faults.answers]
    has_whole = any(answer.role == "whole" for answer in answers)
    # A claim that only served a fallen answer would still suggest that answer.
    idle = {place for answer in fallen for place in answer.claims} - {p for answer in answers for p in answer.claims}
    dropped = {*faults.claims, *idle}
    claims = [claim for at, claim in enumerate(draft.claims) if at not in dropped]
    doubted = {key for at in dropped for key in draft.claims[at].evidence} - {k for c in claims for k in c.evidence}

    def stands(evidence: Iterable[str]) -> bool:
        return (doubted | faults.gone).isdisjoint(evidence)

    def there(evidence: Iterable[str]) -> tuple[str, ...]:
        return tuple(key for key in evidence if key not in faults.gone)

    conflicts = [each for each in draft.conflicts if all(stands(side.evidence) for side in each.sides)]
    conclusion = [
        each
        for each in draft.conclusion
        if faults.answers.keys().isdisjoint(each.answers)
        and dropped.isdisjoint(each.claims)
        and not (each.spare and has_whole)
        and (each.answers or faults.gone.isdisjoint(each.reason.evidence))
    ]
    exhibits = [
        each.but(answer=None, relation="neutral", statement=type(each.statement)()) if each.id in doubted else each
        for each in draft.exhibits
        if each.id not in faults.gone
    ]
    status: ReportStatus = draft.status
    if fallen and not any(answer.role != "aside" for answer in answers):
        status = "unconfirmed" if exhibits else "insufficient_evidence"
        conclusion.insert(0, Sentence(reason=because("unconfirmed" if exhibits else "insufficient")))
    elif fallen and not any(each.resolution is None for each in conflicts):
        status = "partial"
    lost = {answer.sub_question for answer in fallen if answer.role == "part"} | {
        each.id for each in draft.outcomes if not stands(each.evidence[:1])
    }
    lost_cells = {each.evidence for each in draft.outcomes if each.id in lost}
    return draft.but(
        status=status,
        answers=tuple(answers),
        conclusion=tuple(conclusion) or (Sentence(reason=because("unconfirmed" if exhibits else "insufficient")),),
        claims=tuple(claim.but(evidence=there(claim.evidence)) for claim in claims),
        exhibits=tuple(exhibits),
        conflicts=tuple(conflicts),
        gaps=(*draft.gaps, *[because("gap_audit")] * bool(fallen)),
        outcomes=tuple(
            each.but(state="unconfirmed", answer=None, evidence=())
            if each.id in lost
            else each.but(evidence=there(each.evidence))
            for each in draft.outcomes
        ),
        table=tuple(
            cell.but(value=None, evidence=())
            if cell.evidence in lost_cells
            else cell.but(evidence=there(cell.evidence))
            for cell in draft.table
        ),
    )
