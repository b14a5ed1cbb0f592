"""The solves that a player owns: listing them, and claiming earlier ones."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Row, select, tuple_

from lampwright.bank.database import PAGE, Database
from lampwright.bank.errors import NoPlayer
from lampwright.bank.identity import iso_time
from lampwright.bank.people.owning import IS_NAMED, Claim, Ledger
from lampwright.bank.stock.sharing import export_bookmarks
from lampwright.bank.stock.shelves import Shelf, level_of
from lampwright.bank.tables import bookmarks, dailies, player_tokens, puzzles, solves
from lampwright.bank.times.believable import STORED_SOLVES, read_solves
from lampwright_solver.values import Record

Position = tuple[int, str, str]
"""A solve's place in a history: its values of _ORDER."""

_ORDER = solves.c["solved_at", "puzzle_id", "attempt"]
# A puzzle may run again, so a solve belongs to the latest run that had opened by then.
_RUN = (
    select(dailies)
    .where(dailies.c.puzzle_id == solves.c.puzzle_id, dailies.c.opens_at <= solves.c.solved_at)
    .order_by(dailies.c.date.desc(), dailies.c.series)
    .limit(1)
)
_NEWEST = (
    select(solves, puzzles.c.game, puzzles.c.shelf)
    .add_columns(*(_RUN.with_only_columns(c).label(c.name) for c in dailies.c["series", "date"]))
    .join_from(solves, puzzles)
    .order_by(*(column.desc() for column in _ORDER))
)
_ONE = STORED_SOLVES.where(IS_NAMED)
_AS_STORED = ("game", "attempt", "time_ms", "hints", "moves", "stage", "score", "series")


@dataclass
class History:
    database: Database

    def page(
        self, player_id: str, most: int, after: Position | None = None
    ) -> tuple[list[Record], Position | None]:
        """Newest first, with where the next page begins if there is one."""
        query = _NEWEST.where(solves.c.player_id == player_id).limit(most + 1)
        query = query.where(tuple_(*_ORDER) < after) if after else query
        with self.database.reading() as connection:
            rows = connection.execute(query).all()
        last = rows[most - 1] if rows[most:] else None
        following = last and (last.solved_at, last.puzzle_id, last.attempt)
        return [_record(row) for row in rows[:most]], following or None

    def export(self, player_id: str) -> Record:
        """Every solve, and what else is held about the player that no other route shows."""
        records, after = self.page(player_id, PAGE)
        while after:
            time.sleep(0)  # A history may be long, so other requests get a turn between its pages.
            more, after = self.page(player_id, PAGE, after)
            records += more
        tokens = select(player_tokens.c.created_at).filter_by(player_id=player_id)
        buckets = select(solves.c.address_bucket).filter_by(player_id=player_id).distinct()
        with self.database.reading() as connection:
            made = sorted(connection.scalars(tokens))
            return {
                "tokens": [{"created_at": iso_time(ms)} for ms in made],
                "solves": records,
                "bookmarks": export_bookmarks(connection, player_id),
                "address_buckets": sorted(set(connection.scalars(buckets)) - {None}),
            }

    def bookmarks(self, player_id: str) -> list[Record]:
        return list(self.export(player_id)["bookmarks"])

    def shelf_asked(self, player_id: str, game: str, attempt: str) -> Shelf | None:
        """The shelf that answered one of the player's latest requests to `next`."""
        theirs = select(*bookmarks.c["shelf", "attempts"]).filter_by(player_id=player_id, game=game)
        with self.database.reading() as connection:
            rows = connection.execute(theirs).all()
        return next((Shelf(game, name) for name, asked in rows if attempt in dict(asked)), None)

    def claim(self, player_id: str, wanted: Sequence[tuple[str, str]]) -> list[Claim]:
        """Each solve is named by its puzzle's id and its attempt."""
        with self.database.writing() as connection:
            found = (read_solves(connection, _ONE, puzzle=id, name=name) for id, name in wanted)
            ledger = Ledger(connection, [player_id], (each[0] for each in found if each))
            if not ledger.has_player(player_id):
                raise NoPlayer
            outcomes = [ledger.claim(key, player_id) for key in wanted]
            ledger.save()
        return outcomes


def _record(solve: Row[Any]) -> Record:
    return {
        "puzzle": solve.puzzle_id,
        "level": level_of(solve.shelf),
        **{name: getattr(solve, name) for name in _AS_STORED},
        "date": solve.date and str(solve.date),
        "solved_at": iso_time(solve.solved_at),
        "first": not solve.replay,
    }
