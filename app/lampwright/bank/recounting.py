"""Removing false solves, and making the running counts and summaries again from their rows.

Each is one transaction, so a stop leaves everything as it was, and other writers wait for it.
"""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from sqlalchemy import ColumnElement, Connection, and_, case, func, or_, select, true

from lampwright.bank import shelves, tables
from lampwright.bank.database import Database
from lampwright.bank.people import owning
from lampwright.bank.puzzles import IS_UNSERVED, PAGE, pages, row_of
from lampwright.bank.scopes import save_summaries, shelf_scope
from lampwright.bank.shelves import Shelf
from lampwright.bank.tables import players, puzzles, solves, timings
from lampwright.bank.timings import Timings
from lampwright_solver.values import ID_PATTERN, PuzzleError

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


@dataclass(frozen=True)
class Owner:
    """A player, and their solves that match."""

    id: str
    name: str
    solves: int
    fastest_ms: int


def void(
    database: Database,
    *,
    puzzle_id: str | None = None,
    under_ms: int | None = None,
    player_id: str | None = None,
    before: datetime | None = None,
    remove: bool = False,
) -> tuple[list[Voided], list[Owner]]:
    """The solves that meet every condition given, by shelf and by player, fastest player first.

    They stay unless `remove` is set.
    """
    matching: ColumnElement[bool] = true()
    if puzzle_id is not None:
        matching &= solves.c.puzzle_id == puzzle_id
    if under_ms is not None:
        matching &= solves.c.time_ms < under_ms
    if player_id is not None:
        matching &= solves.c.player_id == player_id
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
        if player_id is not None and not _is_player(connection, player_id):
            raise PuzzleError(f"the bank has no player with the id {player_id[:16]!r}")
        found = [Voided(*row) for row in connection.execute(query.order_by(*shelf))]
        owners = _owners(connection, matching)
        if remove and found:
            touched = set(connection.scalars(select(solves.c.puzzle_id).where(matching).distinct()))
            connection.execute(solves.delete().where(matching))
            for scopes in pages([*touched, *(shelf_scope(v.game, v.level) for v in found)]):
                connection.execute(timings.delete().where(timings.c.scope.in_(scopes)))
            on_shelves = (and_(shelf[0] == v.game, shelf[1] == v.level) for v in found)
            _summarise(connection, or_(*on_shelves), touched)
            owning.recount(connection, [owner.id for owner in owners])
    return found, owners


def _is_player(connection: Connection, player_id: str) -> bool:
    query = select(players.c.id).where(players.c.id == player_id)
    return bool(re.fullmatch(ID_PATTERN, player_id) and connection.scalar(query))


def _owners(connection: Connection, matching: ColumnElement[bool]) -> list[Owner]:
    who, fastest = (players.c.id, players.c.name), func.min(solves.c.time_ms)
    query = select(*who, func.count(), fastest).join_from(solves, players).where(matching)
    return [Owner(*row) for row in connection.execute(query.group_by(*who).order_by(fastest))]


def repair(database: Database) -> None:
    """Make the counts, the summaries of times and the players' first solves agree with the rows."""
    with database.writing(long=True) as connection:
        connection.execute(tables.shelves.update().values(dict.fromkeys(COUNTED, 0)))
        for shelf in count_shelves(connection):
            counts = {name: getattr(shelf, name) for name in COUNTED}
            shelves.count(connection, shelf.game, shelf.level, **counts)
        connection.execute(timings.delete())
        _summarise(connection, true(), None)
        owning.rebuild(connection)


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
