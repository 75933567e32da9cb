"""What a run leaves behind when it publishes: its record, the use of its lessons, and any conflict that was settled."""

from collections.abc import Iterable

from sqlalchemy import Connection, update

from sourcebook.catalog import upsert
from sourcebook.catalog.tables.learning import experiences, lessons, memories
from sourcebook.records.base import derive_id, now
from sourcebook.records.learning import Experience
from sourcebook.records.plans import Plan, PlanChange
from sourcebook.records.reports import Report
from sourcebook.records.runs import Part, Run
from sourcebook.research.learned.changes import change_between, fingerprint, kind_of
from sourcebook.research.wording import language_of
from sourcebook.research.writing import cited_evidence


def record_run(connection: Connection, run: Run, report: Report) -> None:
    for conflict in report.conflicts:
        if decision := conflict.decision:
            chosen = (side for side in conflict.sides if decision.evidence in (None, *side.evidence))
            evidence = [key for side in chosen for key in side.evidence]
            remember(connection, derive_id(conflict.id)[:12], "conflict", report, evidence, decision.by, decision.note)
    if report.revision > 1 or run.plan is None or run.plan.clarification:
        return
    learned = _experience(run, run.plan, report)
    upsert(connection, experiences, [learned.model_dump()], keep=True)
    if used := {*run.plan.rules, *run.plan.hints} & {*learned.worked, *learned.failed}:
        these = update(lessons).where(lessons.c.kind == learned.kind, lessons.c.change.in_(used))
        connection.execute(these.values(uses=lessons.c.uses + 1, used_at=learned.at))


def remember(
    connection: Connection, key: str, kind: str, report: Report, evidence: Iterable[str], person: str, note: str
) -> None:
    from sourcebook.text.tokens import terms

    row = {"id": key, "kind": kind, "report": report.report_id, "revision": report.revision, "evidence": list(evidence)}
    said = {"terms": " ".join(terms(report.question)), "note": note, "person": person, "at": now()}
    upsert(connection, memories, [row | said], keep=True)


def _experience(run: Run, plan: Plan, report: Report) -> Experience:
    tried = {change_between(part.tried[0], sub) for part in run.parts for sub in part.tried[1:]}
    cited = set(cited_evidence(report))
    worked = {change for part in run.parts for change in _what_worked(part, cited, run.language)}
    return Experience(
        run=run.id,
        report=report.report_id,
        kind=kind_of(plan),
        question=fingerprint(report.question),
        status=report.status,
        rounds=run.spent.rounds,
        worked=tuple(sorted(worked)),
        failed=tuple(sorted(change for change in tried - worked if change)),
        at=report.created_at,
    )


def _what_worked(part: Part, cited: set[str], language: str) -> list[PlanChange]:
    """The change that found the leading evidence, where that settled the sub-question and passed the audit."""
    verdict = part.verdict
    if verdict.state != "supported" or verdict.gaps or not cited.intersection(verdict.support[:1]):
        return []
    lead = next(each for each in verdict.evidence if each.id == verdict.support[0])
    held = (hit for hit in part.passages if hit.version == lead.version and hit.start <= lead.start < hit.end)
    search = min(map(part.search_of, held), default=0)
    change = change_between(part.tried[0], part.tried[search]) if search else None
    if change is None:
        return []
    return [change, "other_language"] if language_of(lead.quote) != language else [change]
