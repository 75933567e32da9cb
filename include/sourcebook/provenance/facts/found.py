"""What a reader of one kind of document is given, and what it finds."""

from dataclasses import dataclass, field
from datetime import date
from typing import Generic, TypeVar

from sourcebook.provenance.headers import Field
from sourcebook.records.metadata import Precision, Status
from sourcebook.records.profiles import FactSource
from sourcebook.text.dates import periods_in, read_date

Value = TypeVar("Value")


@dataclass(frozen=True)
class Front:
    """All that the facts of a version are read from."""

    text: str
    title: str | None
    """The parser's guess."""
    fields: list[Field]
    file: str
    """Its file's name without the extension. Empty for a record."""


@dataclass(frozen=True)
class Fact(Generic[Value]):
    value: Value
    words: str
    """What it was read from."""
    source: FactSource = "text"
    precision: Precision = "day"


@dataclass
class Facts:
    title: Fact[str] | None = None
    authors: Fact[tuple[str, ...]] | None = None
    identifier: Fact[str] | None = None
    published: Fact[date] | None = None
    effective: Fact[date] | None = None
    status: Fact[Status] | None = None
    fields: list[Field] = field(default_factory=list)
    """Its header, where that has a layout of its own."""
    body: str | None = None
    """Who enacted it."""
    first_enacted: date | None = None
    commenced: date | None = None
    """The day in its commencement clause, even where that is an earlier edition's."""
    amended: bool = False
    """It is a text with later amendments worked in."""


def dated_fact(written: str, words: str, source: FactSource = "text") -> Fact[date] | None:
    """The first day, month or year in `written`. A month or a year is kept as its first day."""
    if day := read_date(written):
        return Fact(day, words, source)
    year, _, month = written.strip().partition("-")
    if len(year) == 4 and year.isdecimal() and int(year) and not month:
        return Fact(date(int(year), 1, 1), words, source, "year")
    if len(year) == 4 and (year + month).isdecimal() and int(year) and 1 <= int(month) <= 12:
        return Fact(date(int(year), int(month), 1), words, source, "month")
    for period in periods_in(written)[:1]:
        return Fact(period.first, words, source, "year" if len(period.written) == 4 else "month")
    return None
