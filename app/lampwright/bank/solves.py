"""Players' solves, and their summaries by puzzle and by shelf."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields

from sqlalchemy import JSON, Connection, bindparam, func, select, text

from lampwright import days
from lampwright.bank.database import Database
from lampwright.bank.errors import AttemptReused, Unavailable
from lampwright.bank.group_commit import GroupCommit
from lampwright.bank.puzzles import pages
from lampwright.bank.tables import solves, timings
from lampwright.bank.timings import Timings
from lampwright_solver.games import GAMES, LEVELS
from lampwright_solver.values import Puzzle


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


_SOLVE_FIELDS = [part.name for part in fields(Solve)]
_SUMMARY_FIELDS = [part.name for part in fields(Timings)]
_SUMMARIES = select(timings.c.scope, *timings.c[*_SUMMARY_FIELDS]).where(
    timings.c.scope.in_(bindparam("scopes", expanding=True))
)
_SUMMARY = select(*timings.c[*_SUMMARY_FIELDS]).where(timings.c.scope == bindparam("scope"))
_SAVE_SUMMARY = text(
    f"INSERT INTO timings (scope, {', '.join(_SUMMARY_FIELDS)}) "
    f"VALUES (:scope, :{', :'.join(_SUMMARY_FIELDS)}) ON CONFLICT (scope) DO UPDATE SET "
    + ", ".join(f"{name} = excluded.{name}" for name in _SUMMARY_FIELDS)
).bindparams(bindparam("times", type_=JSON), bindparam("counts", type_=JSON))
_TOTAL = select(func.sum(timings.c.solves)).where(
    timings.c.scope.in_([shelf_scope(game, level) for game in GAMES for level in (*LEVELS, None)])
)
_EARLIER = select(solves.c.puzzle_id, *solves.c[*_SOLVE_FIELDS]).where(
    solves.c.puzzle_id.in_(bindparam("ids", expanding=True)),
    solves.c.attempt.in_(bindparam("attempts", expanding=True)),
)
_INSERT = solves.insert()

_Report = tuple[Puzzle, Solve]
_Receipt = tuple[bool, Timings]


class Solves:
    def __init__(self, database: Database, limit: int) -> None:
        self._database = database
        self._limit = limit
        self._reports: GroupCommit[_Report, _Receipt] = GroupCommit(database, self._store)

    def add(self, puzzle: Puzzle, solve: Solve) -> tuple[bool, Timings]:
        """Store a solve once. Gives whether it was new, and the puzzle's times with it."""
        return self._reports.submit((puzzle, solve))

    def of_puzzle(self, puzzle_id: str) -> Timings:
        return self._read(puzzle_id)

    def of_puzzles(self, puzzle_ids: Iterable[str]) -> dict[str, Timings]:
        with self._database.reading() as connection:
            return read_summaries(connection, puzzle_ids)

    def of_shelf(self, game: str, level: str | None) -> Timings:
        return self._read(shelf_scope(game, level))

    def _read(self, scope: str) -> Timings:
        with self._database.reading() as connection:
            return Timings(*connection.execute(_SUMMARY, {"scope": scope}).first() or ())

    def _store(
        self, connection: Connection, reports: Sequence[_Report]
    ) -> list[_Receipt | Exception]:
        """A group's summaries are read once and written once, however many solves it has."""
        scopes = [(p.board.id, shelf_scope(p.board.game, p.level)) for p, _ in reports]
        summaries = read_summaries(connection, {scope for pair in scopes for scope in pair})
        wanted = {
            "ids": list({puzzle_id for puzzle_id, _ in scopes}),
            "attempts": [solve.attempt for _, solve in reports],
        }
        known = {(row[0], row[1]): Solve(*row[1:]) for row in connection.execute(_EARLIER, wanted)}
        room = self._limit - (connection.scalar(_TOTAL) or 0)

        outcomes: list[_Receipt | Exception] = []
        rows: list[dict[str, object]] = []
        changed, now = {}, days.now_ms()
        for (puzzle_id, shelf), (_, solve) in zip(scopes, reports, strict=True):
            if earlier := known.get((puzzle_id, solve.attempt)):
                outcomes.append(_difference(earlier, solve) or (False, summaries[puzzle_id]))
            elif len(rows) >= room:
                full = f"The bank holds its limit of {self._limit} solves (LAMPWRIGHT_MAX_SOLVES)."
                outcomes.append(Unavailable(full))
            else:
                known[puzzle_id, solve.attempt] = solve
                row = {name: getattr(solve, name) for name in _SOLVE_FIELDS}
                rows.append(row | {"puzzle_id": puzzle_id, "solved_at": now})
                for scope in puzzle_id, shelf:
                    summaries[scope].add(solve.time_ms, hinted=solve.hints > 0)
                    changed[scope] = summaries[scope]
                outcomes.append((True, summaries[puzzle_id]))
        if rows:
            connection.execute(_INSERT, rows)
            save_summaries(connection, changed)
        return outcomes


def read_summaries(connection: Connection, scopes: Iterable[str]) -> dict[str, Timings]:
    """A scope without solves has an empty summary."""
    summaries = {scope: Timings() for scope in scopes}
    for page in pages(summaries):
        for scope, *values in connection.execute(_SUMMARIES, {"scopes": page}):
            summaries[scope] = Timings(*values)
    return summaries


def save_summaries(connection: Connection, summaries: Mapping[str, Timings]) -> None:
    if rows := [
        {"scope": scope} | {name: getattr(summary, name) for name in _SUMMARY_FIELDS}
        for scope, summary in summaries.items()
    ]:
        connection.execute(_SAVE_SUMMARY, rows)


def _difference(earlier: Solve, solve: Solve) -> AttemptReused | None:
    for name in _SOLVE_FIELDS:
        if name != "score" and getattr(earlier, name) != getattr(solve, name):
            return AttemptReused(
                f"attempt {solve.attempt!r} was already stored with a different {name}; "
                "give each solve an attempt string of its own"
            )
    return None
