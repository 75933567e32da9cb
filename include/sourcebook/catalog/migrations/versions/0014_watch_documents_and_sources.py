"""watch documents and sources"""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.create_table(
        "subscriptions",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("document", sa.Text(), nullable=True),
        sa.Column("source", sa.Text(), nullable=True),
        sa.Column("person", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["document"], ["documents.key"], name=op.f("fk_subscriptions_document")),
        sa.ForeignKeyConstraint(["source"], ["sources.name"], name=op.f("fk_subscriptions_source"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_subscriptions")),
    )
    op.create_table(
        "subscription_news",
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("watch", "key", "kind", "mark")),
        sa.Column("at", sa.DateTime(), nullable=True),
        sa.Column("delivered", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["watch"], ["subscriptions.id"], name=op.f("fk_subscription_news_watch"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("watch", "key", "kind", "mark", name=op.f("pk_subscription_news")),
    )
