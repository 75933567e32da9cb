"""The fetch stage: visits one source and records how the visit went."""

from datetime import timedelta

from sqlalchemy import insert, update

from sourcebook.catalog import Catalog
from sourcebook.catalog.claims import alone
from sourcebook.catalog.readers import upkeep
from sourcebook.catalog.tables.library import refreshes, sources
from sourcebook.crawl.visit import visit
from sourcebook.ingest.intake import Intake
from sourcebook.ingest.moves import follow_move
from sourcebook.ingest.purging import take_out_of_its_holder
from sourcebook.records.base import now
from sourcebook.records.errors import SourcebookError
from sourcebook.records.findings import Fetched, Problem, Unchanged
from sourcebook.records.progress import Progress, quiet
from sourcebook.records.sources import Source

# A source that could not be reached at all is tried again this soon, however long its interval.
RETRY_AFTER = timedelta(hours=1)
_PROBLEMS_KEPT = 50


@upkeep()
def refresh(catalog: Catalog, source: Source, progress: Progress = quiet, *, retry: bool = False) -> int:
    """Returns the id of its row in `refreshes`. With `retry`, files that were refused are tried though unchanged."""
    with alone(catalog, "refresh", source.name):
        begun = {"source": source.name, "started_at": now(), "counts": {}, "skipped": {}, "problems": []}
        with catalog.write_beside("library") as connection:
            number = connection.execute(insert(refreshes).values(begun).returning(refreshes.c.id)).scalar_one()
        if source.kind in ("auto", "folder") and not source.confined:
            follow_move(catalog, source.target)
        intake = Intake(catalog, source.name, number)
        reached = False
        try:
            for done, finding in enumerate(visit(catalog, source, intake.known(retry=retry)), 1):
                intake.take(finding)
                reached = reached or isinstance(finding, Fetched | Unchanged)
                progress("Fetching", done, None)
        except SourcebookError as error:
            intake.take(Problem(message=str(error)))
        except Exception as error:  # A fault of ours or of the machine must show on the source too.
            _close(catalog, source, number, intake, [f"The visit broke off: {error!r}"], reached=False)
            raise
        intake.finish()
        if source.kind == "inbox":
            _take_out_again(intake)
        _close(catalog, source, number, intake, intake.problems, reached=reached)
    return number


def _take_out_again(intake: Intake) -> None:
    """An archive that is copied into the inbox anew brings back what a purge took out of it."""
    for locator in intake.purged_found:
        try:
            take_out_of_its_holder(locator)
        except OSError as error:
            intake.problems.append(f"The purged {locator} could not be taken out of its file: {error.strerror}")


def _close(
    catalog: Catalog, source: Source, number: int, intake: Intake, problems: list[str], *, reached: bool
) -> None:
    ended = now()
    wait = source.every and (min(source.every, RETRY_AFTER) if problems and not reached else source.every)
    standing: dict[str, object] = {"visited_at": ended, "due_at": ended + wait if wait else None, "problem": None}
    if problems:
        standing["problem"] = problems[0] + (f" (and {len(problems) - 1} more)" if problems[1:] else "")
    else:
        standing["refreshed_at"] = ended
    with catalog.write_beside("library") as connection:
        connection.execute(update(sources).where(sources.c.name == source.name).values(standing))
        connection.execute(
            update(refreshes)
            .where(refreshes.c.id == number)
            .values(finished_at=ended, skipped=dict(intake.skipped), problems=problems[:_PROBLEMS_KEPT])
        )
