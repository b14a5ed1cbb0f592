"""The solves that players own: giving them, taking them away, and listing them."""

import time
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, bindparam, func, select, tuple_

from lampwright.bank.database import PAGE, Database
from lampwright.bank.errors import NoPlayer
from lampwright.bank.people.identity import iso_time
from lampwright.bank.stock.sharing import export_bookmarks
from lampwright.bank.stock.shelves import Shelf, level_of
from lampwright.bank.tables import bookmarks, dailies, player_tokens, players, puzzles, solves
from lampwright.bank.times.summaries import (
    STORED_SOLVES,
    Solve,
    read_solves,
    stream_solves,
    update_summaries,
)
from lampwright.bank.times.timings import Timings
from lampwright_solver.values import Record

MOST_SOLVES = 50_000
"""What one player can own. It bounds an export."""

_THEIRS = solves.c.player_id == players.c.id
_PLAYERS = select(
    players.c.id,
    players.c.solves,
    select(func.max(solves.c.solved_at)).where(_THEIRS).scalar_subquery(),
).where(players.c.id.in_(bindparam("ids", expanding=True)))
_FIRSTS = STORED_SOLVES.where(
    solves.c.player_id.in_(bindparam("players", expanding=True)),
    solves.c.puzzle_id.in_(bindparam("puzzles", expanding=True)),
    ~solves.c.replay,
)
_SET_COUNT = players.update().where(players.c.id == bindparam("player"))
_INSERT = solves.insert()
_IS_NAMED = (solves.c.puzzle_id == bindparam("puzzle")) & (solves.c.attempt == bindparam("name"))
_UPDATE = solves.update().where(_IS_NAMED)
_CHANGING = ("player_id", "disowned", "replay", "address_bucket")
COUNTED_SOLVES = select(func.count()).where(_THEIRS).scalar_subquery()

_ORDER = solves.c["solved_at", "puzzle_id", "attempt"]
_NEWEST_FIRST = [column.desc() for column in _ORDER]
# A puzzle may run again, so a solve belongs to the latest run that had opened by then.
_RUN = (
    select(dailies)
    .where(dailies.c.puzzle_id == solves.c.puzzle_id, dailies.c.opens_at <= solves.c.solved_at)
    .order_by(dailies.c.date.desc(), dailies.c.series)
    .limit(1)
)
_HISTORY = (
    select(solves, puzzles.c.game, puzzles.c.shelf)
    .add_columns(*(_RUN.with_only_columns(c).label(c.name) for c in dailies.c["series", "date"]))
    .join_from(solves, puzzles)
    .order_by(*_NEWEST_FIRST)
)
_ONE = STORED_SOLVES.where(_IS_NAMED)
_AS_STORED = ("game", "attempt", "time_ms", "hints", "moves", "stage", "score", "series")

Position = tuple[int, str, str]
"""A solve's place in a history: its values of _ORDER."""


class Claim(StrEnum):
    CLAIMED = "claimed"
    TAKEN = "taken"
    UNKNOWN = "unknown"
    FULL = "full"


class Ledger:
    """The solves that one transaction adds or claims. `save` also updates the summaries."""

    def __init__(
        self, connection: Connection, player_ids: Collection[str], stored: Iterable[Solve]
    ) -> None:
        self._connection = connection
        rows = connection.execute(_PLAYERS, {"ids": list(player_ids)}).all() if player_ids else []
        self._counts = {player_id: count for player_id, count, _ in rows}
        self._latest = {player_id: latest or 0 for player_id, _, latest in rows}
        self._stored = {solve.key: solve for solve in stored}
        self._gained: list[Solve] = []
        self.solves = dict(self._stored)

    def has_player(self, player_id: str) -> bool:
        return player_id in self._counts

    def add(self, solve: Solve, player_id: str | None) -> None:
        """It stays anonymous if the player has no room."""
        self.solves[solve.key] = solve
        if player_id and self._counts[player_id] < MOST_SOLVES:
            # Later than their last, so that which came first never depends on a replica's clock.
            solved_at = max(solve.solved_at, self._latest[player_id] + 1)
            self._give(solve._replace(solved_at=solved_at), player_id)

    def claim(self, key: tuple[str, str], player_id: str) -> Claim:
        """Claiming one's own again changes nothing."""
        if not (solve := self.solves.get(key)):
            return Claim.UNKNOWN
        if solve.player_id == player_id:
            return Claim.CLAIMED
        if solve.player_id or solve.disowned:
            return Claim.TAKEN
        if self._counts[player_id] >= MOST_SOLVES:
            return Claim.FULL
        self._give(solve, player_id)
        return Claim.CLAIMED

    def save(self) -> dict[str, Timings]:
        """Gives the summaries that changed."""
        connection, stored = self._connection, self._stored
        if gainers := {solve.player_id for solve in self._gained if solve.player_id}:
            counts = [{"player": each, "solves": self._counts[each]} for each in gainers]
            connection.execute(_SET_COUNT, counts)
            # A claimed solve may be older than the player's first so far, and takes its place.
            puzzle_ids = list({solve.puzzle_id for solve in self._gained})
            firsts = read_solves(connection, _FIRSTS, players=list(gainers), puzzles=puzzle_ids)
            stored |= {solve.key: solve for solve in firsts}
            self.solves |= {solve.key: solve for solve in _with_replays([*firsts, *self._gained])}
        if new := [solve._asdict() for key, solve in self.solves.items() if key not in stored]:
            connection.execute(_INSERT, new)
        _update(connection, [self.solves[key] for key in stored if self.solves[key] != stored[key]])
        return update_summaries(connection, stored.values(), self.solves.values())

    def _give(self, solve: Solve, player_id: str) -> None:
        self.solves[solve.key] = solve._replace(player_id=player_id)
        self._counts[player_id] += 1
        self._latest[player_id] = max(self._latest[player_id], solve.solved_at)
        self._gained.append(self.solves[solve.key])


def disown_some(connection: Connection, player_id: str) -> bool:
    """Make a page of a player's solves anonymous for good. Says whether they have more.

    The newest go first, so that the first solve of a puzzle outlasts the player's replays of it.
    """
    query = STORED_SOLVES.where(solves.c.player_id == player_id).order_by(*_NEWEST_FIRST)
    owned = read_solves(connection, query.limit(PAGE))
    anonymous = [
        solve._replace(player_id=None, disowned=True, address_bucket=None) for solve in owned
    ]
    _update(connection, anonymous)
    update_summaries(connection, owned, anonymous)
    fewer = _SET_COUNT.values(solves=players.c.solves - len(owned))
    connection.execute(fewer, {"player": player_id})
    return len(owned) == PAGE


def recount(connection: Connection, which: ColumnElement[bool]) -> None:
    """For some players, after solves were removed. A replay may become a first solve.

    The caller must then make the summaries again.
    """
    theirs = solves.c.player_id.in_(select(players.c.id).where(which))
    _update(connection, replay_corrections(connection, theirs))
    connection.execute(players.update().where(which).values(solves=COUNTED_SOLVES))


def replay_corrections(connection: Connection, where: ColumnElement[bool]) -> Iterator[Solve]:
    """The players' solves whose `replay` is wrong, as they ought to be."""
    owned = STORED_SOLVES.where(solves.c.player_id.is_not(None), where)
    in_order = stream_solves(connection, owned.order_by(solves.c.player_id))
    for _, of_player in groupby(in_order, lambda solve: solve.player_id):
        stored = set(of_player)
        yield from set(_with_replays(stored)) - stored


def _with_replays(owned: Iterable[Solve]) -> Iterator[Solve]:
    """Marks all but each player's earliest solve of each puzzle."""
    seen = set()
    for solve in sorted(owned, key=lambda solve: (solve.solved_at, solve.attempt)):
        pair = solve.player_id, solve.puzzle_id
        yield solve._replace(replay=pair in seen)
        seen.add(pair)


def _update(connection: Connection, changed: Iterable[Solve]) -> None:
    rows = [
        {"puzzle": solve.puzzle_id, "name": solve.attempt}
        | {name: getattr(solve, name) for name in _CHANGING}
        for solve in changed
    ]
    if rows:
        connection.execute(_UPDATE, rows)


@dataclass
class History:
    database: Database

    def page(
        self, player_id: str, most: int, after: Position | None = None
    ) -> tuple[list[Record], Position | None]:
        """Newest first, with where the next page begins if there is one."""
        query = _HISTORY.where(solves.c.player_id == player_id).limit(most + 1)
        query = query.where(tuple_(*_ORDER) < after) if after else query
        with self.database.reading() as connection:
            rows = connection.execute(query).all()
        records = [_record(row) for row in rows[:most]]
        if len(rows) <= most:
            return records, None
        last = rows[most - 1]
        return records, (last.solved_at, last.puzzle_id, last.attempt)

    def export(self, player_id: str) -> Record:
        """Every solve, and what else is held about the player that no other route shows."""
        records, after = self.page(player_id, PAGE)
        while after:
            time.sleep(0)  # A history may be long, so other requests get a turn between its pages.
            more, after = self.page(player_id, PAGE, after)
            records += more
        tokens = select(player_tokens.c.created_at).filter_by(player_id=player_id)
        buckets = select(solves.c.address_bucket).filter_by(player_id=player_id).distinct()
        with self.database.reading() as connection:
            made = sorted(connection.scalars(tokens))
            return {
                "tokens": [{"created_at": iso_time(ms)} for ms in made],
                "solves": records,
                "bookmarks": export_bookmarks(connection, player_id),
                "address_buckets": sorted(set(connection.scalars(buckets)) - {None}),
            }

    def shelf_asked(self, player_id: str, game: str, attempt: str) -> Shelf | None:
        """The shelf that answered one of the player's latest requests to `next`."""
        theirs = select(*bookmarks.c["shelf", "attempts"]).filter_by(player_id=player_id, game=game)
        with self.database.reading() as connection:
            rows = connection.execute(theirs).all()
        return next((Shelf(game, name) for name, asked in rows if attempt in dict(asked)), None)

    def claim(self, player_id: str, wanted: Sequence[tuple[str, str]]) -> list[Claim]:
        """Each solve is named by its puzzle's id and its attempt."""
        with self.database.writing() as connection:
            found = (read_solves(connection, _ONE, puzzle=id, name=name) for id, name in wanted)
            ledger = Ledger(connection, [player_id], (each[0] for each in found if each))
            if not ledger.has_player(player_id):
                raise NoPlayer
            outcomes = [ledger.claim(key, player_id) for key in wanted]
            ledger.save()
        return outcomes


def _record(solve: Row[Any]) -> Record:
    return {
        "puzzle": solve.puzzle_id,
        "level": level_of(solve.shelf),
        **{name: getattr(solve, name) for name in _AS_STORED},
        "date": solve.date and str(solve.date),
        "solved_at": iso_time(solve.solved_at),
        "first": not solve.replay,
    }
