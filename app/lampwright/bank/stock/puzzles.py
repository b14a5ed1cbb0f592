"""The bank's puzzles as routes and commands see them. Each method has its own transaction.

A row notes the version of the measure that rated it. An outdated row is rated whenever it is read,
until the generator gets to it and stores the new figures.
"""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Select, Text, bindparam, case, func, select

from lampwright.bank.caching import Cache
from lampwright.bank.database import PAGE, Database, pages
from lampwright.bank.stock import shelves, storing
from lampwright.bank.stock.shelves import Selection
from lampwright.bank.stock.storing import IS_PUBLIC, IS_RATED, IS_UNSERVED, rate_afresh, to_puzzle
from lampwright.bank.tables import puzzles
from lampwright_solver.games import GAMES, LEVELS, Spec
from lampwright_solver.values import Puzzle, PuzzleError

Compute = Callable[[int, Callable[[], Puzzle]], Puzzle]
"""Runs work on a board of so many squares. A server does a large board's in another process."""
Make = Callable[[Spec, int], list[Puzzle]]
"""Does as `fresh.random_puzzles`, outside any transaction. A server does so in another process."""
ROUNDS = (1, 8, 64)
"""How many puzzles to make at each try, while all are duplicates."""

_MOST_CACHED = 256
_LARGEST_CACHED = 1000
"""Characters of a board: about 30×30."""
_RATING_SECONDS = 0.5
_BY_ID = select(puzzles).where(puzzles.c.id == bindparam("id"), IS_PUBLIC)

log = logging.getLogger(__name__)


class Puzzles:
    def __init__(self, database: Database, compute: Compute) -> None:
        self._database = database
        self.cache = Cache[Puzzle | None](_MOST_CACHED)
        self._rate = lru_cache(_MOST_CACHED)(
            lambda puzzle: compute(
                puzzle.board.width * puzzle.board.height, partial(rate_afresh, puzzle)
            )
        )

    def add(self, batch: Sequence[Puzzle], *, reserved: bool = False) -> list[Puzzle]:
        """Store and return those that are no duplicates. `reserved` ones never enter the stock."""
        with self._database.writing() as connection:
            return storing.store(connection, batch, served=reserved)

    def stock_of(self, spec: Spec) -> int:
        with self._database.reading() as connection:
            return shelves.stock_of(connection, spec)

    def top_up(
        self, spec: Spec, batch: Sequence[Puzzle], stock: int, ceiling: int | None = None
    ) -> list[Puzzle]:
        """As `add`, until the spec's shelf has `stock`. Only the generator gives a `ceiling`."""
        with self._database.writing() as connection:
            most = max(0, stock - shelves.stock_of(connection, spec))
            if ceiling is None:
                return storing.store(connection, batch, most=most)
            most = min(most, shelves.room_for(connection, spec, ceiling))
            return storing.store(connection, batch, most=most, tally="generated_ahead")

    def get(self, puzzle_id: str) -> Puzzle | None:
        """The puzzle with an id, unless it is a daily still to come."""
        return self.cache.get(puzzle_id, partial(self._read, puzzle_id))

    def _read(self, puzzle_id: str) -> tuple[Puzzle | None, bool]:
        """One that is unserved may yet be hidden as a daily, so it is not to be kept."""
        with self._database.reading() as connection:
            row = connection.execute(_BY_ID, {"id": puzzle_id}).first()
        if row is None:
            return None, False
        may_keep = row.served_at is not None and len(row.rows) <= _LARGEST_CACHED
        return self.rated(to_puzzle(row)), may_keep

    def find(self, puzzle_id: str) -> Puzzle | None:
        """As `get`, for an editor, from whom nothing is hidden."""
        with self._database.reading() as connection:
            row = storing.row_of(connection, puzzle_id)
        return self.rated(to_puzzle(row)) if row else None

    def rated(self, puzzle: Puzzle) -> Puzzle:
        """A stored puzzle by today's measure. Call it outside a transaction."""
        return self._rate(puzzle) if isinstance(puzzle, storing.Outdated) else puzzle

    def rate_outdated(self, below: int) -> int:
        """Store new figures for a few rows with numbers below this. Gives where to go on, or 0.

        The newest come first, as the stock and the coming dailies are among those.
        """
        query = select(puzzles).where(~IS_RATED, puzzles.c.number < below).limit(PAGE)
        with self._database.reading(long=True) as connection:
            rows = connection.execute(query.order_by(puzzles.c.number.desc())).all()
        deadline = time.monotonic() + _RATING_SECONDS
        rated, reached = [], 0
        for row in rows:
            reached = row.number
            try:
                puzzle = rate_afresh(to_puzzle(row))
                figures = {"difficulty": puzzle.difficulty, "facts": puzzle.facts}
                rated.append({"row": row.number, "measure": GAMES[row.game].measure, **figures})
            except PuzzleError as error:
                log.warning("Puzzle %s could not be rated: %s", row.id, error)
            if time.monotonic() > deadline:
                break
        if rated:
            with self._database.writing() as connection:
                connection.execute(storing.UPDATE_ROW, rated)
        return reached

    def stream(self, game: str | None = None, *, unserved: bool = False) -> Iterator[Puzzle]:
        """Puzzles in their order of arrival, without unopened dailies and retired puzzles."""
        query = select(puzzles).where(IS_PUBLIC, Selection(game).condition())
        rows = self.rows(query.where(IS_UNSERVED) if unserved else query)
        return (self.rated(to_puzzle(row)) for row in rows)

    def for_export(self, chosen: Selection) -> Iterator[Puzzle]:
        """As `stream`, except that the first of each shape of record leads.

        Hugging Face `datasets` fixes its columns and their types from the start of a file, and
        fails at a later field that was always null there.
        """
        column, facts = puzzles.c, puzzles.c.facts.cast(Text)
        optional = column["generator", "seed", "title", "author"]
        shape = [
            case((column.shelf.in_(LEVELS), 1)),
            *(each.is_(None) for each in optional),
            *(facts.contains(text) for text in ('"style"', '"stars":null')),
        ]
        query = select(puzzles).where(IS_PUBLIC, chosen.condition())
        firsts = query.with_only_columns(func.min(column.number)).group_by(column.game, *shape)
        with self._database.reading(long=True) as connection:
            leads = column.number.in_(connection.scalars(firsts).all())
        rows = chain(self.rows(query.where(leads)), self.rows(query.where(~leads)))
        return (self.rated(to_puzzle(row)) for row in rows)

    def rows(self, query: Select[Any]) -> Iterator[Row[Any]]:
        """In their order of arrival. No transaction stays open between pages."""
        page = first_page = query.order_by(puzzles.c.number).limit(PAGE)
        while True:
            with self._database.reading(long=True) as connection:
                rows = connection.execute(page).all()
            yield from rows
            if len(rows) < PAGE:
                return
            page = first_page.where(puzzles.c.number > rows[-1].number)

    def unserved(self, batch: Sequence[Puzzle]) -> list[Puzzle]:
        """Those of the batch that could still be handed out as new."""
        with self._database.reading() as connection:
            found = {row.id for row in _rows_of(connection, batch, IS_UNSERVED)}
        return [puzzle for puzzle in batch if puzzle.board.id in found]

    def reserve(self, batch: Sequence[Puzzle]) -> list[Puzzle]:
        """Take puzzles out of stock for good, as if they had been served.

        Returns those that have been scheduled meanwhile. If there are any, none is taken.
        """
        with self._database.writing() as connection:
            hidden = {row.id for row in _rows_of(connection, batch, ~IS_PUBLIC)}
            if not hidden:
                storing.mark_served(connection, list(_rows_of(connection, batch, IS_UNSERVED)))
        return [puzzle for puzzle in batch if puzzle.board.id in hidden]


def _rows_of(
    connection: Connection, batch: Sequence[Puzzle], condition: ColumnElement[bool]
) -> Iterator[Row[Any]]:
    for ids in pages({puzzle.board.id for puzzle in batch}):
        yield from connection.execute(select(puzzles).where(puzzles.c.id.in_(ids), condition)).all()
