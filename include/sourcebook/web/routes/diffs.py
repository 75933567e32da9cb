"""Two editions or versions, side by side."""

from typing import Annotated

from fastapi import Query, Request, Response

from sourcebook.diff.sides import compare
from sourcebook.records.diffs import Diff
from sourcebook.web.guard import Home, api_router, page_router
from sourcebook.web.paging import Paging
from sourcebook.web.rendering import render

api, pages = api_router("diff"), page_router()

Name = Annotated[str, Query(max_length=2000, description="A version, a document, or DOCUMENT@N for its Nth version.")]


@api.get("/diff")
def read_diff(catalog: Home, new: Name, old: Name = "") -> Diff:
    """With no `old`, from the version or edition before `new`."""
    return compare(catalog, old or None, new).diff


@api.get("/diff/redline")
def download_redline(catalog: Home, new: Name, old: Name = "") -> Response:
    """A Word document with tracked changes."""
    from sourcebook.diff.redline import MEDIA_TYPE, redline

    headers = {"Content-Disposition": 'attachment; filename="redline.docx"'}
    return Response(redline(compare(catalog, old or None, new)), media_type=MEDIA_TYPE, headers=headers)


@pages.get("/diff")
def diff_page(
    request: Request, catalog: Home, window: Paging, new: Name = "", old: Name = "", other: Name = ""
) -> Response:
    """`other` only fills in the form."""
    found = read_diff(catalog, new, old) if new else None
    return render(
        request, "diff.html", diff=found, page=window.cut(found.changes if found else ()), old=old, new=new or other
    )
