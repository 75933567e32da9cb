"""Sources."""

from fastapi import Request, Response
from pydantic import BaseModel, Field

from sourcebook.crawl import sources
from sourcebook.crawl.targets import check_login_is_lent, is_local
from sourcebook.ingest import lifecycle
from sourcebook.orchestration.client import connect
from sourcebook.orchestration.discretion import aliases
from sourcebook.orchestration.visits import work_waits
from sourcebook.provenance.rating import rate_pending
from sourcebook.records.errors import UsageError
from sourcebook.records.metadata import Tier
from sourcebook.records.sources import Source
from sourcebook.web.guard import Home, api_router, needs, page_router
from sourcebook.web.paging import Page, Paging
from sourcebook.web.rendering import render

api, pages = api_router("sources"), page_router()


class Removed(BaseModel):
    retired: int


class Refreshing(BaseModel):
    run_id: str


class SourceEdit(BaseModel, extra="forbid"):
    """What is left out stays as it is."""

    every: str | None = Field(None, description="Such as 6h, or never.")
    depth: int | None = None
    tier: Tier | None = None
    tags: list[str] | None = None


@api.get("/sources")
def list_sources(catalog: Home, window: Paging) -> Page[sources.Standing]:
    return window.cut(sources.list_sources(catalog))


@api.post("/sources", status_code=201, openapi_extra=needs("curate"))
def add_source(catalog: Home, source: Source, replace: bool = False) -> Source:
    """It can read no folder outside `crawl.allowed_folders`, and use no login that lacks `curators: true`."""
    if is_local(source.target) and not source.target.startswith(("/", "~")):
        raise UsageError(
            f"A site needs https:// or http:// in front, as in https://{source.target}. A folder needs its whole path."
        )
    return sources.add_source(catalog, source.model_copy(update={"confined": True}), replace=replace)


@api.patch("/sources", openapi_extra=needs("curate"))
def edit_source(catalog: Home, name: str, edit: SourceEdit) -> Source:
    """A new tier or new tags reach its documents at once."""
    from sourcebook.index.sync import index_pending

    before = sources.get_source(catalog, name)
    edited = Source.model_validate(dict(before) | edit.model_dump(exclude_none=True))
    if edited.kind in ("inbox", "dynamic"):
        raise UsageError(f"The source {name!r} is built in.")
    if edited.depth > before.depth:
        check_login_is_lent(catalog.settings, edited)
    stored = sources.add_source(catalog, edited, replace=True)
    rate_pending(catalog)
    index_pending(catalog)
    return stored


@api.delete("/sources", openapi_extra=needs("curate"))
def remove_source(catalog: Home, name: str) -> Removed:
    """Retires the documents that no other source holds."""
    return Removed(retired=lifecycle.remove_source(catalog, name))


@api.post("/refreshes", status_code=202, openapi_extra=needs("curate"))
def refresh_source(catalog: Home, name: str) -> Refreshing:
    """Starts a run of the crawl DAG for this source."""
    conf = {"sources": aliases(catalog, [sources.get_source(catalog, name).name])}
    return Refreshing(run_id=connect(catalog.settings).trigger("crawl_sources", conf))


@pages.get("/sources")
def sources_page(request: Request, catalog: Home, window: Paging) -> Response:
    due = {source.name for source in sources.due_sources(catalog)}
    state = {"folders": catalog.settings.crawl.allowed_folders, "due": due, "busy": due or work_waits(catalog)}
    return render(request, "sources.html", page=list_sources(catalog, window), **state)
