"""Reads which time, or which edition of a work, a question's own words ask about."""

from dataclasses import dataclass
from datetime import date
from typing import Literal, get_args

from sourcebook.provenance.cues import CUES
from sourcebook.provenance.dating import captured
from sourcebook.provenance.identifiers import find_identifiers
from sourcebook.text.dates import periods_in

Edition = Literal["first", "previous", "newest"]


@dataclass(frozen=True)
class Asked:
    day: date | None = None
    """The last day of the time that it asks about."""
    years: tuple[int, ...] = ()
    """Those by which it names editions."""
    edition: Edition | None = None
    across: bool = False
    """It asks what changed, what replaced what, or how things stand now, so no edition can be left out."""


def read_asked(question: str, asked_on: date) -> Asked:
    for mention in find_identifiers(question):  # The year in ISO 9001:2015 is part of a name.
        question = question[: mention.start] + "_" * (mention.end - mention.start) + question[mention.end :]
    years = tuple(dict.fromkeys(int(captured(match)) for match in CUES["names_edition"].finditer(question)))
    worded: list[Edition] = [name for name in get_args(Edition) if CUES[f"asks_{name}"].search(question)]
    if CUES["asks_change"].search(question) or len(worded) > 1:
        return Asked(years=years if len(years) > 1 else (), across=True)
    if CUES["before_edition"].search(question):
        return Asked(years=years[:1], edition="previous")
    if years:
        return Asked(years=years)
    if worded:
        return Asked(edition=worded[0])
    if CUES["asks_present"].search(question):
        return Asked(across=True)
    return Asked(day=_day(question, asked_on))


def without_scope(question: str) -> str:
    shorter = CUES["scope_words"].sub("", question).strip()
    return shorter[:1].upper() + shorter[1:] if shorter else question


def _day(question: str, asked_on: date) -> date | None:
    """A date in a question is often a fact of the case, as in "we were founded in 2019". That sets no time."""
    found = [periods_in(captured(match)) for match in CUES["asks_at_time"].finditer(question)]
    periods = {(period.first, period.last) for each in found for period in each[:1]}
    if len(periods) != 1:
        return None
    first, last = periods.pop()
    return None if first <= asked_on <= last else last
