"""Players' solves, and their summaries by puzzle and by shelf."""

from dataclasses import asdict, dataclass, fields

from sqlalchemy import Connection, bindparam, func, select, text

from lampwright import days
from lampwright.bank.database import Database, Unavailable
from lampwright.bank.tables import solves, timings
from lampwright.bank.timings import Timings
from lampwright_solver.games import GAMES, LEVELS
from lampwright_solver.values import Puzzle, PuzzleError


class AttemptReused(PuzzleError):
    """An attempt's name that was given to a different solve."""


@dataclass(frozen=True, slots=True)
class Solve:
    """A right answer. Nothing in it says who gave it."""

    attempt: str
    time_ms: int
    hints: int
    moves: int
    stage: int
    score: int | None


def shelf_scope(game: str, level: str | None) -> str:
    return f"{game}/{level or ''}"


_SUMMARY = select(*(timings.c[part.name] for part in fields(Timings))).where(
    timings.c.scope == bindparam("key")
)
_LOCKED_SUMMARY = _SUMMARY.with_for_update()
_START_SUMMARY = text(
    "INSERT INTO timings (scope, solves, times, counts) VALUES (:key, 0, '[]', '[]') "
    "ON CONFLICT (scope) DO NOTHING"
)
_SAVE_SUMMARY = timings.update().where(timings.c.scope == bindparam("key"))
_TOTAL = select(func.sum(timings.c.solves)).where(
    timings.c.scope.in_([shelf_scope(game, level) for game in GAMES for level in (*LEVELS, None)])
)
_EARLIER = select(*(solves.c[part.name] for part in fields(Solve))).where(
    solves.c.puzzle_id == bindparam("puzzle_id"), solves.c.attempt == bindparam("attempt")
)


class Solves:
    def __init__(self, database: Database, limit: int) -> None:
        self._database = database
        self._limit = limit

    def add(self, puzzle: Puzzle, solve: Solve) -> tuple[bool, Timings]:
        """Store a solve once. Gives whether it was new, and the puzzle's times with it."""
        puzzle_id = puzzle.board.id
        with self._database.writing() as connection:
            # Holding the puzzle's summary keeps out a simultaneous retry of the same attempt.
            summary = _lock_summary(connection, puzzle_id)
            key = {"puzzle_id": puzzle_id, "attempt": solve.attempt}
            if earlier := connection.execute(_EARLIER, key).first():
                _require_same(Solve(*earlier), solve)
                return False, summary
            if (connection.scalar(_TOTAL) or 0) >= self._limit:
                cause = f"The bank holds its limit of {self._limit} solves (LAMPWRIGHT_MAX_SOLVES)."
                raise Unavailable(cause, cause)
            connection.execute(solves.insert(), key | asdict(solve) | {"solved_at": days.now_ms()})
            _add_to_summary(connection, puzzle_id, summary, solve)
            shelf = shelf_scope(puzzle.board.game, puzzle.level)
            _add_to_summary(connection, shelf, _lock_summary(connection, shelf), solve)
        return True, summary

    def of_puzzle(self, puzzle_id: str) -> Timings:
        return self._read(puzzle_id)

    def of_shelf(self, game: str, level: str | None) -> Timings:
        return self._read(shelf_scope(game, level))

    def _read(self, scope: str) -> Timings:
        with self._database.reading() as connection:
            return Timings(*connection.execute(_SUMMARY, {"key": scope}).first() or ())


def _require_same(earlier: Solve, solve: Solve) -> None:
    for name, value in asdict(earlier).items():
        if name != "score" and value != getattr(solve, name):
            raise AttemptReused(
                f"attempt {solve.attempt!r} was already stored with a different {name}; "
                "give each solve an attempt string of its own"
            )


def _lock_summary(connection: Connection, scope: str) -> Timings:
    row = connection.execute(_LOCKED_SUMMARY, {"key": scope}).first()
    if row is None:
        connection.execute(_START_SUMMARY, {"key": scope})
        row = connection.execute(_LOCKED_SUMMARY, {"key": scope}).one()
    return Timings(*row)


def _add_to_summary(connection: Connection, scope: str, summary: Timings, solve: Solve) -> None:
    summary.add(solve.time_ms, hinted=solve.hints > 0)
    values = {part.name: getattr(summary, part.name) for part in fields(Timings)}
    connection.execute(_SAVE_SUMMARY, {"key": scope, **values})
