"""Series that are drafts, end or were renamed, their log, and the undo of a removed day."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column(
        "series", sa.Column("draft", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.add_column("series", sa.Column("last_day", sa.Date))
    op.add_column("series", sa.Column("former_names", sa.JSON, nullable=False, server_default="[]"))
    op.create_table(
        "removals",
        sa.Column("series", sa.Text, primary_key=True),
        sa.Column("date", sa.Date, primary_key=True),
        sa.Column("history", sa.JSON, nullable=False),
    )
    op.create_table(
        "changes",
        sa.Column("series", sa.Text, primary_key=True),
        sa.Column("number", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("date", sa.Date),
        sa.Column("editor", sa.Text),
        sa.Column("what", sa.Text, nullable=False),
        sa.Column("changed_at", sa.BigInteger, nullable=False),
    )
    op.create_index("changes_by_date", "changes", ["series", "date", "number"])
