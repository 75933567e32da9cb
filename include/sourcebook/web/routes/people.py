"""Who has which role, and the audit log. Roles are given on the command line, so nobody can raise their own."""

from functools import partial

from fastapi import Request, Response

from sourcebook.catalog import access, audit_log
from sourcebook.records.access import AuditEntry, Person
from sourcebook.web.audit import details
from sourcebook.web.guard import Caller, Home, api_router, needs, page_router
from sourcebook.web.paging import Page, Paging
from sourcebook.web.rendering import render

api, pages = api_router("people"), page_router()


@api.get("/me")
def read_caller(caller: Caller) -> Person:
    return caller


@api.get("/people", openapi_extra=needs("operate"))
def list_people(catalog: Home, window: Paging) -> Page[Person]:
    return window.cut(access.list_people(catalog))


@api.get("/audit-log", openapi_extra=needs("operate"))
def list_changes(catalog: Home, window: Paging) -> Page[AuditEntry]:
    """Newest first."""
    return window.of(*audit_log.list_changes(catalog, offset=window.offset, limit=window.limit))


@pages.get("/audit-log", openapi_extra=needs("operate"))
def audit_page(request: Request, catalog: Home, window: Paging) -> Response:
    listed = {"page": list_changes(catalog, window), "people": access.list_people(catalog)}
    return render(request, "audit.html", details=partial(details, catalog), **listed)
