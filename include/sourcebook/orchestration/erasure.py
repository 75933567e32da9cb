"""Erases what Airflow keeps of research runs. It goes to Airflow's database itself, so Airflow need not be running."""

import os
import shutil
from collections.abc import Collection
from pathlib import Path

from sqlalchemy import column, create_engine, delete, table

from sourcebook.orchestration.paths import airflow_folder
from sourcebook.orchestration.reviews import review_prefix
from sourcebook.orchestration.xcom import KEYS
from sourcebook.settings import Settings

_XCOM, _DAG_RUN = (table(name, column("dag_id"), column("run_id"), column("key")) for name in ("xcom", "dag_run"))


def erase_runs(settings: Settings, run_ids: Collection[str]) -> None:
    """Erases the XComs and task logs of these research runs, and their review runs, whose forms hold quotes.

    That is in the home's own Airflow, and in the deployment that this process's AIRFLOW__ variables name.
    """
    own = airflow_folder(settings)
    databases = {f"sqlite:///{own / 'airflow.db'}?timeout=60"} if (own / "airflow.db").exists() else set()
    databases.add(os.environ.get("AIRFLOW__DATABASE__SQL_ALCHEMY_CONN", ""))
    for url in databases - {""} if run_ids else ():
        _erase_rows(url, run_ids)
    for logs in {own / "logs", Path(os.environ.get("AIRFLOW__LOGGING__BASE_LOG_FOLDER") or own / "logs")}:
        _erase_logs(logs, run_ids)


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
