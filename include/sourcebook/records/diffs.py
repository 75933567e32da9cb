"""How one text differs from another, clause by clause."""

from typing import Literal

from sourcebook.records.base import Record

ChangeKind = Literal["added", "removed", "changed", "renumbered"]
Concern = Literal["figure", "date", "duty"]


class Clause(Record):
    """A numbered clause or, where there is none, a heading, a paragraph or a row."""

    section: str
    number: str | None
    text: str
    """A line for each paragraph, without page headers and footers."""
    start: int
    end: int
    """Its span in the version's stored text."""
    is_heading: bool = False


class Words(Record):
    kind: Literal["same", "removed", "added"]
    text: str


class ClauseChange(Record):
    kind: ChangeKind
    """`renumbered`: the same words under another number, or in another place."""
    old: Clause | None
    new: Clause | None
    moved: bool = False
    """It has changed places with other clauses."""
    concerns: tuple[Concern, ...] = ()
    words: tuple[Words, ...] = ()
    """Without the added ones they are the old text, and without the removed ones the new."""


class Compared(Record):
    document: str
    title: str | None
    version: str | None
    """Null for a file that is not in the library."""
    published: str | None
    """A day, a month or a year."""


class Diff(Record):
    old: Compared
    new: Compared
    changes: tuple[ClauseChange, ...]
    """Those that concern a figure, a date or a duty come first."""
    unchanged: int


class AffectedAnswer(Record):
    report: str
    question: str
    answer: str | None


class Revision(Record):
    """What a new version or edition changed, in brief."""

    old: str
    new: str
    """The two versions."""
    total: int
    changes: tuple[ClauseChange, ...]
    """The weightiest of them."""
    answers: tuple[AffectedAnswer, ...]
    """Stored reports that cite a clause which was changed or removed."""
