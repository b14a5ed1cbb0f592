"""Shelves by size and stars, and the order in which players share a shelf's puzzles.

No row is rewritten. A puzzle of no level joins its shelf when the generator rates it afresh.
"""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    for table in "puzzles", "shelves":
        op.alter_column(table, "level", new_column_name="shelf")
    op.add_column("shelves", sa.Column("asked_at", sa.BigInteger))
    op.add_column("shelves", sa.Column("failed_at", sa.BigInteger))
    op.add_column("shelves", sa.Column("failure", sa.Text))
    op.add_column(
        "puzzles", sa.Column("handed_out", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.add_column("puzzles", sa.Column("solved_order", sa.BigInteger))
    for name, condition, columns in (
        ("puzzles_handed_out", "handed_out", ["served_at", "number"]),
        ("puzzles_unsolved", "handed_out AND solved_order IS NULL", ["stage", "number"]),
        ("puzzles_solved", "solved_order IS NOT NULL", ["stage", "solved_order"]),
    ):
        where = sa.text(condition)
        op.create_index(
            name, "puzzles", ["game", "shelf", *columns], sqlite_where=where, postgresql_where=where
        )
    player = sa.ForeignKey("players.id", name="bookmarks_player")
    op.create_table(
        "bookmarks",
        sa.Column("player_id", sa.Text, player, primary_key=True),
        sa.Column("game", sa.Text, primary_key=True),
        sa.Column("shelf", sa.Text, primary_key=True),
        sa.Column("stage", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("solved_order", sa.BigInteger, nullable=False),
        sa.Column("number", sa.BigInteger, nullable=False),
        sa.Column("attempts", sa.JSON, nullable=False),
    )
