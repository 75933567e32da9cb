"""A draft that is to be checked against the library, and what is found of each of its statements."""

from typing import Literal

from pydantic import Field

from sourcebook.records.base import Record
from sourcebook.records.parsed import Block
from sourcebook.records.reasons import Reason

LONGEST_DRAFT = 400_000  # Characters: some 130 pages of English.
MOST_STATEMENTS = 2000

CheckVerdict = Literal["supported", "contradicted", "outdated", "disputed", "not_found"]
Use = Literal["draft", "claim", "requirements"]
"""Every sentence of a `claim` is checked. A `requirements` list is held against each document by itself."""


class Manuscript(Record):
    text: str = Field(max_length=LONGEST_DRAFT)
    blocks: tuple[Block, ...] = ()
    """None: it is one paragraph."""
    use: Use = "draft"


class Assertion(Record):
    """Where a statement stands in its draft, and what it cites."""

    start: int
    end: int
    cited: tuple[str, ...] = ()
    """The names of documents."""
    clauses: tuple[str, ...] = ()
    unchecked: tuple[str, ...] = ()
    """The documents and clauses that the library lacks."""


class Ruling(Record):
    """A check before the audit."""

    verdict: CheckVerdict
    evidence: tuple[str, ...] = ()
    reasons: tuple[Reason, ...] = ()
    at_fault: str | None = None
    replaced_by: str | None = None
    assertion: Assertion
    statement: str
    document: str | None = None
    """Of a requirement: the key of the document that it was held against."""


class Check(Record):
    text: str
    """As the draft has it, from `start` to `end`."""
    start: int
    end: int
    statement: str
    """What was checked: the text, with the subject or the opening that it takes from the lines before it."""
    verdict: CheckVerdict
    evidence: tuple[str, ...] = ()
    """The deciding quote first. For `not_found`, the nearest passage."""
    explanation: str = ""
    at_fault: str | None = None
    """The statement's words that the source in force does not bear out."""
    replaced_by: str | None = None
    """For `outdated`: what took the place of its source."""
    unchecked: tuple[str, ...] = ()
    """What it cites and the library lacks."""
