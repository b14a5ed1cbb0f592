"""Removes false solves. It is one transaction, so a stop leaves everything as it was."""

import re
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, and_, func, or_, select, true

from lampwright.bank.database import Database, pages
from lampwright.bank.people import owning
from lampwright.bank.stock.storing import row_of
from lampwright.bank.tables import players, puzzles, solves, timings
from lampwright.bank.times.summaries import (
    players_scope,
    save_summaries,
    shelf_scope,
    summarise_solves,
)
from lampwright_solver.values import ID_PATTERN, PuzzleError


@dataclass(frozen=True)
class Voided:
    """The solves that match on one shelf."""

    game: str
    shelf: str | None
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
    shelf, time_ms = (puzzles.c.game, puzzles.c.shelf), solves.c.time_ms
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
            _remove(connection, matching, found, owners)
    return found, owners


def _remove(
    connection: Connection, matching: ColumnElement[bool], found: list[Voided], owners: list[Owner]
) -> None:
    scopes = set(connection.scalars(select(solves.c.puzzle_id).where(matching).distinct()))
    scopes |= {shelf_scope(voided.game, voided.shelf) for voided in found}
    scopes |= set(map(players_scope, scopes))
    connection.execute(solves.delete().where(matching))
    for page in pages(owner.id for owner in owners):
        owning.recount(connection, players.c.id.in_(page))
    for page in pages(scopes):
        connection.execute(timings.delete().where(timings.c.scope.in_(page)))
    on_shelves = or_(*(and_(puzzles.c.game == v.game, puzzles.c.shelf == v.shelf) for v in found))
    summaries = summarise_solves(connection, on_shelves)
    save_summaries(connection, (summary for summary in summaries if summary.scope in scopes))


def _is_player(connection: Connection, player_id: str) -> bool:
    query = select(players.c.id).where(players.c.id == player_id)
    return bool(re.fullmatch(ID_PATTERN, player_id) and connection.scalar(query))


def _owners(connection: Connection, matching: ColumnElement[bool]) -> list[Owner]:
    who, fastest = (players.c.id, players.c.name), func.min(solves.c.time_ms)
    query = select(*who, func.count(), fastest).join_from(solves, players).where(matching)
    return [Owner(*row) for row in connection.execute(query.group_by(*who).order_by(fastest))]
