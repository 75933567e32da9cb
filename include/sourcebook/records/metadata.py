"""What is said about a document, apart from its text."""

import re
from calendar import monthrange
from collections.abc import Iterable
from datetime import date
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, model_validator

from sourcebook.records.base import Record

Tier = Literal["authoritative", "preprint", "press", "blog", "social", "unrated"]
TypedTier = Annotated[Tier, BeforeValidator(lambda tier: tier.strip().lower() if isinstance(tier, str) else tier)]
"""A tier as a person writes it, in any letter case."""
Status = Literal["adopted", "draft", "rejected", "withdrawn", "retracted", "repealed", "superseded"]
Precision = Literal["day", "month", "year"]
Score = Annotated[float, Field(ge=0, le=1)]
UNADOPTED: tuple[Status, ...] = ("draft", "rejected", "withdrawn", "retracted")
PRECISIONS = {"published": "precision", "effective": "effective_precision", "expires": "expires_precision"}
"""Each date, and the field that says how much of it is known."""
ROUGH_DATE = re.compile(r"([12]\d{3})(?:-(0[1-9]|1[0-2]))?")


def period_of(day: date, precision: Precision) -> tuple[date, date]:
    """The first and the last day that a date may mean."""
    if precision == "day":
        return day, day
    first, last = (1, 12) if precision == "year" else (day.month, day.month)
    return date(day.year, first, 1), date(day.year, last, monthrange(day.year, last)[1])


def folded(tags: Iterable[str]) -> list[str]:
    """Tags are shown as they were written, and compared in this form."""
    return list(dict.fromkeys(tag.strip().casefold() for tag in tags))


class Metadata(Record):
    """Given by a record, a feed entry, a metadata file or a curator. Null means not said."""

    title: str | None = None
    url: str | None = None
    publisher: str | None = None
    author: str | None = None
    identifier: str | None = None
    published: date | None = None
    precision: Precision | None = None
    """Where `published` is the first day of a month or a year that is all that is known."""
    effective: date | None = None
    effective_precision: Precision | None = None
    expires: date | None = None
    expires_precision: Precision | None = None
    """Where `expires` is the last day of a month or a year."""
    status: Status | None = None
    tier: TypedTier | None = None
    tags: tuple[str, ...] | None = None
    replaces: tuple[str, ...] | None = None
    replaced_by: tuple[str, ...] | None = None
    authority: Score | None = None
    expertise: Score | None = None
    commit: str | None = Field(None, pattern=r"^[0-9a-f]{7,64}$")
    file: str | None = None
    """In a Git repository: the last commit that touched it, and its path there."""

    @model_validator(mode="before")
    @classmethod
    def _read_rough_dates(cls, said: Any) -> Any:
        """`2025` or `2025-06` is some day within that period."""
        for name, field in PRECISIONS.items() if isinstance(said, dict) else ():
            if isinstance(said.get(name), str) and (rough := ROUGH_DATE.fullmatch(said[name])):
                precision: Precision = "month" if rough[2] else "year"
                first, last = period_of(date(int(rough[1]), int(rough[2] or 1), 1), precision)
                said = said | {name: last if name == "expires" else first, field: precision}
        return said

    def date_fault(self) -> str | None:
        """Why dates that a person wrote cannot be right."""
        if typo := next((day for _, day in self if isinstance(day, date) and day.year < 1000), None):
            return f"{typo} is no likely date. Write the year with all four digits."
        if self.expires and self.published and self.expires < self.published:
            return f"It would expire on {self.expires}, before it was published on {self.published}."
        if self.expires and self.effective and self.expires < self.effective:
            return f"It would expire on {self.expires}, before it takes effect on {self.effective}."
        return None

    def over(self, other: "Metadata") -> "Metadata":
        """These values where they are given, and `other`'s elsewhere."""
        return other.model_copy(update={name: value for name, value in self if value is not None})
