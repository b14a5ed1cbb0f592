"""The solves that a player owns: listing them, and claiming earlier ones."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, bindparam, select, tuple_

from lampwright.bank.database import PAGE, Database
from lampwright.bank.errors import NoPlayer
from lampwright.bank.identity import iso_time
from lampwright.bank.people.owning import Claim, Ledger
from lampwright.bank.stock.sharing import export_bookmarks
from lampwright.bank.stock.shelves import Shelf, level_of
from lampwright.bank.tables import bookmarks, dailies, puzzles, solves
from lampwright.bank.times.believable import STORED_SOLVES, read_solves
from lampwright_solver.values import Record

_ORDER = solves.c["solved_at", "puzzle_id", "attempt"]
_NEWEST = (
    select(solves, *puzzles.c["game", "shelf"])
    .join_from(solves, puzzles)
    .where(solves.c.player_id == bindparam("player"))
    .order_by(*(column.desc() for column in _ORDER))
)
_RUNS = (
    select(*dailies.c["puzzle_id", "series", "date", "opens_at"])
    .where(dailies.c.puzzle_id.in_(bindparam("ids", expanding=True)))
    .order_by(dailies.c.date.desc())
)
_ONE = STORED_SOLVES.where(
    solves.c.puzzle_id == bindparam("puzzle"), solves.c.attempt == bindparam("name")
)
_AS_STORED = ("attempt", "time_ms", "hints", "moves", "stage", "score")


class Position(NamedTuple):
    """A solve's place in a history."""

    solved_at: int
    puzzle_id: str
    attempt: str


class History:
    def __init__(self, database: Database) -> None:
        self._database = database

    def page(
        self, player_id: str, most: int, after: Position | None = None
    ) -> tuple[list[Record], Position | None]:
        """Newest first, with where the next page begins if there is one."""
        query = _NEWEST.where(tuple_(*_ORDER) < tuple(after)) if after else _NEWEST
        with self._database.reading() as connection:
            rows = connection.execute(query.limit(most + 1), {"player": player_id}).all()
            records = _records(connection, rows[:most])
        if not rows[most:]:
            return records, None
        last = rows[most - 1]
        return records, Position(last.solved_at, last.puzzle_id, last.attempt)

    def pages(self, player_id: str) -> Iterator[list[Record]]:
        records, after = self.page(player_id, PAGE)
        yield records
        while after:
            records, after = self.page(player_id, PAGE, after)
            yield records

    def bookmarks(self, player_id: str) -> list[Record]:
        """How far the player has come through each shelf."""
        with self._database.reading() as connection:
            return export_bookmarks(connection, player_id)

    def shelf_asked(self, player_id: str, game: str, attempt: str) -> Shelf | None:
        """The shelf that answered one of the player's latest requests to `next`."""
        theirs = bookmarks.c.player_id == player_id, bookmarks.c.game == game
        with self._database.reading() as connection:
            rows = connection.execute(select(*bookmarks.c["shelf", "attempts"]).where(*theirs))
            return next((Shelf(game, name) for name, asked in rows if attempt in dict(asked)), None)

    def address_buckets(self, player_id: str) -> list[int]:
        bucket = solves.c.address_bucket
        query = select(bucket).where(solves.c.player_id == player_id, bucket.is_not(None))
        with self._database.reading() as connection:
            return sorted(connection.scalars(query.distinct()))

    def claim(self, player_id: str, wanted: Sequence[tuple[str, str]]) -> list[Claim]:
        """Each solve is named by its puzzle's id and its attempt."""
        with self._database.writing() as connection:
            found = (read_solves(connection, _ONE, puzzle=id, name=name) for id, name in wanted)
            ledger = Ledger(connection, [player_id], chain.from_iterable(found))
            if not ledger.has_player(player_id):
                raise NoPlayer
            outcomes = [ledger.claim(key, player_id) for key in wanted]
            ledger.save()
        return outcomes


def _records(connection: Connection, rows: Sequence[Row[Any]]) -> list[Record]:
    runs: dict[str, list[Row[Any]]] = {row.puzzle_id: [] for row in rows}
    for run in connection.execute(_RUNS, {"ids": list(runs)}):
        runs[run.puzzle_id].append(run)
    return [_record(row._asdict(), runs[row.puzzle_id]) for row in rows]


def _record(solve: dict[str, Any], runs: list[Row[Any]]) -> Record:
    """A puzzle may run again, so a solve belongs to the latest run that had opened by then."""
    opened = (run for run in runs if run.opens_at <= solve["solved_at"])
    series, day = next(((run.series, run.date) for run in opened), (None, None))
    return {
        "puzzle": solve["puzzle_id"],
        "game": solve["game"],
        "level": level_of(solve["shelf"]),
        **{name: solve[name] for name in _AS_STORED},
        "series": series,
        "date": day and day.isoformat(),
        "solved_at": iso_time(solve["solved_at"]),
        "first": not solve["replay"],
    }
