"""Finds dates as people write them, in the forms that `wording/dates.yaml` lists."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from sourcebook.text.cues import WORDING
from sourcebook.text.tokens import fold

_CENTURY_PIVOT = 69  # As in POSIX: 68 is 2068, and 69 is 1969.
_TEN = "十"


class Written(NamedTuple):
    """A part that is left out is 0."""

    start: int
    year: int
    month: int
    day: int
    end: int


def written_dates(text: str, *forms: str, day_first: bool | None = None) -> Iterator[Written]:
    """Every match of these cues. They may overlap, and may name a day that no calendar has."""
    for pattern in (pattern for form in forms for pattern in _patterns(form)):
        for match in pattern.finditer(text):
            parts = match.groupdict()
            month, day = _month(parts.get("month") or ""), _number(parts.get("day") or "")
            if "first" in parts:
                first, second = int(parts["first"]), int(parts["second"])
                if first > 12 or first == second or (second <= 12 and (day_first or parts["mark"] == ".")):
                    month, day = second, first
                elif second > 12 or day_first is False:
                    month, day = first, second
                else:
                    continue
            if (month or not parts.get("month")) and (day or not parts.get("day")):
                yield Written(match.start(), _year(parts), month, day, match.end())


@cache
def months(cue: str = "months") -> dict[str, int]:
    """By name, in lower case, with and without accents."""
    named = enumerate(WORDING.wordings(cue), 1)
    return {name: number for number, names in named for name in f"{names} {fold(names)}".split()}


@cache
def _patterns(form: str) -> list[re.Pattern[str]]:
    def month(*names: str) -> str:
        return rf"(?<![^\W\d])(?P<month>{'|'.join(names)})(?![^\W\d])"

    parts = {
        "<day>": r"(?<!\d)(?P<day>\d\d?)(?![\d:])",
        "<year>": r"(?P<year>\d{4})(?!\d)",
        "<month>": month(*months(), *months("other_months")),
        "<english_month>": "(?-i:(?!may|march))" + month(*months()),  # In lower case these two are verbs.
    }
    filled = (
        re.sub("|".join(f"(?<!P){name}" for name in parts), lambda p: parts[p[0]], each)
        for each in WORDING.wordings(form)
    )
    return [re.compile(pattern, re.IGNORECASE) for pattern in filled]


def _year(parts: dict[str, str]) -> int:
    written = parts.get("year") or ""
    year = _number(written)
    if len(written) == 2 and parts.get("day", parts.get("first")):
        return year + (2000 if year < _CENTURY_PIVOT else 1900)
    return year


def _month(written: str) -> int:
    return months().get(written.lower()) or months("other_months").get(written.lower()) or _number(written)


def _number(written: str) -> int:
    digits = "".join(str(WORDING.table("digits").get(sign, sign)) for sign in written)
    tens, ten, ones = digits.partition(_TEN)
    if not (tens + ones or "0").isdecimal():
        return 0
    return int(tens or 1) * 10 + int(ones or 0) if ten else int(digits or 0)
