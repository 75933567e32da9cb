"""Finds passages."""

import gc
import textwrap
from typing import TYPE_CHECKING, Annotated

import typer

from sourcebook.cli.batch import Batch, Line, read_lines
from sourcebook.cli.terminal import SOME_REFUSED, AsJson, AsOf, Tags, emit, open_catalog, say, warn
from sourcebook.records.errors import NotFoundError, UsageError
from sourcebook.records.hits import Hit, Query, is_weak

if TYPE_CHECKING:
    from sourcebook.catalog import Catalog

app = typer.Typer()

_SHOWN_CHARACTERS = 500


@app.command()
def search(
    query: Annotated[str | None, typer.Argument(help="Words or a question, in English or Chinese.")] = None,
    k: Annotated[int, typer.Option("-k", min=1, max=1000, help="How many passages.")] = 10,
    tags: Tags = None,
    tiers: Annotated[list[str] | None, typer.Option("--tier", help="Only this tier; repeat for several.")] = None,
    documents: Annotated[
        list[str] | None, typer.Option("--document", help="Only this path, file name, title or identifier; repeatable.")
    ] = None,
    as_of: AsOf = None,
    batch: Batch = None,
    as_json: AsJson = False,
) -> None:
    """Show the passages that match best."""
    if (batch is None) == (not (query or "").strip()):
        raise UsageError("Give either a query or --batch FILE.")
    lines = read_lines(batch, Line) if batch else [Line(question=query or "")]

    from sourcebook.catalog import batches
    from sourcebook.catalog.library import find_document, require_documents
    from sourcebook.index import search as searching
    from sourcebook.index.sync import unembedded

    gc.freeze()  # Taking the imported modules apart at exit would cost a tenth of a second.
    catalog = open_catalog()
    require_documents(catalog)
    common = Query.model_validate({"text": "", "k": k, "tags": tags or (), "tiers": tiers or (), "as_of": as_of})
    common = common.but(documents=tuple(find_document(catalog, name) for name in documents or ()))
    lines = [_with_keys(catalog, line) if isinstance(line, Line) else line for line in lines]
    for some in batches(lines, searching.QUERIES_AT_ONCE):
        found = iter(searching.search(catalog, [_query(line, common) for line in some if isinstance(line, Line)]))
        for line in some:
            if isinstance(line, str):
                warn(f"Refused {batch}, {line}")
            if as_json:
                emit({"id": None, "error": line} if isinstance(line, str) else _reply(line, next(found)))
            elif isinstance(line, Line):
                _show(_query(line, common), next(found), named=batch is not None)
    if waiting := unembedded(catalog):
        warn(f"Passages that have no vectors yet, and are found by their words only: {waiting}.")
    if any(isinstance(line, str) for line in lines):
        raise typer.Exit(SOME_REFUSED)


def _with_keys(catalog: "Catalog", line: Line) -> Line | str:
    from sourcebook.catalog.library import find_document

    try:
        return line.but(documents=tuple(find_document(catalog, name) for name in line.documents or ()))
    except (NotFoundError, UsageError) as error:
        return f"{line.id or line.question}: {error}"


def _query(line: Line, common: Query) -> Query:
    own = {"text": line.question, "as_of": line.as_of or common.as_of, "tags": line.tags or common.tags}
    return common.but(**own, documents=line.documents or common.documents)


def _reply(line: Line, hits: list[Hit]) -> dict[str, object]:
    return {"id": line.id, "hits": hits, "weak": is_weak(hits)}


def _show(query: Query, hits: list[Hit], *, named: bool) -> None:
    if named:
        say(f"# {query.text}\n")
    if not hits:
        narrowed = query.tags or query.tiers or query.as_of
        say("No passage matches." + (" Check the tags, tiers and date that narrow the search." if narrowed else ""))
    elif is_weak(hits):
        say("Nothing matches well. These passages are the nearest.\n")
    for number, hit in enumerate(hits, 1):
        place = [hit.title, hit.section if hit.section != hit.title else "", f"page {hit.page}" if hit.page else ""]
        say(f"{number}. {'RETRACTED: ' * hit.retracted}{hit.document}  (score {hit.score:.2f}, version {hit.version})")
        cut = hit.text[:_SHOWN_CHARACTERS] + ("…" if len(hit.text) > _SHOWN_CHARACTERS else "")
        say(textwrap.indent("\n".join(filter(None, (", ".join(filter(None, place)), hit.context, cut))), "   ") + "\n")
