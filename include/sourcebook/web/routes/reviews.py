"""The review queue."""

from fastapi import Request, Response
from pydantic import BaseModel, Field

from sourcebook.catalog.audit_log import log_change
from sourcebook.graph.terms import proposed_terms
from sourcebook.learning.marks import open_disputes
from sourcebook.orchestration.reviews import sync_reviews
from sourcebook.records.reports import Report, Review
from sourcebook.reports.review import decide, open_reviews
from sourcebook.web.guard import Caller, Home, api_router, needs, page_router
from sourcebook.web.paging import Page, Paging
from sourcebook.web.rendering import render

api, pages = api_router("reviews"), page_router()


class Ruling(BaseModel, extra="forbid"):
    evidence: str | None = Field(description="Any evidence on the side that is right. Null: the sides stand together.")
    note: str = Field("", max_length=2000)


@api.get("/reviews")
def list_reviews(catalog: Home, window: Paging) -> Page[Review]:
    """Open conflicts, oldest first."""
    return window.cut(open_reviews(catalog))


@api.post("/reviews/{conflict_id}/decision", openapi_extra=needs("review", logged=False))
def decide_conflict(catalog: Home, caller: Caller, conflict_id: str, ruling: Ruling) -> Report:
    """Publishes an audited revision of the report, and answers the waiting Airflow task."""
    report = decide(catalog, conflict_id, ruling.evidence, caller.name, ruling.note)
    # Without the note, which a purge must be able to erase.
    log_change(catalog, caller.name, "decide conflict", {"conflict": conflict_id, "evidence": ruling.evidence})
    sync_reviews(catalog)
    return report


@pages.get("/reviews")
def reviews_page(request: Request, catalog: Home, window: Paging) -> Response:
    others = {"terms": window.cut(proposed_terms(catalog)), "disputes": open_disputes(catalog)[: window.limit]}
    return render(request, "reviews.html", page=list_reviews(catalog, window), **others)
