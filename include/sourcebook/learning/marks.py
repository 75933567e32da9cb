"""Marks on a report: accurate, outdated or wrong, and the review of a wrong one.

`mark_report` writes to the audit log itself, to keep out of it the notes and answers that a purge must erase.
"""

from sqlalchemy import ColumnElement, Connection, delete, select, update

from sourcebook.catalog import Catalog, upsert
from sourcebook.catalog.audit_log import log_change
from sourcebook.catalog.reports import load_report
from sourcebook.catalog.tables.learning import memories, report_marks
from sourcebook.catalog.tables.library import listings, sources, versions
from sourcebook.learning.opinions import opinions_on
from sourcebook.learning.staleness import flag_stale_sources
from sourcebook.records.base import derive_id, now
from sourcebook.records.errors import NotFoundError, UsageError
from sourcebook.records.learning import Assessment, Dispute, Feedback, Mark, Ruling
from sourcebook.records.reports import Report
from sourcebook.research.learned.experience import remember

_WAITING = (report_marks.c.mark == "wrong") & report_marks.c.ruling.is_(None)


def mark_report(catalog: Catalog, report_id: str, person: str, assessment: Assessment) -> list[str]:
    """Replaces the person's earlier mark. Returns the sources that have fallen due, if it is marked outdated."""
    report = load_report(catalog, report_id)
    if any(evidence.purged for evidence in report.evidence):
        raise UsageError("A source of this report was purged. Ask the question again, and mark the new report.")
    said = {**assessment.model_dump(), "revision": report.revision, "at": now(), "ruling": None, "ruled_by": None}
    with catalog.write() as connection:
        upsert(connection, report_marks, [{"report": report_id, "person": person, **said}])
        connection.execute(delete(memories).where(memories.c.id == _memory_id(report_id, person)))
        if assessment.mark == "accurate" and (cited := report.cited):
            remember(connection, _memory_id(report_id, person), "conclusion", report, cited, person, assessment.note)
        due = _make_due(connection, report) if assessment.mark == "outdated" else []
        flag_stale_sources(connection)
    log_change(catalog, person, "mark report", {"report": report_id, "mark": assessment.mark})
    return due


def withdraw_mark(catalog: Catalog, report_id: str, person: str) -> None:
    """With its memory and its evaluation case."""
    with catalog.write() as connection:
        if not connection.execute(delete(report_marks).filter_by(report=report_id, person=person)).rowcount:
            raise NotFoundError(f"{person} has not marked the report {report_id}.")
        connection.execute(delete(memories).where(memories.c.id == _memory_id(report_id, person)))
        flag_stale_sources(connection)


def feedback_on(catalog: Catalog, report_id: str) -> Feedback:
    load_report(catalog, report_id)
    marks = _marks(catalog, report_marks.c.report == report_id)
    return Feedback(marks=tuple(marks), opinions=tuple(opinions_on(catalog, report_id)))


def open_disputes(catalog: Catalog) -> list[Dispute]:
    """Oldest first."""
    waiting = _marks(catalog, _WAITING)
    reports = (load_report(catalog, report_id) for report_id in dict.fromkeys(mark.report for mark in waiting))
    return [
        Dispute(
            report=report.report_id,
            question=report.question,
            answer=report.answer,
            marks=tuple(mark for mark in waiting if mark.report == report.report_id),
        )
        for report in reports
    ]


def rule_on(catalog: Catalog, report_id: str, ruling: Ruling, by: str) -> None:
    """An upheld objection becomes a pitfall in the team's memory; a dismissed one is no longer an evaluation case."""
    report = load_report(catalog, report_id)
    ruled = update(report_marks).where(report_marks.c.report == report_id, _WAITING).values(ruling=ruling, ruled_by=by)
    with catalog.write() as connection:
        rows = connection.execute(ruled.returning(report_marks)).all()
        if not rows:
            raise NotFoundError(f"No objection to the report {report_id} waits for a ruling.")
        for row in rows if ruling == "upheld" else ():
            note = " ".join(filter(None, (row.answer and f"→ {row.answer}", row.note)))
            key = _memory_id(report_id, row.person)
            remember(connection, key, "pitfall", report, report.cited, row.person, note)
        flag_stale_sources(connection)


def _marks(catalog: Catalog, condition: ColumnElement[bool]) -> list[Mark]:
    with catalog.read() as connection:
        rows = connection.execute(select(report_marks).where(condition).order_by(report_marks.c.at))
        return [Mark.model_validate(row._asdict()) for row in rows]


def _memory_id(report_id: str, person: str) -> str:
    return derive_id("mark", report_id, person)[:12]


def _make_due(connection: Connection, report: Report) -> list[str]:
    """The inbox is watched anyway, and what a connector brought has no address to visit."""
    quoted = select(versions.c.key).where(versions.c.id.in_([evidence.version for evidence in report.evidence]))
    holders = select(sources).where(sources.c.name.in_(select(listings.c.source).where(listings.c.key.in_(quoted))))
    names = [row.name for row in connection.execute(holders) if row.definition["kind"] not in ("inbox", "dynamic")]
    connection.execute(update(sources).where(sources.c.name.in_(names)).values(due_at=now()))
    return sorted(names)
