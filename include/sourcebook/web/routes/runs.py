"""Asking: research runs, their stages and their traces."""

from contextlib import suppress
from typing import Annotated

from fastapi import Body, Request, Response
from pydantic import BaseModel

from sourcebook.catalog.library import is_empty
from sourcebook.catalog.reports import list_reports
from sourcebook.orchestration.client import connect, run_page, trigger_research
from sourcebook.records import reports
from sourcebook.records.errors import NotFoundError, TransientError
from sourcebook.records.plans import Plan
from sourcebook.records.runs import StageDone, TraceEntry
from sourcebook.research.plan.edited import as_edited
from sourcebook.research.plan.questions import clarified
from sourcebook.research.store import count_steps, load_run, load_trace
from sourcebook.web.guard import Caller, Home, api_router, needs, page_router
from sourcebook.web.paging import Page, Paging
from sourcebook.web.rendering import render
from sourcebook.web.routes.sections import read_sections

api, pages = api_router("runs"), page_router()

_RECENT_REPORTS = 6
_ENTRIES_SHOWN = 300  # Of a trace. That of a matrix has several for each cell.


class Started(BaseModel):
    run_id: str


class RunView(BaseModel):
    run_id: str
    request: reports.Request
    plan: Plan | None
    parts: int
    """How many sub-questions it has."""
    cancelled: bool
    done: tuple[StageDone, ...]
    next_stage: str | None
    report_id: str | None
    """Set once the report is published."""
    read: int
    """How many sub-questions, or statements of a draft, have had their first reading."""
    error: str | None
    dag_state: str | None
    """Airflow's state of the DAG run. Null for a run that was made without Airflow."""
    queued: bool
    """Its next task waits for a worker."""


@api.post("/runs", status_code=202, openapi_extra=needs("ask"))
def ask(catalog: Home, caller: Caller, asked: reports.Request) -> Started:
    """Starts a run of the research DAG. Give `plan` to run an edited plan.

    If its sub-questions ask something else than they did, they become the report's question.
    """
    return Started(run_id=trigger_research(catalog, as_edited(catalog, asked).but(asked_by=caller.name)))


@api.post("/runs/{run_id}/clarification", status_code=202, openapi_extra=needs("ask"))
def clarify(
    catalog: Home, caller: Caller, run_id: str, reply: Annotated[str, Body(embed=True, min_length=1)]
) -> Started:
    """Asks the run's question again, with the subject that it lacked."""
    return ask(catalog, caller, clarified(load_run(catalog, run_id).request, reply))


@api.get("/runs/{run_id}")
def read_run(catalog: Home, run_id: str) -> RunView:
    dag_state, tasks = None, []
    with suppress(NotFoundError, TransientError):
        airflow = connect(catalog.settings)
        dag_state = airflow.run_state("research", run_id)
        tasks = airflow.task_states("research", run_id) if dag_state == "running" else []
    run = load_run(catalog, run_id)
    return RunView(
        run_id=run.id,
        request=run.request,
        plan=run.plan,
        parts=run.parts,
        cancelled=run.cancelled,
        done=run.done,
        next_stage=run.coming,
        report_id=run.report_id,
        read=count_steps(catalog, run_id, "read_1"),
        error=run.error,
        dag_state=dag_state,
        queued=dag_state in ("queued", "running") and "running" not in tasks and ("scheduled" in tasks or not run.done),
    )


@api.get("/runs/{run_id}/trace")
def read_trace(catalog: Home, run_id: str, window: Paging) -> Page[TraceEntry]:
    return window.cut(load_trace(catalog, run_id))


@pages.get("/")
def ask_page(request: Request, catalog: Home) -> Response:
    recent, _ = list_reports(catalog, limit=_RECENT_REPORTS)
    return render(request, "ask.html", recent=recent, empty=is_empty(catalog))


@pages.get("/runs/{run_id}")
def run_view(request: Request, catalog: Home, run_id: str) -> Response:
    run = read_run(catalog, run_id)
    has_ended = run.report_id or run.dag_state in ("failed", "success")
    trace = load_trace(catalog, run_id) if has_ended else []
    shown = {"trace": trace[:_ENTRIES_SHOWN], "arrived": [] if run.report_id else read_sections(catalog, run_id)}
    return render(request, "run.html", run=run, dag_page=run_page("research", run_id), **shown)
