"""mark each revision

A person can mark each revision of a report, so a mark's memory is named for the revision too.
"""

import hashlib

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    with op.batch_alter_table("report_marks") as table:
        table.drop_constraint("pk_report_marks", type_="primary")
        table.create_primary_key("pk_report_marks", ["report", "person", "revision"])
    connection = op.get_bind()
    marks = sa.table("report_marks", sa.column("report"), sa.column("person"), sa.column("revision"))
    memories = sa.table("memories", sa.column("id"))
    for report, person, number in connection.execute(sa.select(marks)).all():
        old, new = _memory_id(report, person), _memory_id(report, person, str(number))
        connection.execute(sa.update(memories).where(memories.c.id == old).values(id=new))


def _memory_id(*parts: str) -> str:
    return hashlib.sha256("\x1f".join(("mark", *parts)).encode()).hexdigest()[:12]
