"""Commands for conflicts that wait for a person."""

from typing import Annotated

import typer

from sourcebook.cli.commands.ask import printer
from sourcebook.cli.commands.feedback import mark_line
from sourcebook.cli.terminal import AsJson, emit, open_catalog, operator, say
from sourcebook.records.errors import UsageError

app = typer.Typer()
review = typer.Typer(help="Conflicts between strong sources, which wait for a person.", no_args_is_help=True)
app.add_typer(review, name="review")


@review.command("list")
def list_open(as_json: AsJson = False) -> None:
    """Show the open conflicts, each with its numbered sides, and the reports that were marked wrong."""
    from sourcebook.learning.marks import open_disputes
    from sourcebook.reports.review import open_reviews

    catalog = open_catalog()
    waiting, disputes = open_reviews(catalog), open_disputes(catalog)
    if as_json:
        emit({"reviews": waiting, "disputes": disputes})
        return
    for each in waiting:
        say(f"{each.conflict.id}  {' '.join(each.question.split())}  (report {each.report_id})")
        by_id = {evidence.id: evidence for evidence in each.evidence}
        for number, side in enumerate(each.conflict.sides, 1):
            first = by_id[side.evidence[0]]
            say(f"  {number}. {side.answer}  ({first.publisher or first.document}, {first.published or 'undated'})")
            say(f"     {' '.join(first.quote.split())}")
    say(
        f"Open conflicts: {len(waiting)}." + (" Settle one with `sourcebook review decide ID SIDE`." if waiting else "")
    )
    for dispute in disputes:
        say(f"{dispute.report}  {' '.join(dispute.question.split())}  (it said: {dispute.answer or 'no answer'})")
        for mark in dispute.marks:
            say(f"  {mark_line(mark)}")
    if disputes:
        say(f"Marked wrong: {len(disputes)}. Rule on one with `sourcebook feedback settle REPORT upheld|dismissed`.")


@review.command()
def decide(
    conflict: Annotated[str, typer.Argument(help="Its id, as `review list` shows it.")],
    side: Annotated[str, typer.Argument(help="The number of the side that is right, or `both`.")],
    note: Annotated[str, typer.Option(help="Why; the report shows it.")] = "",
    by: Annotated[str | None, typer.Option(help="Who decides. Default: your system user.")] = None,
    as_json: AsJson = False,
) -> None:
    """Settle a conflict, and print the new revision of its report."""
    from sourcebook.catalog.audit_log import log_change
    from sourcebook.reports import review as reviewing

    catalog = open_catalog()
    sides = reviewing.load_review(catalog, conflict).conflict.sides
    choices = {str(number): each.evidence[0] for number, each in enumerate(sides, 1)}
    if side.lower() not in (*choices, "both"):
        raise UsageError(f"{side!r} is no side of this conflict. Give one of: {', '.join(choices)}, both.")
    report = reviewing.decide(catalog, conflict, choices.get(side), by or operator(), note)
    log_change(catalog, operator(), "decide conflict", {"conflict": conflict, "evidence": choices.get(side), "by": by})
    printer(as_json, False)(report)
