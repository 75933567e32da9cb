"""Calls this home's Airflow through its REST API. The calls block, so a web route that makes one must not be async."""

import time
import uuid
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import datetime, timedelta
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

import httpx

from sourcebook.catalog import Catalog
from sourcebook.catalog.restrictions import any_restricted
from sourcebook.crawl.urls import is_loopback
from sourcebook.orchestration.discretion import A_DRAFT, UNSAID
from sourcebook.orchestration.paths import airflow_folder
from sourcebook.records.access import OWNER
from sourcebook.records.base import Record, now
from sourcebook.records.errors import NotFoundError, SourcebookError, TransientError
from sourcebook.records.reports import STUDIES, Report, Request
from sourcebook.settings import Settings

_POLL_SECONDS = 0.1
_POLLS_A_CALL = 10  # Looking for the report costs next to nothing; a call to Airflow slows the run down.
_PAGE = 100  # Airflow's default for the longest page.


class Access(Record):
    url: str
    username: str
    password: str


class Airflow:
    """Raises TransientError when Airflow cannot be reached, and NotFoundError for a DAG or run that it lacks."""

    def __init__(self, access: Access) -> None:
        self.url = access.url.rstrip("/")
        self.login, self._access = access.username, access
        direct = is_loopback(urlsplit(self.url).hostname or "")  # A proxy must not be asked for such an address.
        self._http = httpx.Client(base_url=self.url, timeout=60, trust_env=not direct)

    def trigger(
        self, dag: str, conf: Mapping[str, Any] | None = None, run_id: str | None = None, *, in_turn: bool = False
    ) -> str:
        """Returns the run's id at once. A `run_id` that exists already starts nothing.

        Runs `in_turn` start in the order of their triggering, which Airflow takes from the logical date.
        """
        run_id = run_id or f"manual__{now():%Y%m%dT%H%M%S}_{uuid.uuid4().hex[:8]}"
        body = {"dag_run_id": run_id, "logical_date": now().isoformat() if in_turn else None, "conf": dict(conf or {})}
        # SQLite's clock shows whole seconds, so a run that is due now would wait for the next one.
        body["run_after"] = (now() - timedelta(seconds=1)).isoformat()
        self._call("POST", f"/dags/{quote(dag, safe='')}/dagRuns", json=body, tolerate=409)
        return run_id

    def run_state(self, dag: str, run_id: str) -> str:
        """One of queued, running, success and failed."""
        return self._call("GET", _run(dag, run_id))["state"]

    def triggered_by(self, dag: str, run_id: str) -> str | None:
        """Such as ui, rest_api, cli or timetable."""
        return self._call("GET", _run(dag, run_id))["triggered_by"]

    def task_states(self, dag: str, run_id: str) -> list[str | None]:
        return [task["state"] for task in self._pages(f"{_run(dag, run_id)}/taskInstances", "task_instances")]

    def unfinished_runs(self, dag: str) -> dict[str, dict[str, Any]]:
        """The conf of each, by its id."""
        runs = self._pages(f"/dags/{dag}/dagRuns", "dag_runs", state=["queued", "running"])
        return {run["dag_run_id"]: run["conf"] or {} for run in runs}

    def answer(self, dag: str, run_id: str, task: str, option: str, fields: Mapping[str, Any]) -> None:
        """Answers a task that waits for a person, unless someone has."""
        body = {"chosen_options": [option], "params_input": dict(fields)}
        self._call("PATCH", _form(dag, run_id, task), json=body, tolerate=409)

    def options(self, dag: str, run_id: str, task: str) -> list[str]:
        """What a task that waits for a person offers."""
        return self._call("GET", _form(dag, run_id, task))["options"]

    def given_answer(self, dag: str, run_id: str, task: str) -> dict[str, Any] | None:
        """What a person answered, in the form of the event that resumes the task."""
        form = self._call("GET", _form(dag, run_id, task), tolerate=404)
        if not (form and form["response_received"]):
            return None
        return form | {"responded_at": datetime.fromisoformat(form["responded_at"])}

    def is_paused(self, dag: str) -> bool:
        return self._call("GET", f"/dags/{dag}")["is_paused"]

    def unpause(self, dag: str) -> None:
        self._call("PATCH", f"/dags/{dag}", json={"is_paused": False})

    def dags(self) -> set[str]:
        return {dag["dag_id"] for dag in self._pages("/dags", "dags")}

    def import_errors(self) -> list[str]:
        return [f"{e['filename']}: {e['stack_trace']}" for e in self._pages("/importErrors", "import_errors")]

    def is_healthy(self) -> bool:
        health = self._call("GET", "/monitor/health")
        return all(health[part]["status"] == "healthy" for part in ("scheduler", "triggerer", "dag_processor"))

    def _pages(self, path: str, key: str, **filters: Any) -> Iterator[dict[str, Any]]:
        offset = 0
        while True:
            page = self._call("GET", path, params={"limit": _PAGE, "offset": offset, **filters})
            yield from page[key]
            offset += len(page[key])
            if not page[key] or offset >= page["total_entries"]:
                return

    def _call(self, method: str, path: str, tolerate: int | None = None, **content: Any) -> Any:
        try:
            if "Authorization" not in self._http.headers:
                self._log_in()
            reply = self._http.request(method, f"/api/v2{path}", **content)
            if reply.status_code in (401, 403):  # The token has expired, or Airflow has a new key.
                self._log_in()
                reply = self._http.request(method, f"/api/v2{path}", **content)
        except httpx.TransportError as error:
            raise TransientError(f"Airflow does not answer at {self.url} ({error}). Start it: sourcebook up") from error
        return None if reply.status_code == tolerate else _content(reply)

    def _log_in(self) -> None:
        credentials = self._access.model_dump(exclude={"url"})
        token = _content(self._http.post("/auth/token", json=credentials))["access_token"]
        self._http.headers["Authorization"] = f"Bearer {token}"


def access_file(settings: Settings) -> Path:
    return airflow_folder(settings) / "access.json"


def connect(settings: Settings) -> Airflow:
    file = access_file(settings)
    if not file.exists():
        raise TransientError(f"Airflow is not running on {settings.home}. Start it: sourcebook up")
    return _client(Access.model_validate_json(file.read_bytes()))


def run_page(dag: str, run_id: str) -> str:
    """The path of a run's page in Airflow's UI."""
    return f"/dags/{dag}/runs/{quote(run_id, safe='')}"


def trigger_research(catalog: Catalog, request: Request, run_id: str | None = None) -> str:
    """Starts the run in the catalog and in Airflow, under the id that it returns. A taken id starts nothing."""
    from sourcebook.research.run import start

    airflow = connect(catalog.settings)
    if airflow.is_paused("research"):
        raise SourcebookError(f"The research DAG is paused. Switch it on at {airflow.url}/dags/research")
    run = start(catalog, request, run_id or f"ask_{now():%Y%m%dT%H%M%S%f}_{uuid.uuid4().hex[:6]}")
    form = run.request.model_dump(mode="json", include={"question", "as_of", "tags", "documents", "policy", "fetch"})
    if run.request.kind in ("matrix", *STUDIES):
        form |= run.request.model_dump(mode="json", include={"kind", "depth", "columns"})
    # Every login can read a run's form. Its tasks take the request from the catalog.
    if run.request.kind == "factcheck":
        form = {"question": A_DRAFT}
    elif any_restricted(catalog):
        form = {"question": UNSAID}
    return airflow.trigger("research", form | run.request.budget.model_dump(), run.id, in_turn=True)


def ask_airflow(settings: Settings, request: Request) -> Report:
    """Runs the research DAG, and waits for its report."""
    from sourcebook.catalog.reports import report_of_run
    from sourcebook.research.store import load_run

    catalog, airflow = Catalog(settings, OWNER), connect(settings)
    run_id = trigger_research(catalog, request)
    polls = count(1)
    while True:
        ended = next(polls) % _POLLS_A_CALL == 0 and airflow.run_state("research", run_id) in ("failed", "success")
        with suppress(NotFoundError):
            return report_of_run(catalog, run_id)
        if ended:
            cause = load_run(catalog, run_id).error or "a task failed or was stopped"
            raise SourcebookError(f"The research run failed: {cause}\nSee {airflow.url}{run_page('research', run_id)}")
        time.sleep(_POLL_SECONDS)


@cache
def _client(access: Access) -> Airflow:
    return Airflow(access)


def _run(dag: str, run_id: str) -> str:
    return f"/dags/{quote(dag, safe='')}/dagRuns/{quote(run_id, safe='')}"


def _form(dag: str, run_id: str, task: str) -> str:
    return f"{_run(dag, run_id)}/taskInstances/{task}/-1/hitlDetails"


def _content(reply: httpx.Response) -> Any:
    if reply.is_success:
        return reply.json()
    kind = NotFoundError if reply.status_code == 404 else TransientError if reply.is_server_error else SourcebookError
    raise kind(f"Airflow answered {reply.status_code} to {reply.request.url.path}: {reply.text[:300]}")
