"""What the checks found, and alerts."""

from datetime import datetime
from typing import Any

from pydantic import computed_field

from sourcebook.records.base import Record

Row = dict[str, Any]
"""What was measured of one thing, which its `subject` names."""


class Coverage(Record):
    """How much a check looked at one by one."""

    things: str
    checked: int
    total: int
    resume: str = ""
    """The id from which its next sample goes on."""

    def __str__(self) -> str:
        of = f"all {self.total:,}" if self.checked >= self.total else f"a sample of {self.checked:,} of {self.total:,}"
        return f"{of} {self.things}"


class CheckResult(Record):
    name: str
    passed: bool
    partial: bool = False
    """Some of it could not be judged, as work was under way."""
    coverage: Coverage | None = None
    """Null for a check that only counts."""
    faults: tuple[str, ...] = ()
    advice: str | None = None
    rows: tuple[Row, ...] = ()


class Inspection(Record):
    """One run of all the checks."""

    id: int
    started_at: datetime
    accepted: bool
    """A person took the library as it then stood to be normal."""
    checks: tuple[CheckResult, ...]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def passed(self) -> bool:
        return all(check.passed for check in self.checks)

    def rows_of(self, name: str) -> tuple[Row, ...]:
        return next((check.rows for check in self.checks if check.name == name), ())


class Sampled(Record):
    """A document for a person to look at."""

    version: str
    document: str
    title: str | None
    opening: str


class Alert(Record):
    id: str
    key: str
    """What it is about. At most one alert of a key is open."""
    title: str
    detail: str
    advice: str
    raised_at: datetime
    cleared_at: datetime | None
    delivered: bool
    """Every receiver has had it, and the notice of recovery if there is one."""
