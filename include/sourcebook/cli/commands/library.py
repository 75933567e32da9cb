"""Commands that put documents in and look at what is stored."""

import sys
from typing import Annotated

import typer

from sourcebook.cli.terminal import SOME_REFUSED, AsJson, emit, open_catalog, progress_bars, say, warn
from sourcebook.records.metadata import Tier

app = typer.Typer()

_NAMED = 25

Document = Annotated[str, typer.Argument(help="A document's path, file name, title or identifier.")]


@app.command()
def ingest(
    targets: Annotated[list[str], typer.Argument(help="Files, folders, URLs, git+URL, doi:, patent: or edgar:.")],
    tier: Annotated[
        Tier | None, typer.Option(case_sensitive=False, help="How far these documents are trusted.")
    ] = None,
    tags: Annotated[list[str] | None, typer.Option("--tag", help="Tag them; repeat for several.")] = None,
    depth: Annotated[int | None, typer.Option(min=0, help="Follow a site's links this deep (at first 0).")] = None,
    as_json: AsJson = False,
) -> None:
    """Add or refresh documents, and wait until they are indexed."""
    from sourcebook.ingest import pipeline

    with progress_bars() as progress:
        outcome = pipeline.ingest(open_catalog(), targets, tier, tags, depth, progress)
    for refusal in outcome.refusals:
        warn(f"Refused {refusal.locator}: {refusal.cause}")
    for problem in outcome.problems:
        warn(f"Problem: {problem}")
    if as_json:
        emit(outcome)
    else:
        say(
            f"Documents: {outcome.added} added, {outcome.changed} changed, {outcome.unchanged} unchanged, "
            f"{outcome.moved} moved, {outcome.retired} retired, {outcome.refused} refused. "
            f"Passages embedded: {outcome.embedded}."
        )
        for verb, names in (("Changed", outcome.changed_documents), ("Retired", outcome.retired_documents)):
            for name in names[:_NAMED]:
                say(f"{verb}: {name}")
            if len(names) > _NAMED:
                say(f"{verb}: {len(names) - _NAMED} more, which --json lists")
        if outcome.changed_documents:
            say("`sourcebook diff DOCUMENT` shows what changed in one.")
        for reason, count in sorted(outcome.skipped.items()):
            say(f"Skipped {count}: {reason}")
    if outcome.problems or outcome.refusals:
        reached = outcome.added + outcome.changed + outcome.unchanged + outcome.moved + outcome.refused
        raise typer.Exit(SOME_REFUSED if reached else 1)


@app.command()
def show(version: Annotated[str, typer.Argument(help="The `version` of a hit or of a piece of evidence.")]) -> None:
    """Print the stored text of a version exactly: the text that offsets count in."""
    from sourcebook.catalog.library import version_text

    text = version_text(open_catalog(), version)
    if sys.stdout.isatty():
        say(text)
    else:
        sys.stdout.buffer.write(text.encode())


@app.command()
def history(document: Document, as_json: AsJson = False) -> None:
    """Show a document's versions and what changed between them."""
    from sourcebook.catalog.library import find_document
    from sourcebook.ingest.history import history as read_history

    catalog = open_catalog()
    entries = read_history(catalog, find_document(catalog, document))
    if as_json:
        emit({"document": document, "versions": entries})
        return
    if not entries:
        say("No version is stored: the document was purged, refused, or is still being read.")
    for entry in entries:
        profile = entry.profile
        dates = {
            "published": profile.published_as_given,
            "effective": profile.effective_as_given,
            "removed": profile.removed_on,
        }
        facts = [f"fetched {entry.fetched_at:%Y-%m-%d %H:%M} UTC", *(f"{n} {d}" for n, d in dates.items() if d)]
        say(f"{entry.number}. {entry.version}  {', '.join(facts)}{' (current)' if profile.current else ''}")
        for change in entry.changes:
            for sign, text in (("-", change.before), ("+", change.after)):
                if text:
                    say(f"   {sign} {text}")


@app.command()
def reparse(
    everything: Annotated[bool, typer.Option("--all", help="Every document, as after a change of OCR.")] = False,
) -> None:
    """Read stored files again where their parser has been upgraded. Old reports stay checkable."""
    from sourcebook.ingest.pipeline import process
    from sourcebook.ingest.reparsing import queue_outdated

    catalog = open_catalog()
    count = queue_outdated(catalog, everything=everything)
    with progress_bars() as progress:
        embedded = process(catalog, progress)
    say(f"Documents read again: {count}. Passages embedded: {embedded}.")


@app.command()
def purge(
    document: Document,
    readmit: Annotated[bool, typer.Option("--readmit", help="Let a purged document be ingested again.")] = False,
    copies: Annotated[bool, typer.Option("--copies", help="Purge the documents with the same text too.")] = False,
) -> None:
    """Erase a document for good, from reports and Airflow too. Its citations become tombstones."""
    from sourcebook.catalog.library import find_document
    from sourcebook.ingest import purging
    from sourcebook.orchestration.purge import purge as erase
    from sourcebook.quality.purge_record import keep_record, known_backups

    catalog = open_catalog()
    key = find_document(catalog, document)
    if readmit:
        purging.readmit(catalog, key)
        keep_record(catalog)
        say("The next refresh of its source takes it in again.")
        return
    purged = erase(catalog, key, with_copies=copies)
    say(f"Versions erased: {purged.versions}. Reports that now hold tombstones: {len(purged.reports)}.")
    if purged.neo4j_behind:
        warn("Neo4j is down. It loses this document's edges when it is back and the next ingest runs.")
    for copy in purged.copies:
        warn(f"The same text is still stored for {copy}; purge that too.")
    for former in purged.former_copies:
        warn(f"An earlier version of {former} has the same text. It has since been rewritten, so it was left alone.")
    if backups := known_backups(catalog.settings.home):
        warn(f"Earlier backups, such as {backups[-1]}, may still hold it. Make a new one, and delete them.")
