"""The bank's puzzles as routes and commands see them. Each method has its own transaction."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, bindparam, select

from lampwright.bank.caching import Cache
from lampwright.bank.database import PAGE, Database, pages
from lampwright.bank.stock import shelves
from lampwright.bank.stock.making import Compute
from lampwright.bank.stock.rating import rate_afresh
from lampwright.bank.stock.shelves import EVERY_SHELF, Selection
from lampwright.bank.stock.storing import (
    IS_PUBLIC,
    IS_UNSERVED,
    Outdated,
    mark_served,
    now_open,
    row_of,
    store,
    to_puzzle,
)
from lampwright.bank.tables import puzzles
from lampwright_solver.games import Spec
from lampwright_solver.values import Puzzle

_MOST_CACHED = 256
_LARGEST_CACHED = 1000
"""Characters of a board: about 30×30."""

_AMONG = puzzles.c.id.in_(bindparam("ids", expanding=True))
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

    def add(
        self, batch: Sequence[Puzzle], *, stock: int | None = None, reserved: bool = False
    ) -> list[Puzzle]:
        """Store a batch in one transaction, and return those stored.

        Duplicates are skipped, and so is whatever would take a shelf's stock past `stock`.
        Puzzles that are `reserved` never enter the stock.
        """
        with self._database.writing() as connection:
            return store(connection, batch, stock=stock, served=reserved)

    def restock(
        self, spec: Spec, batch: Sequence[Puzzle], stock: int, ceiling: int
    ) -> list[Puzzle]:
        """As `add`, for the background generator, which also stops at the ceiling."""
        with self._database.writing() as connection:
            room = shelves.room_for(connection, spec, ceiling)
            return store(connection, batch, stock=stock, most=room, tally="generated_ahead")

    def get(self, puzzle_id: str) -> Puzzle | None:
        """The puzzle with an id, unless it is a daily still to come."""
        return self.cache.get(puzzle_id, partial(self._read, puzzle_id))

    def _read(self, puzzle_id: str) -> tuple[Puzzle | None, bool]:
        """One that is unserved may yet be hidden as a daily, so it is not to be kept."""
        with self._database.reading() as connection:
            row = connection.execute(_BY_ID, {"id": puzzle_id, **now_open()}).first()
        if row is None:
            return None, False
        may_keep = row.served_at is not None and len(row.rows) <= _LARGEST_CACHED
        return self.rated(to_puzzle(row)), may_keep

    def find(self, puzzle_id: str) -> Puzzle | None:
        """As `get`, for an editor, from whom nothing is hidden."""
        with self._database.reading() as connection:
            row = row_of(connection, puzzle_id)
        return self.rated(to_puzzle(row)) if row else None

    def rated(self, puzzle: Puzzle) -> Puzzle:
        """A stored puzzle by today's measure. Call it outside a transaction."""
        return self._rate(puzzle) if isinstance(puzzle, Outdated) else puzzle

    def stream(
        self, game: str | None = None, level: str | None = None, *, unserved: bool = False
    ) -> Iterator[Puzzle]:
        """Puzzles in their order of arrival, without unopened dailies and retired puzzles."""
        rows = self.rows(Selection(game, level), unserved=unserved)
        return (self.rated(to_puzzle(row)) for row in rows)

    def rows(
        self, chosen: Selection = EVERY_SHELF, *, unserved: bool = False
    ) -> Iterator[Row[Any]]:
        """As `stream`, but as stored. No transaction stays open between pages."""
        page = select(puzzles).where(puzzles.c.number > bindparam("after"), IS_PUBLIC)
        page = page.where(chosen.condition())
        if unserved:
            page = page.where(IS_UNSERVED)
        page = page.order_by(puzzles.c.number).limit(PAGE)
        values = {"after": 0, **now_open()}
        while True:
            with self._database.reading(long=True) as connection:
                rows = connection.execute(page, values).all()
            yield from rows
            if len(rows) < PAGE:
                return
            values["after"] = rows[-1].number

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
                mark_served(connection, list(_rows_of(connection, batch, IS_UNSERVED)))
        return [puzzle for puzzle in batch if puzzle.board.id in hidden]


def _rows_of(
    connection: Connection, batch: Sequence[Puzzle], condition: ColumnElement[bool]
) -> Iterator[Row[Any]]:
    query = select(puzzles).where(_AMONG, condition)
    for ids in pages({puzzle.board.id for puzzle in batch}):
        yield from connection.execute(query, {"ids": ids, **now_open()}).all()
