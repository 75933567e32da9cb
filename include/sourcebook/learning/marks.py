"""Marks on a report: accurate, outdated or wrong, and the review of a wrong one.

`mark_report` writes to the audit log itself, to keep out of it the notes and answers that a purge must erase.
"""

from collections.abc import Mapping

from sqlalchemy import ColumnElement, Connection, delete, select, update

from sourcebook.catalog import Catalog, upsert
from sourcebook.catalog.audit_log import log_change
from sourcebook.catalog.reports import load_report
from sourcebook.catalog.tables.learning import memories, report_marks
from sourcebook.catalog.tables.library import listings, sources, versions
from sourcebook.learning.opinions import opinions_on
from sourcebook.learning.staleness import flag_stale_sources
from sourcebook.learning.wording import words
from sourcebook.records.base import derive_id, now
from sourcebook.records.errors import NotFoundError, UsageError
from sourcebook.records.learning import Assessment, Dispute, Feedback, Mark, Ruling
from sourcebook.records.reports import Report
from sourcebook.records.sources import PAGE_SOURCES
from sourcebook.research.learned.experience import remember

_WAITING = (report_marks.c.mark == "wrong") & report_marks.c.ruling.is_(None)
_UPHELD = "Your objection to this report was upheld. It stands until a reviewer dismisses it."


def mark_report(
    catalog: Catalog, report_id: str, person: str, assessment: Assessment, revision: int | None = None
) -> list[str]:
    """Replaces the person's earlier mark on the revision that they saw, by default the latest.

    Returns the sources that have fallen due, if it is marked outdated.
    """
    report = load_report(catalog, report_id, revision)
    if any(evidence.purged for evidence in report.evidence):
        raise UsageError("A source of this report was purged. Ask the question again, and mark the new report.")
    if assessment.mark == "wrong" and not (assessment.answer or assessment.unanswerable or assessment.note):
        raise UsageError("Say what is wrong: give the right answer or a reason, or say that there is no answer.")
    which = {"report": report_id, "person": person, "revision": report.revision}
    memory = _memory_id(report, person)
    with catalog.write() as connection:
        if not _is_upheld(connection, which):
            unruled = {"at": now(), "ruling": None, "ruled_by": None}
            upsert(connection, report_marks, [{**which, **assessment.model_dump(), **unruled}])
            connection.execute(delete(memories).where(memories.c.id == memory))
        elif assessment.mark != "outdated":
            raise UsageError(_UPHELD)
        if assessment.mark == "accurate" and (cited := report.cited):
            remember(connection, memory, "conclusion", report, cited, person, assessment.note)
        due = _make_due(connection, report) if assessment.mark == "outdated" else []
        flag_stale_sources(connection)
    log_change(catalog, person, "mark report", {"report": report_id, "mark": assessment.mark})
    return due


def withdraw_mark(catalog: Catalog, report_id: str, person: str, revision: int | None = None) -> None:
    """With its memory and its evaluation case. By default, their mark on the latest revision that has one."""
    own = _marks(catalog, (report_marks.c.report == report_id) & (report_marks.c.person == person))
    if not (marked := [mark.revision for mark in own if revision in (None, mark.revision)]):
        raise NotFoundError(f"{person} has not marked the report {report_id}.")
    report = load_report(catalog, report_id, max(marked))
    which = {"report": report_id, "person": person, "revision": report.revision}
    with catalog.write() as connection:
        if _is_upheld(connection, which):
            raise UsageError(_UPHELD)
        connection.execute(delete(report_marks).filter_by(**which))
        connection.execute(delete(memories).where(memories.c.id == _memory_id(report, person)))
        flag_stale_sources(connection)


def feedback_on(catalog: Catalog, report_id: str) -> Feedback:
    load_report(catalog, report_id)
    marks = _marks(catalog, report_marks.c.report == report_id)
    return Feedback(marks=tuple(marks), opinions=tuple(opinions_on(catalog, report_id)))


def with_rulings(catalog: Catalog, report: Report) -> Report:
    """For a copy that leaves the workbench: its conclusion opens with the ruling, if it was ruled wrong."""
    marks, said = report_marks.c, words(report.language)
    upheld = (marks.report == report.report_id) & (marks.revision == report.revision) & (marks.ruling == "upheld")
    rulings = (
        said["upheld"].format(by=mark.ruled_by) + said["right_answer"].format(answer=mark.answer) * bool(mark.answer)
        for mark in _marks(catalog, upheld)
    )
    return report.but(conclusion=" ".join((*rulings, report.conclusion)))


def open_disputes(catalog: Catalog) -> list[Dispute]:
    """Oldest first."""
    waiting = _marks(catalog, _WAITING)
    disputed = dict.fromkeys((mark.report, mark.revision) for mark in waiting)
    return [
        Dispute(
            report=report.report_id,
            revision=report.revision,
            question=report.standalone,
            answer=report.answer,
            marks=tuple(
                mark for mark in waiting if (mark.report, mark.revision) == (report.report_id, report.revision)
            ),
        )
        for report in (load_report(catalog, *which) for which in disputed)
    ]


def rule_on(catalog: Catalog, report_id: str, ruling: Ruling, by: str, revision: int | None = None) -> None:
    """An upheld objection becomes a pitfall in the team's memory; a dismissed one is no longer an evaluation case.

    It rules on those that wait, of one revision or of all. Where none does, it overturns the contrary ruling.
    """
    marks = _marks(catalog, (report_marks.c.report == report_id) & (report_marks.c.mark == "wrong"))
    marks = [mark for mark in marks if revision in (None, mark.revision) and mark.ruling != ruling]
    if not marks:
        raise NotFoundError(f"No objection to the report {report_id} waits for a ruling.")
    marks = [mark for mark in marks if mark.ruling is None] or marks
    seen = {mark.revision: load_report(catalog, report_id, mark.revision) for mark in marks}
    with catalog.write() as connection:
        for mark in marks:
            same = update(report_marks).filter_by(**mark.model_dump(include={"report", "person", "revision", "at"}))
            # As it is under the lock: it may have been changed or purged meanwhile.
            if row := connection.execute(same.values(ruling=ruling, ruled_by=by).returning(report_marks)).first():
                report, key = seen[mark.revision], _memory_id(seen[mark.revision], mark.person)
                connection.execute(delete(memories).where(memories.c.id == key))
                if ruling == "upheld":
                    note = " · ".join(filter(None, (row.answer and f"→ {row.answer}", row.note)))
                    remember(connection, key, "pitfall", report, report.cited, mark.person, note)
        flag_stale_sources(connection)


def _is_upheld(connection: Connection, which: Mapping[str, object]) -> bool:
    return connection.scalar(select(report_marks.c.ruling).filter_by(**which)) == "upheld"


def _marks(catalog: Catalog, condition: ColumnElement[bool]) -> list[Mark]:
    with catalog.read() as connection:
        rows = connection.execute(select(report_marks).where(condition).order_by(report_marks.c.at))
        return [Mark.model_validate(row._asdict()) for row in rows]


def _memory_id(report: Report, person: str) -> str:
    return derive_id("mark", report.report_id, person, report.revision)[:12]


def _make_due(connection: Connection, report: Report) -> list[str]:
    """The inbox is watched anyway, and what a connector brought has no address to visit."""
    quoted = select(versions.c.key).where(versions.c.id.in_([evidence.version for evidence in report.evidence]))
    holders = select(sources).where(sources.c.name.in_(select(listings.c.source).where(listings.c.key.in_(quoted))))
    names = [
        row.name
        for row in connection.execute(holders)
        if row.definition["kind"] not in ("inbox", "dynamic") or row.name in PAGE_SOURCES
    ]
    connection.execute(update(sources).where(sources.c.name.in_(names)).values(due_at=now()))
    return sorted(names)
