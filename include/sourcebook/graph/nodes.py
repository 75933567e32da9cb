"""Gives each entity one id, whatever it is called, and makes the rows of edges."""

from dataclasses import dataclass
from typing import Any

from sourcebook.graph.cues import CUES
from sourcebook.graph.dictionary import Dictionary
from sourcebook.provenance.identifiers import Mention, find_identifiers, handle
from sourcebook.provenance.naming import LONGEST_HANDLE, issuer, lookup
from sourcebook.records.base import derive_id
from sourcebook.records.graph import COMPANY, DOCUMENT, PATENT, STANDARD, TERM, Relation
from sourcebook.records.profiles import Profile

EdgeRow = dict[str, Any]
GUESSED = "Guessed"
"""The kind of a mention that only looks like a name."""

# How far a relation can be trusted to be what its quote says.
DECLARED = 0.95  # A header field, or a document's word about itself.
READ = 0.8  # Read from the grammar of a sentence.
ONE_SIDED, CONFIRMED = 0.6, 0.95  # A joint development.


@dataclass(frozen=True, slots=True)
class Node:
    id: str
    name: str
    type: str


def node_of(mention: Mention, speaker: Profile) -> Node:
    if mention.kind == COMPANY:
        name = CUES["legal_ending"].sub("", mention.name) or mention.name
        return Node(entity_id(name), name, COMPANY)
    if mention.local and "〔" not in mention.name:
        return Node(f"{issuer(speaker) or ''}:{lookup(mention.name)}", mention.name, DOCUMENT)
    return Node(entity_id(mention.name), mention.name, TERM if mention.kind == GUESSED else mention.kind)


def entity_id(name: str) -> str:
    return handle(name)[:LONGEST_HANDLE]


def document_node(profile: Profile, dictionary: Dictionary) -> Node:
    """A document that has an identifier is the entity that others cite by it."""
    for mention in find_identifiers(" ".join(profile.identifiers[:1])):
        return node_of(mention, profile)
    title = profile.title or ""
    for mention in dictionary.find(title):
        if mention.start == 0 and mention.kind in (STANDARD, PATENT):
            return node_of(mention, profile)
    return Node(f"document:{profile.key}", title or profile.document, DOCUMENT)


def edge_row(
    subject: Node,
    relation: Relation,
    object: Node,
    speaker: Profile,
    text: str,
    span: tuple[int, int],
    confidence: float,
    kind: str | None = None,
) -> EdgeRow:
    return {
        "id": derive_id(speaker.version, subject.id, relation, object.id, kind),
        "version": speaker.version,
        "document": speaker.document,
        "subject_id": subject.id,
        "subject": subject.name,
        "subject_type": subject.type,
        "relation": relation,
        "object_id": object.id,
        "object": object.name,
        "object_type": object.type,
        "kind": kind,
        "confidence": confidence,
        "binding": relation not in ("SUPERSEDES", "AMENDS", "EDITION_OF"),  # Until it is settled.
        "named": False,
        "implied": False,
        "quote": text[span[0] : span[1]],
        "start": span[0],
        "end": span[1],
    }


def as_settled(row: EdgeRow, stored: dict[str, EdgeRow]) -> EdgeRow:
    """An edge that is drawn again keeps its force until it is judged again, so that no chain is seen broken."""
    return row | {"binding": stored.get(row["id"], row)["binding"]}


def stamped(row: dict[str, Any]) -> dict[str, Any]:
    """Adds 36 bits of a hash of the row: few enough that the sum over a hundred million rows fits 64."""
    content = sorted((name, value) for name, value in row.items() if name != "stamp")
    return row | {"stamp": int(derive_id(*content)[:9], 16)}
