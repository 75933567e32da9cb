"""keep drafts private"""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0023"
down_revision = "0022"


def upgrade() -> None:
    private = op.create_table(
        "private_runs",
        sa.Column("run", sa.Text(), nullable=False),
        sa.Column("author", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["run"], ["runs.id"], name=op.f("fk_private_runs_run"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("run", name=op.f("pk_private_runs")),
    )
    # The JSON is read here, since PostgreSQL stores a \u0000 but then refuses to look into the value that holds it.
    runs = sa.table("runs", sa.column("id"), sa.column("state", sa.JSON), sa.column("reader", sa.Text))
    for run, state, reader in _naming_a_check(runs, "state"):
        if state["request"].get("kind") == "factcheck":
            author = state["request"].get("asked_by") if reader is None else reader
            op.execute(private.insert().values(run=run, author=author))

    # A draft that was sent as JSON was logged with its request.
    log = sa.table("audit_log", sa.column("id"), sa.column("details", sa.JSON))
    for entry, details in _naming_a_check(log, "details"):
        if isinstance(body := details.get("body"), dict) and body.get("kind") == "factcheck":
            op.execute(log.update().where(log.c.id == entry).values(details={"body": {"kind": "factcheck"}}))


def _naming_a_check(table: sa.TableClause, column: str) -> Sequence[Any]:
    rows = sa.select(table).where(sa.cast(table.c[column], sa.Text).contains('"factcheck"'))
    return op.get_bind().execute(rows).all()
