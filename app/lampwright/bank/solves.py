"""Storing solves, and their summaries by puzzle and by shelf."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, bindparam, func, select

from lampwright import days
from lampwright.bank.database import Database
from lampwright.bank.database.group_commit import GroupCommit
from lampwright.bank.errors import AttemptReused, NoPlayer, Unavailable
from lampwright.bank.people.owning import Claim, Ledger
from lampwright.bank.stock.sharing import SOLVED_PUZZLES, note_solved
from lampwright.bank.stock.shelves import Shelf
from lampwright.bank.tables import solves, timings
from lampwright.bank.times.believable import STORED_SOLVES, StoredSolve, read_solves
from lampwright.bank.times.summaries import (
    players_scope,
    read_summaries,
    read_with_players,
    shelf_scope,
)
from lampwright.bank.times.timings import Timings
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
    address_bucket: int | None = None


class Receipt(NamedTuple):
    is_new: bool
    player_id: str | None
    solves: int
    """The puzzle's, with this one."""
    faster_than: float | None


class _Report(NamedTuple):
    puzzle_id: str
    solve: Solve
    player_id: str | None

    @property
    def key(self) -> tuple[str, str]:
        return self.puzzle_id, self.solve.attempt


_SOLVE_FIELDS = [part.name for part in fields(Solve)]
_TOTAL = select(func.sum(timings.c.solves)).where(
    timings.c.shelf.is_(None), ~timings.c.scope.startswith(players_scope(""))
)
_EARLIER = STORED_SOLVES.where(
    solves.c.puzzle_id.in_(bindparam("ids", expanding=True)),
    solves.c.attempt.in_(bindparam("attempts", expanding=True)),
)


class Solves:
    def __init__(self, database: Database, limit: int) -> None:
        self._database = database
        self._limit = limit
        self._reports: GroupCommit[_Report, Receipt] = GroupCommit(database, self._store)

    def add(self, puzzle: Puzzle, solve: Solve, player_id: str | None = None) -> Receipt:
        """Store a solve once. A player who sends an anonymous one again claims it."""
        return self._reports.submit(_Report(puzzle.board.id, solve, player_id))

    def of_puzzle(self, puzzle_id: str) -> Timings:
        return self._read([puzzle_id])[puzzle_id]

    def of_puzzles(self, puzzle_ids: Iterable[str]) -> dict[str, Timings]:
        return self._read(puzzle_ids)

    def count_on(self, shelves: Iterable[Shelf]) -> int:
        summaries = self._read(shelf_scope(shelf.game, shelf.name) for shelf in shelves)
        return sum(times.solves for times in summaries.values())

    def puzzle_stats(self, puzzle_id: str) -> Record:
        return self._stats(puzzle_id)

    def shelf_stats(self, game: str, shelf: str | None) -> Record:
        return self._stats(shelf_scope(game, shelf))

    def _stats(self, scope: str) -> Record:
        with self._database.reading() as connection:
            everyone, players = map(Timings.record, read_with_players(connection, scope))
        del players["timed_solves"], players["percentiles"]
        return everyone | {"players": players}

    def _read(self, scopes: Iterable[str]) -> dict[str, Timings]:
        with self._database.reading() as connection:
            return read_summaries(connection, scopes)

    def _store(
        self, connection: Connection, reports: Sequence[_Report]
    ) -> list[Receipt | Exception]:
        """A group's summaries are read once and written once, however many solves it has."""
        player_ids = {report.player_id for report in reports if report.player_id}
        ledger = Ledger(connection, player_ids, _earlier(connection, reports))
        room = self._limit - (connection.scalar(_TOTAL) or 0)
        ids = list({report.puzzle_id for report in reports})
        solved = {row.id: row for row in connection.execute(SOLVED_PUZZLES, {"ids": ids})}

        outcomes: list[bool | Exception] = []  # Whether each is new, or why it is refused.
        for report in reports:
            if report.player_id and not ledger.has_player(report.player_id):
                outcomes.append(NoPlayer())
            elif earlier := ledger.solves.get(report.key):
                refusal = _difference(earlier, report.solve) or _claim(ledger, report)
                outcomes.append(refusal or False)
            elif room <= 0:
                full = f"The bank holds its limit of {self._limit} solves (LAMPWRIGHT_MAX_SOLVES)."
                outcomes.append(Unavailable(full))
            else:
                ledger.add(_to_store(report, solved[report.puzzle_id]), report.player_id)
                outcomes.append(True)
                room -= 1

        note_solved(connection, (solved[id] for id in {id for id, _ in ledger.solves}))
        summaries = ledger.save()
        summaries |= read_summaries(connection, {r.puzzle_id for r in reports} - summaries.keys())
        return [
            outcome
            if isinstance(outcome, Exception)
            else _receipt(ledger.solves[report.key], summaries[report.puzzle_id], is_new=outcome)
            for report, outcome in zip(reports, outcomes, strict=True)
        ]


def _earlier(connection: Connection, reports: Sequence[_Report]) -> list[StoredSolve]:
    ids = list({report.puzzle_id for report in reports})
    return read_solves(connection, _EARLIER, ids=ids, attempts=[r.solve.attempt for r in reports])


def _to_store(report: _Report, puzzle: Row[Any]) -> StoredSolve:
    given = {name: getattr(report.solve, name) for name in _SOLVE_FIELDS}
    shelf = shelf_scope(puzzle.game, puzzle.shelf)
    return StoredSolve(report.puzzle_id, solved_at=days.now_ms(), shelf=shelf, **given)


def _receipt(solve: StoredSolve, times: Timings, *, is_new: bool) -> Receipt:
    faster_than = times.faster_than(solve.time_ms, is_timed=solve.is_believable_first)
    return Receipt(is_new, solve.player_id, times.solves, faster_than)


def _difference(earlier: StoredSolve, solve: Solve) -> AttemptReused | None:
    for name in "time_ms", "hints", "moves", "stage":
        if getattr(earlier, name) != getattr(solve, name):
            return AttemptReused(
                f"attempt {solve.attempt!r} was already stored with a different {name}; "
                "give each solve an attempt string of its own"
            )
    return None


def _claim(ledger: Ledger, report: _Report) -> AttemptReused | None:
    if report.player_id and ledger.claim(report.key, report.player_id) is Claim.TAKEN:
        return AttemptReused(f"attempt {report.solve.attempt!r} is, or was, another player's")
    return None
