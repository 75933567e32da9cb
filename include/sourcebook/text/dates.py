"""Reads the date in a field, and the days, months and years that a sentence names."""

import calendar
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from sourcebook.text.date_grammar import written_dates
from sourcebook.text.quantities import find_quantities


class Period(NamedTuple):
    first: date
    last: date
    written: str
    """In ISO 8601, as precisely as it was given."""
    at: int
    """Where it stands in the text."""


def read_date(text: str, *, day_first: bool | None = None) -> date | None:
    """The first whole date in `text`. 01/02/2024 is none unless `day_first` is given; 01.02.2024 is in February."""
    return next(dates_in(text, day_first=day_first), None)


def dates_in(text: str, *, day_first: bool | None = None) -> Iterator[date]:
    plain = unicodedata.normalize("NFKC", text).strip()
    for found in sorted(written_dates(plain, "whole_date", "field_date", day_first=day_first)):
        with suppress(ValueError):
            yield date(found.year, found.month, found.day)


def periods_in(text: str) -> list[Period]:
    """Those that have a year, in the order of the text."""
    dates = ((int(found.value), found.start) for found in find_quantities(text) if found.kind == "date")
    return [_period(value // 10_000, value // 100 % 100, value % 100, at) for value, at in dates if value >= 10_000]


def _period(year: int, month: int, day: int, at: int) -> Period:
    if not month:
        return Period(date(year, 1, 1), date(year, 12, 31), str(year), at)
    length = calendar.monthrange(year, month)[1]
    if not 0 < day <= length:
        return Period(date(year, month, 1), date(year, month, length), f"{year}-{month:02}", at)
    return Period(date(year, month, day), date(year, month, day), f"{year}-{month:02}-{day:02}", at)
