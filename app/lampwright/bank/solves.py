"""Storing solves, and their summaries by puzzle and by shelf."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, func, select

from lampwright import days
from lampwright.bank.database import Database
from lampwright.bank.database.group_commit import GroupCommit
from lampwright.bank.errors import AttemptReused, NoPlayer, Unavailable
from lampwright.bank.people.owning import Claim, Owners
from lampwright.bank.tables import solves, timings
from lampwright.bank.times.summaries import (
    read_summaries,
    read_with_players,
    save_summaries,
    shelf_scope,
)
from lampwright.bank.times.timings import Timings
from lampwright_solver.games import GAMES, LEVELS
from lampwright_solver.values import Puzzle, Record


@dataclass(frozen=True, slots=True)
class Solve:
    """A right answer."""

    attempt: str
    time_ms: int
    hints: int
    moves: int
    stage: int
    score: int | None


class Receipt(NamedTuple):
    is_new: bool
    timings: Timings
    """The puzzle's times, with this one."""
    player_id: str | None


class _Report(NamedTuple):
    puzzle_id: str
    shelf: str
    solve: Solve
    player_id: str | None


_SOLVE_FIELDS = [part.name for part in fields(Solve)]
_TOTAL = select(func.sum(timings.c.solves)).where(
    timings.c.scope.in_([shelf_scope(game, level) for game in GAMES for level in (*LEVELS, None)])
)
_EARLIER = select(solves).where(
    solves.c.puzzle_id.in_(bindparam("ids", expanding=True)),
    solves.c.attempt.in_(bindparam("attempts", expanding=True)),
)
_INSERT = solves.insert()


class Solves:
    def __init__(self, database: Database, limit: int) -> None:
        self._database = database
        self._limit = limit
        self._reports: GroupCommit[_Report, Receipt] = GroupCommit(database, self._store)

    def add(self, puzzle: Puzzle, solve: Solve, player_id: str | None = None) -> Receipt:
        """Store a solve once. A player who sends an anonymous one again claims it."""
        shelf = shelf_scope(puzzle.board.game, puzzle.level)
        return self._reports.submit(_Report(puzzle.board.id, shelf, solve, player_id))

    def of_puzzle(self, puzzle_id: str) -> Timings:
        return self._read([puzzle_id])[puzzle_id]

    def of_puzzles(self, puzzle_ids: Iterable[str]) -> dict[str, Timings]:
        return self._read(puzzle_ids)

    def of_shelf(self, game: str, level: str | None) -> Timings:
        scope = shelf_scope(game, level)
        return self._read([scope])[scope]

    def puzzle_stats(self, puzzle_id: str) -> Record:
        return self._stats(puzzle_id)

    def shelf_stats(self, game: str, level: str | None) -> Record:
        return self._stats(shelf_scope(game, level))

    def _stats(self, scope: str) -> Record:
        with self._database.reading() as connection:
            everyone, players = map(Timings.record, read_with_players(connection, scope))
        del players["percentiles"]
        return everyone | {"players": players}

    def _read(self, scopes: Iterable[str]) -> dict[str, Timings]:
        with self._database.reading() as connection:
            return read_summaries(connection, scopes)

    def _store(
        self, connection: Connection, reports: Sequence[_Report]
    ) -> list[Receipt | Exception]:
        """A group's summaries are read once and written once, however many solves it has."""
        summaries = read_summaries(connection, {s for r in reports for s in (r.puzzle_id, r.shelf)})
        known = _earlier(connection, reports)
        owners = Owners(connection, {report.player_id for report in reports if report.player_id})
        room = self._limit - (connection.scalar(_TOTAL) or 0)

        outcomes: list[Receipt | Exception] = []
        rows: list[dict[str, Any]] = []
        changed, now = {}, days.now_ms()
        for report in reports:
            puzzle_id, shelf, solve, player_id = report
            if player_id and player_id not in owners:
                outcomes.append(NoPlayer())
            elif row := known.get((puzzle_id, solve.attempt)):
                refusal = _difference(row, solve) or _claim(owners, report, row)
                outcomes.append(refusal or Receipt(False, summaries[puzzle_id], row["player_id"]))
            elif len(rows) >= room:
                full = f"The bank holds its limit of {self._limit} solves (LAMPWRIGHT_MAX_SOLVES)."
                outcomes.append(Unavailable(full))
            else:
                row = known[puzzle_id, solve.attempt] = _new_row(report, now)
                if player_id:
                    owners.give_new(player_id, row, shelf)
                rows.append(row)
                for scope in puzzle_id, shelf:
                    summaries[scope].add(solve.time_ms, hinted=solve.hints > 0)
                    changed[scope] = summaries[scope]
                outcomes.append(Receipt(True, summaries[puzzle_id], row["player_id"]))
        if rows:
            connection.execute(_INSERT, rows)
            save_summaries(connection, changed)
        owners.save()
        return outcomes


def _earlier(
    connection: Connection, reports: Sequence[_Report]
) -> dict[tuple[str, str], dict[str, Any]]:
    wanted = {
        "ids": list({report.puzzle_id for report in reports}),
        "attempts": [report.solve.attempt for report in reports],
    }
    return {(r.puzzle_id, r.attempt): r._asdict() for r in connection.execute(_EARLIER, wanted)}


def _new_row(report: _Report, now: int) -> dict[str, Any]:
    row = {name: getattr(report.solve, name) for name in _SOLVE_FIELDS}
    anonymous = {"player_id": None, "disowned": False}
    return row | anonymous | {"puzzle_id": report.puzzle_id, "solved_at": now}


def _difference(earlier: Mapping[str, Any], solve: Solve) -> AttemptReused | None:
    for name in _SOLVE_FIELDS:
        if name != "score" and earlier[name] != getattr(solve, name):
            return AttemptReused(
                f"attempt {solve.attempt!r} was already stored with a different {name}; "
                "give each solve an attempt string of its own"
            )
    return None


def _claim(owners: Owners, report: _Report, row: dict[str, Any]) -> AttemptReused | None:
    if report.player_id and owners.claim(report.player_id, row, report.shelf) is Claim.TAKEN:
        return AttemptReused(f"attempt {report.solve.attempt!r} is, or was, another player's")
    return None
