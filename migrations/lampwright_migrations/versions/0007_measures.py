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
    op.drop_column("bank", "unrated_up_to")
