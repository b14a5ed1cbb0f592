"""What the stored models say of a puzzle, a shelf or a player. Without a model, it is None."""

import math
import time
from functools import lru_cache
from statistics import median_low

from sqlalchemy import bindparam, case, func, select

from lampwright.bank.database import Database
from lampwright.bank.errors import Conflict
from lampwright.bank.stock.rating import IS_OUTDATED
from lampwright.bank.stock.shelves import Shelf, read_shelves
from lampwright.bank.stock.storing import IS_HANDED_OUT, IS_UNSERVED
from lampwright.bank.tables import player_parts, puzzle_parts, puzzles, time_models
from lampwright.bank.times.model import Line
from lampwright_solver.games import GAMES
from lampwright_solver.values import Puzzle

_SAMPLE = 50
"""How many of a shelf's puzzles tell its usual difficulty."""
_CACHED_SECONDS = 10

# A model that was fitted to another version of the measure knows nothing of today's difficulties.
_IS_CURRENT = time_models.c.measure == case(
    {name: game.measure for name, game in GAMES.items()}, value=time_models.c.game
)
_LINE = select(*time_models.c["intercept", "slope"]).where(
    time_models.c.game == bindparam("game"), _IS_CURRENT
)
_LINE_AND_PART = _LINE.add_columns(func.coalesce(puzzle_parts.c.part, 0)).outerjoin_from(
    time_models, puzzle_parts, puzzle_parts.c.id == bindparam("id")
)
_PLAYER_PARTS = (
    select(*player_parts.c["game", "part"])
    .join(time_models, time_models.c.game == player_parts.c.game)
    .where(player_parts.c.id == bindparam("id"), _IS_CURRENT)
)
_ON_SHELF = (
    select(puzzles.c.difficulty)
    .where(puzzles.c.game == bindparam("game"), puzzles.c.shelf == bindparam("shelf"))
    .where(~puzzles.c.series_only, ~IS_OUTDATED)
    .limit(_SAMPLE)
)
_STOCK, _HANDED_OUT = _ON_SHELF.where(IS_UNSERVED), _ON_SHELF.where(IS_HANDED_OUT)


class Expectations:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._cached_difficulty = lru_cache(1024)(self._read_difficulty)

    def of_puzzle(self, puzzle: Puzzle) -> int | None:
        """The typical player's time in milliseconds. The puzzle must be rated."""
        values = {"id": puzzle.board.id, "game": puzzle.board.game}
        with self._database.reading() as connection:
            row = connection.execute(_LINE_AND_PART, values).first()
        if row is None:
            return None
        intercept, slope, part = row
        return Line(intercept, slope).expected_ms(puzzle.difficulty, part)

    def of_shelf(self, game: str, name: str | None) -> int | None:
        """The same, for a puzzle of the shelf's usual difficulty."""
        line = self._line(game)
        return self._shelf_ms(line, game, name) if line else None

    def skill(self, player_id: str) -> dict[str, float | None]:
        """By game, how many times as fast as the typical player."""
        with self._database.reading() as connection:
            parts = connection.execute(_PLAYER_PARTS, {"id": player_id}).all()
        found = {game: float(f"{math.exp(-part):.3g}") for game, part in parts}
        return {game: found.get(game) for game in GAMES}

    def shelf_taking(self, game: str, seconds: int, player_id: str | None, max_side: int) -> Shelf:
        """The shelf whose time is nearest by ratio, among those in stock or else the levels."""
        if not (line := self._line(game)):
            raise Conflict(
                f"seconds: too few {GAMES[game].title} puzzles have been solved to tell how long "
                "one takes; ask for a level instead"
            )
        with self._database.reading() as connection:
            shelves = [shelf for shelf in read_shelves(connection) if shelf.game == game]
        stocked = [s for s in shelves if s.stock and (s.level or max(s.spec.size) <= max_side)]
        skill = self.skill(player_id)[game] if player_id else None
        typical_ms = seconds * 1000 * (skill or 1)
        misses = {
            shelf: max(shelf_ms / typical_ms, typical_ms / shelf_ms)
            for shelf in stocked or [shelf for shelf in shelves if shelf.level]
            if (shelf_ms := self._shelf_ms(line, game, shelf.name))
        }
        if not misses:
            raise Conflict(f"seconds: no shelf of {GAMES[game].title} is stocked; ask for a level")
        return min(misses, key=misses.__getitem__)

    def _line(self, game: str) -> Line | None:
        with self._database.reading() as connection:
            row = connection.execute(_LINE, {"game": game}).first()
        return Line(*row) if row else None

    def _shelf_ms(self, line: Line, game: str, name: str | None) -> int | None:
        difficulty = self._cached_difficulty(game, name, time.monotonic() // _CACHED_SECONDS)
        return None if difficulty is None else line.expected_ms(difficulty)

    def _read_difficulty(self, game: str, name: str | None, _period: float) -> int | None:
        values = {"game": game, "shelf": name}
        with self._database.reading() as connection:
            sample = list(connection.scalars(_STOCK, values))
            if len(sample) < _SAMPLE:  # The last few in stock may be far from usual.
                sample += connection.scalars(_HANDED_OUT, values)
        return median_low(sample) if sample else None
