"""The tables as the queries see them. A test holds them equal to what the migrations make.

No key comes from a sequence and no time carries a zone, so rows copy unchanged between
SQLite and PostgreSQL. Times are milliseconds since 1970. Backup, restore and the audit of
foreign keys cover every table listed here.
"""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Date,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    false,
    text,
)

metadata = MetaData()
# SQLite's INTEGER holds 64 bits, and as a primary key needs no index of its own.
_RowNumber = BigInteger().with_variant(Integer, "sqlite")

bank = Table(
    "bank",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),  # always 1
    Column("first_day", Date, nullable=False),
    # Puzzles numbered up to this may lack their stars. The generator works it down to 0.
    Column("unrated_up_to", BigInteger, nullable=False, server_default="0"),
)

puzzles = Table(
    "puzzles",
    metadata,
    Column("number", _RowNumber, primary_key=True, autoincrement=False),  # order of arrival
    Column("id", Text, nullable=False),
    Column("game", Text, nullable=False),
    Column("level", Text),  # null when an imported puzzle fits no level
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
    # Made for a series or pasted into one. It is never stock, even if it fits a level.
    Column("series_only", Boolean, nullable=False, server_default=false()),
    UniqueConstraint("id", name="puzzles_id"),
    UniqueConstraint("game", "fingerprint", name="puzzles_fingerprint"),
    Index(
        "puzzles_unserved",
        *("game", "level", "stage", "number"),
        sqlite_where=text("served_at IS NULL"),
        postgresql_where=text("served_at IS NULL"),
    ),
    Index(
        "puzzles_served",
        *("game", "level", "served_at", "number"),
        sqlite_where=text("served_at IS NOT NULL"),
        postgresql_where=text("served_at IS NOT NULL"),
    ),
)

# Counts kept in the transaction that changes them, so that no request has to count rows.
shelves = Table(
    "shelves",
    metadata,
    Column("game", Text, primary_key=True),
    Column("level", Text, primary_key=True),  # "" for the puzzles that fit no level
    Column("puzzles", BigInteger, nullable=False),
    Column("stock", BigInteger, nullable=False),
    Column("served", BigInteger, nullable=False),
    Column("generated_ahead", BigInteger, nullable=False),
    Column("generated_on_demand", BigInteger, nullable=False),
    Column("reused", BigInteger, nullable=False),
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
)

dailies = Table(
    "dailies",
    metadata,
    Column("series", Text, primary_key=True),
    Column("date", Date, primary_key=True),
    Column("puzzle_id", Text, ForeignKey("puzzles.id", name="dailies_puzzle"), nullable=False),
    Column("reused", Boolean, nullable=False),  # served before, as its shelf had run out
    Column("extra", Boolean, nullable=False),  # on a weekday that the plan leaves out
    Column("by_hand", Boolean, nullable=False),
    Column("approved", Boolean, nullable=False),
    Column("history", JSON, nullable=False),  # the day before each of its last edits, for undo
    Index("dailies_by_puzzle", "puzzle_id", "date"),
)

editor_keys = Table(
    "editor_keys",
    metadata,
    Column("name", Text, primary_key=True),
    Column("hash", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    UniqueConstraint("hash", name="editor_keys_hash"),
)

solves = Table(
    "solves",
    metadata,
    Column("puzzle_id", Text, ForeignKey("puzzles.id", name="solves_puzzle"), primary_key=True),
    Column("attempt", Text, primary_key=True),
    Column("time_ms", Integer, nullable=False),
    Column("hints", Integer, nullable=False),
    Column("moves", Integer, nullable=False),
    Column("stage", Integer, nullable=False),
    Column("score", Integer),
    Column("solved_at", BigInteger, nullable=False),
)

# The solves summarised, likewise in the transaction that stores each.
timings = Table(
    "timings",
    metadata,
    Column("scope", Text, primary_key=True),  # a puzzle's id, "game/level", or "game/" for no level
    Column("solves", BigInteger, nullable=False),
    Column("best_ms", Integer),
    Column("times", JSON, nullable=False),
    Column("counts", JSON, nullable=False),
)

# Written by the readiness check, to learn whether writing works. Holds nothing of value.
probe = Table(
    "probe",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("filler", LargeBinary, nullable=False),
)
