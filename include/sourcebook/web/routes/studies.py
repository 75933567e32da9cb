"""Steering studies and matrices. `POST /runs` starts one, with its `kind`."""

from contextlib import suppress
from typing import Annotated, Any

from fastapi import Body, Request, Response
from pydantic import BaseModel

from sourcebook.catalog import Catalog
from sourcebook.learning import watches
from sourcebook.orchestration.client import connect, trigger_research
from sourcebook.records import reports
from sourcebook.records.errors import TransientError, UsageError
from sourcebook.records.learning import Watch
from sourcebook.records.reports import MatrixRow, Report
from sourcebook.reports.cells import correct_cell
from sourcebook.reports.exports import FORMATS
from sourcebook.reports.layout import numbers
from sourcebook.research.requests import again, extended
from sourcebook.research.store import cancel_run
from sourcebook.web.guard import Caller, Home, api_router, needs, page_router
from sourcebook.web.paging import Window
from sourcebook.web.rendering import render
from sourcebook.web.routes.runs import Started

api, pages = api_router("studies"), page_router()


class More(BaseModel, extra="forbid"):
    columns: list[str] = []
    documents: list[str] = []


@api.post("/runs/{run_id}/cancellation", status_code=202, openapi_extra=needs("ask"))
def cancel(catalog: Home, run_id: str) -> Started:
    """Nothing more is looked up or read. The run publishes what it has, marked as partial."""
    cancel_run(catalog, run_id)
    return Started(run_id=run_id)


@api.post("/reports/{report_id}/refresh", status_code=202, openapi_extra=needs("ask"))
def refresh_study(catalog: Home, caller: Caller, report_id: str) -> Started:
    """Runs a study again as of today. Each section of the new report says how it has changed."""
    return _started(catalog, caller.name, again(catalog, report_id))


@api.post("/reports/{report_id}/sections/{number}/deeper", status_code=202, openapi_extra=needs("ask"))
def deepen_section(catalog: Home, caller: Caller, report_id: str, number: int) -> Started:
    """Researches one section further, and keeps what was read for the others. Sections count from 1."""
    return _started(catalog, caller.name, again(catalog, report_id, str(number)))


@api.post("/reports/{report_id}/watch", status_code=201, openapi_extra=needs("ask"))
def watch_study(catalog: Home, caller: Caller, report_id: str) -> Watch:
    key = watches.watch_study(catalog, report_id, caller.name)
    with suppress(TransientError):  # The hourly run does the same.
        connect(catalog.settings).trigger("learn")
    return watches.load_watch(catalog, key)


@api.post("/reports/{report_id}/extension", status_code=202, openapi_extra=needs("ask"))
def extend_matrix(catalog: Home, caller: Caller, report_id: str, more: More | None = None) -> Started:
    """Adds columns or rows, and any document that has come into its scope. Finished cells and corrections stay."""
    more = more or More()
    return _started(catalog, caller.name, extended(catalog, report_id, more.columns, more.documents))


@api.put("/reports/{report_id}/cells/{row}/{column}", openapi_extra=needs("ask", logged=False))
def correct_matrix_cell(
    catalog: Home,
    caller: Caller,
    report_id: str,
    row: int,
    column: int,
    answer: Annotated[str | None, Body(embed=True)],
) -> MatrixRow:
    """Publishes a revision. Rows and columns count from 1, and a null answer says that the document has none."""
    matrix = correct_cell(catalog, report_id, row - 1, column - 1, answer or "", caller.name).matrix
    if matrix is None:
        raise UsageError(f"The report {report_id} is no matrix.")
    return matrix.rows[row - 1]


@pages.get("/studies")
def start_page(request: Request) -> Response:
    return render(request, "studies.html", depth=reports.DEPTH, most_depth=reports.MOST_DEPTH)


def matrix_page(request: Request, report: Report, window: Window, **shared: Any) -> Response:
    page = window.cut(report.matrix.rows if report.matrix else ())
    own = {"page": page, "evidence": {each.id: each for each in report.evidence}, "numbers": numbers(report)}
    return render(request, "matrix.html", report=report, formats=FORMATS, **own, **shared)


def _started(catalog: Catalog, person: str, asked: reports.Request) -> Started:
    return Started(run_id=trigger_research(catalog, asked.but(asked_by=person)))
