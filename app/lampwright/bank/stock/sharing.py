"""Players share a shelf's puzzles, and each gets a puzzle once.

A player gets first the puzzles that others have solved, in the order of their first solves, then
those that were only handed out, in their order of arrival, and then the stock. A bookmark notes how
far the player has come in both orders, so neither its size nor a request's cost grows with play.
"""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from sqlalchemy import Connection, Row, Select, bindparam, exists, func, select

from lampwright.bank.stock.shelves import Shelf
from lampwright.bank.stock.storing import IS_HANDED_OUT, IS_UNSERVED, hand_out, row_of, to_puzzle
from lampwright.bank.tables import bookmarks, puzzles, solves
from lampwright_solver.values import Puzzle, Record

MOST_ATTEMPTS = 20
"""How many of a player's latest requests to a shelf can be retried."""

UNSOLVED_BY_PLAYER = ~exists().where(
    solves.c.player_id == bindparam("player_id"), solves.c.puzzle_id == puzzles.c.id
)
_IS_STOCK = IS_UNSERVED & ~puzzles.c.series_only
# Not a daily, and not reserved for a link or a book.
_IS_SHARED = puzzles.c.handed_out | _IS_STOCK

_PLACE = ("game", "shelf", "stage")
_HERE = [puzzles.c[name] == bindparam(name) for name in _PLACE]
_FIRST = select(puzzles).where(*_HERE, UNSOLVED_BY_PLAYER).limit(1)
_UNREACHED = _FIRST.where(puzzles.c.number > bindparam("number"))
_SOLVED = _UNREACHED.where(puzzles.c.solved_order > bindparam("solved_order"), _IS_SHARED).order_by(
    puzzles.c.solved_order
)
_UNSOLVED = _UNREACHED.where(IS_HANDED_OUT, puzzles.c.solved_order.is_(None)).order_by(
    puzzles.c.number
)
_STOCK = _FIRST.where(_IS_STOCK).order_by(puzzles.c.number)
_LAST_SOLVED = select(func.max(puzzles.c.solved_order)).where(
    *_HERE, puzzles.c.solved_order.is_not(None)
)
_SET_SOLVED = puzzles.update().where(puzzles.c.number == bindparam("row"))

_IS_THEIRS = [bookmarks.c[name] == bindparam(name) for name in ("player_id", *_PLACE)]
_READ = select(bookmarks).where(*_IS_THEIRS)
_DELETE = bookmarks.delete().where(*_IS_THEIRS)
_INSERT = bookmarks.insert()


@dataclass
class Bookmark:
    """A row of `bookmarks`. Its methods are part of their caller's transaction."""

    player_id: str
    game: str
    shelf: str
    stage: int
    solved_order: int = 0
    number: int = 0
    attempts: list[tuple[str, str]] = field(default_factory=list)

    def read(self, connection: Connection) -> Self:
        """The stored bookmark of this player and place, if there is one."""
        row = connection.execute(_READ, vars(self)).first()
        return type(self)(*row) if row else self

    def save(self, connection: Connection) -> None:
        connection.execute(_DELETE, vars(self))
        connection.execute(_INSERT, asdict(self))

    def take(self, connection: Connection, *, from_stock: bool) -> Row[Any] | None:
        """Hand out the next puzzle that the player has not had. The row is as it was before."""
        if row := connection.execute(_SOLVED, vars(self)).first():
            self.solved_order = row.solved_order
        else:
            # They have had every solved one, so `number` may pass over those.
            self.solved_order = connection.scalar(_LAST_SOLVED, vars(self)) or 0
            row = connection.execute(_UNSOLVED, vars(self)).first()
            if row is None and from_stock:
                row = connection.execute(_STOCK, vars(self)).first()
            if row is None:
                return None
            self.number = max(self.number, row.number)
        hand_out(connection, [row])
        return row

    def remember(self, attempt: str, puzzle: Puzzle) -> None:
        self.attempts = [*self.attempts, (attempt, puzzle.board.id)][-MOST_ATTEMPTS:]

    def given_to(self, connection: Connection, attempt: str) -> Puzzle | None:
        puzzle_id = dict(self.attempts).get(attempt)
        row = row_of(connection, puzzle_id) if puzzle_id else None
        return to_puzzle(row) if row else None


SOLVED_PUZZLES: Select[Any] = select(
    *puzzles.c["id", "number", *_PLACE],
    (_IS_SHARED & puzzles.c.solved_order.is_(None)).label("is_unplaced"),
).where(puzzles.c.id.in_(bindparam("ids", expanding=True)))


def note_solved(connection: Connection, rows: Iterable[Row[Any]]) -> None:
    """Give each shared puzzle its place at its first solve. The rows are of SOLVED_PUZZLES."""
    for row in rows:
        if row.shelf and row.is_unplaced:
            last = connection.scalar(_LAST_SOLVED, row._asdict()) or 0
            connection.execute(_SET_SOLVED, {"row": row.number, "solved_order": last + 1})


def export_bookmarks(connection: Connection, player_id: str) -> list[Record]:
    query = select(bookmarks).where(bookmarks.c.player_id == player_id)
    rows = connection.execute(query.order_by(*bookmarks.c[*_PLACE]))
    return [_record(Bookmark(*row)) for row in rows]


def _record(bookmark: Bookmark) -> Record:
    shelf = Shelf(bookmark.game, bookmark.shelf)
    return {
        **{name: getattr(shelf, name) for name in ("game", "level", "size", "stars")},
        "stage": bookmark.stage,
        "position": [bookmark.solved_order, bookmark.number],
        "attempts": dict(bookmark.attempts),
    }
