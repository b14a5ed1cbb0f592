"""What is learned from solve times, and the address bucket that bounds a solve's say in it."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("solves", sa.Column("address_bucket", sa.Integer))
    op.create_table(
        "time_models",
        sa.Column("game", sa.Text, primary_key=True),
        sa.Column("measure", sa.Integer, nullable=False),
        sa.Column("intercept", sa.Double, nullable=False),
        sa.Column("slope", sa.Double, nullable=False),
    )
    for name, owners in ("puzzle_parts", "puzzles"), ("player_parts", "players"):
        owner = sa.ForeignKey(f"{owners}.id", name=f"{name}_owner", ondelete="CASCADE")
        op.create_table(
            name,
            sa.Column("id", sa.Text, owner, primary_key=True),
            sa.Column("game", sa.Text, primary_key=True),
            sa.Column("part", sa.Double, nullable=False),
        )
