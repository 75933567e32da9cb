"""The standing of a stored version: everything about it that can change while its text cannot."""

from datetime import date, datetime
from typing import Literal

from sourcebook.records.base import Record
from sourcebook.records.metadata import PRECISIONS, Metadata, Precision, Status, Tier

Validity = Literal["in_force", "superseded", "not_yet_effective", "not_adopted", "expired", "unknown"]
Doubt = Literal["start", "part", "replacer", "amender"]
FactSource = Literal["curator", "metadata", "text", "file name", "model"]


def as_given(day: date | None, precision: Precision) -> str | None:
    """In ISO 8601, no more precisely than it is known."""
    return day.isoformat()[: {"day": 10, "month": 7, "year": 4}[precision]] if day else None


def fact_as_given(about: "Profile | Metadata", name: str) -> object:
    """Any fact by its name, and a date no more precisely than it is known."""
    value = getattr(about, name)
    return as_given(value, getattr(about, PRECISIONS[name]) or "day") if name in PRECISIONS else value


class Basis(Record):
    """Where one fact about a document comes from."""

    source: FactSource
    words: str = ""


class Work(Record):
    """What a document has in common with its other editions, and what tells it from them."""

    name: str
    kind: Literal["numbered", "standing", "recurring", "other"]
    """A standard or a preprint, named by its number; a rule; a title that is used again, as by a yearly report."""
    edition: tuple[int, ...] = ()
    body: str | None = None
    """Whose text it says that it is."""
    first_enacted: date | None = None
    amended: bool = False
    """Later amendments are worked into its text."""


class Profile(Record):
    version: str
    key: str
    """The document's internal key."""
    document: str
    """The document's name: a record's id, a URL or a path."""
    content_hash: str
    fetched_at: datetime
    title: str | None = None
    url: str | None = None
    publisher: str | None = None
    author: str | None = None
    authors: tuple[str, ...] = ()
    language: str | None = None
    tier: Tier = "unrated"
    tags: tuple[str, ...] = ()
    published: date | None = None
    precision: Precision = "day"
    """Where only its month or its year is known, `published` is the first day of that."""
    effective: date | None = None
    effective_precision: Precision = "day"
    expires: date | None = None
    expires_precision: Precision = "day"
    """Where only its month or its year is known, `expires` is the last day of that."""
    status: Status | None = None
    identifiers: tuple[str, ...] = ()
    """What other documents call this one, such as `PEP 566` or `GB/T 36276-2023`."""
    replaces: tuple[str, ...] = ()
    replaced_by: tuple[str, ...] = ()
    amends: tuple[str, ...] = ()
    work: Work | None = None
    basis: dict[str, Basis] = {}
    """By the name of the fact."""
    origin: str
    authority: float = 0.5
    expertise: float | None = None
    applies_from: date | None = None
    applies_until: date | None = None
    """This is the version of its document that applied from the first day until, not including, the second."""
    current: bool = True
    """The newest version of a document that is not retired."""
    removed_on: date | None = None
    commit: str | None = None
    file: str | None = None

    @property
    def doi(self) -> str | None:
        return next((name[4:].lower() for name in self.identifiers if name.startswith("DOI ")), None)

    @property
    def identifier(self) -> str | None:
        return self.identifiers[0].removeprefix("DOI ") if self.identifiers else None

    @property
    def published_as_given(self) -> str | None:
        return as_given(self.published, self.precision)

    @property
    def effective_as_given(self) -> str | None:
        return as_given(self.effective, self.effective_precision)

    @property
    def expires_as_given(self) -> str | None:
        return as_given(self.expires, self.expires_precision)

    def applies_on(self, day: date) -> bool:
        return (self.applies_from or date.min) <= day < (self.applies_until or date.max)


class Trust(Record):
    score: float
    authority: float
    expertise: float | None
    recency: float | None


class Change(Record):
    """That one document replaces or amends another, and where this is said."""

    name: str
    """The document that replaces or amends. It is empty where the reader may not read that."""
    version: str | None
    """Its version, where the library holds it."""
    since: date | None
    precision: Precision = "day"
    clauses: tuple[str, ...] = ()
    """The clauses that an amendment names, or that a replacement spares, such as `5`, `4.2` or `5(b)`."""
    wording: tuple[int, int] | None = None
    """Where it changes a clause that the version at hand had only amended: the span of that earlier amendment."""
    doubt: Doubt | None = None
    """What is not known: whether it has begun, whether it concerns this part, or whether its publisher has the say."""
    stated_in: str
    start: int
    end: int
    """The span of `stated_in` that says so. It is empty where only metadata does."""


class Standing(Record):
    """A version's validity on one day."""

    validity: Validity
    retracted: bool = False
    replaced_by: tuple[Change, ...] = ()
    amended_by: tuple[Change, ...] = ()
    claimed: tuple[Change, ...] = ()
    """What other publishers' documents say that they do to it, and nothing confirms."""
    effective: date | None = None
    """The day on which it takes effect, by its own word or by that of the decision that amended it."""

    @property
    def doubts(self) -> list[Change]:
        return [change for change in (*self.replaced_by, *self.amended_by, *self.claimed) if change.doubt]

    def as_told(self, seen: "Standing", version: str) -> "Standing":
        """To a reader whose own documents give `seen`. Of a further change, they learn only the clauses it reaches."""
        blank = Change(name="", version=None, since=None, stated_in=version, start=0, end=0)

        def with_withheld(shown: tuple[Change, ...], whole: tuple[Change, ...]) -> tuple[Change, ...]:
            known = {change.stated_in for change in shown}
            hidden = (change for change in whole if change.stated_in not in known)
            more = dict.fromkeys(blank.but(clauses=c.clauses, wording=c.wording, doubt=c.doubt) for c in hidden)
            changes = (*shown, *more)
            return tuple(sorted(changes, key=lambda change: bool(change.doubt))) if more else shown

        # A named successor that is hidden may be a draft, or not yet in force, and then replaces nothing.
        replaced = seen.replaced_by if self.replaced_by else ()
        is_enough = any(not (change.clauses or change.doubt) for change in replaced)
        # A hidden amendment may have renumbered the clauses that an open one names.
        open_ones = {change.stated_in for change in seen.amended_by}
        amended = tuple(change for change in self.amended_by if change.stated_in in open_ones)
        return seen.but(
            validity=self.validity,
            replaced_by=replaced if is_enough else with_withheld(replaced, self.replaced_by),
            amended_by=with_withheld(amended, self.amended_by),
            claimed=with_withheld(seen.claimed, self.claimed),
        )
