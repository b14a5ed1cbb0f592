"""Rates stored puzzles afresh when their game's measure has changed.

Each row notes the version of the measure that rated it. An outdated row is rated whenever it is
read, until the generator gets to it and stores the new figures.
"""

import logging
import time
from dataclasses import fields, replace

from sqlalchemy import bindparam, case, func, select

from lampwright.bank.database import Database
from lampwright.bank.stock.joining import join_shelf
from lampwright.bank.stock.storing import to_puzzle
from lampwright.bank.tables import puzzles
from lampwright_solver.games import GAMES, prove_and_grade, stage_of
from lampwright_solver.values import Puzzle, PuzzleError

IS_OUTDATED = puzzles.c.measure != case(
    {name: game.measure for name, game in GAMES.items()}, value=puzzles.c.game
)

_STEP_SECONDS = 0.5
_STEP_ROWS = 2000

_NEWEST_OUTDATED = (
    select(puzzles)
    .where(puzzles.c.number.between(bindparam("first"), bindparam("last")), IS_OUTDATED)
    .order_by(puzzles.c.number.desc())
)
_SAVE = puzzles.update().where(puzzles.c.number == bindparam("row"))

log = logging.getLogger(__name__)


def rate_afresh(puzzle: Puzzle) -> Puzzle:
    """Its level stays, as its shelf's counts and times depend on that."""
    fresh = prove_and_grade(puzzle.board, stage_of(puzzle.facts))
    stored = {field.name: getattr(puzzle, field.name) for field in fields(Puzzle)}
    facts = {**puzzle.facts, **fresh.facts}
    return replace(Puzzle(**stored), difficulty=fresh.difficulty, facts=facts)


class Rater:
    """One pass over the bank, newest first, as the stock and the coming dailies are among those."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._last: int | None = None

    def step(self) -> bool:
        """Rate a few rows. False when the pass is over."""
        if self._last == 0:
            return False
        with self._database.reading() as connection:
            last = self._last or connection.scalar(select(func.max(puzzles.c.number))) or 0
            first = max(1, last - _STEP_ROWS)
            rows = connection.execute(_NEWEST_OUTDATED, {"first": first, "last": last}).all()
        deadline, rated = time.monotonic() + _STEP_SECONDS, []
        for row in rows:
            try:
                puzzle = rate_afresh(to_puzzle(row))
            except PuzzleError as error:
                log.warning("Puzzle %s could not be rated: %s", row.id, error)
                continue
            figures = {"difficulty": puzzle.difficulty, "facts": puzzle.facts}
            rated.append({"row": row.number, "measure": GAMES[row.game].measure, **figures})
            if time.monotonic() > deadline:
                first = row.number
                break
        if rated:
            with self._database.writing() as connection:
                connection.execute(_SAVE, rated)
                for row in rows:
                    if row.shelf is None and row.number >= first:
                        join_shelf(connection, row.id)
        self._last = first - 1
        return True
