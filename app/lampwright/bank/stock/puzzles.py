"""The bank's puzzles as routes and commands see them. Each method has its own transaction."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Select, bindparam, select

from lampwright.bank.caching import Cache
from lampwright.bank.database import PAGE, Database, pages
from lampwright.bank.stock import shelves, storing
from lampwright.bank.stock.shelves import Selection
from lampwright.bank.stock.storing import IS_PUBLIC, IS_UNSERVED, Outdated, to_puzzle
from lampwright.bank.tables import puzzles
from lampwright_solver.games import Spec, prove_and_grade, stage_of
from lampwright_solver.values import Puzzle

Compute = Callable[[int, Callable[[], Puzzle]], Puzzle]
"""Runs work on a board of so many squares. A server does a large board's in another process."""
Make = Callable[[Spec, int], list[Puzzle]]
"""Does as `fresh.random_puzzles`, outside any transaction. A server does so in another process."""
ROUNDS = (1, 8, 64)
"""How many puzzles to make at each try, while all are duplicates."""

_MOST_CACHED = 256
_LARGEST_CACHED = 1000
"""Characters of a board: about 30×30."""
_BY_ID = select(puzzles).where(puzzles.c.id == bindparam("id"), IS_PUBLIC)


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
        return self._rate(puzzle) if isinstance(puzzle, Outdated) else puzzle

    def stream(self, game: str | None = None, *, unserved: bool = False) -> Iterator[Puzzle]:
        """Puzzles in their order of arrival, without unopened dailies and retired puzzles."""
        query = select(puzzles).where(IS_PUBLIC, Selection(game).condition())
        rows = self.rows(query.where(IS_UNSERVED) if unserved else query)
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


def rate_afresh(puzzle: Puzzle) -> Puzzle:
    """Its level stays, as its shelf's counts and times depend on that."""
    fresh = prove_and_grade(puzzle.board, stage_of(puzzle.facts))
    kept = ("level", "solution", "generator", "seed", "title", "author")
    facts = {**puzzle.facts, **fresh.facts}
    return replace(fresh, facts=facts, **{name: getattr(puzzle, name) for name in kept})


def _rows_of(
    connection: Connection, batch: Sequence[Puzzle], condition: ColumnElement[bool]
) -> Iterator[Row[Any]]:
    for ids in pages({puzzle.board.id for puzzle in batch}):
        yield from connection.execute(select(puzzles).where(puzzles.c.id.in_(ids), condition)).all()
