"""A research request and its report."""

from datetime import date, datetime
from typing import Annotated, Literal

from pydantic import Field, JsonValue, StringConstraints

from sourcebook.records.base import Record
from sourcebook.records.calls import Usage
from sourcebook.records.metadata import Tier
from sourcebook.records.plans import Plan, State
from sourcebook.records.profiles import Trust, Validity
from sourcebook.records.sources import Words

ReportStatus = Literal["answered", "partial", "conflict", "unconfirmed", "insufficient_evidence", "needs_clarification"]
Relation = Literal["supports", "conflicts", "extends", "neutral"]

LONGEST_QUOTE = 600
MOST_ROUNDS = 3  # The research DAG has tasks for this many.
TOMBSTONE = "[purged]"


class Budget(Record):
    rounds: int = Field(MOST_ROUNDS, ge=1, le=MOST_ROUNDS)
    tool_calls: int = Field(24, ge=1)
    tokens: int = Field(60_000, ge=0)
    seconds: float = Field(300, gt=0, description="Time spent in stages; waiting for a worker does not count.")


class Request(Record):
    question: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000)]
    id: str | int | None = None
    as_of: date = Field(default_factory=date.today)
    tags: Words = ()
    documents: Words = ()
    budget: Budget = Budget()
    policy: Literal["default", "strict"] = "default"
    fetch: bool = False
    """Index the URLs and DOIs in the question first."""
    plan: Plan | None = None
    """An edited plan, used instead of the planner's. The guards still apply."""
    asked_by: str | None = None


class Evidence(Record):
    id: str
    document: str
    title: str | None
    publisher: str | None
    section: str
    version: str
    start: int
    end: int
    quote: str = Field(min_length=1, max_length=LONGEST_QUOTE)
    page: int | None
    url: str | None
    origin: str
    validity: Validity
    relation: Relation
    trust: float
    trust_parts: Trust
    confidence: float
    structured_data: dict[str, JsonValue] = {}
    fetched_at: datetime
    published_at: date | None
    effective_at: date | None
    content_hash: str
    identifier: str | None = None
    """What other documents call this one, such as `PEP 566`."""
    answer: str | None = None
    """What this quote gives as the answer to its sub-question."""
    best: tuple[int, int] | None = None
    """In a passage that may answer: the start and end, within `quote`, of its likeliest sentence."""
    relevance: float = 0
    weight: float = 0
    """How the team has rated its source for this kind of question, from -1 to 1."""
    tier: Tier = "unrated"
    note: str | None = None
    """Why it was set aside, or what to know when relying on it."""
    context: str = ""
    """The caption and headers of a table row."""
    ocr_confidence: float | None = None
    removed_on: date | None = None
    snippet: bool = False
    """Only a search engine's excerpt was read, not the page."""
    purged: bool = False
    """A tombstone: the document was erased, and only the ids are left."""


class Claim(Record):
    text: str
    evidence: tuple[str, ...]
    support_level: Literal["direct", "indirect", "conflicting"]
    confidence: float
    heading: str | None = None
    """The part of the report that it stands under."""
    working: str | None = None
    """For a computed figure: the sum that code did over the cited figures, and its result."""


class Side(Record):
    answer: str
    evidence: tuple[str, ...]


class Decision(Record):
    """A person's ruling on a conflict."""

    conflict: str
    evidence: str | None
    """A piece of evidence on the side that is right. Null: the sides stand together."""
    by: str = Field(min_length=1)
    at: datetime
    note: str = ""


class Conflict(Record):
    id: str
    evidence: tuple[str, ...]
    kind: str
    resolution: str | None = None
    sides: tuple[Side, ...] = ()
    needs_review: bool = False
    """Strong sources are at odds, or a term is defined two ways."""
    decision: Decision | None = None


class Link(Record):
    """How one piece of evidence bears on another."""

    source: str
    target: str
    relation: Literal["agrees", "reprints", "conflicts", "extends", "supersedes", "leads_to"]


class Cell(Record):
    entity: str
    metric: str
    value: str | None
    """Null: not found."""
    evidence: tuple[str, ...] = ()


class Event(Record):
    """An entry of a timeline."""

    day: date
    when: str
    """The date as precisely as it is known: `2019`, `2019-03` or `2019-03-14`."""
    text: str
    evidence: tuple[str, ...]


class Outcome(Record):
    """How a sub-question ended."""

    id: str
    question: str
    state: State
    answer: str | None = None
    evidence: tuple[str, ...] = ()


class Report(Record):
    id: str | int | None = None
    report_id: str
    revision: int = 1
    run_id: str
    created_at: datetime
    question: str
    language: str = "en"
    as_of: date
    status: ReportStatus
    answer: str | None
    conclusion: str
    """For `needs_clarification`, the question to the asker."""
    claims: tuple[Claim, ...] = ()
    evidence: tuple[Evidence, ...] = ()
    conflicts: tuple[Conflict, ...] = ()
    gaps: tuple[str, ...] = ()
    notices: tuple[str, ...] = ()
    """About the run itself: stale sources, fallbacks, guards, a spent budget, claims that the audit removed."""
    sub_questions: tuple[Outcome, ...] = ()
    table: tuple[Cell, ...] = ()
    timeline: tuple[Event, ...] = ()
    chains: tuple[tuple[str, ...], ...] = ()
    """Evidence ids, in the order in which each leads to the next."""
    links: tuple[Link, ...] = ()
    usage: Usage = Usage()
    """Of the language model."""

    @property
    def cited(self) -> list[str]:
        """The evidence that its claims cite, in their order."""
        return list(dict.fromkeys(key for claim in self.claims for key in claim.evidence))


class Summary(Record):
    """A report in a list."""

    report_id: str
    revision: int
    run_id: str
    created_at: datetime
    question: str
    status: ReportStatus
    answer: str | None
    asked_by: str | None
    evidence_changed: bool = False
    """Something that it quotes has since been reworded, replaced or removed."""


class Review(Record):
    """A conflict that waits for a person, or that one has decided."""

    report_id: str
    question: str
    conflict: Conflict
    evidence: tuple[Evidence, ...]
    opened_at: datetime
    closed_at: datetime | None = None


class QuoteCheck(Record):
    evidence: str
    document: str
    quote: Literal["exact", "altered", "purged"]
    source: Literal["unchanged", "changed", "superseded", "removed", "purged"]
    still_stated: bool
    """The document's current version holds the same words."""
    current_version: str | None = None


class Recheck(Record):
    """An old report, held against the library as it is now."""

    report_id: str
    revision: int
    verified: bool
    """Every quote equals its span in the version that it cites."""
    evidence: tuple[QuoteCheck, ...]
