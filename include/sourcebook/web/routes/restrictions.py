"""Restricted tags. Each is shown to, and changed by, only those who may read it, so nobody can let themselves in."""

from fastapi import Request, Response
from pydantic import BaseModel

from sourcebook.catalog import access, restrictions
from sourcebook.orchestration.erasure import erase_open_runs
from sourcebook.quality.purge_record import keep_record
from sourcebook.records.access import TagStanding
from sourcebook.web.guard import Home, api_router, needs, page_router
from sourcebook.web.paging import Page, Paging
from sourcebook.web.rendering import render

api, pages = api_router("people"), page_router()


class Wanted(BaseModel, extra="forbid"):
    tag: str
    people: list[str] = []
    groups: list[str] = []
    local: bool = False


@api.get("/restrictions", openapi_extra=needs("operate"))
def list_restrictions(catalog: Home, window: Paging) -> Page[TagStanding]:
    return window.cut(restrictions.list_restrictions(catalog))


@api.put("/restrictions", status_code=204, openapi_extra=needs("operate"))
def restrict_tag(catalog: Home, wanted: Wanted) -> None:
    """In place of what held. With no people and no groups the tag is open; `local` keeps it from hosted models."""
    restrictions.restrict(catalog, wanted.tag, wanted.people, wanted.groups, local=wanted.local)
    keep_record(catalog)
    erase_open_runs(catalog)


@pages.get("/restrictions", openapi_extra=needs("operate"))
def restrictions_page(request: Request, catalog: Home, window: Paging) -> Response:
    listed = {"page": list_restrictions(catalog, window), "people": access.list_people(catalog)}
    return render(request, "restrictions.html", **listed)
