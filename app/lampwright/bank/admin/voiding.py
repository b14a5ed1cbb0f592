"""Removes false solves. It is one transaction, so a stop leaves everything as it was."""

import re
from collections.abc import Sequence
from typing import Any

from sqlalchemy import and_, func, select

from lampwright.bank.database import Database, pages
from lampwright.bank.people import owning
from lampwright.bank.stock.shelves import SHELF_SCOPE, shelf_scope
from lampwright.bank.tables import players, puzzles, solves, timings
from lampwright.bank.times.summaries import PLAYERS, save_summaries, summarise_solves
from lampwright_solver.values import ID_PATTERN, PuzzleError

_ITS_SHELF = func.replace(func.coalesce(timings.c.shelf, timings.c.scope), PLAYERS, "")
_FASTEST = func.min(solves.c.time_ms)
_BY_SHELF = (
    select(*puzzles.c["game", "shelf"], func.count(), func.count(puzzles.c.id.distinct()))
    .add_columns(_FASTEST, func.max(solves.c.time_ms))
    .join_from(solves, puzzles)
    .group_by("game", "shelf")
    .order_by("game", "shelf")
)
_BY_PLAYER = (
    select(*players.c["id", "name"], func.count(), _FASTEST)
    .join_from(solves, players)
    .group_by("id", "name")
    .order_by(_FASTEST)
)


def void(
    database: Database,
    puzzle_id: str | None = None,
    under_ms: int | None = None,
    player_id: str | None = None,
    before_ms: int | None = None,
    *,
    remove: bool = False,
) -> tuple[Sequence[Any], Sequence[Any]]:
    """Find the solves that meet every condition given. They stay unless `remove` is set.

    Gives them by shelf, as (game, shelf, solves, puzzles, fastest, slowest), and by player, as
    (id, name, solves, fastest) with the fastest player first.
    """
    conditions = [
        (puzzle_id, solves.c.puzzle_id == puzzle_id),
        (player_id, solves.c.player_id == player_id),
        (under_ms, solves.c.time_ms < (under_ms or 0)),
        (before_ms, solves.c.solved_at < (before_ms or 0)),
    ]
    matching = and_(*(condition for given, condition in conditions if given is not None))
    with (database.writing if remove else database.reading)(long=True) as connection:
        for kind, table, id in ("puzzle", puzzles, puzzle_id), ("player", players, player_id):
            known = select(table.c.id).filter_by(id=id)
            if id is not None and not (re.fullmatch(ID_PATTERN, id) and connection.scalar(known)):
                raise PuzzleError(f"the bank has no {kind} with the id {id[:16]!r}")
        by_shelf = connection.execute(_BY_SHELF.where(matching)).all()
        by_player = connection.execute(_BY_PLAYER.where(matching)).all()
        if remove:
            connection.execute(solves.delete().where(matching))
            for ids in pages(row.id for row in by_player):
                owning.recount(connection, players.c.id.in_(ids))
            for scopes in pages(shelf_scope(row.game, row.shelf) for row in by_shelf):
                connection.execute(timings.delete().where(_ITS_SHELF.in_(scopes)))
                save_summaries(connection, summarise_solves(connection, SHELF_SCOPE.in_(scopes)))
    return by_shelf, by_player
