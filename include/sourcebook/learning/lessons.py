"""Draws lessons from the records of runs."""

from collections.abc import Iterator, Sequence, Set
from typing import Any

from sqlalchemy import func, select, update

from sourcebook.catalog import Catalog, upsert
from sourcebook.catalog.reports import load_report
from sourcebook.catalog.tables.learning import experiences, lessons, report_marks
from sourcebook.records.errors import NotFoundError
from sourcebook.records.learning import Experience, Lesson
from sourcebook.records.plans import PlanChange
from sourcebook.research.learned.memory import MARKED_WRONG
from sourcebook.research.store import load_run

BATCH = 20  # Runs of one kind. A lesson changes only when another batch is full.
_CONFIRMED = 3  # Different questions. One may be luck, and so may that one asked again.
_IDLE = 20  # Tries in a row that added nothing, after which a lesson is dropped and must be confirmed anew.
_REMEMBERED = 50 * BATCH


def draw_lessons(catalog: Catalog) -> None:
    """Replays each kind's full batches, so that a report that is later marked wrong stops confirming anything."""
    with catalog.read() as connection:
        counts = connection.execute(select(experiences.c.kind, func.count()).group_by(experiences.c.kind)).all()
        wrong = set(connection.scalars(MARKED_WRONG))
    for kind, count in counts:
        full = count - count % BATCH
        in_order = select(experiences).where(experiences.c.kind == kind).order_by(experiences.c.at, experiences.c.run)
        with catalog.read() as connection:
            rows = connection.execute(in_order.offset(max(full - _REMEMBERED, 0)).limit(min(full, _REMEMBERED)))
            past = [Experience.model_validate(row._asdict()) for row in rows]
        taught = {change for run in past for change in run.worked}
        with catalog.write() as connection:
            untaught = update(lessons).where(lessons.c.kind == kind, lessons.c.change.not_in(taught))
            connection.execute(untaught.values(state="dropped", confirmations=0))
            upsert(connection, lessons, [{"kind": kind, **_lesson(change, past, wrong)} for change in taught])


def _lesson(change: PlanChange, past: Sequence[Experience], wrong: Set[str]) -> dict[str, Any]:
    confirming: set[str] = set()
    idle = 0
    for run in past:
        if change in run.worked and run.report not in wrong:
            confirming.add(run.question)
            idle = 0
        elif change in (*run.worked, *run.failed):
            idle += 1
        if idle >= _IDLE:
            confirming.clear()
    state = "rule" if len(confirming) >= _CONFIRMED else "hint" if confirming else "dropped"
    return {"change": change, "state": state, "confirmations": len(confirming)}


def list_lessons(catalog: Catalog) -> list[Lesson]:
    query = select(lessons).order_by(lessons.c.kind, lessons.c.confirmations.desc(), lessons.c.change)
    with catalog.read() as connection:
        return [Lesson.model_validate(row._asdict()) for row in connection.execute(query)]


def switch_lesson(catalog: Catalog, kind: str, change: str, *, enabled: bool) -> None:
    """It stays so, whatever later runs confirm."""
    with catalog.write() as connection:
        if not connection.execute(update(lessons).filter_by(kind=kind, change=change).values(enabled=enabled)).rowcount:
            raise NotFoundError(f"The kind {kind!r} has no lesson {change!r}. `sourcebook learning list` shows them.")


def list_experiences(catalog: Catalog) -> Iterator[dict[str, Any]]:
    """The record of each run with its plan, oldest first."""
    with catalog.read() as connection:
        rows = connection.execute(select(experiences).order_by(experiences.c.at)).all()
    for row in rows:
        run = load_run(catalog, row.run)
        yield {**row._asdict(), "question": run.request.question, "plan": run.plan}


def confirmed_plans(catalog: Catalog) -> Iterator[dict[str, Any]]:
    """Training data for a planner: the plans of answered questions that were marked accurate, and not wrong."""
    accurate = select(report_marks.c.report).where(report_marks.c.mark == "accurate")
    query = select(experiences).where(experiences.c.report.in_(accurate), experiences.c.report.not_in(MARKED_WRONG))
    with catalog.read() as connection:
        rows = connection.execute(query.order_by(experiences.c.at)).all()
    for row in rows:
        run = load_run(catalog, row.run)
        if run.plan and load_report(catalog, row.report).status == "answered":
            plan = run.plan.model_copy(update={"rules": tuple(row.worked), "hints": (), "adjustments": ()})
            turns = (("user", run.request.question), ("assistant", plan.model_dump_json(exclude_defaults=True)))
            yield {"messages": [{"role": role, "content": content} for role, content in turns]}
