"""Lists the library, and takes a curator's corrections to it."""

from collections import Counter
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sourcebook.cli.terminal import AsJson, AsOf, Tags, emit, open_catalog, say, warn
from sourcebook.records.errors import UsageError

if TYPE_CHECKING:
    from sourcebook.catalog import Catalog
    from sourcebook.provenance.listing import Document

app = typer.Typer()
documents = typer.Typer()
app.add_typer(documents, name="documents")

Name = Annotated[str, typer.Argument(help="A document's path, file name, title or identifier.")]


@documents.callback(invoke_without_command=True)
def list_documents(
    context: typer.Context,
    match: Annotated[str, typer.Option(help="Words of the title, an author, the identifier or the name.")] = "",
    tags: Tags = None,
    tiers: Annotated[list[str] | None, typer.Option("--tier", help="Only this tier; repeat for several.")] = None,
    validities: Annotated[list[str] | None, typer.Option("--validity", help="Such as in_force or superseded.")] = None,
    missing: Annotated[
        list[str] | None, typer.Option(help="Only those with no title, authors, identifier, published or effective.")
    ] = None,
    retired: Annotated[bool, typer.Option("--retired", help="The retired documents, in place of the others.")] = False,
    as_of: AsOf = None,
    out: Annotated[Path | None, typer.Option(help="Write the list to an .xlsx or .csv file, for `correct`.")] = None,
    as_json: AsJson = False,
) -> None:
    """List the documents with their dates, editions and missing facts, or correct them."""
    if context.invoked_subcommand:
        return
    from sourcebook.provenance.listing import Wanted, list_library

    filters = {"tags": tags, "tiers": tiers, "validities": validities, "missing": missing, "as_of": as_of}
    wanted = Wanted.model_validate({"text": match, "retired": retired} | {k: v for k, v in filters.items() if v})
    listed = list_library(open_catalog(), wanted)
    if out:
        from sourcebook.ingest.corrections import write_sheet

        write_sheet(listed, out)
        warn(f"Documents written to {out}: {len(listed)}. Edit it, then run `sourcebook documents correct {out}`.")
    for each in listed:
        if as_json:
            emit(each)
        elif not out:
            _show(each)
    if not (as_json or out):
        lacking = Counter(name for each in listed for name in each.missing)
        counts = ", ".join(f"{name} {count}" for name, count in lacking.items())
        say(f"Documents: {len(listed)}." + (f" Missing facts: {counts}." if counts else ""))


@documents.command()
def show(document: Name, as_json: AsJson = False) -> None:
    """Show one document's facts, each with the words that it was read from, and its editions."""
    from sourcebook.catalog.library import find_document
    from sourcebook.provenance.curation import dossier
    from sourcebook.provenance.editions import edition_name
    from sourcebook.provenance.lineage import chain
    from sourcebook.records.profiles import fact_as_given

    catalog = open_catalog()
    found = dossier(catalog, find_document(catalog, document), date.today())
    profile, editions = found.profile, chain(catalog, found.profile)
    if as_json:
        emit({**dict(found), "editions": [edition.document for edition in editions]})
        return
    say(profile.document)
    for name in ("title", "author", "identifier", "published", "effective", "expires", "status"):
        value = fact_as_given(profile, name)
        basis = profile.basis.get(name)
        words = f": “{basis.words}”" if basis and basis.words and basis.words != value else ""
        say(f"  {name}: {value}  ({basis.source}{words})" if basis and value else f"  {name}: unknown")
    say(f"  validity today: {found.standing.validity}")
    for number, edition in enumerate(editions if editions[1:] else (), 1):
        say(f"  edition {number}: {edition_name(edition)}  {edition.document}")


@documents.command()
def correct(file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="An .xlsx or .csv file.")]) -> None:
    """Take corrections from a spreadsheet with a `document` column. A blank cell changes nothing."""
    from sourcebook.ingest import corrections

    catalog = open_catalog()
    changed = corrections.correct(catalog, file)
    _index(catalog)
    for name, columns in changed.items():
        say(f"{name}: {', '.join(columns)}")
    say(f"Documents corrected: {len(changed)}.")


@documents.command()
def link(older: Name, newer: Name) -> None:
    """Say that NEWER is the next edition of OLDER, and replaces it from the day that it takes effect."""
    _link(older, newer, linked=True)
    say(f"{newer} now replaces {older}.")


@documents.command()
def unlink(older: Name, newer: Name) -> None:
    """Say that neither replaces the other, whatever their titles and texts say."""
    _link(older, newer, linked=False)
    say(f"{older} and {newer} are kept apart.")


@documents.command()
def retire(document: Name) -> None:
    """Stop citing a document from today on, though its source holds it. Old reports stay checkable."""
    _retire(document, retired=True)
    say(f"{document} is retired. `sourcebook documents restore` brings it back.")


@documents.command()
def restore(document: Name) -> None:
    """Bring back a document that `retire` took out."""
    _retire(document, retired=False)
    say(f"{document} can be cited again.")


@documents.command()
def propose(
    names: Annotated[list[str] | None, typer.Argument(help="Default: those with no title or published date.")] = None,
) -> None:
    """Have the language model read the missing facts. Each is kept only if the text bears it out."""
    from sourcebook.catalog.library import find_document
    from sourcebook.provenance.curation import dossier
    from sourcebook.provenance.facts import proposals
    from sourcebook.provenance.listing import Wanted, list_library

    catalog = open_catalog()
    if not catalog.settings.llm.is_set:
        raise UsageError("No language model is set. Set SOURCEBOOK_LLM__MODEL, or use `documents correct`.")
    keys = [find_document(catalog, name) for name in names or ()]
    keys = keys or [each.key for each in list_library(catalog, Wanted(missing=("title", "published")))]
    for key in keys:
        profile = dossier(catalog, key, date.today()).profile
        say(f"{profile.document}: {', '.join(proposals.propose(catalog, profile)) or 'nothing found'}")
    _index(catalog)
    say(f"Documents read: {len(keys)}.")


def _show(each: "Document") -> None:
    say(each.document)
    people = f"{each.authors[0]} et al." if each.authors[2:] else ", ".join(each.authors)
    say("  " + " · ".join(filter(None, (each.title or "no title", people, each.identifier))))
    dated = {
        "published": each.published or "unknown",
        **{name: each.as_given(name) for name in ("effective", "expires")},
    }
    days = (f"{name} {day}" for name, day in dated.items() if day)
    standing = "RETRACTED" if each.status == "retracted" else each.validity.replace("_", " ")
    say("  " + ", ".join((standing, *days, each.tier, *each.tags)))
    for verb, names in (("replaces", each.replaces), ("replaced by", each.replaced_by)):
        for name in names:
            say(f"  {verb} {name}")


def _link(older: str, newer: str, *, linked: bool) -> None:
    from sourcebook.catalog.library import find_document
    from sourcebook.graph.sync import graph_pending
    from sourcebook.provenance.curation import link_editions

    catalog = open_catalog()
    link_editions(catalog, find_document(catalog, older), find_document(catalog, newer), linked=linked)
    graph_pending(catalog)


def _retire(document: str, *, retired: bool) -> None:
    from sourcebook.catalog.library import find_document
    from sourcebook.ingest.lifecycle import retire_by_hand

    catalog = open_catalog()
    retire_by_hand(catalog, find_document(catalog, document), retired=retired)
    _index(catalog)


def _index(catalog: "Catalog") -> None:
    from sourcebook.index.sync import index_pending

    index_pending(catalog)
