"""Fits each game's model of times to the bank's solves, and stores it.

A refit starts from nothing, so a solve that has been removed leaves no trace in it.
"""

import time
from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import Connection, Row, Select, Table, func, select

from lampwright.bank.database import PAGE, Database, pages
from lampwright.bank.tables import (
    player_parts,
    puzzle_parts,
    puzzles,
    solves,
    time_models,
    timings,
)
from lampwright.bank.times.believable import IS_BELIEVABLE_FIRST
from lampwright.bank.times.model import Observation, fit
from lampwright_solver.games import GAMES

MOST_SOLVES = 1_000_000
"""A fit takes about this many of the latest, which bounds its memory."""
REST_SECONDS = 15
_HOUR_MS = 3_600_000
_SLACK = 0.005
"""A part that has moved less than this is not written again."""
_PAUSE_SECONDS = 0.01
"""After each page that is written, so that a writer who polls for the lock gets it."""

_SHELVES_SOLVES = (
    select(*timings.c["scope", "solves"]).where(timings.c.shelf.is_(None)).order_by("scope")
)


class Learner:
    """The background generator's chore: refit when there is something new to learn from."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._fitted_to: Sequence[Row[Any]] | None = None
        self._next_look = 0.0

    def forget(self) -> None:
        """Refit at the next look, though the solves are the same."""
        self._fitted_to = None

    def step(self) -> bool:
        """False when there was nothing to do."""
        if time.monotonic() < self._next_look:
            return False
        try:
            # Any solve that is added, claimed, disowned or removed changes these counts.
            with self._database.reading() as connection:
                counts = connection.execute(_SHELVES_SOLVES).all()
            if counts == self._fitted_to:
                return False
            refit(self._database)
            self._fitted_to = counts
            return bool(counts)
        finally:
            self._next_look = time.monotonic() + REST_SECONDS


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
    query = (
        select(
            solves.c.puzzle_id,
            puzzles.c.difficulty,
            *solves.c["player_id", "address_bucket", "time_ms"],
        )
        .join_from(solves, puzzles)
        .where(IS_BELIEVABLE_FIRST, solves.c.hints == 0, solves.c.solved_at >= _since(connection))
        # Joining "" makes SQLite read the solves in order, and not by their puzzles' index.
        .where(puzzles.c.game + "" == game, puzzles.c.measure == GAMES[game].measure)
    )
    yield from map(Observation._make, _stream(connection, query))


def _since(connection: Connection) -> int:
    """When the latest MOST_SOLVES begin, to the hour. Sorting them would take longer than a fit."""
    if (connection.scalar(select(func.count()).select_from(solves)) or 0) <= MOST_SOLVES:
        return 0
    hour = (solves.c.solved_at // _HOUR_MS).label("hour")
    total, by_hour = 0, select(hour, func.count()).group_by("hour").order_by(hour.desc())
    for start, count in connection.execute(by_hour).all():
        total += count
        if total >= MOST_SOLVES:
            return int(start) * _HOUR_MS
    return 0


def _save_parts(database: Database, table: Table, game: str, parts: dict[str, float]) -> None:
    """Make the table's rows for a game match `parts`, which loses those that match already."""
    of_game, changed = table.c.game == game, []
    with database.reading(long=True) as connection:
        for id, stored in _stream(connection, select(*table.c["id", "part"]).where(of_game)):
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


def _stream(connection: Connection, query: Select[*tuple[Any, ...]]) -> Iterator[Sequence[Any]]:
    with connection.execute(query.execution_options(yield_per=PAGE)) as result:
        yield from result
