"""Standing questions, and the library's news."""

from contextlib import suppress

from fastapi import Request, Response
from pydantic import BaseModel

from sourcebook.catalog.reports import list_reports
from sourcebook.learning import subscriptions, watches
from sourcebook.learning.digest import make_digest
from sourcebook.orchestration.client import connect
from sourcebook.records.errors import TransientError, UsageError
from sourcebook.records.learning import Digest, Subscription, Watch
from sourcebook.records.sources import Words
from sourcebook.web.guard import Caller, Home, api_router, needs, page_router
from sourcebook.web.paging import Page, Paging
from sourcebook.web.rendering import render

api, pages = api_router("watches"), page_router()


class Watched(BaseModel, extra="forbid"):
    question: str
    tags: Words = ()


class Followed(BaseModel, extra="forbid"):
    document: str | None = None
    source: str | None = None


@api.get("/subscriptions")
def list_subscriptions(catalog: Home, window: Paging) -> Page[Subscription]:
    """The watches on documents and sources. `DELETE /watches/{id}` ends one."""
    return window.cut(subscriptions.list_subscriptions(catalog))


@api.post("/subscriptions", status_code=201, openapi_extra=needs("ask"))
def subscribe(catalog: Home, caller: Caller, followed: Followed) -> Subscription:
    if bool(followed.document) == bool(followed.source):
        raise UsageError("Give either a document or a source.")
    add = subscriptions.watch_document if followed.document else subscriptions.watch_source
    watch_id = add(catalog, followed.document or followed.source or "", caller.name)
    return subscriptions.list_subscriptions(catalog, watch_id)[0]


@api.get("/watches")
def list_watches(catalog: Home, window: Paging) -> Page[Watch]:
    return window.of(*watches.list_watches(catalog, offset=window.offset, limit=window.limit))


@api.post("/watches", status_code=201, openapi_extra=needs("ask"))
def watch_question(catalog: Home, caller: Caller, watched: Watched) -> Watch:
    """Its first answer comes with the run of the `learn` DAG that this starts."""
    key = watches.add_watch(catalog, watched.question, watched.tags, caller.name)
    with suppress(TransientError):  # The hourly run does the same.
        connect(catalog.settings).trigger("learn")
    return watches.load_watch(catalog, key)


@api.delete("/watches/{watch_id}", status_code=204, openapi_extra=needs("ask"))
def remove_watch(catalog: Home, watch_id: str) -> None:
    watches.remove_watch(catalog, watch_id)


@api.get("/digest")
def read_digest(catalog: Home) -> Digest:
    """The last seven days."""
    return make_digest(catalog)


@pages.get("/watches")
def watches_page(request: Request, catalog: Home, window: Paging) -> Response:
    return render(
        request,
        "watches.html",
        page=list_watches(catalog, window),
        subscriptions=subscriptions.list_subscriptions(catalog),
        notifies=bool(catalog.settings.alerts),
    )


@pages.get("/changes")
def changes_page(request: Request, catalog: Home, window: Paging) -> Response:
    page = window.of(*list_reports(catalog, only_changed=True, offset=window.offset, limit=window.limit))
    sent = catalog.settings.learning.digest
    return render(request, "changes.html", page=page, digest=make_digest(catalog), sent=sent)
