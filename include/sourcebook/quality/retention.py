"""Bounds what the catalog records about its own running. Documents, reports and the audit log are kept for good."""

from datetime import timedelta

from sqlalchemy import delete, func, select, update

from sourcebook.catalog import Catalog
from sourcebook.catalog.tables.library import refreshes
from sourcebook.catalog.tables.quality import alerts, deliveries, inspections
from sourcebook.catalog.tables.research import reports, run_texts, runs, steps, traces
from sourcebook.records.base import now

KEPT = timedelta(days=90)  # Longer than Airflow keeps its runs, which a purge finds through the catalog's.
MOST_INSPECTIONS, MOST_DATA_DOCS = 2000, 50


def trim(catalog: Catalog) -> None:
    cutoff = now() - KEPT
    old_runs = select(runs.c.id).where(runs.c.started_at < cutoff)
    last_visits = select(func.max(refreshes.c.id)).where(refreshes.c.finished_at.isnot(None))
    newest = select(inspections.c.id).order_by(inspections.c.id.desc())
    statements = (
        *(delete(table).where(table.c.run.in_(old_runs)) for table in (traces, steps, run_texts)),
        delete(runs).where(runs.c.started_at < cutoff, runs.c.id.not_in(select(reports.c.run))),
        delete(refreshes).where(
            refreshes.c.started_at < cutoff, refreshes.c.id.not_in(last_visits.group_by(refreshes.c.source))
        ),
        delete(inspections).where(
            (inspections.c.started_at < cutoff) | inspections.c.id.not_in(newest.limit(MOST_INSPECTIONS))
        ),
        update(inspections)
        .where(inspections.c.data_docs.isnot(None), inspections.c.id.not_in(newest.limit(MOST_DATA_DOCS)))
        .values(data_docs=None),
        delete(alerts).where(alerts.c.cleared_at < cutoff),
        delete(deliveries).where(
            deliveries.c.sent_at < cutoff, deliveries.c.key.not_in(select("alert " + alerts.c.id))
        ),
    )
    with catalog.write() as connection:
        for statement in statements:
            connection.execute(statement)
