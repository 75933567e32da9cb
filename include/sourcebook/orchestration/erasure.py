"""Erases what Airflow keeps of research runs. It goes to Airflow's database itself, so Airflow need not be running."""

import os
import shutil
from collections.abc import Collection, Iterator
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import (
    JSON,
    Connection,
    DateTime,
    column,
    create_engine,
    delete,
    exists,
    func,
    select,
    table,
    update,
)

from sourcebook.catalog import Catalog
from sourcebook.catalog.readers import reading_as, upkeep
from sourcebook.catalog.restrictions import list_restrictions
from sourcebook.catalog.tables.access import document_tags, private_runs, run_documents, source_tags
from sourcebook.catalog.tables.library import documents, refreshes, versions
from sourcebook.catalog.tables.research import reports
from sourcebook.orchestration.discretion import A_DRAFT, UPKEEP
from sourcebook.orchestration.paths import airflow_folder
from sourcebook.orchestration.reviews import review_prefix
from sourcebook.orchestration.xcom import KEYS
from sourcebook.settings import Settings

_OURS = ("research", *UPKEEP)
_MOMENT = DateTime(timezone=True)
_XCOM = table("xcom", *map(column, ("dag_id", "run_id", "key")))
_DAG_RUN = table(
    "dag_run",
    *map(column, ("dag_id", "run_id", "state")),
    column("conf", JSON),
    *(column(name, _MOMENT) for name in ("queued_at", "created_at", "end_date")),
)
_LOG = table("log", column("dag_id"), column("run_id"), column("extra"), column("dttm", _MOMENT))
_EVENT = table("asset_event", column("asset_id"), column("timestamp", _MOMENT))
_ASSET = table("asset", column("id"), column("name"))


def erase_runs(settings: Settings, run_ids: Collection[str]) -> None:
    """Erases the XComs and task logs of these research runs, and their review runs, whose forms hold quotes.

    That is in the home's own Airflow, and in the deployment that this process's AIRFLOW__ variables name.
    """
    for url in _databases(settings) if run_ids else ():
        _erase_rows(url, run_ids)
    for logs in _log_folders(settings):
        _erase_logs(logs, run_ids)


@upkeep()
def erase_purged_runs(catalog: Catalog, since: datetime) -> None:
    """For purges that were made where this Airflow's database is not known."""
    tied = select(run_documents.c.run).join(documents).where(documents.c.purged_at >= since)
    with catalog.read() as connection:
        run_ids = set(connection.scalars(tied))
    erase_runs(catalog.settings, run_ids)


@upkeep()
def erase_open_runs(catalog: Catalog) -> int:
    """Deletes the runs that began while no tag was restricted and may tell of what is hidden now. Returns how many.

    One that is at work is left until it ends, so this is called again. A review that waits is opened anew.
    """
    restricted = {rule.tag: rule.since for rule in list_restrictions(catalog) if rule.since}
    arrived = _first_arrival(catalog, restricted) if restricted else None
    if arrived is None or arrived >= (since := min(restricted.values())):
        return 0
    count = 0
    for connection in _transactions(catalog.settings):
        count += _erase_between(catalog, connection, arrived, since)
        _erase_forms(connection, since)
    return count


@upkeep()
def erase_open_drafts(catalog: Catalog) -> None:
    """Deletes the finished runs that show a draft. An earlier release kept it out of neither form, XCom nor log."""
    with catalog.read() as connection:
        drafts = set(connection.scalars(select(private_runs.c.run)))
    runs = _DAG_RUN.c
    is_open = runs.conf["question"].as_string().is_distinct_from(A_DRAFT) & runs.state.in_(("success", "failed"))
    for connection in _transactions(catalog.settings) if drafts else ():
        for run_id in drafts & set(connection.scalars(select(runs.run_id).where(runs.dag_id == "research", is_open))):
            _delete_run(catalog.settings, connection, "research", run_id)
            sent = (_LOG.c.dag_id == "research") & (_LOG.c.run_id == run_id)
            connection.execute(update(_LOG).where(sent).values(extra=None))


def _transactions(settings: Settings) -> Iterator[Connection]:
    for url in _databases(settings):
        engine = create_engine(url)
        with engine.begin() as connection:
            if engine.dialect.name == "sqlite":
                connection.exec_driver_sql("PRAGMA foreign_keys=ON")
            yield connection
        engine.dispose()


def _delete_run(settings: Settings, connection: Connection, dag: str, run_id: str) -> None:
    for logs in _log_folders(settings):
        shutil.rmtree(logs / f"dag_id={dag}" / f"run_id={run_id.replace('/', '')}", ignore_errors=True)
    connection.execute(delete(_DAG_RUN).where(_DAG_RUN.c.dag_id == dag, _DAG_RUN.c.run_id == run_id))


def _first_arrival(catalog: Catalog, tags: Collection[str]) -> datetime | None:
    """When a run could first have met a document or a source with one of these tags."""
    keys = select(document_tags.c.key).where(document_tags.c.tag.in_(tags))
    names = select(source_tags.c.source).where(source_tags.c.tag.in_(tags))
    firsts = (
        select(func.min(versions.c.fetched_at)).where(versions.c.key.in_(keys)),
        select(func.min(refreshes.c.started_at)).where(refreshes.c.source.in_(names)),
    )
    with catalog.read() as connection:
        if connection.scalar(keys.join(documents).where(documents.c.purged_at.isnot(None)).limit(1)):
            return datetime.fromtimestamp(0, UTC)  # Its dates went with it.
        return min(filter(None, map(connection.scalar, firsts)), default=None)


def _erase_between(catalog: Catalog, connection: Connection, arrived: datetime, since: datetime) -> int:
    """A question whose report all may still read stays, with its reviews. The other DAGs' logs may name any file."""
    runs = _DAG_RUN.c
    is_over = runs.state.in_(("success", "failed")) | (runs.dag_id == "review")
    between = (func.coalesce(runs.created_at, runs.queued_at) < since) & (
        func.coalesce(runs.end_date, since) >= arrived
    )
    found = connection.execute(select(runs.dag_id, runs.run_id).where(runs.dag_id.in_(_OURS), is_over, between)).all()
    with reading_as(None), catalog.read() as reading:
        shown = set(reading.scalars(select(reports.c.run))) if found else set()
    reviews = tuple(map(review_prefix, shown))
    telling = [
        (dag, run_id)
        for dag, run_id in found
        if not ((dag == "research" and run_id in shown) or (dag == "review" and run_id.startswith(reviews)))
    ]
    for dag, run_id in telling:
        _delete_run(catalog.settings, connection, dag, run_id)
    return len(telling)


def _erase_forms(connection: Connection, since: datetime) -> None:
    # Airflow's own audit log keeps its entries, but not the forms that were sent. The watcher's events name sources.
    sent = _LOG.c.dag_id.in_(_OURS) & (_LOG.c.dttm < since) & _LOG.c.extra.isnot(None)
    watched = select(_ASSET.c.id).where(_ASSET.c.name == "sourcebook_due_sources")
    due = _EVENT.c.asset_id.in_(watched) & (_EVENT.c.timestamp < since)
    for change, condition in ((update(_LOG).values(extra=None), sent), (delete(_EVENT), due)):
        if connection.scalar(select(exists().where(condition))):  # To look takes no lock.
            connection.execute(change.where(condition))


def _databases(settings: Settings) -> set[str]:
    own = airflow_folder(settings) / "airflow.db"
    databases = {f"sqlite:///{own}?timeout=60"} if own.exists() else set()
    return {*databases, os.environ.get("AIRFLOW__DATABASE__SQL_ALCHEMY_CONN", "")} - {""}


def _log_folders(settings: Settings) -> set[Path]:
    own = airflow_folder(settings) / "logs"
    return {own, Path(os.environ.get("AIRFLOW__LOGGING__BASE_LOG_FOLDER") or own)}


def _erase_rows(url: str, run_ids: Collection[str]) -> None:
    engine = create_engine(url, isolation_level="AUTOCOMMIT")
    in_sqlite = engine.dialect.name == "sqlite"
    with engine.connect() as connection:
        if in_sqlite:
            connection.exec_driver_sql("PRAGMA foreign_keys=ON")
        for run_id in run_ids:
            outputs = (_XCOM.c.dag_id == "research") & (_XCOM.c.run_id == run_id) & _XCOM.c.key.in_(KEYS)
            reviews = (_DAG_RUN.c.dag_id == "review") & _DAG_RUN.c.run_id.startswith(review_prefix(run_id))
            connection.execute(delete(_XCOM).where(outputs))
            connection.execute(delete(_DAG_RUN).where(reviews))
        if in_sqlite:  # Free pages and the write-ahead log still hold the deleted rows.
            connection.exec_driver_sql("VACUUM")
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
    engine.dispose()


def _erase_logs(logs: Path, run_ids: Collection[str]) -> None:
    names = {f"run_id={run_id}" for run_id in run_ids}
    folders = [folder for folder in logs.glob("dag_id=research/*") if folder.name in names]
    for run_id in run_ids:
        folders += logs.glob(f"dag_id=review/run_id={review_prefix(run_id)}*")
    for folder in folders:
        shutil.rmtree(folder)
