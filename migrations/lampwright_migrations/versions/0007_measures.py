"""Puzzles and series note the version of the measure that their difficulties are in.

No row is rewritten, so a large bank starts at once.
"""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    for table in "puzzles", "series":
        op.add_column(table, sa.Column("measure", sa.Integer, nullable=False, server_default="1"))
    # As a batch, since SQLite cannot drop a column before 3.35.
    with op.batch_alter_table("bank") as bank:
        bank.drop_column("unrated_up_to")
