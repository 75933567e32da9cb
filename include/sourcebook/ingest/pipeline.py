"""Runs the stages in a row, for callers that wait for the result. The DAGs run the same stages as tasks."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Row, Select, select

from sourcebook.catalog import Catalog, upsert
from sourcebook.catalog.readers import upkeep
from sourcebook.catalog.tables.library import documents, listings, profiles, refreshes, refusals, sources, versions
from sourcebook.crawl.sources import default_name, reconcile, source_for_target
from sourcebook.graph.sync import graph_pending
from sourcebook.index.sync import embed_pending, index_pending
from sourcebook.ingest.fetch import refresh
from sourcebook.ingest.intake import Intake
from sourcebook.ingest.lifecycle import admitting
from sourcebook.ingest.moves import follow_move
from sourcebook.ingest.parsing import parse_pending
from sourcebook.ingest.versions import store_pending
from sourcebook.provenance.rating import rate_pending
from sourcebook.records.base import Record, now
from sourcebook.records.errors import SourcebookError
from sourcebook.records.findings import Fetched, Refusal
from sourcebook.records.metadata import Tier
from sourcebook.records.progress import Progress, quiet
from sourcebook.records.sources import PAGE_SOURCES, Source


class Outcome(Record):
    """Counts of documents, but for `embedded`, which counts passages."""

    added: int = 0
    changed: int = 0
    unchanged: int = 0
    moved: int = 0
    retired: int = 0
    refused: int = 0
    embedded: int = 0
    changed_documents: tuple[str, ...] = ()
    """Those that got a new version."""
    retired_documents: tuple[str, ...] = ()
    refusals: tuple[Refusal, ...] = ()
    skipped: dict[str, int] = {}
    problems: tuple[str, ...] = ()


@upkeep()
def ingest(
    catalog: Catalog,
    targets: Sequence[str],
    tier: Tier | None = None,
    tags: Sequence[str] | None = None,
    depth: int | None = None,
    progress: Progress = quiet,
) -> Outcome:
    """Adds or refreshes files, folders and URLs, and returns when they are fully indexed."""
    reconcile(catalog)
    visits, refused, moved, began = [], [], 0, now()
    for target in dict.fromkeys(targets):
        try:
            moved += follow_move(catalog, default_name(target))
            source = source_for_target(catalog, target, tier=tier, tags=tags, depth=depth)
        except SourcebookError as error:
            if len(targets) == 1:
                raise
            refused.append(Refusal(locator=target, cause=str(error)))
        else:
            visits.append(refresh(catalog, source, progress, retry=True))
    embedded = process(catalog, progress)
    counts = Counter(moved=moved)
    skipped: Counter[str] = Counter()
    problems = []
    changed: set[str] = set()
    retired: set[str] = set()
    with catalog.read() as connection:
        for number in visits:
            visit = connection.execute(select(refreshes).where(refreshes.c.id == number)).one()
            counts.update(visit.counts)
            skipped.update(visit.skipped)
            problems += visit.problems
            changed.update(connection.scalars(_revised_by(visit)))
            own = (refusals.c.source == visit.source) & (refusals.c.refused_at >= visit.started_at)
            rows = connection.execute(select(refusals).where(own).order_by(refusals.c.locator))
            refused += [Refusal(locator=row.locator, cause=row.cause) for row in rows]
        if counts["retired"]:
            retired.update(connection.scalars(select(documents.c.name).where(documents.c.retired_at >= began)))
    named = {"changed_documents": sorted(changed), "retired_documents": sorted(retired)}
    totals = {**counts, **named, "refused": len(refused), "embedded": embedded}
    return Outcome.model_validate({**totals, "refusals": refused, "skipped": skipped, "problems": problems})


def _revised_by(visit: Row[Any]) -> Select[Any]:
    revised = (listings.c.source == visit.source, versions.c.number > 1, versions.c.fetched_at >= visit.started_at)
    return select(documents.c.name).select_from(listings.join(documents).join(versions)).where(*revised)


@upkeep()
def process(catalog: Catalog, progress: Progress = quiet) -> int:
    """Takes all that waits through every stage after the fetch. Returns the number of passages embedded."""
    parse_pending(catalog, progress)
    store_pending(catalog)
    rate_pending(catalog, progress)
    index_pending(catalog, progress)
    embedded = embed_pending(catalog, progress)
    graph_pending(catalog, progress)
    return embedded


@upkeep()
def admit(catalog: Catalog, source_name: str, fetched: Sequence[Fetched]) -> list[str]:
    """Stores what research fetched for itself, and returns the versions in order, without those that were refused.

    They are found by exact match at once; their vectors come with the next run of the pipeline.
    """
    source = Source(name=source_name, target=source_name, kind="dynamic")
    if source_name not in PAGE_SOURCES:  # A service's reply has no address at which it could be read again.
        source = source.but(every=None)
    row: dict[str, Any] = {"name": source_name, "definition": source.model_dump(mode="json"), "managed_by": "catalog"}
    row["due_at"] = now() + source.every if source.every else None
    with admitting(catalog, source_name):
        with catalog.write_beside("library") as connection:
            upsert(connection, sources, [row], keep=True)
        intake = Intake(catalog, source_name, None)
        for finding in fetched:
            intake.take(finding)
        intake.finish()
    order = [finding.locator for finding in fetched]
    own = (listings.c.source == source_name) & listings.c.container.in_(order)
    with catalog.read() as connection:
        keys = connection.scalars(select(listings.c.key).where(own)).all()
    parse_pending(catalog, keys=keys)
    store_pending(catalog, keys=keys)
    rate_pending(catalog)
    index_pending(catalog)
    live = select(listings.c.container, profiles.c.version).select_from(listings.join(documents).join(profiles))
    with catalog.read() as connection:
        found = connection.execute(live.where(own, profiles.c.current)).all()
    return [row.version for row in sorted(found, key=lambda row: order.index(row.container))]
