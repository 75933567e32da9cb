"""A research request and its report."""

from datetime import date, datetime
from typing import Annotated, Any, Literal

from pydantic import Field, JsonValue, StringConstraints, model_validator

from sourcebook.records.base import Record
from sourcebook.records.calls import Usage
from sourcebook.records.drafts import MOST_STATEMENTS, Check, Manuscript
from sourcebook.records.metadata import Tier
from sourcebook.records.plans import Plan, State
from sourcebook.records.profiles import Precision, Trust, Validity, as_given
from sourcebook.records.sources import Words

ReportStatus = Literal["answered", "partial", "conflict", "unconfirmed", "insufficient_evidence", "needs_clarification"]
Relation = Literal["supports", "conflicts", "extends", "neutral"]
Kind = Literal["ask", "study", "checklist", "matrix", "factcheck"]
"""The way in which a request's plan is made."""
STUDIES = ("study", "checklist")
Question = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000)]

LONGEST_QUOTE = 600
MOST_ROUNDS = 3  # The research DAG has tasks for this many.
DEPTH, MOST_DEPTH = 10, 40  # Sub-questions of a study.
MOST_CRAWLED = 100
MOST_COLUMNS, MOST_CELLS = 50, 8000
TOMBSTONE = "[purged]"


class Budget(Record):
    rounds: int = Field(MOST_ROUNDS, ge=1, le=MOST_ROUNDS)
    tool_calls: int = Field(24, ge=1)
    tokens: int = Field(60_000, ge=0)
    seconds: float = Field(300, gt=0, description="Time spent in stages; waiting for a worker does not count.")


def usual_budget(kind: str, depth: int = DEPTH) -> Budget:
    """It grows with the work. A matrix is bounded by its cells."""
    if kind == "ask":
        return Budget()
    parts = {"matrix": MOST_CELLS, "factcheck": MOST_STATEMENTS}.get(kind, depth + 2)
    return Budget(rounds=2, tool_calls=6 * parts, tokens=30_000 * parts, seconds=100 * parts)


class Request(Record):
    question: Question
    kind: Kind = "ask"
    id: str | int | None = None
    as_of: date = Field(default_factory=date.today)
    tags: Words = ()
    documents: Words = ()
    budget: Budget = Budget()
    policy: Literal["default", "strict"] = "default"
    fetch: bool = False
    """Index the URLs and DOIs in the question first."""
    crawl: int = Field(0, ge=0, le=MOST_CRAWLED)
    """The most pages that a study may fetch from the web for its gaps."""
    plan: Plan | None = None
    """An edited plan, used instead of the planner's. The guards still apply."""
    asked_by: str | None = None
    follows: str | None = None
    """A report's id. A question is read in its light, a study refreshes it, and a matrix keeps its corrections."""
    depth: int = Field(DEPTH, ge=1, le=MOST_DEPTH)
    """The most sub-questions of a study."""
    outline_only: bool = False
    """Stop when the study is planned, so that its outline can be edited."""
    deepen: str | None = None
    """The title of a section of the study that it follows. Only that is researched again, further."""
    columns: tuple[Question, ...] = Field((), max_length=MOST_COLUMNS)
    """What a matrix asks of each document."""
    draft: Manuscript | None = None
    """What a fact check checks. Null: the question, as a claim."""

    @property
    def checked(self) -> Manuscript:
        return self.draft or Manuscript(text=self.question, use="claim")

    @model_validator(mode="before")
    @classmethod
    def _named_by_its_columns(cls, given: Any) -> Any:
        if isinstance(given, dict) and isinstance(columns := given.get("columns"), list | tuple) and columns:
            distinct = list(dict.fromkeys(each.strip() if isinstance(each, str) else "" for each in columns))
            return {"question": " | ".join(distinct)[:2000]} | given | {"columns": distinct}
        return given

    @model_validator(mode="before")
    @classmethod
    def _with_usual_budget(cls, given: Any) -> Any:
        if not isinstance(given, dict) or not isinstance(budget := given.get("budget", {}), dict):
            return given
        depth = given["depth"] if given.get("depth") in range(1, MOST_DEPTH + 1) else DEPTH
        return given | {"budget": usual_budget(given.get("kind", "ask"), int(depth)).model_dump() | budget}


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
    authors: tuple[str, ...] = ()
    precision: Precision = "day"
    """Of `published_at`."""
    effective_precision: Precision = "day"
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
    retracted: bool = False
    """The paper was retracted. Its validity is then `not_adopted`."""
    commit: str | None = None
    file: str | None = None
    lines: tuple[int, int] | None = None
    """In a Git repository: the commit, the path within it, and the quote's first and last line, counted from 1."""
    purged: bool = False
    """A tombstone: the document was erased, and only the ids are left."""

    @property
    def standing(self) -> str:
        """Its validity, as a person is told it."""
        return "retracted" if self.retracted else self.validity

    @property
    def published(self) -> str | None:
        return as_given(self.published_at, self.precision)

    @property
    def effective(self) -> str | None:
        return as_given(self.effective_at, self.effective_precision)


class Claim(Record):
    text: str
    evidence: tuple[str, ...]
    support_level: Literal["direct", "indirect", "conflicting"]
    confidence: float
    heading: str | None = None
    """The part of the report that it stands under."""
    working: str | None = None
    """For a computed figure: the sum that code did over the cited figures, and its result."""
    verbatim: bool = False
    """In a study: its text is the source's own."""
    change: Literal["before", "after", "added", "removed"] | None = None
    """Where it quotes a clause that differs between two editions."""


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


class Section(Record):
    """Of a study. Code joins its text from its claims, so it holds nothing that was not audited."""

    title: str
    text: str
    claims: tuple[int, ...]
    """Places in the report's claims."""
    change: str | None = None
    """How it differs from the study that this one refreshes, and why."""


class ChecklistItem(Record):
    """A line of a verification checklist."""

    text: str
    state: Literal["in_force", "undated", "not_in_force", "disputed", "open"]
    action: str
    """What a person should do next."""
    evidence: tuple[str, ...] = ()


class MatrixCell(Record):
    status: ReportStatus
    answer: str | None = None
    evidence: tuple[str, ...] = ()
    """All from its row's document. With no answer: the likeliest passages."""
    corrected_by: str | None = None
    """The person who gave this answer. It is their word, and was not audited."""


class MatrixRow(Record):
    document: str
    title: str | None
    version: str
    cells: tuple[MatrixCell, ...]


class Matrix(Record):
    columns: tuple[str, ...]
    rows: tuple[MatrixRow, ...]


class Report(Record):
    id: str | int | None = None
    report_id: str
    revision: int = 1
    run_id: str
    created_at: datetime
    question: str
    read_as: str | None = None
    """For a follow-up: the question as it stands alone."""
    kind: Kind = "ask"
    digest: bool = False
    """A study that only orders quotes, since no language model read them."""
    follows: str | None = None
    language: str = "en"
    as_of: date
    status: ReportStatus
    ruled_wrong: bool = False
    """An objection to this revision was upheld. It is looked up when the report is handed out, and not stored."""
    answer: str | None
    conclusion: str
    """For `needs_clarification`, the question to the asker."""
    claims: tuple[Claim, ...] = ()
    evidence: tuple[Evidence, ...] = ()
    conflicts: tuple[Conflict, ...] = ()
    gaps: tuple[str, ...] = ()
    notices: tuple[str, ...] = ()
    """About the run itself: stale sources, fallbacks, guards, a spent budget, claims that the audit removed."""
    fetched: tuple[str, ...] = ()
    """The addresses that a study added to the library for its gaps."""
    sub_questions: tuple[Outcome, ...] = ()
    sections: tuple[Section, ...] = ()
    checklist: tuple[ChecklistItem, ...] = ()
    matrix: Matrix | None = None
    checks: tuple[Check, ...] = ()
    draft: str | None = None
    """The text that was checked, which the offsets of `checks` count in."""
    table: tuple[Cell, ...] = ()
    timeline: tuple[Event, ...] = ()
    chains: tuple[tuple[str, ...], ...] = ()
    """Evidence ids, in the order in which each leads to the next."""
    links: tuple[Link, ...] = ()
    usage: Usage = Usage()
    """Of the language model."""

    @property
    def standalone(self) -> str:
        """The question in words that need no earlier report."""
        return self.read_as or self.question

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
    as_of: date
    evidence_changed: bool = False
    """Something that it quotes has since been reworded, replaced or removed."""
    ruled_wrong: bool = False
    """An objection to this revision was upheld."""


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
    source: Literal["unchanged", "changed", "superseded", "retracted", "amended", "removed", "purged"]
    still_stated: bool
    """The document's current version holds the same words."""
    current_version: str | None = None
    changed_by: str | None = None
    """The version of the notice that replaced or amended it."""


class Recheck(Record):
    """An old report, held against the library as it is now."""

    report_id: str
    revision: int
    verified: bool
    """Every quote equals its span in the version that it cites."""
    evidence: tuple[QuoteCheck, ...]
