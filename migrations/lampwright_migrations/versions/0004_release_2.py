"""From release 1.1 to 2.0.

It rewrites only the few puzzles that it retires, and the generator rates the rest afresh. The
recount that ends every upgrade marks the replays and fills the summaries.
"""

import secrets
from datetime import UTC, datetime, time
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    _add_columns()
    _add_indexes()
    _add_tables()
    op.drop_table("first_solves")
    # As a batch, since SQLite cannot drop a column before 3.35.
    with op.batch_alter_table("bank") as bank:
        bank.drop_column("unrated_up_to")
    op.execute(sa.text("UPDATE bank SET identity = :new").bindparams(new=secrets.token_hex(16)))
    dailies = sa.Table("dailies", sa.MetaData(), autoload_with=op.get_bind())
    _set_openings(op.get_bind(), dailies)
    _retire_redrawn(op.get_bind(), dailies)


def _add_columns() -> None:
    for table in "puzzles", "shelves":
        op.alter_column(table, "level", new_column_name="shelf")
    for table, column in (
        ("bank", sa.Column("identity", sa.Text, nullable=False, server_default="")),
        ("puzzles", sa.Column("measure", sa.Integer, nullable=False, server_default="1")),
        ("puzzles", _flag("handed_out")),
        ("puzzles", sa.Column("solved_order", sa.BigInteger)),
        ("shelves", sa.Column("asked_at", sa.BigInteger)),
        ("shelves", sa.Column("failed_at", sa.BigInteger)),
        ("shelves", sa.Column("failure", sa.Text)),
        ("series", sa.Column("measure", sa.Integer, nullable=False, server_default="1")),
        ("series", _flag("draft")),
        ("series", sa.Column("last_day", sa.Date)),
        ("series", sa.Column("former_names", sa.JSON, nullable=False, server_default="[]")),
        ("dailies", sa.Column("opens_at", sa.BigInteger, nullable=False, server_default="0")),
        ("editor_keys", _flag("sign_in")),
        ("editor_keys", _flag("suspended")),
        ("player_tokens", sa.Column("key_hash", sa.Text)),
        ("solves", _flag("replay")),
        ("solves", sa.Column("address_bucket", sa.Integer)),
        ("timings", sa.Column("shelf", sa.Text)),
    ):
        op.add_column(table, column)


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())


def _add_indexes() -> None:
    op.create_index("solves_by_time", "solves", ["puzzle_id", "time_ms"])
    op.create_index("timings_by_shelf", "timings", ["shelf", "best_ms"])
    for name, condition, columns in (
        ("puzzles_handed_out", "handed_out", "game shelf served_at number"),
        ("puzzles_unsolved", "handed_out AND solved_order IS NULL", "game shelf stage number"),
        ("puzzles_solved", "solved_order IS NOT NULL", "game shelf stage solved_order"),
        ("solves_by_player_and_puzzle", "player_id IS NOT NULL", "player_id puzzle_id replay"),
    ):
        table, where = name.partition("_")[0], sa.text(condition)
        op.create_index(name, table, columns.split(), sqlite_where=where, postgresql_where=where)


def _add_tables() -> None:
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
        sa.Index("changes_by_date", "series", "date", "number"),
    )
    op.create_table(
        "failures",
        sa.Column("series", sa.Text, primary_key=True),
        sa.Column("spec", sa.Text, primary_key=True),
        sa.Column("reason", sa.Text, nullable=False),
        sa.Column("failed_at", sa.BigInteger, nullable=False),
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


def _set_openings(connection: sa.Connection, dailies: sa.Table) -> None:
    """A day that has begun anywhere on Earth has been public, so it stays open."""
    zones = {row.name: row.timezone for row in connection.execute(sa.text("SELECT * FROM series"))}
    now, openings = datetime.now(UTC), []
    for name, day in connection.execute(sa.select(dailies.c.series, dailies.c.date)):
        opening = datetime.combine(day, time(), ZoneInfo("Pacific/Kiritimati"))
        if opening > now and zones.get(name):
            opening = opening.replace(tzinfo=ZoneInfo(zones[name]))
        openings.append({"name": name, "day": day, "opens_at": int(opening.timestamp() * 1000)})
    slot = dailies.c.series == sa.bindparam("name"), dailies.c.date == sa.bindparam("day")
    if openings:
        connection.execute(dailies.update().where(*slot), openings)


def _retire_redrawn(connection: sa.Connection, dailies: sa.Table) -> None:
    """They went back to stock with their private credits, and undo can make them dailies again."""
    retire = sa.text("UPDATE puzzles SET series_only = true WHERE id = :id AND served_at IS NULL")
    for history in connection.scalars(sa.select(dailies.c.history)).all():
        for state in history:
            connection.execute(retire, {"id": state.get("puzzle_id")})
