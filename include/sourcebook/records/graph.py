"""Entities, the quoted relations between them, and terms that the curator has yet to judge."""

from datetime import date
from typing import Literal

from pydantic import ConfigDict, Field

from sourcebook.records.base import Record

Relation = Literal[
    "SUPERSEDES",
    "AMENDS",
    "EDITION_OF",
    "DEVELOPED_BY",
    "COMPLIES_WITH",
    "COMPATIBLE_WITH",
    "TEMPORAL_CONSTRAINT",
    "CITES",
    "MENTIONS",
]
DOCUMENT, TERM, COMPANY, PATENT, STANDARD, TIME = "Document", "TechnicalTerm", "Company", "Patent", "Standard", "Time"


class Entity(Record):
    id: str
    name: str
    type: str
    """One of the six above, or a type of the curator's own."""
    published: date | None = None
    adopted: bool = True
    """False for a draft, or a rejected or withdrawn document."""
    paths: tuple[tuple[str, ...], ...] = ()
    """The edges from it to each end of its chain of replacements, the latest end first."""


class Edge(Record):
    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    id: str
    subject: str = Field(alias="from")
    relation: Relation
    object: str = Field(alias="to")
    subject_id: str = Field(alias="from_id")
    object_id: str = Field(alias="to_id")
    kind: str | None = None
    """What a TEMPORAL_CONSTRAINT is, such as `production_target`; `joint` for a joint development."""
    confidence: float
    binding: bool = True
    """False for a replacement that has no force: a draft's, or one that only a weak source claims."""
    quote: str
    """Exactly `text[start:end]` of the version. Empty only where metadata or a curator names a replacement."""
    document: str
    version: str
    start: int
    end: int


class Neighbourhood(Record):
    entity: str
    type: str | None = None
    """Null when the graph knows nothing by that name."""
    latest: str | None = None
    path: tuple[Edge, ...] = ()
    """The hops to `latest`."""
    other_ends: tuple[str, ...] = ()
    """Where the chain of replacements forks: its other ends."""
    edges: tuple[Edge, ...] = ()


class ProposedTerm(Record):
    term: str
    sightings: int
    """With the neighbour that it was seen with most."""
    neighbours: tuple[str, ...]


class TermDecision(Record):
    term: str
    decision: Literal["accepted", "merged", "rejected"]
    type: str | None = None
    merged_into: str | None = None
