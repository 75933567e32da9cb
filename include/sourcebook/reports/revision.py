"""The revision that a person's decision gives. It quotes nothing new, and every citation keeps its number."""

import re
from collections.abc import Iterator

from sourcebook.records.reasons import Reason, because
from sourcebook.records.reports import Claim, Conflict, Decision, Evidence, Outcome, Report, ReportStatus, Side
from sourcebook.reports.render import numbers
from sourcebook.research.sections import laid_out
from sourcebook.research.wording import labelled, say, worded
from sourcebook.text.sentences import one_line


def upheld(conflict: Conflict, decision: Decision) -> list[Side]:
    return [side for side in conflict.sides if decision.evidence in (None, *side.evidence)]


def revised(report: Report, conflict: Conflict, decision: Decision) -> Report:
    language, sides = report.language, upheld(conflict, decision)
    won = tuple(key for side in sides for key in side.evidence)
    answer = labelled(language, [(_source(report, side.evidence) * (len(sides) > 1), side.answer) for side in sides])
    code = "decided" if decision.evidence else "decided_both"
    resolution = f"{say(language, code, by=decision.by, day=decision.at.date())} {one_line(decision.note)}".strip()
    settled = conflict.but(resolution=resolution, decision=decision)
    conflicts = tuple(settled if each.id == conflict.id else each for each in report.conflicts)
    still_open = {key for each in conflicts if each.resolution is None for key in each.evidence}

    def is_about(evidence: tuple[str, ...]) -> bool:
        return not set(evidence).isdisjoint(conflict.evidence)

    if report.sections:
        return _in_study(report.but(revision=report.revision + 1, created_at=decision.at), conflicts, settled, won)

    def decided(text: str | None, evidence: tuple[str, ...]) -> tuple[str, tuple[str, ...]]:
        """An answer may list other cases beside the best guess that is now replaced."""
        others = tuple(key for key in evidence if key not in conflict.evidence)
        guess = rf"(?:^|(?<=[:;] )|(?<=[：；])){re.escape(conflict.sides[0].answer)}(?=$|[;；])"
        whole, found = re.subn(guess, lambda _: answer, text or "", count=1)
        return (whole if found else answer), (*won, *others)

    def outcome(each: Outcome) -> Outcome:
        if each.state != "conflict" or not is_about(each.evidence):
            return each
        text, evidence = decided(each.answer, each.evidence)
        return each.but(answer=text, evidence=evidence, state="conflict" if still_open & {*evidence} else "supported")

    outcomes = tuple(map(outcome, report.sub_questions))
    closed = {say(language, "gap_conflict", question=each.question) for each in outcomes if each.state == "supported"}
    gaps = tuple(gap for gap in report.gaps if gap not in closed)
    status: ReportStatus = "conflict" if still_open else "partial" if gaps else "answered"
    after = report.but(
        revision=report.revision + 1,
        created_at=decision.at,
        status=status,
        claims=(*_claims(report, sides), *(claim for claim in report.claims if not is_about(claim.evidence))),
        evidence=tuple(
            each.but(relation="supports" if each.id in won else "conflicts") if is_about((each.id,)) else each
            for each in report.evidence
        ),
        conflicts=conflicts,
        gaps=gaps,
        sub_questions=outcomes,
        table=tuple(
            cell.but(**dict(zip(("value", "evidence"), decided(cell.value, cell.evidence), strict=True)))
            if is_about(cell.evidence)
            else cell
            for cell in report.table
        ),
    )
    sentences = (worded(language, reason, numbers(after)) for reason in _conclusion(after))
    return after.but(answer=_answer(report, after), conclusion=say(language, "space").join(sentences))


def _in_study(report: Report, conflicts: tuple[Conflict, ...], settled: Conflict, won: tuple[str, ...]) -> Report:
    """What rests on the losing side goes, and the rest stays where it is."""
    lost = set(settled.evidence) - set(won)
    still_open = {key for each in conflicts if each.resolution is None for key in each.evidence}
    claims = tuple(
        claim.but(support_level="direct")
        if claim.support_level == "conflicting" and still_open.isdisjoint(claim.evidence)
        else claim
        for claim in report.claims
        if lost.isdisjoint(claim.evidence)
    )
    outcomes = tuple(
        each.but(state="supported") if each.state == "conflict" and still_open.isdisjoint(each.evidence) else each
        for each in report.sub_questions
    )
    closed = {say(report.language, "gap_conflict", question=o.question) for o in outcomes if o.state == "supported"}
    gaps = tuple(gap for gap in report.gaps if gap not in closed)
    after = report.but(
        status="conflict" if still_open else "partial" if gaps else "answered",
        claims=claims,
        evidence=tuple(
            e.but(relation="conflicts") if e.id in lost else e.but(relation="supports") if e.id in won else e
            for e in report.evidence
        ),
        conflicts=conflicts,
        gaps=gaps,
        sub_questions=outcomes,
        table=tuple(cell for cell in report.table if lost.isdisjoint(cell.evidence)),
    )
    return laid_out(after, [section.title for section in report.sections])


def _claims(report: Report, sides: list[Side]) -> Iterator[Claim]:
    for side in sides:
        first = _evidence(report, side.evidence[0])
        own = next((claim for claim in report.claims if first.id in claim.evidence), None)
        said = {"text": own.text, "working": own.working} if own else {"text": one_line(first.quote)}
        standing = {"evidence": side.evidence, "support_level": "direct", "confidence": first.confidence}
        yield Claim.model_validate(said | standing)


def _answer(before: Report, after: Report) -> str | None:
    if after.table:
        varying = [name for name in ("entity", "metric") if len({getattr(cell, name) for cell in after.table}) > 1]
        cells = [(", ".join(getattr(cell, name) for name in varying), cell.value) for cell in after.table if cell.value]
        return labelled(after.language, cells) or None
    # An answer that only served to ask another sub-question was no part of the report's.
    pairs = zip(before.sub_questions, after.sub_questions, strict=True)
    parts = [new.answer for old, new in pairs if new.answer and old.answer and old.answer in (before.answer or "")]
    return labelled(after.language, [("", part) for part in parts]) or None


def _conclusion(report: Report) -> Iterator[Reason]:
    for each in report.sub_questions:
        if each.state == "supported" and each.answer and each.evidence:
            code = "answer_to" if report.sub_questions[1:] else "answer"
            said = {"answer": each.answer, "source": _source(report, each.evidence), "opening": each.question}
            yield because(code, *each.evidence, **said)
    for conflict in (each for each in report.conflicts if each.needs_review or each.resolution is None):
        yield because("plain", text=conflict.resolution) if conflict.resolution else because("disagree")
        for side in conflict.sides:
            if not conflict.decision or side not in upheld(conflict, conflict.decision):
                code = "set_aside" if conflict.decision else "side"
                yield because(code, *side.evidence, answer=side.answer, source=_source(report, side.evidence))


def _source(report: Report, evidence: tuple[str, ...]) -> str:
    first = _evidence(report, evidence[0])
    return one_line(first.publisher or first.title or first.document.rpartition("/")[2])


def _evidence(report: Report, key: str) -> Evidence:
    return next(each for each in report.evidence if each.id == key)
