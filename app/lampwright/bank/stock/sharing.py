"""Players share a shelf's puzzles, and each gets a puzzle once.

A player gets first the puzzles that others have solved, in the order of their first solves, then
those that were only handed out, in their order of arrival, and then the stock. A bookmark notes how
far the player has come in both orders, so neither its size nor a request's cost grows with play.
"""

from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection, Row, Select, bindparam, exists, func, select

from lampwright.bank.stock.shelves import SHELF_SCOPE, Selection, Shelf
from lampwright.bank.stock.storing import IS_HANDED_OUT, IS_STOCK, UPDATE_ROW, hand_out
from lampwright.bank.tables import bookmarks, puzzles, solves
from lampwright_solver.values import Record

MOST_ATTEMPTS = 20
"""How many of a player's latest requests to a shelf can be retried."""

UNSOLVED_BY_PLAYER = ~exists().where(
    solves.c.player_id == bindparam("player_id"), solves.c.puzzle_id == puzzles.c.id
)
# Not a daily, and not reserved for a link or a book.
_IS_SHARED = puzzles.c.handed_out | IS_STOCK

_PLACE = ("game", "shelf", "stage")
_HERE = [puzzles.c[name] == bindparam(name) for name in _PLACE]
_FIRST = select(puzzles).where(*_HERE, UNSOLVED_BY_PLAYER).limit(1)
_UNREACHED = _FIRST.where(puzzles.c.number > bindparam("number"))
_IS_SOLVED_SINCE = puzzles.c.solved_order > bindparam("solved_order")
_SOLVED = _UNREACHED.where(_IS_SOLVED_SINCE, _IS_SHARED).order_by("solved_order")
_UNSOLVED = _UNREACHED.where(IS_HANDED_OUT, puzzles.c.solved_order.is_(None)).order_by("number")
_STOCK = _FIRST.where(IS_STOCK).order_by(puzzles.c.number)
_LAST_SOLVED = select(func.max(puzzles.c.solved_order)).where(
    *_HERE, puzzles.c.solved_order.is_not(None)
)
SOLVED_PUZZLES: Select[Any] = select(
    *puzzles.c["id", "number", *_PLACE],
    SHELF_SCOPE.label("scope"),
    (_IS_SHARED & puzzles.c.solved_order.is_(None)).label("is_unplaced"),
).where(puzzles.c.id.in_(bindparam("ids", expanding=True)))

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

    def read(self, connection: Connection) -> "Bookmark":
        """The stored one of this player and place, if there is one."""
        row = connection.execute(_READ, vars(self)).first()
        return Bookmark(*row) if row else self

    def save(self, connection: Connection) -> None:
        del self.attempts[:-MOST_ATTEMPTS]
        connection.execute(_DELETE, vars(self))
        connection.execute(_INSERT, vars(self))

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


def note_solved(connection: Connection, puzzle: Row[Any]) -> None:
    """Give a shared puzzle its place at its first solve. The row is of SOLVED_PUZZLES."""
    if puzzle.shelf and puzzle.is_unplaced:
        last = connection.scalar(_LAST_SOLVED, puzzle._asdict()) or 0
        connection.execute(UPDATE_ROW, {"row": puzzle.number, "solved_order": last + 1})


def export_bookmarks(connection: Connection, player_id: str) -> list[Record]:
    query = select(bookmarks).where(bookmarks.c.player_id == player_id)
    return [
        {name: getattr(Shelf(row.game, row.shelf), name) for name in Selection._fields}
        | {"stage": row.stage, "position": [row.solved_order, row.number]}
        | {"attempts": dict(row.attempts)}
        for row in connection.execute(query.order_by(*_PLACE))
    ]
