"""A loop beside Airflow: keeps the review runs in step with the catalog, and Airflow's tables and logs bounded.

It is no DAG because a task may not open Airflow's database.
"""

import logging
import os
import sys
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from airflow.configuration import conf
from airflow.utils.db_cleanup import run_cleanup
from pendulum import DateTime
from sqlalchemy.exc import SQLAlchemyError

from sourcebook.catalog import Catalog
from sourcebook.orchestration.paths import airflow_folder
from sourcebook.records.base import now
from sourcebook.records.errors import SourcebookError
from sourcebook.settings import load_settings

log = logging.getLogger(__name__)

KEPT = timedelta(days=30)  # Longer than a review waits.
_SYNC_SECONDS = 30
_TRIM_SECONDS = 24 * 3600
_PURGE_TAKES = timedelta(minutes=1)  # Meanwhile, a task under way may still hand on what it had read.
# Deleting a run deletes its tasks and XComs. Airflow's whole list has `trigger`, where the inbox watcher lives.
_TABLES = ["dag_run", "asset_event", "callback", "job", "log", "revoked_token", "celery_taskmeta"]


def trim() -> None:
    """Deletes the runs, events and log files of the configured Airflow that are older than `KEPT`. Reports stay."""
    cutoff = DateTime.now("UTC") - KEPT
    run_cleanup(clean_before_timestamp=cutoff, table_names=_TABLES, confirm=False, skip_archive=True)
    logs = Path(conf.get_mandatory_value("logging", "base_log_folder"))
    old = [path for path in logs.rglob("*") if path.lstat().st_mtime < cutoff.timestamp()]
    for path in sorted(old, reverse=True):  # Files before their folders.
        with suppress(OSError):  # A folder that holds a newer file stays.
            path.rmdir() if path.is_dir() else path.unlink()


def main(*, trimming: bool) -> None:
    """Trim only an Airflow that runs nothing but Sourcebook."""
    # Erasure goes by the variables, and this Airflow may have its settings in a file.
    for section, option in (("database", "sql_alchemy_conn"), ("logging", "base_log_folder")):
        os.environ[f"AIRFLOW__{section}__{option}".upper()] = conf.get_mandatory_value(section, option)
    trim_at, purged_since = 0.0, datetime.fromtimestamp(0, UTC)
    while True:
        time.sleep(_SYNC_SECONDS)
        try:
            if trimming and time.time() >= trim_at:
                trim_at = time.time() + _TRIM_SECONDS
                trim()
            started = now()
            _sync(purged_since)
            purged_since = started - _PURGE_TAKES
        except (SourcebookError, SQLAlchemyError, OSError):
            log.exception("Upkeep failed, and will be tried again.")


def _sync(purged_since: datetime) -> None:
    from sourcebook.orchestration.erasure import erase_open_drafts, erase_open_runs, erase_purged_runs
    from sourcebook.orchestration.reviews import sync_reviews
    from sourcebook.orchestration.sessions import follow_everyone

    catalog = Catalog(load_settings())
    try:
        if catalog.settings.keycloak:
            follow_everyone(catalog)
        erase_open_runs(catalog)
        erase_open_drafts(catalog)
        if str(airflow_folder(catalog.settings) / "airflow.db") not in conf.get("database", "sql_alchemy_conn"):
            erase_purged_runs(catalog, purged_since)  # A purge finds the home's own Airflow by itself.
        sync_reviews(catalog)
    finally:
        catalog.engine.dispose()


if __name__ == "__main__":
    main(trimming="--trim" in sys.argv)
