"""keep drafts private"""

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
    runs = sa.table("runs", sa.column("id"), sa.column("state", sa.JSON), sa.column("reader", sa.Text))
    kind, asker = (runs.c.state["request"][name].as_string() for name in ("kind", "asked_by"))
    checks = sa.select(runs.c.id, sa.func.coalesce(runs.c.reader, asker)).where(kind == "factcheck")
    op.execute(private.insert().from_select(["run", "author"], checks))

    # A draft that was sent as JSON was logged with its request.
    log = sa.table("audit_log", sa.column("id"), sa.column("details", sa.JSON))
    was_check = log.c.details["body"]["kind"].as_string() == "factcheck"
    op.execute(log.update().where(was_check).values(details=sa.literal_column("""'{"body": {"kind": "factcheck"}}'""")))
