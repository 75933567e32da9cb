"""Compares two editions or versions."""

import re
import sys
import textwrap
from pathlib import Path
from typing import Annotated

import typer

from sourcebook.cli.terminal import AsJson, emit, open_catalog, say
from sourcebook.records.errors import UsageError

app = typer.Typer()

_NAMES = "A document, a version, DOCUMENT@N for its Nth version, or a file."
_MARKED = re.compile(r"(\[-.*?-\])|\{\+.*?\+\}", re.DOTALL)
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


@app.command()
def diff(
    old: Annotated[str, typer.Argument(help=f"{_NAMES} Alone, it is compared with what came before it.")],
    new: Annotated[str | None, typer.Argument(help=_NAMES)] = None,
    out: Annotated[Path | None, typer.Option(help="Write a .docx redline with tracked changes.")] = None,
    as_json: AsJson = False,
) -> None:
    """Compare two editions or versions clause by clause, with changed figures, dates and duties first."""
    if out and out.suffix.lower() != ".docx":
        raise UsageError("--out writes a Word redline: give a name that ends with .docx.")
    if out and out.resolve() in {Path(name).resolve() for name in (old, new) if name}:
        raise UsageError("--out names one of the compared files. Give the redline a name of its own.")

    from sourcebook.diff.sides import compare
    from sourcebook.diff.telling import counts, marked_text, name_of, summary

    comparison = compare(open_catalog(), None if new is None else old, old if new is None else new, files=True)
    found = comparison.diff
    if out:
        from sourcebook.diff.redline import redline

        out.write_bytes(redline(comparison))
    if as_json:
        emit(found)
        return
    for sign, side in (("-", found.old), ("+", found.new)):
        say(f"{sign} {name_of(side)}" + (f", version {side.version}" if side.version else ""))
    say(f"Clauses: {counts(found)}.")
    if out:
        say(f"Wrote {out}.")
        return
    spaced = True
    for change in found.changes:
        if change.kind == "renumbered" and change.new and change.new.number:
            say("\n" * spaced + summary(change))
            spaced = False
        else:
            say(f"\n{summary(change)}")
            _show(textwrap.indent(marked_text(change) or (change.new.text if change.new else ""), "   "))


def _show(text: str) -> None:
    if sys.stdout.isatty():
        plain = _CONTROLS.sub(" ", text)
        print(_MARKED.sub(lambda mark: typer.style(mark[0], fg="red" if mark[1] else "green"), plain))
    else:
        say(text)
