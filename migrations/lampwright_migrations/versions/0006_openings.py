"""When each daily opens, the specs that could not be made, and the retiring of redrawn puzzles."""

from datetime import UTC, date, datetime, time
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_dailies = sa.table(
    "dailies",
    sa.column("series"),
    sa.column("date", sa.Date),
    sa.column("history", sa.JSON),
    sa.column("opens_at"),
)


def upgrade() -> None:
    op.add_column(
        "dailies", sa.Column("opens_at", sa.BigInteger, nullable=False, server_default="0")
    )
    op.create_table(
        "failures",
        sa.Column("series", sa.Text, primary_key=True),
        sa.Column("spec", sa.Text, primary_key=True),
        sa.Column("reason", sa.Text, nullable=False),
        sa.Column("failed_at", sa.BigInteger, nullable=False),
    )
    _set_openings(op.get_bind())
    _retire_redrawn(op.get_bind())


def _set_openings(connection: sa.Connection) -> None:
    """A day that has begun anywhere on Earth has been public, so it stays open."""
    zones = {row.name: row.timezone for row in connection.execute(sa.text("SELECT * FROM series"))}
    now, openings = datetime.now(UTC), []
    for name, day in connection.execute(sa.select(_dailies.c.series, _dailies.c.date)):
        opening = _midnight(day, "Pacific/Kiritimati")
        if opening > now and zones.get(name):
            opening = _midnight(day, zones[name])
        openings.append({"name": name, "day": day, "opens_at": int(opening.timestamp() * 1000)})
    slot = _dailies.c.series == sa.bindparam("name"), _dailies.c.date == sa.bindparam("day")
    if openings:
        connection.execute(_dailies.update().where(*slot), openings)


def _midnight(day: date, zone: str) -> datetime:
    return datetime.combine(day, time(), ZoneInfo(zone))


def _retire_redrawn(connection: sa.Connection) -> None:
    """They went back to stock with their private credits, and undo can make them dailies again."""
    histories = connection.scalars(sa.select(_dailies.c.history))
    redrawn = {state.get("puzzle_id") for history in histories for state in history} - {None}
    in_stock = "id = :id AND served_at IS NULL AND NOT series_only"
    for puzzle_id in redrawn:
        for statement in (
            "UPDATE shelves SET stock = stock - 1 WHERE EXISTS (SELECT 1 FROM puzzles WHERE "
            f"{in_stock} AND game = shelves.game AND level = shelves.level AND stage = 1)",
            f"UPDATE puzzles SET series_only = true WHERE {in_stock}",
        ):
            connection.execute(sa.text(statement), {"id": puzzle_id})
