"""What a reader is given for one sub-question, and what it finds there."""

from sourcebook.records.base import Record, derive_id
from sourcebook.records.hits import Hit
from sourcebook.records.profiles import Profile, Validity
from sourcebook.records.readings import Statement


class Span(Record):
    """A place in a version's stored text. Its words are always read from the catalog."""

    version: str
    start: int
    end: int

    @property
    def id(self) -> str:
        """That of the evidence which quotes it."""
        return derive_id(self.version, self.start, self.end)[:10]


class Passage(Record):
    hit: Hit
    profile: Profile
    validity: Validity
    """On the day asked about."""


class Finding(Record):
    """One source's whole answer to a sub-question."""

    spans: tuple[Span, ...]
    """The sentences or rows that say so, the deciding one first. Each is short enough to be a quote."""
    answer: str
    confidence: float
    """How often such a finding is right."""
    claim: str = ""
    """The answer as a sentence in the reader's words. Empty: the quote speaks for itself."""
    matter: str = ""
    """Findings on one matter agree or are rivals. Those on different matters can all be true."""
    label: str = ""
    """Whom or what it holds for, where the question leaves that open. The answer then lists every labelled finding."""
    working: str = ""
    """For a computed answer: the expression over the figures of its spans."""
    at_fault: str = ""
    """For a no to a statement of a draft: its words that the source contradicts."""
    statement: Statement = Statement()


class Lead(Record):
    """A stretch that may answer, though no answer is vouched for."""

    span: Span
    """Short enough to be a quote."""
    best: Span
    """The likeliest sentence or row within it."""
    confidence: float


class Reading(Record):
    findings: tuple[Finding, ...] = ()
    """Only those that the reader is sure of."""
    leads: tuple[Lead, ...] = ()
    """Best first. Without findings they make the report `unconfirmed`; beside findings they are the rivals."""
    denied: bool = False
    """The reader understood the leads, and found that they do not answer."""
    paths: tuple[tuple[Span, ...], ...] = ()
    """Spans, in the order in which each leads to the next."""
    searches: tuple[str, ...] = ()
    """What to search for next, where the passages fall short."""
    read_on: tuple[Span, ...] = ()
    """Passages whose continuation is wanted."""


class Quote(Record):
    """What a claim is checked against."""

    text: str
    context: str = ""
    """The caption and headers of a table row."""
    heading: str = ""
    """Its publisher, identifier, title, dates and section, which often name its subject."""
