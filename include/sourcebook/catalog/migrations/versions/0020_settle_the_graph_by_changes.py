"""settle the graph by changes

The new tables are filled by the graph's next run, which finds no recipe among its flags and so starts over.
"""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    op.add_column("edges", sa.Column("implied", sa.Boolean(), nullable=False, server_default=sa.false()))
    for column in ("subject_id", "relation", "object_id"):
        op.drop_index(op.f(f"ix_edges_{column}"), "edges")
    for end in ("subject_id", "object_id"):
        op.create_index(op.f(f"ix_edges_{end}_relation_binding"), "edges", [end, "relation", "binding"])
    op.create_index(op.f("ix_profiles_published"), "profiles", ["published"])
    op.create_table(
        "spellings",
        sa.Column("entity", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("uses", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("entity", "digest", name=op.f("pk_spellings")),
    )
    op.create_table(
        "hops",
        sa.Column("subject_id", sa.Text(), nullable=False),
        sa.Column("relation", sa.Text(), nullable=False),
        sa.Column("object_id", sa.Text(), nullable=False),
        sa.Column("edge", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("subject_id", "relation", "object_id", name=op.f("pk_hops")),
    )
    op.create_index(op.f("ix_hops_object_id"), "hops", ["object_id"])
    op.create_table(
        "ungraphed",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("handles", sa.JSON(), nullable=False),
        sa.Column("days", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["key"], ["documents.key"], name=op.f("fk_ungraphed_key")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_ungraphed")),
    )
    op.create_index(op.f("ix_ungraphed_key"), "ungraphed", ["key"])
    op.create_table(
        "unsettled",
        sa.Column("step", sa.Text(), nullable=False),
        sa.Column("item", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("step", "item", name=op.f("pk_unsettled")),
    )
