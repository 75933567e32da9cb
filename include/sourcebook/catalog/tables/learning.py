"""Feedback, the team's memory, lessons, standing questions and trials.

These rows point to reports and versions instead of copying their text, so that a purge reaches all of it.
"""

from sqlalchemy import JSON, Boolean, Column, Date, Float, ForeignKey, Integer, Table, Text

from sourcebook.catalog.tables import Moment, schema

# What one person thinks of one piece of evidence in one report.
opinions = Table(
    "opinions",
    schema,
    Column("report", Text, primary_key=True),
    Column("evidence", Text, primary_key=True, index=True),
    Column("person", Text, primary_key=True),
    Column("version", ForeignKey("versions.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("source", Text, nullable=False, index=True),  # Its publisher, its site or itself, as a handle.
    Column("source_name", Text, nullable=False),
    Column("kind", Text, nullable=False),  # Of question.
    Column("question", Text, nullable=False),  # A fingerprint.
    Column("stars", Integer),
    Column("seconds", Float),  # The longest that its page was open. Null: never opened.
    Column("relation", Text),
    Column("confidence", Float),
    Column("misread", Boolean, nullable=False, default=False),  # By `relation`, it is no answer to that question.
    Column("at", Moment, nullable=False),
)

# What one person thinks of one revision of a report.
report_marks = Table(
    "report_marks",
    schema,
    Column("report", Text, primary_key=True),
    Column("person", Text, primary_key=True),
    Column("revision", Integer, primary_key=True),
    Column("mark", Text, nullable=False),
    Column("answer", Text),
    Column("unanswerable", Boolean, nullable=False),
    Column("note", Text, nullable=False),
    Column("at", Moment, nullable=False),
    Column("ruling", Text),
    Column("ruled_by", Text),
)

stale_sources = Table(
    "stale_sources",
    schema,
    Column("source", ForeignKey("sources.name", ondelete="CASCADE"), primary_key=True),
    Column("corrections", Integer, nullable=False),
)

memories = Table(
    "memories",
    schema,
    Column("id", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("report", Text, nullable=False, index=True),
    Column("revision", Integer, nullable=False),
    Column("evidence", JSON, nullable=False),  # Ids within that revision.
    Column("terms", Text, nullable=False),  # Of the question.
    Column("note", Text, nullable=False),
    Column("person", Text, nullable=False),
    Column("at", Moment, nullable=False),
)

experiences = Table(
    "experiences",
    schema,
    Column("run", ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
    Column("report", Text, nullable=False),
    Column("kind", Text, nullable=False, index=True),
    Column("question", Text, nullable=False),  # A fingerprint.
    Column("status", Text, nullable=False),
    Column("rounds", Integer, nullable=False),
    Column("worked", JSON, nullable=False),
    Column("failed", JSON, nullable=False),
    Column("at", Moment, nullable=False),
)

lessons = Table(
    "lessons",
    schema,
    Column("kind", Text, primary_key=True),
    Column("change", Text, primary_key=True),
    Column("state", Text, nullable=False),
    Column("confirmations", Integer, nullable=False),
    Column("enabled", Boolean, nullable=False, default=True),
    Column("uses", Integer, nullable=False, default=0),
    Column("used_at", Moment),
)

watches = Table(
    "watches",
    schema,
    Column("id", Text, primary_key=True),
    Column("question", Text, nullable=False),
    Column("tags", JSON, nullable=False),
    Column("person", Text, nullable=False),
    Column("created_at", Moment, nullable=False),
    Column("report", Text),  # The answer as it stands.
    Column("asked_on", Date),
    Column("seen_until", Moment),  # The latest change to a profile that has been looked at.
    Column("standing", Text),  # A fingerprint of how the report's sources stood then.
    Column("problem", Text),
)

watch_changes = Table(
    "watch_changes",
    schema,
    Column("watch", ForeignKey("watches.id", ondelete="CASCADE"), primary_key=True),
    Column("after", Text, primary_key=True),  # A report, as `before` is.
    Column("before", Text),
    Column("what", JSON, nullable=False),
    Column("at", Moment, nullable=False),
    Column("delivered", Boolean, nullable=False),
)

# A watch on a document or on a source.
subscriptions = Table(
    "subscriptions",
    schema,
    Column("id", Text, primary_key=True),
    Column("document", ForeignKey("documents.key")),
    Column("source", ForeignKey("sources.name", ondelete="CASCADE")),
    Column("person", Text, nullable=False),
    Column("created_at", Moment, nullable=False),
)

subscription_news = Table(
    "subscription_news",
    schema,
    Column("watch", ForeignKey("subscriptions.id", ondelete="CASCADE"), primary_key=True),
    Column("key", Text, primary_key=True),  # A document.
    Column("kind", Text, primary_key=True),
    Column("mark", Text, primary_key=True),  # What tells it from others of its kind.
    Column("at", Moment),  # Null: it happened before the watch began.
    Column("delivered", Boolean, nullable=False),
)

# Reports that quote a version which is no longer current and whole.
report_flags = Table(
    "report_flags",
    schema,
    Column("report", Text, primary_key=True),
    Column("stamp", Text, nullable=False),  # Of how those versions stood when the quotes were checked.
    Column("changed", Boolean, nullable=False),
)

trials = Table(
    "trials",
    schema,
    Column("id", Integer, primary_key=True),
    Column("at", Moment, nullable=False),
    Column("asked", Integer, nullable=False),
    Column("passed", Integer, nullable=False),
    Column("dropped", Boolean, nullable=False),
)

trial_questions = Table(
    "trial_questions",
    schema,
    Column("trial", ForeignKey("trials.id", ondelete="CASCADE"), primary_key=True),
    Column("question", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("version", ForeignKey("versions.id", ondelete="CASCADE"), index=True),  # That a trap was made from.
    Column("status", Text, nullable=False),
    Column("passed", Boolean, nullable=False),
)
