"""Index generations, their passages, and the vectors that are worth keeping."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Float,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
)

from sourcebook.catalog.tables import Moment, schema

generations = Table(
    "generations",
    schema,
    Column("id", Text, primary_key=True),
    Column("state", Text, nullable=False, unique=True),  # "live", "building" or "replaced".
    Column("manifest", JSON, nullable=False),
    Column("store", Text),  # The name of its shard or collection.
    Column("location", Text),  # The server that holds the store; null for the home.
    Column("whole", Boolean, nullable=False),  # False while a search would miss documents that were searchable before.
    Column("created_at", Moment, nullable=False),
    Column("built_at", Moment),
)

# The versions that a generation has cut into passages.
indexed = Table(
    "indexed",
    schema,
    Column("generation", ForeignKey("generations.id", ondelete="CASCADE"), primary_key=True),
    Column("version", ForeignKey("versions.id", ondelete="CASCADE"), primary_key=True, index=True),
    Column("stamp", Text),  # That of the profile which its points carry; null until they are written.
)

_OF_INDEXED = (["generation", "version"], ["indexed.generation", "indexed.version"])

passages = Table(
    "passages",
    schema,
    Column("generation", Text, primary_key=True),
    Column("id", Text, primary_key=True),  # Its point's id, in hexadecimal.
    Column("version", Text, nullable=False),
    Column("start", Integer, nullable=False),
    Column("end", Integer, nullable=False),
    Column("page", Integer),
    Column("section", Text, nullable=False),
    Column("context", Text, nullable=False),
    Column("ocr_confidence", Float),
    Column("heading", Text, nullable=False),  # The title, section and context, as they are indexed with the text.
    Column("abbreviations", Text, nullable=False, server_default=""),  # Those it uses, as its document defines them.
    Column("fingerprint", Text, nullable=False, index=True),  # Of the embedder and of all that it reads.
    Column("embedded", Boolean, nullable=False),  # Whether its point has the dense vectors.
    Column("text", Text, nullable=False),
    ForeignKeyConstraint(*_OF_INDEXED, ondelete="CASCADE"),
    Index(None, "generation", "version"),
    Index(None, "generation", "embedded", "fingerprint"),
)

# The terms by which a question can name a long document.
name_terms = Table(
    "name_terms",
    schema,
    Column("generation", Text, primary_key=True),
    Column("version", Text, primary_key=True),
    Column("term", Text, primary_key=True),
    Column("weight", Float, nullable=False),
    ForeignKeyConstraint(*_OF_INDEXED, ondelete="CASCADE"),
    Index(None, "generation", "term"),
)

embeddings = Table(
    "embeddings",
    schema,
    Column("fingerprint", Text, primary_key=True),
    Column("vectors", LargeBinary, nullable=False),  # Half-precision floats, a row for each window of the passage.
)
