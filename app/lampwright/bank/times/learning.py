"""Each game's stored model of times: fitting it to the bank's solves, and what it expects.

A refit starts from nothing, so a solve that has been removed leaves no trace in it.
"""

import math
import time
from bisect import bisect_left
from collections.abc import Iterator
from functools import partial
from itertools import accumulate
from statistics import median_low

from sqlalchemy import Connection, Table, bindparam, case, func, select

from lampwright.bank.caching import Cache
from lampwright.bank.database import Database, pages, stream
from lampwright.bank.errors import Conflict
from lampwright.bank.stock.shelves import Shelf, read_shelves
from lampwright.bank.stock.storing import IS_HANDED_OUT, IS_RATED, IS_STOCK, MEASURES
from lampwright.bank.tables import player_parts, puzzle_parts, puzzles, solves, time_models, timings
from lampwright.bank.times.model import Observation, TrendLine, fit
from lampwright.bank.times.summaries import IS_BELIEVABLE_FIRST
from lampwright_solver.games import GAMES
from lampwright_solver.values import Puzzle

MOST_SOLVES = 1_000_000
"""A fit takes about this many of the latest, which bounds its memory."""
REST_SECONDS = 15
_HOUR_MS = 3_600_000
_SLACK = 0.005
"""A part that has moved less than this is not written again."""
_PAUSE_SECONDS = 0.01
"""After each page that is written, so that a writer who polls for the lock gets it."""
_SAMPLE = 50
"""How many of a shelf's puzzles tell its usual difficulty."""

# A model that was fitted to another version of the measure knows nothing of today's difficulties.
_IS_CURRENT = time_models.c.measure == case(MEASURES, value=time_models.c.game)
_LINE_AND_PART = (
    select(*time_models.c["intercept", "slope"], func.coalesce(puzzle_parts.c.part, 0))
    .outerjoin_from(time_models, puzzle_parts, puzzle_parts.c.id == bindparam("id"))
    .where(time_models.c.game == bindparam("game"), _IS_CURRENT)
)
_PLAYER_PARTS = (
    select(*player_parts.c["game", "part"])
    .join(time_models, time_models.c.game == player_parts.c.game)
    .where(player_parts.c.id == bindparam("id"), _IS_CURRENT)
)


class Expectations:
    """Times are the typical player's, in milliseconds. Without a model, every figure is None."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._difficulties = Cache[int | None](1024)

    def of_puzzle(self, puzzle: Puzzle) -> int | None:
        """The puzzle must be rated."""
        line, part = self._line(puzzle.board.game, puzzle.board.id)
        return line.expected_ms(puzzle.difficulty, part) if line else None

    def of_shelf(self, game: str, name: str | None) -> int | None:
        """For a puzzle of the shelf's usual difficulty."""
        line, _ = self._line(game)
        return self._shelf_ms(line, game, name) if line else None

    def skill(self, player_id: str) -> dict[str, float | None]:
        """By game, how many times as fast as the typical player."""
        with self._database.reading() as connection:
            parts = connection.execute(_PLAYER_PARTS, {"id": player_id}).all()
        found = {game: float(f"{math.exp(-part):.3g}") for game, part in parts}
        return {game: found.get(game) for game in GAMES}

    def shelf_taking(self, game: str, seconds: int, player_id: str | None, max_side: int) -> Shelf:
        """The shelf whose time is nearest by ratio, among those in stock or else the levels."""
        line, _ = self._line(game)
        if not line:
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

    def _line(self, game: str, puzzle_id: str = "") -> tuple[TrendLine | None, float]:
        """With the puzzle's own part."""
        with self._database.reading() as connection:
            row = connection.execute(_LINE_AND_PART, {"game": game, "id": puzzle_id}).first()
        return (TrendLine(*row[:2]), row[2]) if row else (None, 0)

    def _shelf_ms(self, line: TrendLine, game: str, name: str | None) -> int | None:
        difficulty = self._difficulties.get((game, name), partial(self._usual, game, name))
        return None if difficulty is None else line.expected_ms(difficulty)

    def _usual(self, game: str, name: str | None) -> tuple[int | None, bool]:
        on_shelf = select(puzzles.c.difficulty).filter_by(game=game, shelf=name)
        query = on_shelf.where(IS_RATED).limit(_SAMPLE)
        with self._database.reading() as connection:
            sample = list(connection.scalars(query.where(IS_STOCK)))
            if len(sample) < _SAMPLE:  # The last few in stock may be far from usual.
                sample += connection.scalars(query.where(IS_HANDED_OUT))
        return (median_low(sample), True) if sample else (None, False)


def solve_counts(database: Database) -> set[object]:
    """Any solve that is added, claimed, disowned or removed changes these."""
    query = select(*timings.c["scope", "solves"]).where(timings.c.shelf.is_(None))
    with database.reading() as connection:
        return set(connection.execute(query))


def refit(database: Database) -> None:
    """The write lock is held for a page of rows at a time, and never while fitting."""
    for game in GAMES:
        with database.reading(long=True) as connection:
            model = fit(observations(connection, game))
        _save_parts(database, puzzle_parts, game, model.puzzle_parts if model else {})
        _save_parts(database, player_parts, game, model.player_parts if model else {})
        # The line goes last. After a change of measure, no part is read until it is there.
        with database.writing() as connection:
            connection.execute(time_models.delete().where(time_models.c.game == game))
            if model:
                row = {"game": game, "measure": GAMES[game].measure, **model.line._asdict()}
                connection.execute(time_models.insert(), row)


def observations(connection: Connection, game: str) -> Iterator[Observation]:
    """The believable first solves without hints, of the puzzles that today's measure has rated."""
    columns = solves.c["player_id", "address_bucket", "time_ms"]
    query = (
        select(solves.c.puzzle_id, puzzles.c.difficulty, *columns)
        .join_from(solves, puzzles)
        .where(IS_BELIEVABLE_FIRST, solves.c.hints == 0, solves.c.solved_at >= _since(connection))
        # Joining "" makes SQLite read the solves in order, and not by their puzzles' index.
        .where(puzzles.c.game + "" == game, puzzles.c.measure == GAMES[game].measure)
    )
    return map(Observation._make, stream(connection, query))


def _since(connection: Connection) -> int:
    """When the latest MOST_SOLVES begin, to the hour. Sorting them would take longer than a fit."""
    if (connection.scalar(select(func.count()).select_from(solves)) or 0) <= MOST_SOLVES:
        return 0
    hour = (solves.c.solved_at // _HOUR_MS).label("hour")
    by_hour = select(hour, func.count()).group_by("hour").order_by(hour.desc())
    hours, counts = zip(*connection.execute(by_hour), strict=True)
    return int(hours[bisect_left(list(accumulate(counts)), MOST_SOLVES)]) * _HOUR_MS


def _save_parts(database: Database, table: Table, game: str, parts: dict[str, float]) -> None:
    """Make the table's rows for a game match `parts`, which loses those that match already."""
    of_game, changed = table.c.game == game, []
    with database.reading(long=True) as connection:
        for id, stored in stream(connection, select(*table.c["id", "part"]).where(of_game)):
            if id not in parts:
                changed.append(id)
            elif abs(parts[id] - stored) < _SLACK:
                del parts[id]
    (owner,) = (key.column for key in table.foreign_keys)
    for ids in pages([*changed, *parts]):
        with database.writing() as connection:
            connection.execute(table.delete().where(of_game, table.c.id.in_(ids)))
            # A player may have deleted themselves since the solves were read.
            present = connection.scalars(select(owner).where(owner.in_(ids))).all()
            rows = [{"id": id, "game": game, "part": parts[id]} for id in present if id in parts]
            if rows:
                connection.execute(table.insert(), rows)
        time.sleep(_PAUSE_SECONDS)
