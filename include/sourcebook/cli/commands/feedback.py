"""Commands that give feedback on reports and their evidence, and that tend the team's memory."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from sourcebook.cli.commands.reports import ReportId, Revision
from sourcebook.cli.terminal import AsJson, emit, open_catalog, operator, progress_bars, say, warn
from sourcebook.records.errors import NotFoundError

if TYPE_CHECKING:
    from sourcebook.catalog import Catalog
    from sourcebook.records.learning import Mark

app = typer.Typer()
feedback = typer.Typer(help="Rate and correct evidence, and mark reports.", no_args_is_help=True)
memory = typer.Typer(help="Confirmed conclusions, settled conflicts and pitfalls.", no_args_is_help=True)
app.add_typer(feedback, name="feedback")
app.add_typer(memory, name="memory")

_EVIDENCE = "Its number in the report, or its id."
Cited = Annotated[str, typer.Argument(metavar="EVIDENCE", help=_EVIDENCE)]


@feedback.command()
def rate(report_id: ReportId, cited: Cited, stars: Annotated[int, typer.Argument(min=1, max=5)]) -> None:
    """Give evidence one to five stars, which weigh its source for this kind of question."""
    _judge(report_id, cited, stars=stars)


@feedback.command()
def correct(
    report_id: ReportId,
    cited: Cited,
    relation: Annotated[
        Literal["supports", "conflicts", "extends", "neutral"] | None, typer.Option(help="To the answer.")
    ] = None,
    confidence: Annotated[float | None, typer.Option(min=0, max=1)] = None,
) -> None:
    """Correct the relation or the confidence of evidence, for when this question is asked again."""
    _judge(report_id, cited, relation=relation, confidence=confidence)


@feedback.command()
def mark(
    report_id: ReportId,
    verdict: Annotated[Literal["accurate", "outdated", "wrong"], typer.Argument()],
    answer: Annotated[str | None, typer.Option(help="With `wrong`: the right answer.")] = None,
    unanswerable: Annotated[bool, typer.Option("--unanswerable", help="With `wrong`: there is none.")] = False,
    note: Annotated[str, typer.Option(help="Why.")] = "",
    revision: Revision = None,
) -> None:
    """Mark a report: accurate is remembered, outdated fetches its sources again, and wrong goes to review."""
    from sourcebook.learning.marks import mark_report
    from sourcebook.records.learning import Assessment

    assessment = Assessment(mark=verdict, answer=answer, unanswerable=unanswerable, note=note)
    catalog = open_catalog()
    due = mark_report(catalog, report_id, operator(), assessment, revision)
    say(f"Marked {report_id} {verdict}.")
    if due:
        _fetch(catalog, due)
    if verdict == "wrong":
        saved = "The correction is an evaluation case." if answer or unanswerable else "--answer would save a case."
        say(f"It waits in `sourcebook review list`. {saved}")


@feedback.command()
def settle(report_id: ReportId, ruling: Annotated[Literal["upheld", "dismissed"], typer.Argument()]) -> None:
    """Rule on the objections to a report that was marked wrong, or overturn a ruling."""
    from sourcebook.learning.marks import rule_on

    rule_on(open_catalog(), report_id, ruling, operator())
    say(f"The objection to {report_id} is {ruling}.")


@feedback.command()
def undo(
    report_id: ReportId,
    cited: Annotated[str | None, typer.Argument(metavar="[EVIDENCE]", help=f"{_EVIDENCE} Default: the mark.")] = None,
) -> None:
    """Take back your mark on a report, or all that you said of one piece of its evidence."""
    from sourcebook.learning.marks import withdraw_mark
    from sourcebook.learning.opinions import withdraw_opinion

    catalog = open_catalog()
    if cited is None:
        withdraw_mark(catalog, report_id, operator())
    else:
        withdraw_opinion(catalog, report_id, _evidence_id(catalog, report_id, cited), operator())
    say("Taken back.")


@feedback.command("list")
def list_feedback(report_id: ReportId, as_json: AsJson = False) -> None:
    """Show what people have said of a report and its evidence."""
    from sourcebook.learning.marks import feedback_on

    given = feedback_on(open_catalog(), report_id)
    if as_json:
        emit(given)
        return
    for each in given.marks:
        say(mark_line(each))
    for opinion in given.opinions:
        said = opinion.model_dump(include={"stars", "relation", "confidence"}, exclude_none=True)
        say(f"{opinion.person} on {opinion.evidence}: {', '.join(f'{name} {value}' for name, value in said.items())}")
    say(f"Marks: {len(given.marks)}. Opinions on evidence: {len(given.opinions)}.")


@memory.command("list")
def list_memory(
    text: Annotated[str, typer.Argument(help="Only those whose question or note shares words with this.")] = "",
    limit: Annotated[int, typer.Option(min=1)] = 20,
    as_json: AsJson = False,
) -> None:
    """Show or search the team's memory."""
    from sourcebook.learning.memory import list_memories

    found, total = list_memories(open_catalog(), text, limit=limit)
    if as_json:
        emit({"memories": found, "total": total})
        return
    for each in found:
        say(f"{each.id}  {each.kind}  {' '.join(each.question.split())}")
        say(f"  {each.answer or 'No answer'} (report {each.report}; {each.person}, {each.at:%Y-%m-%d})")
        for line in filter(None, (each.note, each.changed and "Its evidence has changed since.")):
            say(f"  {line}")
    say(f"Memories: {len(found)} of {total}.")


@memory.command()
def pitfall(
    report_id: ReportId, note: Annotated[str, typer.Argument(help="What to beware of.")], revision: Revision = None
) -> None:
    """Note a pitfall in a report, of which similar questions are then warned."""
    from sourcebook.learning.memory import add_pitfall

    say(f"Remembered as {add_pitfall(open_catalog(), report_id, operator(), note, revision)}.")


@memory.command("remove")
def remove(memory_id: Annotated[str, typer.Argument(metavar="ID", help="As `memory list` shows it.")]) -> None:
    """Forget a memory."""
    from sourcebook.learning.memory import remove_memory

    remove_memory(open_catalog(), memory_id)
    say(f"Forgot {memory_id}.")


def mark_line(given: "Mark") -> str:
    right = "there is no answer" if given.unanswerable else given.answer and f"the answer is {given.answer}"
    ruled = given.ruling and f"{given.ruling} by {given.ruled_by}"
    return f"{given.person}: {'; '.join(filter(None, (given.mark, right, given.note, ruled)))}"


def _judge(report_id: str, cited: str, **given: object) -> None:
    from sourcebook.learning.opinions import judge
    from sourcebook.records.learning import Judgement

    catalog = open_catalog()
    judgement = Judgement.model_validate({name: value for name, value in given.items() if value is not None})
    judge(catalog, report_id, _evidence_id(catalog, report_id, cited), operator(), judgement)
    say(f"Noted. `sourcebook feedback undo {report_id} {cited}` takes it back.")


def _evidence_id(catalog: "Catalog", report_id: str, cited: str) -> str:
    from sourcebook.catalog.reports import load_report
    from sourcebook.reports.render import numbers

    known = numbers(load_report(catalog, report_id))
    if key := next((key for key, number in known.items() if cited.strip("[]") in (key, str(number))), None):
        return key
    raise NotFoundError(f"The report {report_id} has no evidence {cited!r}; it has {len(known)} pieces.")


def _fetch(catalog: "Catalog", names: list[str]) -> None:
    from sourcebook.crawl.sources import get_source, list_sources
    from sourcebook.ingest import fetch, pipeline
    from sourcebook.learning.flags import flag_reports

    with progress_bars() as progress:
        for name in names:
            fetch.refresh(catalog, get_source(catalog, name), progress)
        pipeline.process(catalog, progress)
    flag_reports(catalog)
    for standing in (standing for standing in list_sources(catalog) if standing.source.name in names):
        if standing.problem:
            warn(f"{standing.source.name} has a problem: {standing.problem}")
        else:
            news = sum(standing.counts.get(outcome, 0) for outcome in ("added", "changed", "retired"))
            say(f"Fetched {standing.source.name} again. Documents added, changed or removed: {news}.")
