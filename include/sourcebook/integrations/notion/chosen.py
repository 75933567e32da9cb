"""Which reports have their evidence in Notion."""

from sqlalchemy import delete, select, update

from sourcebook.catalog import Catalog, upsert
from sourcebook.catalog.reports import load_report
from sourcebook.catalog.tables.integrations import notion_reports
from sourcebook.integrations.showing import open_report
from sourcebook.records.errors import NotFoundError, UsageError

MOST_ROWS = 2000  # Of one report: some ten minutes' work at Notion's pace.


def choose(catalog: Catalog, report_id: str) -> int:
    """Returns how many rows it will have."""
    load_report(catalog, report_id)
    if (report := open_report(catalog, report_id)) is None:
        raise UsageError(
            f"Notion is sent no report on a draft, or on a restricted or local document, as {report_id} is."
        )
    if (rows := sum(not evidence.purged for evidence in report.evidence)) > MOST_ROWS:
        raise UsageError(f"The report has {rows} pieces of evidence, and {MOST_ROWS} can go to Notion. Export it.")
    with catalog.write() as connection:
        upsert(connection, notion_reports, [{"id": report_id, "chosen": True}])
    return rows


def take_out(catalog: Catalog, report_id: str) -> None:
    with catalog.write() as connection:
        if not connection.execute(update(notion_reports).filter_by(id=report_id).values(chosen=False)).rowcount:
            raise NotFoundError(f"The report {report_id} is not in Notion. `sourcebook notion list` shows which are.")


def known_reports(catalog: Catalog) -> dict[str, bool]:
    """Whether each is chosen. One that is not still has rows to remove."""
    with catalog.read() as connection:
        return {row.id: row.chosen for row in connection.execute(select(notion_reports).order_by(notion_reports.c.id))}


def forget_unless_chosen(catalog: Catalog, report_id: str) -> None:
    with catalog.write() as connection:
        connection.execute(delete(notion_reports).filter_by(id=report_id, chosen=False))
