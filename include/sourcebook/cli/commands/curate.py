"""The curator's commands: the tables behind trust, and overrides for one document."""

from datetime import date
from typing import Annotated, Any, Literal

import typer

from sourcebook.cli.terminal import AsJson, emit, open_catalog, read_day, say
from sourcebook.records.metadata import PRECISIONS, ROUGH_DATE, Metadata, Status, Tier

app = typer.Typer()
curate = typer.Typer(help="Rate domains and authors, and correct what is known of a document.", no_args_is_help=True)
app.add_typer(curate, name="curate")

Kind = Annotated[Literal["domain", "author"], typer.Argument(help="Which table.")]
Name = Annotated[str, typer.Argument(help="A domain, which covers its subdomains, or an author's name.")]
Day = Annotated[str | None, typer.Option(metavar="DATE", help="A day, or a month or a year if no more is known.")]
Score = Annotated[float | None, typer.Option(min=0, max=1)]
Documents = Annotated[list[str] | None, typer.Option(help="An identifier, title or document name; repeat for several.")]


@curate.command("list")
def list_ratings(as_json: AsJson = False) -> None:
    """Show the authority of domains and the expertise of authors."""
    from sourcebook.provenance import curation

    ratings = curation.list_ratings(open_catalog())
    if as_json:
        emit(ratings)
        return
    for rating in ratings:
        place = "  (sourcebook.yaml)" if rating.managed_by == "settings" else ""
        say(f"{rating.kind}  {rating.score:.2f}  {rating.name}{place}")
    if not ratings:
        say("Nothing is rated, so tiers decide. Try: sourcebook curate rate domain example.org 0.9")


@curate.command()
def rate(kind: Kind, name: Name, score: Annotated[float, typer.Argument(min=0, max=1, help="From 0 to 1.")]) -> None:
    """Set a domain's authority or an author's expertise, and rescore what is stored."""
    from sourcebook.provenance.curation import set_rating

    rating = set_rating(open_catalog(), kind, name, score)
    say(f"Rated the {kind} {rating.name} {rating.score:.2f}.")


@curate.command()
def unrate(kind: Kind, name: Name) -> None:
    """Take an entry out of its table, and rescore what is stored."""
    from sourcebook.provenance.curation import remove_rating

    remove_rating(open_catalog(), kind, name)
    say(f"The {kind} {name} is no longer rated.")


@curate.command()
def document(
    document: Annotated[str, typer.Argument(help="A document's path, file name, title or identifier.")],
    title: str | None = None,
    publisher: str | None = None,
    author: str | None = None,
    published: Day = None,
    effective: Day = None,
    expires: Day = None,
    status: Status | None = None,
    tier: Annotated[Tier | None, typer.Option(case_sensitive=False)] = None,
    tags: Annotated[list[str] | None, typer.Option("--tag", help="Its only tags; repeat for several.")] = None,
    replaces: Documents = None,
    replaced_by: Documents = None,
    authority: Score = None,
    expertise: Score = None,
    clear: Annotated[list[str] | None, typer.Option(help="Drop the override of this field.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show a document's dates, status and trust, or override them. An override survives refresh."""
    from sourcebook.catalog.library import find_document
    from sourcebook.index.sync import index_pending
    from sourcebook.provenance.curation import dossier, override
    from sourcebook.records.profiles import fact_as_given

    days = {"published": published, "effective": effective, "expires": expires}
    dates: dict[str, Any] = {n: day if ROUGH_DATE.fullmatch(day) else read_day(day) for n, day in days.items() if day}
    values = Metadata(
        title=title,
        publisher=publisher,
        author=author,
        **dates,
        status=status,
        tier=tier,
        tags=_names(tags),
        replaces=_names(replaces),
        replaced_by=_names(replaced_by),
        authority=authority,
        expertise=expertise,
    )
    catalog = open_catalog()
    key = find_document(catalog, document)
    if clear or values != Metadata():
        override(catalog, key, values, [name.replace("-", "_") for name in clear or ()])
        index_pending(catalog)
    found = dossier(catalog, key, date.today())
    if as_json:
        emit(found)
        return
    for name in (
        *(name for name in Metadata.model_fields if name not in (*PRECISIONS.values(), "commit", "file")),
        "amends",
        "origin",
    ):
        overridden = getattr(found.overrides, name, None) is not None
        if (value := fact_as_given(found.profile, name)) not in (None, ()) or overridden:
            say(f"{name}: {_written(value)}{' (overridden)' if overridden else ''}")
    say(f"validity today: {found.standing.validity}")
    for verb, changes in (("replaced", found.standing.replaced_by), ("amended", found.standing.amended_by)):
        for change in changes:
            which = f", {'but for ' if verb == 'replaced' else ''}clause {_written(change.clauses)}"
            say(f"  {verb} by {change.name}" + (which if change.clauses else ""))
    for change in found.standing.claimed:
        say(f"  {change.name} says that it {'replaces' if change.doubt == 'replacer' else 'amends'} it (unconfirmed)")
    parts = found.trust.model_dump(exclude={"score"})
    say(f"trust: {found.trust.score} ({', '.join(f'{name} {_written(part)}' for name, part in parts.items())})")


def _names(given: list[str] | None) -> tuple[str, ...] | None:
    """An empty name, as in `--replaces ""`, says that there are none."""
    return tuple(filter(None, given)) if given else None


def _written(value: Any) -> str:
    if isinstance(value, tuple):
        return ", ".join(value) or "none"
    return "unknown" if value is None else str(value)
