"""Removes false solves. It is one transaction, so a stop leaves everything as it was."""

import re
from collections.abc import Sequence
from typing import Any

from sqlalchemy import func, select

from lampwright.bank.database import Database, pages
from lampwright.bank.people import owning
from lampwright.bank.stock.shelves import SHELF_SCOPE, shelf_scope
from lampwright.bank.tables import players, puzzles, solves, timings
from lampwright.bank.times.summaries import PLAYERS, save_summaries, summarise_solves
from lampwright_solver.values import ID_PATTERN, PuzzleError

_ITS_SHELF = func.replace(func.coalesce(timings.c.shelf, timings.c.scope), PLAYERS, "")
_FASTEST = func.min(solves.c.time_ms).label("fastest_ms")
_FIGURES = func.count().label("solves"), _FASTEST, func.max(solves.c.time_ms).label("slowest_ms")
_BY_SHELF = (
    select(*puzzles.c["game", "shelf"], func.count(puzzles.c.id.distinct()).label("puzzles"))
    .join_from(solves, puzzles)
    .group_by("game", "shelf")
    .order_by("game", "shelf")
)
_BY_PLAYER = select(*players.c["id", "name"]).join_from(solves, players).group_by("id", "name")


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

    Gives their _FIGURES by shelf, and by player with the fastest first.
    """
    matching = []
    if puzzle_id is not None:
        matching.append(solves.c.puzzle_id == puzzle_id)
    if player_id is not None:
        matching.append(solves.c.player_id == player_id)
    if under_ms is not None:
        matching.append(solves.c.time_ms < under_ms)
    if before_ms is not None:
        matching.append(solves.c.solved_at < before_ms)
    with (database.writing if remove else database.reading)(long=True) as connection:
        for kind, table, id in ("puzzle", puzzles, puzzle_id), ("player", players, player_id):
            known = select(table.c.id).filter_by(id=id)
            if id is not None and not (re.fullmatch(ID_PATTERN, id) and connection.scalar(known)):
                raise PuzzleError(f"the bank has no {kind} with the id {id[:16]!r}")
        by_shelf, by_player = (
            connection.execute(query.add_columns(*_FIGURES).where(*matching)).all()
            for query in (_BY_SHELF, _BY_PLAYER.order_by(_FASTEST))
        )
        if remove:
            connection.execute(solves.delete().where(*matching))
            for ids in pages(row.id for row in by_player):
                owning.recount(connection, players.c.id.in_(ids))
            for scopes in pages(shelf_scope(row.game, row.shelf) for row in by_shelf):
                connection.execute(timings.delete().where(_ITS_SHELF.in_(scopes)))
                save_summaries(connection, summarise_solves(connection, SHELF_SCOPE.in_(scopes)))
    return by_shelf, by_player
