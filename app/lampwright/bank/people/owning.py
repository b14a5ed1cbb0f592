"""Giving solves to players, and taking them away. Each step is part of its caller's transaction."""

from collections.abc import Collection, Mapping
from enum import StrEnum
from typing import Any

from sqlalchemy import Connection, bindparam, func, select, true

from lampwright.bank import tables
from lampwright.bank.database import PAGE, pages
from lampwright.bank.people import first_solves
from lampwright.bank.people.first_solves import Owned
from lampwright.bank.tables import players, solves

MOST_SOLVES = 50_000
"""What one player can own. It bounds an export."""

_THEIRS = solves.c.player_id == players.c.id
_PLAYERS = select(
    players.c.id,
    players.c.solves,
    select(func.max(solves.c.solved_at)).where(_THEIRS).scalar_subquery(),
).where(players.c.id.in_(bindparam("ids", expanding=True)))
_SET_COUNT = players.update().where(players.c.id == bindparam("player"))
_UPDATE_SOLVE = solves.update().where(
    solves.c.puzzle_id == bindparam("puzzle"), solves.c.attempt == bindparam("name")
)
COUNTED_SOLVES = select(func.count()).where(_THEIRS).scalar_subquery()


class Claim(StrEnum):
    CLAIMED = "claimed"
    TAKEN = "taken"
    UNKNOWN = "unknown"
    FULL = "full"


class Owners:
    """Gathers what some players gain in a transaction. Solves are rows of `solves`, as dicts."""

    def __init__(self, connection: Connection, player_ids: Collection[str]) -> None:
        self._connection = connection
        rows = connection.execute(_PLAYERS, {"ids": list(player_ids)}).all() if player_ids else []
        self._counts = {player_id: count for player_id, count, _ in rows}
        self._latest = {player_id: latest or 0 for player_id, _, latest in rows}
        self._gained: list[Owned] = []
        self._claimed: list[dict[str, str]] = []

    def __contains__(self, player_id: str) -> bool:
        return player_id in self._counts

    def give_new(self, player_id: str, solve: dict[str, Any], shelf: str) -> None:
        """For a solve about to be stored. It stays anonymous if the player has no room."""
        if self._counts[player_id] < MOST_SOLVES:
            # Later than their last, so that which came first never depends on a replica's clock.
            solve["solved_at"] = max(solve["solved_at"], self._latest[player_id] + 1)
            self._gain(player_id, solve, shelf)

    def claim(self, player_id: str, solve: dict[str, Any], shelf: str) -> Claim:
        """For a solve that is stored. Claiming one's own again changes nothing."""
        if solve["player_id"] == player_id:
            return Claim.CLAIMED
        if solve["player_id"] or solve["disowned"]:
            return Claim.TAKEN
        if self._counts[player_id] >= MOST_SOLVES:
            return Claim.FULL
        self._gain(player_id, solve, shelf)
        self._claimed.append(_key(solve) | {"player_id": player_id})
        return Claim.CLAIMED

    def save(self) -> None:
        if self._claimed:
            self._connection.execute(_UPDATE_SOLVE, self._claimed)
        if gainers := {solve.player_id for solve in self._gained}:
            counts = [{"player": each, "solves": self._counts[each]} for each in gainers]
            self._connection.execute(_SET_COUNT, counts)
            first_solves.enter(self._connection, self._gained)

    def _gain(self, player_id: str, solve: dict[str, Any], shelf: str) -> None:
        solve["player_id"] = player_id
        self._counts[player_id] += 1
        self._latest[player_id] = max(self._latest[player_id], solve["solved_at"])
        self._gained.append(Owned.of(solve, shelf))


def disown_some(connection: Connection, player_id: str) -> bool:
    """Make a page of a player's solves anonymous for good. Says whether they have more.

    The newest go first, so that the first solve of a puzzle outlasts the player's others of it.
    """
    newest = (column.desc() for column in solves.c["solved_at", "puzzle_id", "attempt"])
    query = select(solves).where(solves.c.player_id == player_id).order_by(*newest).limit(PAGE)
    rows = connection.execute(query).mappings().all()
    theirs = tables.first_solves.c.player_id == player_id
    if len(rows) == PAGE:
        theirs &= tables.first_solves.c.puzzle_id.in_({row["puzzle_id"] for row in rows})
        going = {(row["puzzle_id"], row["attempt"]) for row in rows}
        firsts = first_solves.stored(connection, theirs)
        first_solves.remove(connection, (f for f in firsts if (f.puzzle_id, f.attempt) in going))
    else:
        first_solves.remove(connection, first_solves.stored(connection, theirs))
    if rows:
        anonymous = {"player_id": None, "disowned": True}
        connection.execute(_UPDATE_SOLVE, [_key(row) | anonymous for row in rows])
        fewer = _SET_COUNT.values(solves=players.c.solves - len(rows))
        connection.execute(fewer, {"player": player_id})
    return len(rows) == PAGE


def recount(connection: Connection, player_ids: Collection[str]) -> None:
    """After some of these players' solves were removed. A later solve may become a first."""
    for page in pages(player_ids):
        had = set(first_solves.stored(connection, tables.first_solves.c.player_id.in_(page)))
        have = set(first_solves.worked_out(connection, solves.c.player_id.in_(page)))
        first_solves.remove(connection, had - have)
        first_solves.add(connection, have - had)
        counting = players.update().values(solves=COUNTED_SOLVES)
        connection.execute(counting.where(players.c.id.in_(page)))


def rebuild(connection: Connection) -> None:
    """Make all that follows from the players' solves again. The summaries must be empty."""
    connection.execute(tables.first_solves.delete())
    first_solves.add(connection, first_solves.worked_out(connection, true()))
    connection.execute(players.update().values(solves=COUNTED_SOLVES))
    everyone = select(func.count()).select_from(players).scalar_subquery()
    connection.execute(tables.bank.update().values(players=everyone))


def _key(solve: Mapping[Any, Any]) -> dict[str, Any]:
    return {"puzzle": solve["puzzle_id"], "name": solve["attempt"]}
