"""The bank: puzzles, shelves, dailies, solves and their timings."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "bank",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("first_day", sa.Date, nullable=False),
    )
    row_number = sa.BigInteger().with_variant(sa.Integer, "sqlite")
    op.create_table(
        "puzzles",
        sa.Column("number", row_number, primary_key=True, autoincrement=False),
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("level", sa.Text),
        sa.Column("stage", sa.Integer, nullable=False),
        sa.Column("fingerprint", sa.BigInteger, nullable=False),
        sa.Column("rows", sa.Text, nullable=False),
        sa.Column("solution", sa.JSON, nullable=False),
        sa.Column("difficulty", sa.Integer, nullable=False),
        sa.Column("facts", sa.JSON, nullable=False),
        sa.Column("generator", sa.Integer),
        sa.Column("seed", sa.BigInteger),
        sa.Column("served_at", sa.BigInteger),
        sa.UniqueConstraint("id", name="puzzles_id"),
        sa.UniqueConstraint("game", "fingerprint", name="puzzles_fingerprint"),
    )
    for name, order, condition in (
        ("puzzles_unserved", "stage", sa.text("served_at IS NULL")),
        ("puzzles_served", "served_at", sa.text("served_at IS NOT NULL")),
    ):
        op.create_index(
            name,
            "puzzles",
            ["game", "level", order, "number"],
            sqlite_where=condition,
            postgresql_where=condition,
        )
    op.create_table(
        "shelves",
        sa.Column("game", sa.Text, primary_key=True),
        sa.Column("level", sa.Text, primary_key=True),
        sa.Column("puzzles", sa.BigInteger, nullable=False),
        sa.Column("stock", sa.BigInteger, nullable=False),
        sa.Column("served", sa.BigInteger, nullable=False),
        sa.Column("generated_ahead", sa.BigInteger, nullable=False),
        sa.Column("generated_on_demand", sa.BigInteger, nullable=False),
        sa.Column("reused", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "dailies",
        sa.Column("game", sa.Text, primary_key=True),
        sa.Column("level", sa.Text, primary_key=True),
        sa.Column("date", sa.Date, primary_key=True),
        sa.Column("puzzle_id", sa.Text, nullable=False),
        sa.Column("reused", sa.Boolean, nullable=False),
        sa.ForeignKeyConstraint(["puzzle_id"], ["puzzles.id"], name="dailies_puzzle"),
    )
    op.create_index("dailies_by_puzzle", "dailies", ["puzzle_id", "date"])
    op.create_table(
        "solves",
        sa.Column("puzzle_id", sa.Text, primary_key=True),
        sa.Column("attempt", sa.Text, primary_key=True),
        sa.Column("time_ms", sa.Integer, nullable=False),
        sa.Column("hints", sa.Integer, nullable=False),
        sa.Column("moves", sa.Integer, nullable=False),
        sa.Column("stage", sa.Integer, nullable=False),
        sa.Column("score", sa.Integer),
        sa.Column("solved_at", sa.BigInteger, nullable=False),
        sa.ForeignKeyConstraint(["puzzle_id"], ["puzzles.id"], name="solves_puzzle"),
    )
    op.create_table(
        "timings",
        sa.Column("scope", sa.Text, primary_key=True),
        sa.Column("solves", sa.BigInteger, nullable=False),
        sa.Column("best_ms", sa.Integer),
        sa.Column("times", sa.JSON, nullable=False),
        sa.Column("counts", sa.JSON, nullable=False),
    )
    op.create_table(
        "probe",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("filler", sa.LargeBinary, nullable=False),
    )
