"""Gathers the rulings on a draft's statements."""

from sourcebook.records.drafts import Ruling
from sourcebook.records.reasons import because
from sourcebook.records.runs import Part, Progress
from sourcebook.records.verdicts import Draft, DraftClaim, Exhibit
from sourcebook.research.sources import Sources


def write_checks(sources: Sources, progress: Progress) -> Draft:
    """Its claims are the deciding quotes, word for word: the draft's own sentences are nobody's findings."""
    rulings = [part.verdict.ruling or _unchecked(part) for part in progress.parts]
    exhibits: dict[str, Exhibit] = {}
    # One quote may bear out one statement and contradict another, so the checks say which, and the evidence does not.
    for each in (each for part in progress.parts for each in part.verdict.exhibits):
        exhibits.setdefault(each.id, each.but(answer=None, relation="neutral"))
    deciding = (exhibits[key] for key in dict.fromkeys(r.evidence[0] for r in rulings if r.verdict != "not_found"))
    claims = (
        DraftClaim(
            text=sources.stated(each.span),
            evidence=(each.id,),
            basis=(each.id,),
            support_level="direct",
            confidence=each.confidence,
        )
        for each in deciding
        if sources.citable([each.span])
    )
    return Draft(status="partial", claims=tuple(claims), exhibits=tuple(exhibits.values()), rulings=tuple(rulings))


def _unchecked(part: Part) -> Ruling:
    sub = part.sub_question
    assert sub.assertion is not None, "a statement has its place in a draft"
    own = {"statement": sub.question, "document": next(iter(sub.documents), None)}
    return Ruling(verdict="not_found", reasons=(because("check_unsearched"),), assertion=sub.assertion, **own)
