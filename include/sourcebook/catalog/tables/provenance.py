"""Fingerprints, what documents say of one another, and the curator's ratings."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Date, Float, ForeignKey, Integer, LargeBinary, Table, Text

from sourcebook.catalog.tables import schema

sketches = Table(
    "sketches",
    schema,
    Column("version", ForeignKey("versions.id", ondelete="CASCADE"), primary_key=True),
    Column("origin", Text, nullable=False, index=True),
    Column("sample", LargeBinary, nullable=False),  # The lowest hashes of its shingles.
)

# The few hashes under which a version is found as a possible copy.
marks = Table(
    "marks",
    schema,
    Column("mark", BigInteger, primary_key=True, autoincrement=False),
    Column("version", ForeignKey("versions.id", ondelete="CASCADE"), primary_key=True, index=True),
)

# The identifiers and the title under which other documents can name a version.
handles = Table(
    "handles",
    schema,
    Column("handle", Text, primary_key=True),
    Column("version", ForeignKey("versions.id", ondelete="CASCADE"), primary_key=True, index=True),
)

# That a version replaces, amends or is replaced by a document that it names.
references = Table(
    "named_references",
    schema,
    Column("version", ForeignKey("versions.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("relation", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("handle", Text, nullable=False, index=True),
    Column("issuer", Text, index=True),  # Of the version that speaks.
    Column("clauses", JSON, nullable=False),
    Column("since", Date),
    Column("start", Integer, nullable=False),
    Column("end", Integer, nullable=False),
)

# A curator's word that one document is, or is not, the next edition of another.
edition_links = Table(
    "edition_links",
    schema,
    Column("older", ForeignKey("documents.key"), primary_key=True),
    Column("newer", ForeignKey("documents.key"), primary_key=True, index=True),
    Column("linked", Boolean, nullable=False),
)

# A fact that a language model read, and that the text bears out.
proposals = Table(
    "proposals",
    schema,
    Column("version", ForeignKey("versions.id", ondelete="CASCADE"), primary_key=True),
    Column("fact", Text, primary_key=True),
    Column("said", JSON, nullable=False),  # Metadata.
    Column("words", Text, nullable=False),
)

ratings = Table(
    "ratings",
    schema,
    Column("kind", Text, primary_key=True),  # "domain" or "author".
    Column("name", Text, primary_key=True),
    Column("score", Float, nullable=False),
    Column("managed_by", Text, nullable=False),  # "settings" (read-only elsewhere) or "catalog".
)
