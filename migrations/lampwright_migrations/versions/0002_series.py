"""Series, editors' keys, and credits and stars for puzzles.

No puzzle's row is rewritten, so a large bank upgrades as quickly as a small one.
"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("puzzles", sa.Column("title", sa.Text))
    op.add_column("puzzles", sa.Column("author", sa.Text))
    op.add_column(
        "puzzles", sa.Column("series_only", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.add_column(
        "bank", sa.Column("unrated_up_to", sa.BigInteger, nullable=False, server_default="0")
    )
    op.execute("UPDATE bank SET unrated_up_to = (SELECT coalesce(max(number), 0) FROM puzzles)")
    op.create_table(
        "series",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("timezone", sa.Text),
        sa.Column("plans", sa.JSON, nullable=False),
    )
    op.create_table(
        "editor_keys",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("hash", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.UniqueConstraint("hash", name="editor_keys_hash"),
    )
    _key_dailies_by_series()


def _key_dailies_by_series() -> None:
    op.create_table(
        "dailies_by_series",
        sa.Column("series", sa.Text, nullable=False),
        sa.Column("date", sa.Date, nullable=False),
        sa.Column("puzzle_id", sa.Text, nullable=False),
        sa.Column("reused", sa.Boolean, nullable=False),
        sa.Column("extra", sa.Boolean, nullable=False),
        sa.Column("by_hand", sa.Boolean, nullable=False),
        sa.Column("approved", sa.Boolean, nullable=False),
        sa.Column("history", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("series", "date", name="dailies_slot"),
        sa.ForeignKeyConstraint(["puzzle_id"], ["puzzles.id"], name="dailies_puzzle"),
    )
    op.execute(
        "INSERT INTO dailies_by_series SELECT game || '-' || level, date, puzzle_id, reused, "
        "false, false, false, '[]' FROM dailies"
    )
    op.drop_table("dailies")
    op.rename_table("dailies_by_series", "dailies")
    op.create_index("dailies_by_puzzle", "dailies", ["puzzle_id", "date"])
