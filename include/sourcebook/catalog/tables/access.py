"""Who may do what, and who changed what."""

from sqlalchemy import JSON, Boolean, Column, ForeignKey, Integer, Table, Text

from sourcebook.catalog.tables import Moment, schema

people = Table(
    "people",
    schema,
    Column("name", Text, primary_key=True),  # The login's name in Airflow.
    Column("roles", JSON, nullable=False),  # Empty for someone who was removed.
    Column("groups", JSON, nullable=False, server_default="[]"),
)

restrictions = Table(
    "restrictions",
    schema,
    Column("tag", Text, primary_key=True),  # Folded.
    Column("people", JSON, nullable=False),
    Column("groups", JSON, nullable=False),
    Column("local", Boolean, nullable=False),
    Column("since", Moment),
)

# These two hold only the tags that have a restriction.
document_tags = Table(
    "document_tags",
    schema,
    Column("key", ForeignKey("documents.key", ondelete="CASCADE"), primary_key=True),
    Column("tag", ForeignKey("restrictions.tag", ondelete="CASCADE"), primary_key=True),
)

source_tags = Table(
    "source_tags",
    schema,
    Column("source", ForeignKey("sources.name", ondelete="CASCADE"), primary_key=True),
    Column("tag", ForeignKey("restrictions.tag", ondelete="CASCADE"), primary_key=True),
)

# The documents that a run has looked at, if only at a title. Any of them may be restricted later.
run_documents = Table(
    "run_documents",
    schema,
    Column("run", ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
    Column("key", ForeignKey("documents.key", ondelete="CASCADE"), primary_key=True),
)

# The runs that check a draft. They and their reports are for the author alone.
private_runs = Table(
    "private_runs",
    schema,
    Column("run", ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
    Column("author", Text),  # As `runs.reader`, until that person is removed.
)

audit_log = Table(
    "audit_log",
    schema,
    Column("id", Integer, primary_key=True),
    Column("at", Moment, nullable=False),
    Column("who", Text, nullable=False),
    Column("action", Text, nullable=False),
    Column("details", JSON, nullable=False),
)
