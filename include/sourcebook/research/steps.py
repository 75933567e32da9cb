"""Does a stage's work once: its result, its journal and the run's new state are stored together, or not at all."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from sqlalchemy import Connection, insert

from sourcebook.catalog import Catalog
from sourcebook.catalog.claims import alone
from sourcebook.catalog.readers import noted, noting
from sourcebook.catalog.reports import mark_consulted
from sourcebook.catalog.restrictions import tie_run
from sourcebook.catalog.tables.research import steps, traces
from sourcebook.records.base import Record, now
from sourcebook.records.errors import SourcebookError
from sourcebook.records.runs import Run, StageDone
from sourcebook.research.journal import Journal
from sourcebook.research.store import erase_work, load_run, load_step, read_run, vanished, write_run

Output = TypeVar("Output", bound=Record)


class PurgedError(SourcebookError):
    def __init__(self) -> None:
        super().__init__("A document that this run had read was purged, and its work was erased. Ask again.")


def once(
    catalog: Catalog,
    run_id: str,
    stage: str,
    form: type[Output],
    work: Callable[[Run, Journal], Output],
    *,
    part: str = "",
    then: Callable[[Connection, Run, Output], Run] | None = None,
) -> Output:
    """`then` adds to the transaction, and gives the run as it stands afterwards."""
    with alone(catalog, "research", f"{run_id} {stage} {part}"), noting():
        if (stored := load_step(catalog, run_id, stage, part)) is not None:
            return form.model_validate(stored)
        run, journal, began = load_run(catalog, run_id), Journal(stage), time.monotonic()
        if run.report_id or (run.plan is None and stage != "plan"):
            raise PurgedError
        try:
            output = work(run, journal)
        except Exception as error:
            with catalog.write_beside("research") as connection:
                tie_run(connection, run_id, noted())
                write_run(connection, read_run(connection, run_id).but(error=_described(error)))
            raise
        dumped = output.model_dump(mode="json")
        with catalog.write_beside("research") as connection:
            mark_consulted(connection, run_id, versions_in(dumped))
            tie_run(connection, run_id, noted())
            # A purge during the stage could not see the text that the stage is only now to store.
            if not (gone := vanished(connection, run_id)):
                connection.execute(insert(steps).values(run=run_id, stage=stage, part=part, output=dumped))
                run = _after(read_run(connection, run_id), journal, time.monotonic() - began)
                write_run(connection, then(connection, run, output) if then else run)
                if entries := [{"run": run_id, "entry": entry.model_dump(mode="json")} for entry in journal.entries]:
                    connection.execute(insert(traces), entries)
                return output
            erase_work(connection, run_id, gone)
    raise PurgedError


def versions_in(dumped: Any) -> Iterator[str]:
    if isinstance(dumped, dict):
        yield from [dumped["version"]] if "version" in dumped else ()
        dumped = list(dumped.values())
    for inner in dumped if isinstance(dumped, list) else ():
        yield from versions_in(inner)


def _after(run: Run, journal: Journal, seconds: float) -> Run:
    """The sub-questions of a stage go side by side, so it takes as long as the slowest."""
    before = next((done for done in run.done if done.stage == journal.stage), None)
    told = [str(entry.detail["summary"]) for entry in journal.entries if entry.kind == "state"]
    done = StageDone(
        stage=journal.stage,
        summary=" ".join([before.summary, *told] if before else told)[:500],
        finished_at=now(),
        seconds=round(max(seconds, before.seconds if before else 0), 3),
    )
    stages = (*(each for each in run.done if each is not before), done)
    usage = run.usage + journal.usage
    spent = run.spent.but(
        tool_calls=run.spent.tool_calls + journal.tool_calls,
        tokens=usage.tokens,
        seconds=round(sum(each.seconds for each in stages), 3),
    )
    return run.but(
        done=stages,
        spent=spent,
        usage=usage,
        failures=dict(Counter(run.failures) + journal.failures),
        notices=(
            *run.notices,
            *(n for at, n in enumerate(journal.notices) if n not in (*run.notices, *journal.notices[:at])),
        ),
        error=None,
    )


def _described(error: Exception) -> str:
    """Only our own messages are stored: another library's may quote a source, out of a purge's reach."""
    return str(error) if isinstance(error, SourcebookError) else f"{type(error).__name__}; the task's log has more."
