"""A check measures rows of numbers. Its limits become a Great Expectations suite, which judges them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import select

from sourcebook.catalog import Catalog
from sourcebook.catalog.tables.library import claims
from sourcebook.records.base import now
from sourcebook.records.quality import Coverage, Inspection, Row

MEMORY = timedelta(days=7)  # A change that has stood this long is the new normal.

History = Sequence[Inspection]
"""Oldest first: those within MEMORY, or else the last one, and none before the last that was accepted."""


class Look(NamedTuple):
    """What one run of a check is given."""

    history: History
    start: str
    """The id at which its last sample left off."""
    everything: bool

    def at_most(self, sample: int) -> int | None:
        return None if self.everything else sample


class Limit(NamedTuple):
    column: str
    expects: str
    """What holds in a sound library."""
    fault: str
    """What to say of a row that breaks it, formatted with that row."""
    most: float | None = 0
    least: float | None = None

    def allows(self, row: Row) -> bool:
        value = row[self.column]
        return (self.most is None or value <= self.most) and (self.least is None or value >= self.least)


class Measured(NamedTuple):
    rows: list[Row]
    """They are stored where a purge does not look: numbers, ids and the names of sources only."""
    partial: bool = False
    coverage: Coverage | None = None


@dataclass(frozen=True)
class Check:
    name: str
    measure: Callable[[Catalog, Look], Measured]
    limits: tuple[Limit, ...]
    alert: str
    """The title of its alert. Checks that fail from one cause share it, and so send one."""
    advice: str


def under_way(catalog: Catalog) -> set[tuple[str, str]]:
    """The tasks that some process is at, each with an item: ("refresh", "inbox"), ("embed", ...)."""
    with catalog.read() as connection:
        held = connection.execute(select(claims.c.task, claims.c.item).where(claims.c.expires_at > now()))
        return {(row.task.split()[0], row.item) for row in held}
