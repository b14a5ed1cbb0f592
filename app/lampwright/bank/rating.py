"""Rates stored puzzles afresh when their game's measure has changed.

Each row notes the version of the measure that rated it. An outdated row is rated whenever it is
read, until the generator gets to it and stores the new figures.
"""

import logging
import time

from sqlalchemy import Connection, bindparam, func, select

from lampwright.bank.database import Database
from lampwright.bank.stock import shelves
from lampwright.bank.stock.puzzles import rate_afresh
from lampwright.bank.stock.storing import IS_RATED, MEASURES, is_stock, row_of, to_puzzle
from lampwright.bank.tables import puzzles, solves
from lampwright.bank.times.summaries import STORED_SOLVES, read_solves, update_summaries
from lampwright_solver.values import PuzzleError

_STEP_SECONDS = 0.5
_STEP_ROWS = 2000
_OUTDATED = select(puzzles).where(~IS_RATED).order_by(puzzles.c.number.desc())
_SAVE = puzzles.update().where(puzzles.c.number == bindparam("row"))

log = logging.getLogger(__name__)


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
            rows = connection.execute(_OUTDATED.where(puzzles.c.number.between(first, last))).all()
        deadline, rated = time.monotonic() + _STEP_SECONDS, []
        for row in rows:
            try:
                puzzle = rate_afresh(to_puzzle(row))
            except PuzzleError as error:
                log.warning("Puzzle %s could not be rated: %s", row.id, error)
                continue
            figures = {"difficulty": puzzle.difficulty, "facts": puzzle.facts}
            rated.append({"row": row.number, "measure": MEASURES[row.game], **figures})
            if time.monotonic() > deadline:
                first = row.number
                break
        if rated:
            with self._database.writing() as connection:
                connection.execute(_SAVE, rated)
                for row in rows:
                    if row.shelf is None and row.number >= first:
                        _join_shelf(connection, row.id)
        self._last = first - 1
        return True


def _join_shelf(connection: Connection, puzzle_id: str) -> None:
    """An older release had no shelves by size and stars. Counts and times move with the puzzle."""
    row = row_of(connection, puzzle_id)
    if row is None or row.shelf or not (name := shelves.shelf_of(to_puzzle(row))):
        return
    its_solves = STORED_SOLVES.where(solves.c.puzzle_id == row.id)
    before = read_solves(connection, its_solves)
    connection.execute(_SAVE, {"row": row.number, "shelf": name})
    update_summaries(connection, before, read_solves(connection, its_solves))
    served = int(row.served_at is not None)
    stock = int(not served and is_stock(name, row.stage, row.series_only))
    shelves.count(connection, row.game, None, puzzles=-1, served=-served)
    shelves.count(connection, row.game, name, puzzles=1, served=served, stock=stock)
