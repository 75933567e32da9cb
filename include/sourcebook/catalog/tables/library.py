"""Sources, documents, versions, and the work that is pending on them."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Date, ForeignKey, Index, Integer, Table, Text

from sourcebook.catalog.tables import Moment, schema

sources = Table(
    "sources",
    schema,
    Column("name", Text, primary_key=True),
    Column("definition", JSON, nullable=False),  # A Source.
    Column("managed_by", Text, nullable=False),  # "settings" (read-only elsewhere) or "catalog".
    Column("visited_at", Moment),
    Column("refreshed_at", Moment),  # The last visit that had no problem.
    Column("due_at", Moment),
    Column("problem", Text),
)

refreshes = Table(
    "refreshes",
    schema,
    Column("id", Integer, primary_key=True),
    Column("source", ForeignKey("sources.name", ondelete="CASCADE"), nullable=False, index=True),
    Column("started_at", Moment, nullable=False),
    Column("finished_at", Moment),
    Column("counts", JSON, nullable=False),  # By outcome: added, changed, unchanged, moved, retired, refused.
    Column("skipped", JSON, nullable=False),  # Counts by reason.
    Column("problems", JSON, nullable=False),
)

documents = Table(
    "documents",
    schema,
    Column("key", Text, primary_key=True),
    Column("locator", Text, nullable=False, unique=True),
    Column("name", Text, nullable=False, index=True),
    Column("overrides", JSON, nullable=False, default={}),  # The curator's Metadata.
    Column("retired_at", Moment),
    Column("purged_at", Moment),
    Column("retired_by_hand", Boolean),  # It stays retired, whatever its sources hold.
)

# That a source holds a document, and what its last visit saw.
listings = Table(
    "listings",
    schema,
    Column("source", ForeignKey("sources.name", ondelete="CASCADE"), primary_key=True),
    Column("key", ForeignKey("documents.key"), primary_key=True, index=True),
    Column("container", Text, nullable=False),  # The locator fetched: the document's own, or its archive's or file's.
    Column("validator", Text),
    Column("capture", Text, index=True),
    Column("fingerprint", Text),  # Of the bytes and of all that was said about them.
    Column("seen_at", Moment, nullable=False),
    Index(None, "source", "container"),
)

refusals = Table(
    "refusals",
    schema,
    Column("source", ForeignKey("sources.name", ondelete="CASCADE"), primary_key=True),
    Column("locator", Text, primary_key=True),
    Column("container", Text, nullable=False),
    Column("cause", Text, nullable=False),
    Column("refused_at", Moment, nullable=False),
)

# A capture on its way to being a version. A newer capture of the document takes its place.
arrivals = Table(
    "arrivals",
    schema,
    Column("key", ForeignKey("documents.key"), primary_key=True),
    Column("refresh", ForeignKey("refreshes.id", ondelete="SET NULL")),
    Column("capture", Text, nullable=False),
    Column("media_type", Text),
    Column("selector", Text),
    Column("given", JSON, nullable=False),  # Metadata that came with the bytes.
    Column("fetched_at", Moment, nullable=False),
    Column("parsed", JSON(none_as_null=True)),  # A ParsedDocument, once the parse stage is through.
)

# Immutable. Parsing a capture again adds a row with the same `number`, which is no amendment.
versions = Table(
    "versions",
    schema,
    Column("id", Text, primary_key=True),
    Column("key", ForeignKey("documents.key"), nullable=False, index=True),
    Column("number", Integer, nullable=False),
    Column("capture", Text, nullable=False, index=True),
    Column("media_type", Text),
    Column("selector", Text),
    Column("parser", Text, nullable=False),
    Column("content_hash", Text, nullable=False, index=True),
    Column("fetched_at", Moment, nullable=False),
    Column("text", Text, nullable=False),
    Column("layout", JSON, nullable=False),  # The rest of the ParsedDocument.
)

# What is said about a version. One that has no row here is an extraction that a later one stands in for.
sightings = Table(
    "sightings",
    schema,
    Column("version", ForeignKey("versions.id", ondelete="CASCADE"), primary_key=True),
    Column("given", JSON, nullable=False),
    Column("origin", Text, nullable=False, index=True),
    Column("count", Integer, nullable=False),
    Column("last_at", Moment, nullable=False),
)

# Documents whose profiles must be worked out again.
unrated = Table(
    "unrated",
    schema,
    Column("key", ForeignKey("documents.key"), primary_key=True),
)

# The versions that can be cited. The index and the graph are projections of these rows.
profiles = Table(
    "profiles",
    schema,
    Column("version", ForeignKey("versions.id", ondelete="CASCADE"), primary_key=True),
    Column("key", ForeignKey("documents.key"), nullable=False, index=True),
    Column("current", Boolean, nullable=False),
    Column("tier", Text, nullable=False),
    Column("publisher", Text, index=True),
    Column("title", Text),
    Column("published", Date, index=True),
    Column("profile", JSON, nullable=False),  # The whole Profile; the columns above repeat parts of it for queries.
    Column("stamp", Text, nullable=False),  # Changes when the profile does, so a projection can tell it is behind.
    Column("changed_at", Moment, nullable=False, index=True),
)

claims = Table(
    "claims",
    schema,
    Column("task", Text, primary_key=True),
    Column("item", Text, primary_key=True),
    Column("host", Text, nullable=False),
    Column("pid", BigInteger, nullable=False),
    Column("token", Text, nullable=False, index=True),
    Column("expires_at", Moment, nullable=False),
)
