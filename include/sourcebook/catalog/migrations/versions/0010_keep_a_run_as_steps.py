"""keep a run as steps

A run no longer holds its working state, and the kinds of question that were told apart by their wording are one.
"""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

_RUN_FIELDS = ("id", "request", "started_at", "language", "plan", "done", "spent", "report_id", "error")
_PLAN_KINDS = ("parts", "comparison", "graph")
_MERGED = (
    *("chain", "why", "definition", "timeline", "brief", "clues", "reporting", "sourced", "lacking", "yes or no"),
    *("specification", "market", "regulation", "supply chain", "roadmap"),
)


def upgrade() -> None:
    op.drop_table("tool_calls")
    for name, keys, value in (("steps", ("stage", "part"), "output"), ("run_texts", ("id",), "content")):
        op.create_table(
            name,
            *(sa.Column(key, sa.Text(), nullable=False) for key in ("run", *keys)),
            sa.Column(value, sa.JSON(), nullable=False),
            sa.ForeignKeyConstraint(["run"], ["runs.id"], name=op.f(f"fk_{name}_run"), ondelete="CASCADE"),
            sa.PrimaryKeyConstraint("run", *keys, name=op.f(f"pk_{name}")),
        )
    connection = op.get_bind()
    runs = sa.table("runs", sa.column("id"), sa.column("state", sa.JSON))
    for run_id in connection.scalars(sa.select(runs.c.id)).all():
        state = connection.scalar(sa.select(runs.c.state).where(runs.c.id == run_id))
        connection.execute(sa.update(runs).where(runs.c.id == run_id).values(state=_run(state)))
    for name in ("opinions", "experiences"):
        table = sa.table(name, sa.column("kind"))
        connection.execute(sa.update(table).where(table.c.kind.in_(_MERGED)).values(kind="fact"))
    _merge_lessons(connection)


def _run(state: Any) -> dict[str, Any]:
    """One that had not published starts again."""
    kept = {name: state[name] for name in (_RUN_FIELDS if state.get("report_id") else _RUN_FIELDS[:4])}
    kept["request"]["plan"], kept["plan"] = _plan(kept["request"].get("plan")), _plan(kept.get("plan"))
    return kept | {"coming": None if state.get("report_id") else "plan"}


def _plan(plan: dict[str, Any] | None) -> dict[str, Any] | None:
    if plan is None:
        return None
    subs = [sub | {"kind": "graph" if sub["kind"] == "graph" else "fact"} for sub in plan["sub_questions"]]
    kept = {name: value for name, value in plan.items() if name != "intent"}
    own_rule = plan["rule"] if plan["kind"] == "fact" and plan["rule"] not in _MERGED else None
    kind = plan["kind"] if plan["kind"] in _PLAN_KINDS else "fact"
    return kept | {"kind": kind, "rule": own_rule, "sub_questions": subs}


def _merge_lessons(connection: sa.Connection) -> None:
    """The best confirmed one stands for all. What a person switched off stays off."""
    names = ("kind", "change", "state", "confirmations", "enabled", "uses", "used_at")
    lessons = sa.table("lessons", *(sa.column(n, sa.Boolean if n == "enabled" else None) for n in names))
    these = lessons.c.kind.in_(("fact", *_MERGED))
    rows = connection.execute(sa.select(lessons).where(these).order_by(lessons.c.confirmations)).all()
    connection.execute(sa.delete(lessons).where(these))
    for change, best in {row.change: row for row in rows}.items():
        alike = [row for row in rows if row.change == change]
        summed = {"enabled": all(row.enabled for row in alike), "uses": sum(row.uses for row in alike)}
        connection.execute(sa.insert(lessons).values(best._asdict() | summed | {"kind": "fact"}))
