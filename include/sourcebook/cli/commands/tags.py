"""Commands for collections that only some may read."""

from typing import TYPE_CHECKING, Annotated

import typer

from sourcebook.cli.terminal import AsJson, emit, open_catalog, say, warn
from sourcebook.records.access import TagStanding
from sourcebook.records.errors import NotFoundError, UsageError
from sourcebook.records.metadata import folded

if TYPE_CHECKING:
    from sourcebook.catalog import Catalog

app = typer.Typer()
tags = typer.Typer(help="Say who may read a tag's documents, and keep them from hosted models.", no_args_is_help=True)
app.add_typer(tags, name="tags")

Tag = Annotated[str, typer.Argument(help="In any letter case. It need not be in use yet.")]


@tags.command()
def restrict(
    tag: Tag,
    people: Annotated[list[str] | None, typer.Option("--person", help="A login that may read it; repeat.")] = None,
    groups: Annotated[list[str] | None, typer.Option("--group", help="A group that may read it; repeat.")] = None,
) -> None:
    """Show a tag's documents, and all that draws on them, only to these, in place of any before. It holds at once.

    Airflow's earlier runs that may quote or name those documents are deleted with their logs. Reports stay.
    """
    from sourcebook.catalog import restrictions
    from sourcebook.catalog.access import find_person
    from sourcebook.orchestration.erasure import erase_open_runs
    from sourcebook.quality.purge_record import keep_record

    if not (people or groups):
        raise UsageError("Name who may read it, with --person or --group.")
    catalog = open_catalog()
    restrictions.restrict(catalog, tag, people or (), groups or ())
    keep_record(catalog)
    erased = erase_open_runs(catalog)
    _tell(catalog, tag)
    if erased:
        say(f"Earlier runs in Airflow that could quote or name them, and are deleted: {erased}. Reports stay.")
    for name in (name for name in people or () if not find_person(catalog, name.strip()).roles):
        warn(f"{name} has no role yet. `sourcebook people add` gives one.")


@tags.command("open")
def open_(tag: Tag) -> None:
    """Show a tag's documents to everyone again."""
    from sourcebook.catalog import restrictions
    from sourcebook.quality.purge_record import keep_record

    catalog = open_catalog()
    if not ((standing := _find(catalog, tag)) and standing.is_restricted):
        raise NotFoundError(f"The tag {tag!r} is not restricted. `sourcebook tags list` shows those that are.")
    restrictions.restrict(catalog, tag)
    keep_record(catalog)
    _tell(catalog, tag)


@tags.command()
def local(tag: Tag, off: Annotated[bool, typer.Option("--off", help="Take the mark away.")] = False) -> None:
    """Never send a tag's documents to a hosted model, Notion or Jira, nor show them over MCP."""
    from sourcebook.catalog import restrictions
    from sourcebook.quality.purge_record import keep_record

    catalog = open_catalog()
    restrictions.keep_local(catalog, tag, local=not off)
    keep_record(catalog)
    _tell(catalog, tag)


@tags.command("list")
def list_(as_json: AsJson = False) -> None:
    """Show the tags that are restricted or kept local."""
    from sourcebook.catalog.restrictions import list_restrictions

    found = list_restrictions(open_catalog())
    if as_json:
        emit(found)
    else:
        say("\n".join(map(_line, found)) or "Every tag is open to all.")


def _find(catalog: "Catalog", tag: str) -> TagStanding | None:
    from sourcebook.catalog.restrictions import list_restrictions

    return next((each for each in list_restrictions(catalog) if each.tag in folded([tag])), None)


def _tell(catalog: "Catalog", tag: str) -> None:
    standing = _find(catalog, tag)
    say(_line(standing) if standing else f"{tag}: open to all")


def _line(standing: TagStanding) -> str:
    readers = ", ".join((*standing.people, *(f"the group {group}" for group in standing.groups)))
    held = f"{standing.documents} document{'s' * (standing.documents != 1)}"
    said = f"only for {readers}" if readers else "open to all"
    return f"{standing.tag} ({held}): {said}{'; never sent to a hosted model' * standing.local}"
