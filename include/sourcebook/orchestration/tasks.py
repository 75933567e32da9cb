"""What the DAG files share: defaults, assets, and the way a task opens the home."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from datetime import timedelta
from typing import Any

from airflow.sdk import Asset, AssetWatcher, Connection, get_current_context
from airflow.sdk.exceptions import AirflowFailException, AirflowSkipException, DownstreamTasksSkipped
from pydantic import ValidationError

from sourcebook.catalog import Catalog
from sourcebook.catalog.readers import reading, upkeep
from sourcebook.crawl.credentials import connections
from sourcebook.models.llm.endpoint import ModelConnection, model_connections
from sourcebook.orchestration.discretion import UPKEEP, discreet
from sourcebook.orchestration.outcomes import run_failed, run_succeeded
from sourcebook.orchestration.rights import require_right
from sourcebook.orchestration.watcher import SourcesDue
from sourcebook.records.access import OWNER, Reader
from sourcebook.records.base import explain
from sourcebook.records.errors import NotFoundError, SourcebookError, TransientError
from sourcebook.research.store import load_run
from sourcebook.settings import load_settings

DAG_DEFAULTS: dict[str, Any] = {
    "tags": ["sourcebook"],
    "catchup": False,
    # Every task can run twice with the same result, so one whose worker was killed is simply run again.
    "default_args": {"owner": "sourcebook", "retries": 2, "retry_delay": timedelta(seconds=10)},
    "on_failure_callback": run_failed,
    "on_success_callback": run_succeeded,
}
_SIGNALS = (AirflowSkipException, DownstreamTasksSkipped)  # Raised to steer Airflow; they are no errors.
# These keep every core busy for minutes, so they give way to the searches and questions that someone waits for.
_IN_THE_BACKGROUND, _NICENESS = ("process_documents", "rebuild_index"), 10

DUE_SOURCES = Asset("sourcebook_due_sources", watchers=[AssetWatcher("inbox_and_sources", SourcesDue())])
CAPTURES = Asset("sourcebook_captures")
"""A visit has left work for the later stages."""
LIBRARY = Asset("sourcebook_library")
"""All that arrived is indexed and embedded."""


@contextmanager
def task_catalog() -> Iterator[Catalog]:
    """The home, with settings read afresh and Airflow's Connections at hand. A terminal error ends the retries."""
    try:
        with connections(_credentials), model_connections(_model_connection):
            catalog = Catalog(load_settings())
            require_right(catalog, context := get_current_context())
            if context["dag_run"].dag_id in _IN_THE_BACKGROUND:
                os.nice(max(_NICENESS - os.nice(0), 0))
            reader = _reader_of(catalog, context["dag_run"])
            quiet = discreet(catalog, *_SIGNALS, run_id=context["dag_run"].run_id)
            with reading(reader), nullcontext() if reader == Reader() else quiet:
                yield catalog
    except TransientError:
        raise
    except SourcebookError as error:
        raise AirflowFailException(str(error)) from error
    except ValidationError as error:
        raise AirflowFailException(explain(error)) from error


def _reader_of(catalog: Catalog, dag_run: Any) -> Reader:
    """Research reads for whoever asked, though the workbench started it in Airflow. Any other DAG reads for nobody."""
    if dag_run.dag_id != "research":
        return OWNER if dag_run.dag_id in UPKEEP else Reader()
    with upkeep(), suppress(NotFoundError):
        return load_run(catalog, dag_run.run_id).reader
    return Reader(person=dag_run.triggering_user_name)


def _credentials(connection_id: str) -> tuple[str | None, str | None]:
    connection = Connection.get(connection_id)
    return connection.login, connection.password


def _model_connection(connection_id: str) -> ModelConnection:
    connection = Connection.get(connection_id)
    return ModelConnection(connection.host, connection.extra_dejson.get("model"), connection.password)
