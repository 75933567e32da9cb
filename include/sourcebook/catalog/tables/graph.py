"""The graph as the catalog holds it, and the curator's decisions on terms."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Float, ForeignKey, Index, Integer, Table, Text, false

from sourcebook.catalog.tables import schema

# The versions that the graph has read.
graphed = Table(
    "graphed",
    schema,
    Column("version", ForeignKey("versions.id", ondelete="CASCADE"), primary_key=True),
    Column("stamp", Text, nullable=False),  # Of the profile.
    Column("recipe", Text, nullable=False),  # Of the dictionary, the patterns and the rules.
    Column("entity", Text, nullable=False, index=True),  # The document's own.
)

edges = Table(
    "edges",
    schema,
    Column("id", Text, primary_key=True),
    Column("version", ForeignKey("graphed.version", ondelete="CASCADE"), nullable=False, index=True),
    Column("subject_id", Text, nullable=False),
    Column("subject", Text, nullable=False),
    Column("subject_type", Text, nullable=False),
    Column("relation", Text, nullable=False),
    Column("object_id", Text, nullable=False),
    Column("object", Text, nullable=False),
    Column("object_type", Text, nullable=False),
    Column("kind", Text),
    Column("confidence", Float, nullable=False),
    Column("binding", Boolean, nullable=False),
    Column("named", Boolean, nullable=False),  # Its other end is looked up in the library, whenever that changes.
    Column("implied", Boolean, nullable=False, server_default=false()),  # A next edition, which no text states.
    Column("quote", Text, nullable=False),
    Column("document", Text, nullable=False),
    Column("start", Integer, nullable=False),
    Column("end", Integer, nullable=False),
    Column("stamp", BigInteger, nullable=False),  # A hash of the rest, to compare with Neo4j's copy.
    Index(None, "subject_id", "relation", "binding"),
    Index(None, "object_id", "relation", "binding"),
)

entities = Table(
    "entities",
    schema,
    Column("id", Text, primary_key=True),
    Column("handle", Text, nullable=False, index=True),  # Of its name.
    Column("entity", JSON, nullable=False),
    Column("stamp", BigInteger, nullable=False),
)

# How many edges call an entity by each name and type.
spellings = Table(
    "spellings",
    schema,
    Column("entity", Text, primary_key=True),
    Column("digest", Text, primary_key=True),  # Of the name and the type: a title can be too long for an index.
    Column("name", Text, nullable=False),
    Column("type", Text, nullable=False),
    Column("uses", Integer, nullable=False),
)

# Of all the edges by which one entity follows another, the one that a path takes.
hops = Table(
    "hops",
    schema,
    Column("subject_id", Text, primary_key=True),
    Column("relation", Text, primary_key=True),
    Column("object_id", Text, primary_key=True, index=True),
    Column("edge", Text, nullable=False),
)

# The documents that the graph has yet to look at, with what others could know them by before the change.
ungraphed = Table(
    "ungraphed",
    schema,
    Column("id", Integer, primary_key=True),
    Column("key", ForeignKey("documents.key"), nullable=False, index=True),
    Column("handles", JSON, nullable=False),
    Column("days", JSON, nullable=False),  # Of publication.
)

# What a step of settling, or the copy in Neo4j, has yet to do.
unsettled = Table("unsettled", schema, Column("step", Text, primary_key=True), Column("item", Text, primary_key=True))

# The recipe that the graph is being drawn by, and whether Neo4j has had all of it.
graph_flags = Table("graph_flags", schema, Column("flag", Text, primary_key=True))

# How often a word that is in no dictionary shares a sentence with a known entity.
term_sightings = Table(
    "term_sightings",
    schema,
    Column("version", ForeignKey("graphed.version", ondelete="CASCADE"), primary_key=True),
    Column("handle", Text, primary_key=True),
    Column("neighbour", Text, primary_key=True),
    Column("term", Text, nullable=False),
    Column("times", Integer, nullable=False),
)

term_decisions = Table(
    "term_decisions",
    schema,
    Column("handle", Text, primary_key=True),
    Column("term", Text, nullable=False),
    Column("decision", Text, nullable=False),
    Column("type", Text),
    Column("merged_into", Text),
)
