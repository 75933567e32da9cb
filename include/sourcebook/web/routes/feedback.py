"""Feedback on reports and evidence, the review of wrong reports, and the team's memory."""

from typing import Annotated

from fastapi import Body, Query, Request, Response
from pydantic import BaseModel

from sourcebook.learning import marks, memory, opinions
from sourcebook.records.learning import Assessment, Dispute, Feedback, Judgement, Memory, Note, Ruling
from sourcebook.web.guard import Caller, Home, api_router, needs, page_router
from sourcebook.web.paging import Page, Paging
from sourcebook.web.rendering import render

api, pages = api_router("feedback"), page_router()

Seen = Annotated[int | None, Query(description="The revision that the person saw. Default: the latest.")]


class Marked(BaseModel):
    refreshing: list[str]
    """The sources that are being fetched again."""


class Remembered(BaseModel):
    id: str


@api.get("/reports/{report_id}/feedback")
def read_feedback(catalog: Home, report_id: str) -> Feedback:
    return marks.feedback_on(catalog, report_id)


@api.patch("/reports/{report_id}/evidence/{evidence_id}/opinion", status_code=204, openapi_extra=needs("rate"))
def judge_evidence(
    catalog: Home, caller: Caller, report_id: str, evidence_id: str, judgement: Judgement, revision: Seen = None
) -> None:
    """Gives stars, or corrects the relation or the confidence."""
    opinions.judge(catalog, report_id, evidence_id, caller.name, judgement, revision)


@api.delete("/reports/{report_id}/evidence/{evidence_id}/opinion", status_code=204, openapi_extra=needs("rate"))
def withdraw_opinion(catalog: Home, caller: Caller, report_id: str, evidence_id: str) -> None:
    opinions.withdraw_opinion(catalog, report_id, evidence_id, caller.name)


@api.post(
    "/reports/{report_id}/evidence/{evidence_id}/attention", status_code=204, openapi_extra=needs("rate", logged=False)
)
def attend(
    catalog: Home,
    caller: Caller,
    report_id: str,
    evidence_id: str,
    seconds: Annotated[float, Body(embed=True, ge=0, le=86_400)],
) -> None:
    """The evidence has been open this long. It is ignored while `learning.attention` is off."""
    opinions.attend(catalog, report_id, evidence_id, caller.name, seconds)


@api.put("/reports/{report_id}/mark", openapi_extra=needs("rate", logged=False))  # It logs itself, without the text.
def mark_report(catalog: Home, caller: Caller, report_id: str, assessment: Assessment, revision: Seen = None) -> Marked:
    """Accurate is remembered, outdated has its sources fetched again, and wrong goes to review."""
    return Marked(refreshing=marks.mark_report(catalog, report_id, caller.name, assessment, revision))


@api.delete("/reports/{report_id}/mark", status_code=204, openapi_extra=needs("rate"))
def withdraw_mark(catalog: Home, caller: Caller, report_id: str, revision: Seen = None) -> None:
    marks.withdraw_mark(catalog, report_id, caller.name, revision)


@api.get("/disputes")
def list_disputes(catalog: Home, window: Paging) -> Page[Dispute]:
    """Reports that were marked wrong and wait for a ruling, oldest first."""
    return window.cut(marks.open_disputes(catalog))


@api.post("/disputes/{report_id}/ruling", status_code=204, openapi_extra=needs("review"))
def rule_on_dispute(
    catalog: Home,
    caller: Caller,
    report_id: str,
    ruling: Annotated[Ruling, Body(embed=True)],
    revision: int | None = None,
) -> None:
    """On the objections that wait. Where none does, it overturns the contrary ruling."""
    marks.rule_on(catalog, report_id, ruling, caller.name, revision)


@api.get("/memories")
def list_memories(catalog: Home, window: Paging, q: str = "") -> Page[Memory]:
    """Newest first, or by their fit with `q`."""
    return window.of(*memory.list_memories(catalog, q, offset=window.offset, limit=window.limit))


@api.post("/reports/{report_id}/pitfalls", status_code=201, openapi_extra=needs("rate", logged=False))  # Likewise.
def add_pitfall(
    catalog: Home, caller: Caller, report_id: str, note: Annotated[Note, Body(embed=True)], revision: Seen = None
) -> Remembered:
    return Remembered(id=memory.add_pitfall(catalog, report_id, caller.name, note, revision))


@api.delete("/memories/{memory_id}", status_code=204, openapi_extra=needs("review"))
def remove_memory(catalog: Home, memory_id: str) -> None:
    memory.remove_memory(catalog, memory_id)


@pages.get("/memory")
def memory_page(request: Request, catalog: Home, window: Paging, q: str = "") -> Response:
    return render(request, "memory.html", page=list_memories(catalog, window, q), q=q)
