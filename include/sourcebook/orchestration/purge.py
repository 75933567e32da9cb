"""A purge from end to end: the library, what was derived from it, and what Airflow keeps."""

from sqlalchemy import select

from sourcebook.catalog import Catalog, batches
from sourcebook.catalog.library import former_copies, identical_copies
from sourcebook.catalog.readers import upkeep
from sourcebook.catalog.reports import reports_citing
from sourcebook.catalog.tables.library import documents
from sourcebook.catalog.tables.library import versions as version_rows
from sourcebook.catalog.tables.research import consulted
from sourcebook.catalog.tables.research import reports as report_rows
from sourcebook.graph import sync as graph
from sourcebook.ingest import purging
from sourcebook.learning.erasure import forget as forget_feedback
from sourcebook.orchestration.erasure import erase_runs
from sourcebook.quality.purge_record import keep_record
from sourcebook.records.base import Record
from sourcebook.reports.erase import forget


class Purged(Record):
    versions: int
    reports: tuple[str, ...]
    """Those whose citations became tombstones."""
    copies: tuple[str, ...]
    """Other documents with the same text or bytes, which stay stored until those are purged too."""
    former_copies: tuple[str, ...] = ()
    """Documents that have the text only in an earlier version. They are never purged along with it."""
    neo4j_behind: bool
    """Neo4j was down, and keeps the quotes on its edges until it next catches up."""


def purge(catalog: Catalog, key: str, *, with_copies: bool = False) -> Purged:
    """Can be run again after it was cut short. The copies go first, since only the document leads to them."""
    copies = identical_copies(catalog, key) if with_copies else {}
    former = set(former_copies(catalog, key).values())
    each = [_as_seen(catalog, _purge_one(catalog, one)) for one in (*copies, key)]
    return Purged(
        versions=sum(one.versions for one in each),
        reports=tuple(sorted({report for one in each for report in one.reports})),
        copies=tuple(sorted(set(each[-1].copies) - former)),
        former_copies=tuple(sorted(former)),
        neo4j_behind=any(one.neo4j_behind for one in each),
    )


@upkeep()
def finish_purges(catalog: Catalog) -> list[str]:
    """Of the documents that a restore, or a purge that was cut short, has only withdrawn. Returns their names."""
    stored = documents.c.purged_at.isnot(None) & documents.c.key.in_(select(version_rows.c.key))
    with catalog.read() as connection:
        withdrawn = connection.execute(select(documents).where(stored).order_by(documents.c.name)).all()
    for row in withdrawn:
        _purge_one(catalog, row.key)
    return [row.name for row in withdrawn]


def _as_seen(catalog: Catalog, purged: Purged) -> Purged:
    with catalog.read() as connection:
        seen = {
            field: tuple(
                name
                for batch in batches(getattr(purged, field))
                for name in connection.scalars(select(column).where(column.in_(batch)).distinct())
            )
            for field, column in (("reports", report_rows.c.id), ("copies", documents.c.locator))
        }
    return purged.but(**seen)


@upkeep()
def _purge_one(catalog: Catalog, key: str) -> Purged:
    versions = purging.withdraw(catalog, key)
    keep_record(catalog)
    reports = reports_citing(catalog, versions)
    forget_feedback(catalog, versions)
    with catalog.read() as connection:
        readers = (select(consulted.c.run).where(consulted.c.version.in_(batch)) for batch in batches(versions))
        runs = {run for query in readers for run in connection.scalars(query)}
    erase_runs(catalog.settings, runs)  # Before `forget`, after which a second try could not find them.
    runs.update(forget(catalog, versions))
    whole = graph.forget(catalog, versions)
    copies = {*identical_copies(catalog, key).values(), *purging.erase(catalog, key)}
    erase_runs(catalog.settings, {*runs, *forget(catalog, versions)})  # A run under way may have read it meanwhile.
    purging.truncate_log(catalog)
    return Purged(versions=len(versions), reports=tuple(reports), copies=tuple(copies), neo4j_behind=not whole)
