"""Commands for Notion and Jira. Their DAGs do the same on a schedule."""

from dataclasses import asdict
from typing import TYPE_CHECKING

import typer

from sourcebook.cli.commands.reports import ReportId
from sourcebook.cli.terminal import SOME_REFUSED, AsJson, emit, open_catalog, say, warn

if TYPE_CHECKING:
    from sourcebook.integrations.items import Tally

app = typer.Typer()
notion = typer.Typer(help="Put reports' evidence into a Notion database, and take ratings back.", no_args_is_help=True)
jira = typer.Typer(help="Study labelled Jira tickets, and take verdicts back.", no_args_is_help=True)
app.add_typer(notion, name="notion")
app.add_typer(jira, name="jira")


@notion.command()
def add(report_id: ReportId) -> None:
    """Have the next sync give each piece of this report's evidence a row."""
    from sourcebook.integrations.notion.chosen import choose

    catalog = open_catalog()
    say(f"Rows that the next sync puts into Notion: {choose(catalog, report_id)}.")
    if not catalog.settings.notion:
        warn("Notion is off until sourcebook.yaml has a `notion` section.")


@notion.command()
def remove(report_id: ReportId) -> None:
    """Have the next sync remove this report's rows. The feedback that came from them stays."""
    from sourcebook.integrations.notion.chosen import take_out

    take_out(open_catalog(), report_id)
    say("The next sync removes its rows.")


@notion.command("list")
def list_(as_json: AsJson = False) -> None:
    """Show the chosen reports."""
    from sourcebook.integrations.notion.chosen import known_reports
    from sourcebook.integrations.showing import open_report

    catalog = open_catalog()
    chosen = {key: open_report(catalog, key) for key, is_chosen in known_reports(catalog).items() if is_chosen}
    if as_json:
        emit([{"report_id": key, "question": r and r.question, "withheld": r is None} for key, r in chosen.items()])
    else:
        lines = (
            f"{key}  {r.question if r else '(withheld: restricted, local or a draft)'}" for key, r in chosen.items()
        )
        say("\n".join(lines) or "No report is chosen.")


@notion.command("sync")
def sync_notion(as_json: AsJson = False) -> None:
    """Read feedback from Notion, and bring its rows up to date, now."""
    from sourcebook.integrations.notion.sync import sync

    _tell(sync(open_catalog()), as_json)


@jira.command("sync")
def sync_jira(as_json: AsJson = False) -> None:
    """Read verdicts from Jira, study the labelled tickets here, and post the results, now."""
    from sourcebook.integrations.jira.sync import sync
    from sourcebook.research.run import research

    catalog = open_catalog()
    _tell(sync(catalog, lambda request, run_id: research(catalog, request, run_id).report_id), as_json)


def _tell(tally: "Tally", as_json: bool) -> None:
    emit(asdict(tally)) if as_json else say(str(tally))
    for remark in tally.remarks:
        warn(remark)
    if tally.problems:
        raise typer.Exit(SOME_REFUSED)
