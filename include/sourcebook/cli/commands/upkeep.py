"""Looks after a home."""

from pathlib import Path
from typing import Annotated

import typer

from sourcebook.cli.terminal import AsJson, emit, open_catalog, progress_bars, say, warn

app = typer.Typer()


@app.command()
def status(as_json: AsJson = False) -> None:
    """Show what the home holds, what work waits, whether Airflow runs, and the open alerts."""
    from sourcebook.orchestration.client import connect
    from sourcebook.quality import status as standing
    from sourcebook.records.errors import SourcebookError

    catalog = open_catalog()
    found = standing.status(catalog)
    try:
        airflow = "running" if connect(catalog.settings).is_healthy() else "unhealthy"
    except SourcebookError:
        airflow = "stopped"
    if as_json:
        emit({**found.model_dump(), "airflow": airflow})
        return
    verdict = f"failed: {', '.join(found.failed_checks)}" if found.failed_checks else "passed"
    lines = {
        "Home": f"{found.home} ({found.free_mb:,} MB free; Sourcebook {found.release})",
        "Airflow": airflow,
        "Documents": f"{found.documents:,} ({found.versions:,} versions, {found.passages:,} passages)",
        "Sources": f"{found.sources:,} ({found.failing_sources} with a problem, {found.refused:,} files refused)",
        "Reports": f"{found.reports:,} ({found.open_reviews} conflicts wait for review)",
        "Index": f"{found.index.id}, {found.index.recipe.embedder}" if found.index else "none yet",
        "Outdated": found.outdated and f"{', '.join(found.outdated)}; run `sourcebook rebuild`",
        "Waiting": ", ".join(f"{stage} {count:,}" for stage, count in found.waiting.items()) or "nothing",
        "Checks": f"{found.checked_at:%Y-%m-%d %H:%M} UTC, {verdict}" if found.checked_at else "never run",
        "Alerts": f"{len(found.alerts)} open; receivers: {found.receivers}",
    }
    for name, value in lines.items():
        if value:
            say(f"{name:10} {value}")
    for alert in found.alerts:
        unsent = "" if alert.delivered else "; not every receiver has it"
        say(f"\n{alert.title} (since {alert.raised_at:%Y-%m-%d %H:%M} UTC{unsent})\n{alert.detail}\n{alert.advice}")


@app.command()
def backup(file: Annotated[Path, typer.Argument(help="The ZIP file to make.")]) -> None:
    """Save the library, inbox, reports, settings and logins in one file. Nothing has to stop meanwhile."""
    from sourcebook.quality.backup import back_up

    with progress_bars() as progress:
        saved = back_up(open_catalog(), file.expanduser(), progress)
    if saved.lost_captures:
        warn(f"Originals that are missing or damaged in the home: {saved.lost_captures}. Their texts are saved.")
    for problem in saved.unread:
        warn(f"Not saved from the inbox: {problem}")
    say(f"Saved {saved.versions:,} versions in {file}. It may hold passwords: keep it private.")


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A backup.")],
    take_over: Annotated[
        bool, typer.Option("--take-over", help="The original is gone: use its servers, alerts, Notion and Jira.")
    ] = False,
) -> None:
    """Fill an empty home from a backup, and index it."""
    from sourcebook.ingest.pipeline import process
    from sourcebook.orchestration.purge import finish_purges
    from sourcebook.quality import backup as backups
    from sourcebook.quality.outside import ORIGINAL
    from sourcebook.settings import load_settings

    with progress_bars() as progress:
        catalog = backups.restore(load_settings().home, file, progress, take_over=take_over, tell=warn)
        warn("The catalog is restored. If the rest is cut short, `sourcebook repair` finishes it.")
        purged = finish_purges(catalog)
        process(catalog, progress)
    say(f"Restored {file} into {catalog.settings.home}.")
    for name in purged:
        say(f"Left out, since it was purged after the backup: {name}")
    if (catalog.settings.home / ORIGINAL).exists():
        say(
            f"This copy uses none of the original's servers, and sends no alerts. {ORIGINAL} has those settings. "
            "To replace the original, restore into an empty home with --take-over."
        )


@app.command()
def repair() -> None:
    """Do all pending work now, work out each document's standing again, and draw the graph again."""
    from sourcebook.orchestration.purge import finish_purges
    from sourcebook.quality import repair as repairing

    finish_purges(catalog := open_catalog())
    with progress_bars() as progress:
        repairing.repair(catalog, progress)
    say("Done. `sourcebook check` tells whether all is well now.")
