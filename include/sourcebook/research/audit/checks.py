"""Puts the rulings on a draft into its report. One whose evidence can no longer be quoted is withdrawn."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import get_args

from sourcebook.catalog.library import document_profiles
from sourcebook.records.drafts import Check, CheckVerdict, Manuscript, Ruling
from sourcebook.records.reasons import because
from sourcebook.records.reports import Matrix, MatrixCell, MatrixRow, Report, ReportStatus
from sourcebook.research.sources import Sources
from sourcebook.research.wording import say, worded


def with_checks(sources: Sources, report: Report, draft: Manuscript, rulings: Sequence[Ruling]) -> Report:
    language = report.language
    quoted = {evidence.id: evidence for evidence in report.evidence}
    rulings = [each if quoted.keys() >= set(each.evidence) else _withdrawn(each) for each in rulings]
    numbers = {key: n for n, key in enumerate(dict.fromkeys(key for each in rulings for key in each.evidence), 1)}
    checks = tuple(_check(language, draft, each, numbers) for each in rulings)
    naming = "requirement" if draft.use == "requirements" else "verdict"
    counts = Counter(check.verdict for check in checks)
    tally = say(language, "and_also").join(
        say(language, "check_count", count=counts[verdict], verdict=say(language, f"{naming}_{verdict}"))
        for verdict in get_args(CheckVerdict)
        if counts[verdict]
    )
    return report.but(
        status=_status(counts),
        answer=tally,
        conclusion=say(language, "check_conclusion", count=len(checks), tally=tally),
        claims=tuple(claim for claim in report.claims if claim.evidence[0] in numbers),
        evidence=tuple(quoted[key] for key in numbers),
        checks=checks,
        draft=draft.text,
        matrix=_matrix(sources, language, rulings) if draft.use == "requirements" else None,
    )


def _withdrawn(ruling: Ruling) -> Ruling:
    reasons = (because("evidence_removed"),)
    return ruling.but(verdict="not_found", evidence=(), reasons=reasons, at_fault=None, replaced_by=None)


def _check(language: str, draft: Manuscript, ruling: Ruling, numbers: Mapping[str, int]) -> Check:
    place = ruling.assertion
    lacking = [because("check_unchecked", names=say(language, "and_also").join(place.unchecked))] * bool(
        place.unchecked
    )
    return Check(
        text=draft.text[place.start : place.end],
        explanation=say(language, "space").join(worded(language, r, numbers) for r in (*ruling.reasons, *lacking)),
        **place.model_dump(include={"start", "end", "unchecked"}),
        **ruling.model_dump(include={"statement", "verdict", "evidence", "at_fault", "replaced_by"}),
    )


def _matrix(sources: Sources, language: str, rulings: Sequence[Ruling]) -> Matrix:
    rows = []
    for key in dict.fromkeys(each.document or "" for each in rulings):
        held = document_profiles(sources.catalog, key)
        cells = (
            MatrixCell(
                status=_status(Counter([r.verdict])),
                answer=say(language, f"requirement_{r.verdict}"),
                evidence=r.evidence,
            )
            for r in rulings
            if r.document == key
        )
        for profile in ([each for each in held if each.applies_on(sources.day)] or held)[-1:]:  # None, once purged.
            rows.append(
                MatrixRow(document=profile.document, title=profile.title, version=profile.version, cells=tuple(cells))
            )
    return Matrix(columns=tuple({r.assertion.start: r.statement for r in rulings}.values()), rows=tuple(rows))


def _status(counts: Counter[CheckVerdict]) -> ReportStatus:
    if counts["disputed"]:
        return "conflict"
    if counts["not_found"] == counts.total():
        return "insufficient_evidence"
    return "partial" if counts["not_found"] else "answered"
