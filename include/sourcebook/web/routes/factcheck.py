"""Checking a draft, and getting a Word draft back with comments."""

from base64 import b64decode, b64encode
from datetime import date
from pathlib import PureWindowsPath
from typing import Annotated

from fastapi import Form, Request, Response, UploadFile

from sourcebook.catalog.reports import load_report
from sourcebook.orchestration.client import trigger_research
from sourcebook.records.errors import NotFoundError, UsageError
from sourcebook.research.store import WORD_DRAFT, load_texts, save_texts
from sourcebook.web.guard import Caller, Home, api_router, needs, page_router
from sourcebook.web.rendering import render
from sourcebook.web.routes.runs import Started

api, pages = api_router("factchecks"), page_router()

_WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"


@api.post("/factchecks", status_code=202, openapi_extra=needs("ask"))
def check_draft(
    catalog: Home,
    caller: Caller,
    file: UploadFile | None = None,
    text: Annotated[str | None, Form(description="The draft itself, instead of a file.")] = None,
    tags: Annotated[list[str] | None, Form()] = None,
    as_of: Annotated[date | None, Form()] = None,
    each_document: Annotated[bool, Form(description="It lists requirements, which each document must meet.")] = False,
) -> Started:
    """Starts a run of the research DAG that checks each statement of the draft. Its report has `checks`."""
    from sourcebook.research.factcheck import check_request

    if (file is None) == (text is None):
        raise UsageError("Paste a draft or choose a file, but not both.")
    data, name = (
        (file.file.read(), PureWindowsPath(file.filename or "").name) if file else ((text or "").encode(), None)
    )
    options = {"tags": tags, "as_of": as_of, "asked_by": caller.name}
    run_id = trigger_research(
        catalog, check_request(catalog, data, name, "requirements" if each_document else "draft", **options)
    )
    if name and name.lower().endswith(".docx"):
        save_texts(catalog, run_id, {WORD_DRAFT: b64encode(data).decode()})
    return Started(run_id=run_id)


@api.get("/reports/{report_id}/comments")
def download_comments(catalog: Home, report_id: str) -> Response:
    """The Word file that was uploaded, with a comment on each statement."""
    from sourcebook.reports.comments import with_comments

    report = load_report(catalog, report_id)
    if not (kept := load_texts(catalog, report.run_id, [WORD_DRAFT])):
        raise NotFoundError("No Word file is kept for this report. Upload the draft again.")
    disposition = f'attachment; filename="checked-{report.report_id}.docx"'
    data = with_comments(b64decode(kept[WORD_DRAFT]), report)
    return Response(data, media_type=_WORD, headers={"Content-Disposition": disposition})


@pages.get("/factcheck")
def factcheck_page(request: Request) -> Response:
    return render(request, "factcheck.html")
