"""Removing false solves, and making the running counts and summaries again from their rows.

Each is one transaction, so a stop leaves everything as it was, and other writers wait for it.
"""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from sqlalchemy import ColumnElement, Connection, and_, case, func, or_, select, true

from lampwright.bank import shelves, tables
from lampwright.bank.database import Database
from lampwright.bank.puzzles import IS_UNSERVED, PAGE, pages, row_of
from lampwright.bank.shelves import Shelf
from lampwright.bank.solves import save_summaries, shelf_scope
from lampwright.bank.tables import puzzles, solves, timings
from lampwright.bank.timings import Timings
from lampwright_solver.values import PuzzleError

COUNTED = ("puzzles", "stock", "served")
"""The counts of a shelf that its rows can tell."""


@dataclass(frozen=True)
class Voided:
    """The solves that match on one shelf."""

    game: str
    level: str | None
    solves: int
    puzzles: int
    fastest_ms: int
    slowest_ms: int


def void(
    database: Database,
    *,
    puzzle_id: str | None = None,
    under_ms: int | None = None,
    before: datetime | None = None,
    remove: bool = False,
) -> list[Voided]:
    """The solves that meet every condition given. They stay unless `remove` is set."""
    matching: ColumnElement[bool] = true()
    if puzzle_id is not None:
        matching &= solves.c.puzzle_id == puzzle_id
    if under_ms is not None:
        matching &= solves.c.time_ms < under_ms
    if before is not None:
        matching &= solves.c.solved_at < int(before.timestamp() * 1000)
    shelf, time_ms = (puzzles.c.game, puzzles.c.level), solves.c.time_ms
    figures = (
        func.count(),
        func.count(puzzles.c.id.distinct()),
        func.min(time_ms),
        func.max(time_ms),
    )
    query = select(*shelf, *figures).join_from(solves, puzzles).where(matching).group_by(*shelf)

    with (database.writing if remove else database.reading)(long=True) as connection:
        if puzzle_id is not None and not row_of(connection, puzzle_id):
            raise PuzzleError(f"the bank has no puzzle with the id {puzzle_id[:40]!r}")
        found = [Voided(*row) for row in connection.execute(query.order_by(*shelf))]
        if remove and found:
            touched = set(connection.scalars(select(solves.c.puzzle_id).where(matching).distinct()))
            connection.execute(solves.delete().where(matching))
            for scopes in pages([*touched, *(shelf_scope(v.game, v.level) for v in found)]):
                connection.execute(timings.delete().where(timings.c.scope.in_(scopes)))
            on_shelves = (and_(shelf[0] == v.game, shelf[1] == v.level) for v in found)
            _summarise(connection, or_(*on_shelves), touched)
    return found


def repair(database: Database) -> None:
    """Make every shelf's counts and every summary of times agree with the rows."""
    with database.writing(long=True) as connection:
        connection.execute(tables.shelves.update().values(dict.fromkeys(COUNTED, 0)))
        for shelf in count_shelves(connection):
            counts = {name: getattr(shelf, name) for name in COUNTED}
            shelves.count(connection, shelf.game, shelf.level, **counts)
        connection.execute(timings.delete())
        _summarise(connection, true(), None)


def count_shelves(connection: Connection) -> list[Shelf]:
    column = puzzles.c
    in_stock = IS_UNSERVED & column.level.is_not(None) & (column.stage == 1) & ~column.series_only
    counts = func.count(), func.count(case((in_stock, 1))), func.count(column.served_at)
    query = select(column.game, column.level, *counts).group_by(column.game, column.level)
    return [Shelf(*row) for row in connection.execute(query)]


def _summarise(
    connection: Connection, on_shelves: ColumnElement[bool], puzzle_ids: Collection[str] | None
) -> None:
    """Write the summaries of some shelves, and of those of their puzzles that are named, or all."""
    query = (
        select(*puzzles.c["id", "game", "level"], *solves.c["time_ms", "hints"])
        .join_from(solves, puzzles)
        .where(on_shelves)
        .order_by(solves.c.puzzle_id)
    )
    by_shelf: defaultdict[str, Timings] = defaultdict(Timings)
    by_puzzle: defaultdict[str, Timings] = defaultdict(Timings)
    with connection.execute(query.execution_options(yield_per=PAGE)) as result:
        for (puzzle_id, game, level), rows in groupby(result, lambda row: row[:3]):
            summaries = [by_shelf[shelf_scope(game, level)]]
            if puzzle_ids is None or puzzle_id in puzzle_ids:
                summaries.append(by_puzzle[puzzle_id])
            for *_, time_ms, hints in rows:
                for summary in summaries:
                    summary.add(time_ms, hinted=hints > 0)
            if len(by_puzzle) == PAGE:
                save_summaries(connection, by_puzzle)
                by_puzzle.clear()
    save_summaries(connection, by_puzzle | by_shelf)
