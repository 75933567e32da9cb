"""The library: search, its documents, their versions, and a curator's corrections."""

from datetime import date
from typing import Annotated, Literal

from fastapi import Query, Request, Response

from sourcebook.catalog import library
from sourcebook.ingest.history import Entry, history
from sourcebook.ingest.uploads import uploaded_as
from sourcebook.orchestration.purge import Purged, purge
from sourcebook.provenance.curation import Dossier, dossier, override
from sourcebook.records import hits
from sourcebook.records.metadata import Metadata
from sourcebook.records.profiles import Profile
from sourcebook.web.guard import Home, api_router, needs, page_router
from sourcebook.web.paging import Page, Paging
from sourcebook.web.rendering import render

api, pages = api_router("documents"), page_router()


@api.get("/search")
def search(
    catalog: Home,
    q: Annotated[str, Query(min_length=1, max_length=2000)],
    k: Annotated[int, Query(ge=1, le=200)] = 10,
    tag: Annotated[tuple[str, ...], Query()] = (),
    as_of: date | None = None,
    source: str | None = None,
) -> list[hits.Hit]:
    """The `k` passages that match best."""
    from sourcebook.index.search import search as find

    library.require_documents(catalog)
    keys = library.keys_of_source(catalog, source) if source else ()
    if source and not keys:
        return []
    return find(catalog, [hits.Query(text=q, k=k, tags=tag, documents=keys, as_of=as_of)])[0]


@api.get("/documents")
def list_documents(
    catalog: Home,
    window: Paging,
    q: str | None = None,
    tag: Annotated[tuple[str, ...], Query()] = (),
    source: str | None = None,
) -> Page[Profile]:
    """The current version of each. `q` is sought in titles and names."""
    return window.of(
        *library.list_documents(catalog, text=q, tags=tag, source=source, offset=window.offset, limit=window.limit)
    )


@api.get("/documents/{key}")
def read_document(catalog: Home, key: str) -> Dossier:
    return dossier(catalog, key, date.today())


@api.get("/documents/{key}/versions")
def list_versions(catalog: Home, key: str, window: Paging) -> Page[Entry]:
    """Newest first, each with what changed from the one before."""
    return window.cut(history(catalog, library.find_document(catalog, key))[::-1])


@api.get("/documents/{key}/copies")
def list_copies(catalog: Home, key: str) -> dict[str, str]:
    """The other documents with the same text or bytes: the address of each, by its key."""
    return library.identical_copies(catalog, library.find_document(catalog, key))


@api.patch("/documents/{key}", openapi_extra=needs("curate"))
def correct_document(catalog: Home, key: str, values: Metadata) -> Metadata:
    """Overrides the fields that are given; null drops an override. Returns all overrides that now hold."""
    from sourcebook.index.sync import index_pending

    held = override(catalog, key, values, [name for name in values.model_fields_set if getattr(values, name) is None])
    index_pending(catalog)
    return held


@api.delete("/documents/{key}", openapi_extra=needs("curate"))
def purge_document(catalog: Home, key: str, copies: bool = False) -> Purged:
    """Erases the document for good, and with `copies` its identical copies. Citations become tombstones."""
    return purge(catalog, library.find_document(catalog, key), with_copies=copies)


@pages.get("/library")
def library_page(
    request: Request,
    catalog: Home,
    window: Paging,
    q: str = "",
    tags: str = "",
    source: str = "",
    as_of: date | Literal[""] = "",
) -> Response:
    chosen = tuple(tag for tag in map(str.strip, tags.replace("，", ",").split(",")) if tag)
    listed = list_documents(catalog, window, tag=chosen, source=source)
    found = search(catalog, q[:2000], 15, chosen, as_of or None, source) if q.strip() and listed.total else None
    return render(request, "library.html", page=listed, hits=found, q=q, tags=tags, source=source, as_of=as_of)


@pages.get("/documents/{key}")
def document_page(request: Request, catalog: Home, key: str, window: Paging) -> Response:
    known = read_document(catalog, key)
    held = {
        "copies": list_copies(catalog, key),
        "former_copies": library.former_copies(catalog, key),
        "uploaded": uploaded_as(catalog, key),
    }
    return render(request, "document.html", dossier=known, page=list_versions(catalog, key, window), **held)
