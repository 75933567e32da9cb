"""What a passage says in answer to a question."""

from typing import Literal

from sourcebook.records.base import Record

Modality = Literal["must", "may", "must_not"]
Basis = Literal["target", "projected", "measured"]


class Quantity(Record):
    """A number, an amount, a time of day or a date, found at `start` in some text."""

    kind: Literal["number", "money", "percent", "duration", "measure", "time", "date"]
    text: str
    start: int
    end: int
    value: float
    """In `unit`. A time is minutes after midnight; a date is the number YYYYMMDD, with zeros for the parts left out."""
    unit: str | None = None
    """A currency's code, or a unit as pint names it."""
    margin: float = 0
    """How far the true value may lie from `value`, given how it was rounded."""


class Statement(Record):
    """The structured data of a quote. Whatever the source does not say is null."""

    entity: str | None = None
    metric: str | None = None
    value: str | None = None
    """As written."""
    number: float | None = None
    unit: str | None = None
    period: str | None = None
    jurisdiction: str | None = None
    conditions: tuple[str, ...] = ()
    exceptions: tuple[str, ...] = ()
    modality: Modality | None = None
    basis: Basis | None = None


class Entailment(Record):
    """Probabilities, which sum to 1."""

    entails: float
    neutral: float
    contradicts: float
