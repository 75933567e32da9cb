"""Feedback, memories, lessons, standing questions and trials."""

from datetime import date, datetime
from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from sourcebook.records.base import Record
from sourcebook.records.diffs import Revision
from sourcebook.records.plans import PlanChange
from sourcebook.records.reports import Evidence, Relation, ReportStatus

MarkName = Literal["accurate", "outdated", "wrong"]
Ruling = Literal["upheld", "dismissed"]
TrapKind = Literal["missing_edition", "superseded_value", "absent_entity"]
Difference = Literal["answer", "status", "validity", "sections"]
NewsKind = Literal["added", "changed", "removed", "replaced", "amended"]

Note = Annotated[str, StringConstraints(strip_whitespace=True, max_length=2000)]
RightAnswer = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=600)]


class Judgement(Record):
    """What a person says of a piece of evidence. What is left out stays as they gave it before; null takes it back."""

    stars: int | None = Field(None, ge=1, le=5)
    relation: Relation | None = None
    confidence: float | None = Field(None, ge=0, le=1)


class Opinion(Judgement):
    report: str
    evidence: str
    person: str
    at: datetime


class Assessment(Record):
    """What a person says of a report."""

    mark: MarkName
    answer: RightAnswer | None = Field(None, description="For a wrong report: the right answer.")
    unanswerable: bool = Field(False, description="For a wrong report: the library holds no answer.")
    note: Note = ""

    @model_validator(mode="after")
    def _corrects_only_what_is_wrong(self) -> Self:
        if (self.answer or self.unanswerable) and self.mark != "wrong":
            raise ValueError("only a report that is marked wrong takes a correction")
        if self.answer and self.unanswerable:
            raise ValueError("give the right answer or say that there is none, not both")
        return self


class Mark(Assessment):
    report: str
    revision: int
    person: str
    at: datetime
    ruling: Ruling | None
    ruled_by: str | None


class Feedback(Record):
    marks: tuple[Mark, ...]
    opinions: tuple[Opinion, ...]


class Dispute(Record):
    """A revision of a report that was marked wrong, and waits for a ruling."""

    report: str
    revision: int
    question: str
    answer: str | None
    marks: tuple[Mark, ...]


class Weight(Record):
    source: str
    kind: str
    weight: float
    """From -1 to 1."""
    people: int
    """Those who gave stars."""


class StaleSource(Record):
    source: str
    corrections: int


class Memory(Record):
    id: str
    kind: Literal["conclusion", "conflict", "pitfall"]
    report: str
    revision: int
    question: str
    answer: str | None
    """As the report gave it. A pitfall's may be the very mistake."""
    note: str
    evidence: tuple[Evidence, ...]
    changed: bool
    """Some of its evidence has since been reworded, replaced or removed."""
    person: str
    at: datetime


class Experience(Record):
    """What one run has to teach."""

    run: str
    report: str
    kind: str
    question: str
    """A fingerprint, by which a repeated question counts once."""
    status: ReportStatus
    rounds: int
    worked: tuple[PlanChange, ...]
    """Further searches that found the answer."""
    failed: tuple[PlanChange, ...]
    """Those that added nothing to it."""
    at: datetime


class Lesson(Record):
    kind: str
    change: PlanChange
    state: Literal["rule", "hint", "dropped"]
    confirmations: int
    enabled: bool
    uses: int
    used_at: datetime | None


class Position(Record):
    """What a report said, with the quotes that it rested on."""

    report: str
    status: ReportStatus
    answer: str | None
    evidence: tuple[Evidence, ...]
    sections: tuple[str, ...] = ()
    """Of a study: each section that changed, with the reason."""
    ruled_wrong: bool = False


class WatchChange(Record):
    at: datetime
    what: tuple[Difference, ...]
    before: Position | None
    """Null: the library was empty."""
    after: Position
    delivered: bool


class Watch(Record):
    id: str
    question: str
    tags: tuple[str, ...]
    person: str
    created_at: datetime
    asked_on: date | None
    problem: str | None
    position: Position | None
    changes: tuple[WatchChange, ...]
    """The latest, newest first."""


class News(Record):
    """Something that happened to a document."""

    key: str
    document: str
    title: str | None
    kind: NewsKind
    at: datetime
    by: str | None
    """The document that replaces or amends it."""
    revision: Revision | None
    delivered: bool


class Subscription(Record):
    """A watch on a document or on a source."""

    id: str
    document: str | None
    source: str | None
    person: str
    created_at: datetime
    news: tuple[News, ...]
    """The latest, newest first."""


class Listed(Record):
    key: str
    document: str
    title: str | None
    day: date
    revision: Revision | None = None
    """For a changed document, and for a new edition of one in the library."""


class Section(Record):
    total: int
    documents: tuple[Listed, ...]
    """The first of them."""


class Digest(Record):
    since: date
    until: date
    """The first day that it does not cover."""
    sections: dict[Literal["added", "changed", "removed", "soon_effective"], Section]


class TrialQuestion(Record):
    question: str
    kind: TrapKind | Literal["saved_case"]
    version: str | None
    status: ReportStatus
    passed: bool


class Trial(Record):
    """One asking of the trap questions and the saved cases."""

    id: int
    at: datetime
    asked: int
    passed: int
    dropped: bool
    questions: tuple[TrialQuestion, ...]
