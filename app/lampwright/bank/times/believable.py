"""A stored solve, and whether its time counts.

Every figure and table takes the believable first solves: those that a hand could reach, and that
are no replay. The bank cannot tell that an anonymous solve is a replay until a player claims it.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, func, select

from lampwright.bank.database import PAGE
from lampwright.bank.tables import puzzles, solves

MS_TO_BEGIN = 500
MS_PER_MOVE = 150
"""No hand solves a puzzle faster than MS_TO_BEGIN, and this for each move."""


class StoredSolve(NamedTuple):
    """A row of `solves`, and its puzzle's shelf."""

    puzzle_id: str
    attempt: str
    time_ms: int
    hints: int
    moves: int
    stage: int
    score: int | None
    solved_at: int
    shelf: str
    player_id: str | None = None
    disowned: bool = False
    replay: bool = False
    address_bucket: int | None = None

    @property
    def key(self) -> tuple[str, str]:
        return self.puzzle_id, self.attempt

    @property
    def is_believable_first(self) -> bool:
        return not self.replay and self.time_ms >= MS_TO_BEGIN + MS_PER_MOVE * self.moves


IS_BELIEVABLE_FIRST: ColumnElement[bool] = ~solves.c.replay & (
    solves.c.time_ms >= MS_TO_BEGIN + MS_PER_MOVE * solves.c.moves
)
"""The same rule, for a query."""

_SHELF_SCOPE = puzzles.c.game + "/" + func.coalesce(puzzles.c.shelf, "")
STORED_SOLVES = select(
    *(_SHELF_SCOPE if name == "shelf" else solves.c[name] for name in StoredSolve._fields)
).join_from(solves, puzzles)


def read_solves(connection: Connection, query: Select[Any], **values: object) -> list[StoredSolve]:
    """`query` is STORED_SOLVES, narrowed."""
    return list(map(StoredSolve._make, connection.execute(query, values)))


def stream_solves(connection: Connection, query: Select[Any]) -> Iterator[StoredSolve]:
    """The same, for more than memory should hold."""
    with connection.execute(query.execution_options(yield_per=PAGE)) as result:
        yield from map(StoredSolve._make, result)
