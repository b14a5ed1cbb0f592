"""Holds what is kept about players against the rows that it follows from."""

import json
import re
from collections.abc import Iterator

from sqlalchemy import Connection, and_, func, or_, select, true

from lampwright.bank import tables
from lampwright.bank.database import PAGE
from lampwright.bank.people.owning import COUNTED_SOLVES, replay_corrections
from lampwright.bank.tables import group_members, player_groups, player_tokens, players


def player_faults(connection: Connection) -> Iterator[str]:
    yield from _count_faults(connection)
    yield from _replay_faults(connection)
    yield from _token_faults(connection)
    yield from _progress_faults(connection)
    yield from _bookmark_faults(connection)
    empty = ~select(group_members).where(group_members.c.group_id == player_groups.c.id).exists()
    for group_id in connection.scalars(select(player_groups.c.id).where(empty)):
        yield f"group {group_id}: it has no members"


def _count_faults(connection: Connection) -> Iterator[str]:
    kept = connection.scalar(select(tables.bank.c.players))
    actual = connection.scalar(select(func.count()).select_from(players))
    if kept != actual:
        yield f"players: counted as {kept}, but the rows make it {actual}"
    counts = select(players.c.id, players.c.solves, COUNTED_SOLVES)
    for player_id, kept, actual in connection.execute(
        counts.where(players.c.solves != COUNTED_SOLVES)
    ):
        yield f"solves of player {player_id}: counted as {kept}, but the rows make it {actual}"


def _replay_faults(connection: Connection) -> Iterator[str]:
    for player_id in sorted({str(s.player_id) for s in replay_corrections(connection, true())}):
        yield f"player {player_id}: the wrong ones are marked as their first solves"


def _token_faults(connection: Connection) -> Iterator[str]:
    query = select(players.c.id, player_tokens.c.hash).outerjoin(player_tokens)
    for player_id, digest in connection.execute(query.execution_options(yield_per=PAGE)):
        if not re.fullmatch("[0-9a-f]{64}", digest or ""):
            yield f"player {player_id}: a token's hash is missing or damaged"


def _progress_faults(connection: Connection) -> Iterator[str]:
    query = select(*tables.player_progress.c["player_id", "document"])
    for player_id, document in connection.execute(query.execution_options(yield_per=PAGE)):
        if not _is_object(document):
            yield f"player {player_id}: their progress is damaged"


def _bookmark_faults(connection: Connection) -> Iterator[str]:
    """One that lies past the end of its shelf would hide puzzles from its player."""
    mark, puzzle = tables.bookmarks.c, tables.puzzles.c
    place = "game", "shelf", "stage"
    ends = select(
        *puzzle[*place], *(func.max(puzzle[n]).label(n) for n in ("solved_order", "number"))
    )
    end = ends.group_by(*puzzle[*place]).subquery()
    is_past = or_(*(mark[n] > func.coalesce(end.c[n], 0) for n in ("solved_order", "number")))
    query = select(mark.player_id).outerjoin(end, and_(*(mark[n] == end.c[n] for n in place)))
    for player_id in connection.scalars(query.where(is_past)):
        yield f"player {player_id}: a bookmark lies past the end of its shelf"


def _is_object(text: str) -> bool:
    try:
        return isinstance(json.loads(text), dict)
    except ValueError:
        return False
