"""Reads and writes runs, their steps and their traces."""

from collections.abc import Iterable, Mapping, Set
from typing import Any

from sqlalchemy import Connection, delete, func, insert, or_, select, update

from sourcebook.catalog import Catalog, batches, upsert
from sourcebook.catalog.reports import mark_consulted
from sourcebook.catalog.tables.access import private_runs, run_documents
from sourcebook.catalog.tables.library import documents, versions
from sourcebook.catalog.tables.research import consulted, reports, run_texts, runs, steps, traces
from sourcebook.records.errors import NotFoundError
from sourcebook.records.plans import Plan
from sourcebook.records.runs import Part, Run, TraceEntry

# A run with such a notice read less than it should have.
_HINDERED = ("llm_", "unread", "unembedded", "tool_failed")

WORD_DRAFT = "draft.docx"
"""Among a run's texts: the Word file that was uploaded to be checked."""


def add_run(catalog: Catalog, run: Run) -> Run:
    """Returns the run that is stored under its id, which is an earlier one if there was one."""
    with catalog.write_beside("research") as connection:
        row = {"id": run.id, "started_at": run.started_at, "state": run.model_dump(mode="json")}
        reader = None if run.reader.sees_all else run.reader.person or ""
        upsert(connection, runs, [row | {"reader": reader}], keep=True)
        stored = read_run(connection, run.id)
        if run.request.kind == "factcheck":
            upsert(connection, private_runs, [{"run": run.id, "author": reader}], keep=True)
        upsert(connection, run_documents, [{"run": run.id, "key": k} for k in _named(connection, stored)], keep=True)
        return stored


def _named(connection: Connection, run: Run) -> set[str]:
    """The documents that its request tells of: those that it lists, and those behind the report that it follows."""
    earlier = select(run_documents.c.key).join(reports, reports.c.run == run_documents.c.run)
    keys = set(connection.scalars(earlier.where(reports.c.id == run.request.follows)) if run.request.follows else ())
    for batch in batches(run.request.documents):
        listed = or_(*(column.in_(batch) for column in documents.c["key", "name", "locator"]))
        keys.update(connection.scalars(select(documents.c.key).where(listed)))
    return keys


def load_run(catalog: Catalog, run_id: str) -> Run:
    with catalog.read() as connection:
        return read_run(connection, run_id)


def read_run(connection: Connection, run_id: str) -> Run:
    state = connection.scalar(select(runs.c.state).where(runs.c.id == run_id))
    if state is None:
        raise NotFoundError(f"No research run is named {run_id!r}.")
    return Run.model_validate(state)


def write_run(connection: Connection, run: Run) -> None:
    connection.execute(update(runs).where(runs.c.id == run.id).values(state=run.model_dump(mode="json")))


def discard_run(catalog: Catalog, run_id: str) -> None:
    """For a run that has published nothing."""
    with catalog.write() as connection:
        connection.execute(delete(runs).where(runs.c.id == run_id))


def cancel_run(catalog: Catalog, run_id: str) -> None:
    with catalog.write() as connection:
        write_run(connection, read_run(connection, run_id).but(cancelled=True))


def parts_read(catalog: Catalog, run_id: str) -> list[Part]:
    """Each sub-question that has been read, as it last stood."""
    own = select(steps.c.part, steps.c.output).where(steps.c.run == run_id, steps.c.stage.startswith("read"))
    with catalog.read() as connection:
        last = {row.part: row.output for row in connection.execute(own.order_by(steps.c.stage))}
    return [part for part in map(Part.model_validate, last.values()) if not part.due]


def take_over(connection: Connection, run: Run, plan: Plan) -> None:
    """Makes work that is done this run's own: any run's cells for a matrix, and a study's for one that goes deeper."""
    if not (run.request.kind == "matrix" or run.request.deepen):
        return
    subs, found, sound = {sub.id: sub for sub in plan.sub_questions}, dict[str, Part](), dict[str, bool]()
    done = select(steps).where(steps.c.stage.startswith("read")).order_by(steps.c.stage)
    if run.request.deepen:
        done = done.where(steps.c.run.in_(select(reports.c.run).where(reports.c.id == run.request.follows)))
    for batch in batches(subs):
        for row in connection.execute(done.where(steps.c.part.in_(batch))).all():
            if row.run not in sound:
                sound[row.run] = not any(n.code.startswith(_HINDERED) for n in read_run(connection, row.run).notices)
            part = Part.model_validate(row.output)
            if sound[row.run] and not part.due and part.sub_question == subs[row.part]:
                found[row.part] = part
    mark_consulted(connection, run.id, (each.span.version for part in found.values() for each in part.found))
    for key, part in found.items():
        own = {"run": run.id, "part": key, "output": part.model_dump(mode="json")}
        connection.execute(insert(steps), [own | {"stage": stage} for stage in ("retrieve_1", "read_1")])


def load_step(catalog: Catalog, run_id: str, stage: str, part: str = "") -> Any:
    with catalog.read() as connection:
        return connection.scalar(select(steps.c.output).filter_by(run=run_id, stage=stage, part=part))


def count_steps(catalog: Catalog, run_id: str, stage: str) -> int:
    with catalog.read() as connection:
        return connection.scalar(select(func.count()).select_from(steps).filter_by(run=run_id, stage=stage)) or 0


def load_texts(catalog: Catalog, run_id: str, ids: Iterable[str]) -> dict[str, Any]:
    own = select(run_texts.c.id, run_texts.c.content).where(run_texts.c.run == run_id)
    with catalog.read() as connection:
        return {r.id: r.content for b in batches(ids) for r in connection.execute(own.where(run_texts.c.id.in_(b)))}


def save_texts(catalog: Catalog, run_id: str, texts: Mapping[str, Any]) -> None:
    with catalog.write_beside("research") as connection:
        upsert(connection, run_texts, [{"run": run_id, "id": id, "content": c} for id, c in texts.items()], keep=True)


def load_trace(catalog: Catalog, run_id: str) -> list[TraceEntry]:
    with catalog.read() as connection:
        entries = connection.scalars(select(traces.c.entry).where(traces.c.run == run_id).order_by(traces.c.id)).all()
    if not entries:
        load_run(catalog, run_id)  # Tells a run that has not begun from one that does not exist.
    return [TraceEntry.model_validate(entry) for entry in entries]


def vanished(connection: Connection, run_id: str) -> Set[str]:
    """The versions that the run has read, and that have since been purged."""
    stored = select(versions.c.id).where(versions.c.id == consulted.c.version).exists()
    return set(connection.scalars(select(consulted.c.version).where(consulted.c.run == run_id, ~stored)))


def erase_work(connection: Connection, run_id: str, gone: Iterable[str]) -> None:
    """Erases all that may repeat a purged version's text. A run that has not published starts again."""
    run = read_run(connection, run_id)
    if (run.plan and run.plan.seen) or (run.request.plan and run.request.plan.seen):  # An outline names documents.
        run = run.but(request=run.request.but(plan=None, deepen=None), plan=None, done=())
    anew = Run(id=run.id, request=run.request, started_at=run.started_at, reader=run.reader, language=run.language)
    anew = anew.but(follow_up=run.follow_up)
    write_run(connection, run.but(notices=()) if run.report_id else anew)
    for table in (steps, run_texts):
        connection.execute(delete(table).where(table.c.run == run_id))
    for row in connection.execute(select(traces).where(traces.c.run == run_id)).all():
        connection.execute(update(traces).where(traces.c.id == row.id).values(entry={**row.entry, "detail": {}}))
    for batch in batches(gone):
        connection.execute(delete(consulted).where(consulted.c.run == run_id, consulted.c.version.in_(batch)))
