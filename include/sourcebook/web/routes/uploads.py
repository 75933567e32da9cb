"""Uploads, which go through the inbox, and what became of them."""

from pathlib import PureWindowsPath
from typing import Annotated

from fastapi import Form, Request, Response, UploadFile
from pydantic import BaseModel

from sourcebook.catalog.library import find_document
from sourcebook.ingest import uploads
from sourcebook.ingest.purging import without_purged
from sourcebook.parse.formats import format_of
from sourcebook.records.errors import RefusedError, UsageError
from sourcebook.records.metadata import Metadata, Tier
from sourcebook.web.guard import Home, api_router, needs, page_router
from sourcebook.web.paging import Page, Paging
from sourcebook.web.rendering import render

api, pages = api_router("sources"), page_router()


class Uploaded(BaseModel):
    documents: list[str]


@api.post("/uploads", status_code=202, openapi_extra=needs("curate"))
def upload(
    request: Request,
    catalog: Home,
    files: list[UploadFile],
    tier: Annotated[Tier | None, Form()] = None,
    tags: Annotated[list[str] | None, Form()] = None,
    replace: Annotated[bool, Form(description="A file of the same name becomes its next version.")] = False,
) -> Uploaded:
    """Puts files into the inbox; if one cannot go there, none does. `GET uploads` tells what became of each."""
    paths = [uploads.place_for(catalog, file.filename or "", file.size or 0, replace=replace) for file in files]
    if twice := [path.name for path in paths if paths.count(path) > 1]:
        raise UsageError(f"Two of these files are named {twice[0]}.")
    contents = [without_purged(catalog, path, file.file) for file, path in zip(files, paths, strict=True)]
    for content, path in zip(contents, paths, strict=True):
        uploads.put(catalog, path, content, Metadata(tier=tier, tags=tuple(tags) if tags else None))
    request.state.details |= {"files": [path.name for path in paths], "tier": tier, "tags": tags}
    return Uploaded(documents=[str(path) for path in paths])


@api.post("/documents/{key}/versions", status_code=202, openapi_extra=needs("curate"))
def upload_version(request: Request, catalog: Home, key: str, file: UploadFile) -> Uploaded:
    """The next version of an uploaded document, whatever the file is called. It keeps its tier and tags."""
    if not (path := uploads.uploaded_as(catalog, find_document(catalog, key))):
        raise UsageError("This document was not uploaded, so its versions come from its source.")
    name = PureWindowsPath(file.filename or "").name
    if format_of(name) != format_of(path.name):
        raise RefusedError(
            f"A new version must be a {path.suffix} file, as the document is. "
            "Upload another format as a document of its own."
        )
    if not file.size:
        raise RefusedError(f"{name} is empty.")
    uploads.put(catalog, path, without_purged(catalog, path, file.file), Metadata())
    request.state.details["files"] = [name]
    return Uploaded(documents=[str(path)])


@api.get("/uploads")
def list_uploads(catalog: Home, window: Paging) -> Page[uploads.Upload]:
    """The inbox's files, newest first, each with its outcome."""
    return window.of(*uploads.list_uploads(catalog, offset=window.offset, limit=window.limit))


@pages.get("/uploads")
def uploads_page(request: Request, catalog: Home, window: Paging) -> Response:
    return render(request, "uploads.html", page=list_uploads(catalog, window), inbox=f"{catalog.settings.inbox}/")
