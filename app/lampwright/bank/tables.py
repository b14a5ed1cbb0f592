"""The tables as the queries see them. A test holds them equal to what the migrations make.
The indexes are in the migrations alone, since no query names one.

No key comes from a sequence and no time carries a zone, so rows copy unchanged between
SQLite and PostgreSQL. Times are milliseconds since 1970. Backup, restore and the audit of
foreign keys cover every table listed here.
"""

from secrets import token_hex
from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Date,
    Double,
    ForeignKey,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    false,
)

metadata = MetaData()
# SQLite's INTEGER holds 64 bits, and as a primary key needs no index of its own.
_RowNumber = BigInteger().with_variant(Integer, "sqlite")


def _reference(column: str, owners: str, name: str, **options: Any) -> Column[str]:
    return Column(column, Text, ForeignKey(f"{owners}.id", name=name), **options)


def _parts(name: str, owners: str) -> Table:
    owner = ForeignKey(f"{owners}.id", name=f"{name}_owner", ondelete="CASCADE")
    return Table(
        name,
        metadata,
        Column("id", Text, owner, primary_key=True),
        Column("game", Text, primary_key=True),
        Column("part", Double, nullable=False),
    )


bank = Table(
    "bank",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),  # always 1
    # Random. It tells this bank, its backups and what is restored from them from any other.
    Column("identity", Text, nullable=False, server_default="", default=lambda: token_hex(16)),
    Column("first_day", Date, nullable=False),
    Column("players", BigInteger, nullable=False, server_default="0"),  # how many there are
)

puzzles = Table(
    "puzzles",
    metadata,
    Column("number", _RowNumber, primary_key=True, autoincrement=False),  # order of arrival
    Column("id", Text, nullable=False),
    Column("game", Text, nullable=False),
    Column("shelf", Text),  # as stock/shelves.py names it; null if it fits none
    Column("stage", Integer, nullable=False),  # 1 in a game without stages
    Column("fingerprint", BigInteger, nullable=False),
    Column("rows", Text, nullable=False),  # joined by "/"
    Column("solution", JSON, nullable=False),
    Column("difficulty", Integer, nullable=False),
    Column("facts", JSON, nullable=False),
    Column("generator", Integer),
    Column("seed", BigInteger),
    Column("served_at", BigInteger),  # when last handed out, scheduled or reserved
    Column("title", Text),
    Column("author", Text),
    # Made for a series, pasted into one or retired from one. It is never stock.
    Column("series_only", Boolean, nullable=False, server_default=false()),
    # The version of its game's measure that gave `difficulty` and `facts`.
    Column("measure", Integer, nullable=False, server_default="1"),
    # It left the stock by `next`, and not as a daily or for a book or a link. So players share it.
    Column("handed_out", Boolean, nullable=False, server_default=false()),
    Column("solved_order", BigInteger),  # of first solves, on its shelf and stage, if it is shared
    UniqueConstraint("id", name="puzzles_id"),
    UniqueConstraint("game", "fingerprint", name="puzzles_fingerprint"),
)

# Counts kept in the transaction that changes them, so that no request has to count rows.
shelves = Table(
    "shelves",
    metadata,
    Column("game", Text, primary_key=True),
    Column("shelf", Text, primary_key=True),  # "" for the puzzles that fit none
    Column("puzzles", BigInteger, nullable=False),
    Column("stock", BigInteger, nullable=False),
    Column("served", BigInteger, nullable=False),
    Column("generated_ahead", BigInteger, nullable=False),
    Column("generated_on_demand", BigInteger, nullable=False),
    Column("reused", BigInteger, nullable=False),
    # Only for a size and stars: when it was last asked for, and when and why making last failed.
    Column("asked_at", BigInteger),
    Column("failed_at", BigInteger),
    Column("failure", Text),
)

# The editors' series. Each level of each game is a series too, which needs no row.
series = Table(
    "series",
    metadata,
    Column("name", Text, primary_key=True),
    Column("title", Text, nullable=False),
    Column("game", Text, nullable=False),
    Column("timezone", Text),  # null for LAMPWRIGHT_TIMEZONE
    Column("plans", JSON, nullable=False),  # {date: {weekday: spec}}, each from its date on
    # The version of its game's measure that the plans' ranges of difficulty are in.
    Column("measure", Integer, nullable=False, server_default="1"),
    Column("draft", Boolean, nullable=False, server_default=false()),
    Column("last_day", Date),
    Column("former_names", JSON, nullable=False, server_default="[]"),  # oldest first
)

dailies = Table(
    "dailies",
    metadata,
    Column("series", Text, primary_key=True),
    Column("date", Date, primary_key=True),
    _reference("puzzle_id", "puzzles", "dailies_puzzle", nullable=False),
    Column("reused", Boolean, nullable=False),  # served before, as its shelf had run out
    Column("extra", Boolean, nullable=False),  # on a weekday that the plan leaves out
    Column("by_hand", Boolean, nullable=False),
    Column("approved", Boolean, nullable=False),
    Column("history", JSON, nullable=False),  # the day before each of its last edits, for undo
    Column("opens_at", BigInteger, nullable=False, server_default="0"),
)

# The days outside the plan whose puzzle an editor has removed, with their history for undo.
removals = Table(
    "removals",
    metadata,
    Column("series", Text, primary_key=True),
    Column("date", Date, primary_key=True),
    Column("history", JSON, nullable=False),
)

# Each series' log of who changed what.
changes = Table(
    "changes",
    metadata,
    Column("series", Text, primary_key=True),
    Column("number", BigInteger, primary_key=True, autoincrement=False),  # from 1 in each series
    Column("date", Date),  # null for a change to the series itself
    Column("editor", Text),  # the key's name; null for a command
    Column("what", Text, nullable=False),
    Column("changed_at", BigInteger, nullable=False),
)

# The specs in a series' plans that gave no new puzzle when they were last tried.
failures = Table(
    "failures",
    metadata,
    Column("series", Text, primary_key=True),
    Column("spec", Text, primary_key=True),  # a digest of its options
    Column("reason", Text, nullable=False),
    Column("failed_at", BigInteger, nullable=False),
)

editor_keys = Table(
    "editor_keys",
    metadata,
    Column("name", Text, primary_key=True),
    Column("hash", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("sign_in", Boolean, nullable=False, server_default=false()),  # a site's, not an editor's
    Column("suspended", Boolean, nullable=False, server_default=false()),  # restored, unconfirmed
    UniqueConstraint("hash", name="editor_keys_hash"),
)

players = Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("external_id", Text),  # what a site with its own sign-in calls them
    Column("created_at", BigInteger, nullable=False),
    Column("solves", Integer, nullable=False),  # how many they own
    UniqueConstraint("external_id", name="players_external_id"),
)

player_tokens = Table(
    "player_tokens",
    metadata,
    Column("hash", Text, primary_key=True),
    _reference("player_id", "players", "player_tokens_player", nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("key_hash", Text),  # of the sign-in key that got it, without which it does not work
)

player_progress = Table(
    "player_progress",
    metadata,
    _reference("player_id", "players", "player_progress_player", primary_key=True),
    Column("version", BigInteger, nullable=False),
    Column("document", Text, nullable=False),  # a JSON object
)

# How far each player has come through the puzzles that players share. See stock/sharing.py.
bookmarks = Table(
    "bookmarks",
    metadata,
    _reference("player_id", "players", "bookmarks_player", primary_key=True),
    Column("game", Text, primary_key=True),
    Column("shelf", Text, primary_key=True),
    Column("stage", Integer, primary_key=True, autoincrement=False),
    Column("solved_order", BigInteger, nullable=False),
    Column("number", BigInteger, nullable=False),
    Column("attempts", JSON, nullable=False),  # [name, puzzle's id] for their latest requests
)

player_groups = Table(
    "player_groups",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("invite", Text, nullable=False),
    UniqueConstraint("invite", name="player_groups_invite"),
)

group_members = Table(
    "group_members",
    metadata,
    _reference("group_id", "player_groups", "group_members_group", primary_key=True),
    _reference("player_id", "players", "group_members_player", primary_key=True),
    Column("number", BigInteger, nullable=False),  # order of joining; the lowest owns the group
)

solves = Table(
    "solves",
    metadata,
    _reference("puzzle_id", "puzzles", "solves_puzzle", primary_key=True),
    Column("attempt", Text, primary_key=True),
    Column("time_ms", Integer, nullable=False),
    Column("hints", Integer, nullable=False),
    Column("moves", Integer, nullable=False),
    Column("stage", Integer, nullable=False),
    Column("score", Integer),
    Column("solved_at", BigInteger, nullable=False),
    _reference("player_id", "players", "solves_player"),
    # Its player deleted themselves, so nobody can claim it.
    Column("disowned", Boolean, nullable=False, server_default=false()),
    # Its player had solved the puzzle before. This outlasts the player.
    Column("replay", Boolean, nullable=False, server_default=false()),
    # One byte of a hash of its sender's address. See times/model.py.
    Column("address_bucket", Integer),
)

# The solves summarised, in the transaction that stores each.
timings = Table(
    "timings",
    metadata,
    Column("scope", Text, primary_key=True),  # a puzzle's id, or as times/summaries.py names it
    Column("solves", BigInteger, nullable=False),
    Column("best_ms", Integer),
    Column("times", JSON, nullable=False),
    Column("counts", JSON, nullable=False),
    Column("shelf", Text),  # for a puzzle's summary, the scope of the one that it is a part of
)

# Each game's model of solve times, as times/model.py fits it.
time_models = Table(
    "time_models",
    metadata,
    Column("game", Text, primary_key=True),
    Column("measure", Integer, nullable=False),  # of the difficulties that it was fitted to
    Column("intercept", Double, nullable=False),
    Column("slope", Double, nullable=False),
)
puzzle_parts = _parts("puzzle_parts", "puzzles")
player_parts = _parts("player_parts", "players")

# Written by the readiness check, to learn whether writing works. Holds nothing of value.
probe = Table(
    "probe",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("filler", LargeBinary, nullable=False),
)
