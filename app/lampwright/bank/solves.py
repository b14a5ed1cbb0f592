"""Storing solves, and their summaries by puzzle and by shelf."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, func, select

from lampwright import days
from lampwright.bank.database import Database
from lampwright.bank.database.group_commit import GroupCommit
from lampwright.bank.errors import AttemptReused, NoPlayer, Unavailable
from lampwright.bank.people.owning import Claim, Ledger
from lampwright.bank.stock.sharing import SOLVED_PUZZLES, note_solved
from lampwright.bank.stock.shelves import Shelf, shelf_scope
from lampwright.bank.tables import solves, timings
from lampwright.bank.times.summaries import (
    PLAYERS,
    STORED_SOLVES,
    Solve,
    read_solves,
    read_summaries,
)
from lampwright.bank.times.timings import Timings
from lampwright_solver.values import Puzzle, Record


class Receipt(NamedTuple):
    is_new: bool
    player_id: str | None
    solves: int
    """The puzzle's, with this one."""
    faster_than: float | None


_TOTAL = select(func.sum(timings.c.solves)).where(
    timings.c.shelf.is_(None), ~timings.c.scope.startswith(PLAYERS)
)
_EARLIER = STORED_SOLVES.where(
    solves.c.puzzle_id.in_(bindparam("ids", expanding=True)),
    solves.c.attempt.in_(bindparam("attempts", expanding=True)),
)


class Solves:
    def __init__(self, database: Database, limit: int) -> None:
        self._database = database
        self._limit = limit
        self._reports: GroupCommit[Solve, Receipt] = GroupCommit(database, self._store)

    def add(self, puzzle: Puzzle, solve: Solve, player_id: str | None = None) -> Receipt:
        """Store a solve once. A player who sends an anonymous one again claims it."""
        solve = solve._replace(puzzle_id=puzzle.board.id, player_id=player_id)
        return self._reports.submit(solve._replace(solved_at=days.now_ms()))

    def of_puzzles(self, scopes: Iterable[str]) -> dict[str, Timings]:
        """A puzzle's scope is its id."""
        with self._database.reading() as connection:
            return read_summaries(connection, scopes)

    def count_on(self, shelves: Iterable[Shelf]) -> int:
        return sum(times.solves for times in self.of_puzzles(s.scope for s in shelves).values())

    def puzzle_stats(self, scope: str) -> Record:
        everyone, players = map(Timings.record, self.of_puzzles([scope, PLAYERS + scope]).values())
        del players["timed_solves"], players["percentiles"]
        return everyone | {"players": players}

    def shelf_stats(self, game: str, shelf: str | None) -> Record:
        return self.puzzle_stats(shelf_scope(game, shelf))

    def _store(self, connection: Connection, reports: list[Solve]) -> list[Receipt | Exception]:
        """A group's summaries are read once and written once, however many solves it has."""
        ids = list({report.puzzle_id for report in reports})
        attempts = [report.attempt for report in reports]
        earlier = read_solves(connection, _EARLIER, ids=ids, attempts=attempts)
        ledger = Ledger(connection, {r.player_id for r in reports if r.player_id}, earlier)
        room = self._limit - (connection.scalar(_TOTAL) or 0)
        puzzles = {row.id: row for row in connection.execute(SOLVED_PUZZLES, {"ids": ids})}

        outcomes: list[bool | Exception] = []  # Whether each is new, or why it is refused.
        for report in reports:
            if report.player_id and not ledger.has_player(report.player_id):
                outcomes.append(NoPlayer())
            elif report.key in ledger.solves:
                outcomes.append(_refusal_of_retry(ledger, report) or False)
            elif room <= 0:
                full = f"The bank holds its limit of {self._limit} solves (LAMPWRIGHT_MAX_SOLVES)."
                outcomes.append(Unavailable(full))
            else:
                shelf = puzzles[report.puzzle_id].scope
                ledger.add(report._replace(shelf=shelf, player_id=None), report.player_id)
                outcomes.append(True)
                room -= 1

        for puzzle_id in {puzzle_id for puzzle_id, _ in ledger.solves}:
            note_solved(connection, puzzles[puzzle_id])
        summaries = ledger.save()
        summaries |= read_summaries(connection, set(ids) - summaries.keys())
        return [
            outcome
            if isinstance(outcome, Exception)
            else _receipt(ledger.solves[report.key], summaries[report.puzzle_id], is_new=outcome)
            for report, outcome in zip(reports, outcomes, strict=True)
        ]


def _receipt(solve: Solve, times: Timings, *, is_new: bool) -> Receipt:
    faster_than = times.faster_than(solve.time_ms, is_timed=solve.is_believable_first)
    return Receipt(is_new, solve.player_id, times.solves, faster_than)


def _refusal_of_retry(ledger: Ledger, report: Solve) -> AttemptReused | None:
    """A solve that is sent again must be the same, and is claimed if a player sends it."""
    for name in "time_ms", "hints", "moves", "stage":
        if getattr(ledger.solves[report.key], name) != getattr(report, name):
            return AttemptReused(
                f"attempt {report.attempt!r} was already stored with a different {name}; "
                "give each solve an attempt string of its own"
            )
    if report.player_id and ledger.claim(report.key, report.player_id) is Claim.TAKEN:
        return AttemptReused(f"attempt {report.attempt!r} is, or was, another player's")
    return None
