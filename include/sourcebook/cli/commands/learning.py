"""Commands that show what was learned, and do the periodic work without Airflow."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from sourcebook.cli.terminal import AsJson, emit, open_catalog, progress_bars, say

if TYPE_CHECKING:
    from sourcebook.records.learning import Trial

app = typer.Typer()
learning = typer.Typer(help="Source weights, lessons and trap questions.", no_args_is_help=True)
app.add_typer(learning, name="learning")

_TRIALS_SHOWN = 8


@learning.command("list")
def list_learned(as_json: AsJson = False) -> None:
    """Show the sources' weights, the staleness risks, the lessons and the pass rates of the trap questions."""
    from sourcebook.learning.lessons import list_lessons
    from sourcebook.learning.opinions import list_weights
    from sourcebook.learning.staleness import list_stale_sources
    from sourcebook.learning.trials import list_trials

    catalog = open_catalog()
    weights, stale, lessons = list_weights(catalog), list_stale_sources(catalog), list_lessons(catalog)
    trials, _ = list_trials(catalog, limit=_TRIALS_SHOWN)
    if as_json:
        emit({"weights": weights, "stale_sources": stale, "lessons": lessons, "trials": trials})
        return
    say(f"Source weights: {len(weights)}")
    for weight in weights:
        say(f"  {weight.weight:+.2f}  {weight.source}  ({weight.kind}; people: {weight.people})")
    say(f"Staleness risks: {len(stale)}")
    for source in stale:
        say(f"  {source.source}  (corrected on {source.corrections} questions)")
    say(f"Lessons: {len(lessons)}")
    for lesson in lessons:
        used = f"last used {lesson.used_at:%Y-%m-%d}" if lesson.used_at else "never used"
        state = lesson.state if lesson.enabled else "off"
        say(f"  {state:7}  {lesson.kind}  {lesson.change}  (confirmations: {lesson.confirmations}; {used})")
    say(f"Trials: {len(trials)}")
    for trial in reversed(trials):
        _show(trial, failures=trial is trials[0])


@learning.command()
def run(
    trial: Annotated[bool, typer.Option("--trial", help="Ask the trap questions, though they are not due.")] = False,
) -> None:
    """Do what the `learn` DAG does: follow standing questions, flag reports, draw lessons, hold a due trial."""
    from sourcebook.ingest.pipeline import process
    from sourcebook.learning import trials
    from sourcebook.learning.flags import flag_reports
    from sourcebook.learning.following import follow_all
    from sourcebook.learning.stocktaking import take_stock
    from sourcebook.learning.subscriptions import follow_subscriptions

    catalog = open_catalog()
    with progress_bars() as progress:
        process(catalog, progress)  # Standing questions wait for all text to be embedded, that of `ask --fetch` too.
    say(f"Reports newly flagged: {flag_reports(catalog)}.")
    take_stock(catalog)
    say(f"News of watched documents and sources: {follow_subscriptions(catalog)}.")
    say(f"Standing questions with a new answer: {follow_all(catalog)}.")
    if trial or trials.trial_is_due(catalog):
        with progress_bars() as progress:
            result = trials.run_trial(catalog, progress)
        say("Trial:")
        _show(result, failures=True)


@learning.command()
def switch(
    kind: Annotated[str, typer.Argument(help="Of question, as `learning list` shows it.")],
    change: Annotated[str, typer.Argument(help="Such as exact_match.")],
    to: Annotated[Literal["on", "off"], typer.Argument()],
) -> None:
    """Switch a lesson off, or on again."""
    from sourcebook.learning.lessons import switch_lesson

    switch_lesson(open_catalog(), kind, change, enabled=to == "on")
    say(f"Switched {change} {to} for {kind}.")


@learning.command()
def export(what: Annotated[Literal["plans", "cases", "runs"], typer.Argument()]) -> None:
    """Print JSON lines: confirmed plans to train a planner, saved cases for `eval`, or the record of each run."""
    from sourcebook.learning.exports import exported

    for line in exported(open_catalog(), what):
        emit(line)


def _show(trial: "Trial", *, failures: bool) -> None:
    say(f"  {trial.at:%Y-%m-%d}  {trial.passed} of {trial.asked} passed{'; a drop' if trial.dropped else ''}")
    for each in trial.questions if failures else ():
        if not each.passed:
            say(f"    Failed ({each.kind.replace('_', ' ')}, {each.status}): {each.question}")
