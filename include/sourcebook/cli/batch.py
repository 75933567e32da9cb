"""Reads a `--batch` file: a question a line, as JSON."""

import json
from datetime import date
from pathlib import Path
from typing import Annotated, TypeVar

import typer
from pydantic import Field, JsonValue, StringConstraints, ValidationError

from sourcebook.records.base import Record, explain
from sourcebook.records.errors import UsageError
from sourcebook.records.sources import Words

Form = TypeVar("Form", bound=Record)
Batch = Annotated[
    Path | None,
    typer.Option(exists=True, dir_okay=False, help='A file of lines like {"id", "question", "as_of"?, "tags"?}.'),
]


class Line(Record):
    id: JsonValue = None
    question: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
    as_of: date | None = None
    tags: Words | None = None
    documents: Words | None = None
    # A file written for `eval` is a batch too.
    answer: JsonValue = Field(None, exclude=True)
    answers: JsonValue = Field(None, exclude=True)


def read_lines(file: Path, form: type[Form]) -> list[Form | str]:
    """Each line that is not blank, or what is wrong with it."""
    try:
        text = file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise UsageError(f"{file} is not in UTF-8; save it as that.") from error
    return [_read(form, line, number) for number, line in enumerate(text.split("\n"), 1) if line.strip()]


def _read(form: type[Form], line: str, number: int) -> Form | str:
    try:
        return form.model_validate(json.loads(line))
    except ValidationError as error:
        return f"line {number}: {explain(error)}"
    except json.JSONDecodeError as error:
        return f"line {number}: not JSON ({error.msg}, column {error.colno})"
