"""The home's status, the results of its checks, and alerts."""

from functools import partial
from typing import Annotated, Literal

from fastapi import Path, Request, Response
from pydantic import BaseModel, Field

from sourcebook.orchestration.client import connect
from sourcebook.quality import alerts, inspection
from sourcebook.quality.status import Status, status
from sourcebook.records.quality import Alert, Inspection
from sourcebook.web.guard import Home, api_router, needs, page_router
from sourcebook.web.paging import Page, Paging
from sourcebook.web.rendering import language_of_reader, render, say

api, pages = api_router("operations"), page_router()

Number = Annotated[int, Path(ge=1, lt=2**31)]


class Occasion(BaseModel):
    reason: str = Field("", description="For the audit log.")


class Triggered(BaseModel):
    run_id: str


class Course(BaseModel):
    state: str
    """Airflow's: queued, running, success or failed."""
    message: str


@api.get("/dag-runs/{dag}/{run_id}")
def read_dag_run(
    request: Request,
    catalog: Home,
    dag: Literal["crawl_sources", "process_documents", "check_index", "rebuild_index", "learn"],
    run_id: str,
) -> Course:
    """How far a run has come that one of these routes started."""
    airflow, _ = connect(catalog.settings), partial(say, language_of_reader(request))
    state, tasks = airflow.run_state(dag, run_id), airflow.task_states(dag, run_id)
    done = sum(task in ("success", "skipped") for task in tasks)
    said = {"queued": _("Waiting for a worker…"), "success": _("Done."), "failed": _("It failed. Airflow has the log.")}
    return Course(
        state=state, message=said.get(state) or _("Working: {done} of {total} steps…", done=done, total=len(tasks))
    )


@api.get("/status")
def read_status(catalog: Home) -> Status:
    return status(catalog)


@api.get("/alerts")
def list_alerts(catalog: Home, window: Paging) -> Page[Alert]:
    """Open ones first, then the newest."""
    return window.of(*alerts.list_alerts(catalog, offset=window.offset, limit=window.limit))


@api.get("/inspections")
def list_inspections(catalog: Home, window: Paging) -> Page[Inspection]:
    """The results of each run of the checks, newest first."""
    return window.of(*inspection.list_inspections(catalog, offset=window.offset, limit=window.limit))


@api.post("/inspections", status_code=202, openapi_extra=needs("operate"))
def check_index(catalog: Home, occasion: Occasion | None = None) -> Triggered:
    """Starts a run of the checks."""
    return Triggered(run_id=connect(catalog.settings).trigger("check_index"))


@api.post("/rebuilds", status_code=202, openapi_extra=needs("curate"))
def rebuild_index(catalog: Home, occasion: Occasion | None = None) -> Triggered:
    """Starts a rebuild of the index, or names the one that is under way."""
    airflow = connect(catalog.settings)
    return Triggered(
        run_id=min(airflow.unfinished_runs("rebuild_index"), default="") or airflow.trigger("rebuild_index")
    )


@pages.get("/operations")
def operations_page(request: Request, catalog: Home, window: Paging) -> Response:
    page = list_inspections(catalog, window)
    sample = inspection.sampled_documents(catalog, page.items[0]) if page.items else []
    return render(request, "operations.html", status=status(catalog), page=page, sample=sample)


@pages.get("/inspections/{number}")
def inspection_page(request: Request, catalog: Home, number: Number) -> Response:
    found, data_docs = inspection.load_inspection(catalog, number)
    sample = inspection.sampled_documents(catalog, found)
    return render(request, "inspection.html", inspection=found, data_docs=data_docs, sample=sample)


@pages.get("/alerts")
def alerts_page(request: Request, catalog: Home, window: Paging) -> Response:
    return render(request, "alerts.html", page=list_alerts(catalog, window))
