"""A source as it was stored, with a span marked in its text and on its pages."""

from datetime import date
from pathlib import PurePosixPath
from typing import Annotated
from urllib.parse import quote

from fastapi import Path, Query, Request, Response
from pydantic import BaseModel

from sourcebook.catalog.library import load_capture, load_parsed, load_profiles
from sourcebook.catalog.reports import load_report
from sourcebook.provenance.trust import trust
from sourcebook.provenance.validity import validities
from sourcebook.records.errors import NotFoundError, UsageError
from sourcebook.records.parsed import Anchor
from sourcebook.records.profiles import Profile, Standing, Trust
from sourcebook.web.guard import Home, api_router, page_router
from sourcebook.web.rendering import render

api, pages = api_router("versions"), page_router()

Offset = Annotated[int, Query(ge=0, description="In Unicode code points.")]
_AROUND, _MOST_AROUND = 2500, 200_000
_PAGES_SHOWN = 4


class Excerpt(BaseModel):
    version: str
    start: int
    end: int
    length: int
    """Of the whole text."""
    before: str
    text: str
    after: str
    anchors: list[Anchor]
    """Where the span stands on the pages."""
    has_pages: bool
    pages: int
    """The number of the last one that has text."""
    warnings: tuple[str, ...]
    profile: Profile | None
    """Null for an extraction that a later parser has replaced."""
    standing: Standing | None
    trust: Trust | None


@api.get("/versions/{version}")
def read_version(
    catalog: Home,
    version: str,
    start: Offset = 0,
    end: Offset = 0,
    around: Annotated[int, Query(ge=0, le=_MOST_AROUND, description="Characters on each side.")] = _AROUND,
) -> Excerpt:
    """A span of the stored text, with what surrounds it and how its version stands today."""
    parsed = load_parsed(catalog, version)
    if not start <= end <= len(parsed.text):
        raise UsageError(f"Give a start and an end, in that order, from 0 to {len(parsed.text)}.")
    profile = load_profiles(catalog, [version]).get(version)
    return Excerpt(
        version=version,
        start=start,
        end=end,
        length=len(parsed.text),
        before=parsed.text[max(start - around, 0) : start],
        text=parsed.text[start:end],
        after=parsed.text[end : end + around],
        anchors=parsed.anchors_of(start, end),
        has_pages=parsed.parser.startswith(("pdf/", "image/")),
        pages=max((anchor.page for anchor in parsed.anchors_of(0, len(parsed.text))), default=1),
        warnings=parsed.warnings,
        profile=profile,
        standing=validities(catalog, [profile], date.today())[version] if profile else None,
        trust=trust(profile, date.today()) if profile else None,
    )


@api.get("/versions/{version}/pages/{page}", responses={200: {"content": {"image/png": {}}}})
def read_page_image(catalog: Home, version: str, page: Annotated[int, Path(ge=1)]) -> Response:
    """A page of a PDF or a scan. An anchor's box is in fractions of this image."""
    from sourcebook.parse.pdf import render_page

    if not load_parsed(catalog, version).parser.startswith(("pdf/", "image/")):
        raise NotFoundError("Only PDFs and scans have page images.")
    locator, data = load_capture(catalog, version)
    return Response(render_page(data, locator, page), media_type="image/png")


@api.get("/versions/{version}/original")
def download_original(catalog: Home, version: str) -> Response:
    """The bytes as they were fetched. They come as a download, so that a stored page never runs as one of ours."""
    locator, data = load_capture(catalog, version)
    name = quote(PurePosixPath(locator).name or version, safe="")
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}", "Content-Security-Policy": "sandbox"}
    return Response(data, media_type="application/octet-stream", headers=headers)


@pages.get("/versions/{version}")
def version_page(
    request: Request,
    catalog: Home,
    version: str,
    start: Offset = 0,
    end: Offset = 0,
    more: bool = False,
    page: Annotated[int | None, Query(ge=1)] = None,
) -> Response:
    return _show(request, read_version(catalog, version, start, end, _MOST_AROUND if more else _AROUND), page=page)


@pages.get("/reports/{report_id}/evidence/{evidence_id}")
def evidence_page(
    request: Request, catalog: Home, report_id: str, evidence_id: str, revision: int | None = None
) -> Response:
    report = load_report(catalog, report_id, revision)
    evidence = next((evidence for evidence in report.evidence if evidence.id == evidence_id), None)
    if evidence is None or evidence.purged:
        raise NotFoundError("The document was purged." if evidence else "The report has no such evidence.")
    return _show(request, read_version(catalog, evidence.version, evidence.start, evidence.end), report, evidence)


def _show(
    request: Request, excerpt: Excerpt, report: object = None, evidence: object = None, page: int | None = None
) -> Response:
    wanted = {min(page, excerpt.pages)} if page else {anchor.page for anchor in excerpt.anchors} or {1}
    shown = sorted(wanted)[:_PAGES_SHOWN] if excerpt.has_pages else []
    attended = evidence and request.state.person.may("rate") and request.state.catalog.settings.learning.attention
    cited = {"report": report, "evidence": evidence, "attended": attended}
    return render(request, "version.html", excerpt=excerpt, shown=shown, **cited)
