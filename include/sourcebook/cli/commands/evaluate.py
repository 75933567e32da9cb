"""Scores research on the user's own questions."""

from pathlib import Path
from typing import Annotated

import typer

from sourcebook.cli.batch import read_lines
from sourcebook.cli.terminal import AsJson, emit, open_catalog, progress_bars, say
from sourcebook.records.errors import UsageError

app = typer.Typer()


@app.command("eval")
def evaluate(
    file: Annotated[
        Path, typer.Argument(exists=True, dir_okay=False, help="JSON lines: question, answers, and any documents.")
    ],
    repeats: Annotated[int, typer.Option(min=1, help="How often each is asked, to see whether answers hold.")] = 2,
    as_json: AsJson = False,
) -> None:
    """Score questions whose answers you know: a single pass beside the full loop. No report is stored."""
    from sourcebook.learning import evaluation

    lines = read_lines(file, evaluation.Case)
    cases = [line for line in lines if not isinstance(line, str)]
    if faults := [line for line in lines if isinstance(line, str)] or ([] if cases else ["it holds no question"]):
        raise UsageError("\n  ".join((f"Mend {file}:", *faults)))
    with progress_bars() as progress:
        result = evaluation.evaluate(open_catalog(), cases, repeats, progress)
    if as_json:
        emit(result)
        return
    say(f"{f'{result.cases} questions':20}{'single pass':>12}{'full loop':>12}")
    for name in (name for name in evaluation.Scores.model_fields if name != "misses"):
        values = (getattr(side, name) for side in (result.single_pass, result.full_loop))
        say(f"{name.replace('_', ' '):20}" + "".join("-".rjust(12) if v is None else f"{v:12.2f}" for v in values))
    for miss in result.full_loop.misses:
        say(f"\nMissed: {miss.question}")
        say(f"  Expected {' or '.join(miss.expected) or 'no answer'}; got {miss.answer or miss.status}")
