"""Choosing puzzles to hand out: from stock, else newly made, else the longest unseen.

Nothing is made under the write lock. A request tries the stock first. If that gives
nothing, it makes a puzzle and tries again, with more each time that all are duplicates.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, bindparam, select

from lampwright.bank.database import Database
from lampwright.bank.database.group_commit import GroupCommit
from lampwright.bank.errors import Unavailable
from lampwright.bank.stock.making import Make, rounds
from lampwright.bank.stock.shelves import read_shelves
from lampwright.bank.stock.storing import (
    IS_PUBLIC,
    IS_UNSERVED,
    mark_served,
    now_open,
    store,
    to_puzzle,
)
from lampwright.bank.tables import puzzles
from lampwright_solver.games import Spec, at_stage, stage_of
from lampwright_solver.values import Puzzle, PuzzleError

_SPARE = 20
"""How many more puzzles of other stages to try, for those that cannot be won at this one."""

_ON_SHELF = (
    select(puzzles)
    .where(puzzles.c.game == bindparam("game"), puzzles.c.level == bindparam("level"))
    .where(~puzzles.c.series_only)
    .limit(bindparam("most"))
)
_ANY_STAGE = _ON_SHELF.where(IS_UNSERVED).order_by(puzzles.c.stage, puzzles.c.number)
_AT_STAGE = _ANY_STAGE.where(puzzles.c.stage == bindparam("stage"))
_LONGEST_UNSEEN = _ON_SHELF.where(puzzles.c.served_at.is_not(None), IS_PUBLIC).order_by(
    puzzles.c.served_at, puzzles.c.number
)


class _Request(NamedTuple):
    spec: Spec
    made: Sequence[Puzzle]
    last_try: bool


class Dispenser:
    """Answers `next`."""

    def __init__(self, database: Database, ceiling: int, make: Make) -> None:
        self._ceiling = ceiling
        self._make = make
        self._requests: GroupCommit[_Request, Puzzle | None] = GroupCommit(database, self._serve)

    def next(self, spec: Spec) -> Puzzle:
        for made, last_try in chain([([], False)], rounds(spec, self._make)):
            if puzzle := self._requests.submit(_Request(spec, made, last_try)):
                return puzzle
        raise Unavailable(f"Every {spec.level} {spec.game} puzzle is scheduled as a daily.")

    def _serve(self, connection: Connection, requests: Sequence[_Request]) -> list[Puzzle | None]:
        alike: defaultdict[tuple[Spec, int, bool], list[int]] = defaultdict(list)
        for place, (spec, made, last_try) in enumerate(requests):
            alike[spec, len(made), last_try].append(place)
        served: dict[int, Puzzle] = {}
        for (spec, _, last_try), places in alike.items():
            made = [puzzle for place in places for puzzle in requests[place].made]
            found = _for_players(connection, spec, len(places), made, last_try, self._ceiling)
            served.update(zip(places, found, strict=False))
        return [served.get(place) for place in range(len(requests))]


def _for_players(
    connection: Connection,
    spec: Spec,
    count: int,
    made: Sequence[Puzzle],
    last_try: bool,
    ceiling: int,
) -> list[Puzzle]:
    """Up to `count` puzzles. Fewer means that the others' requests must make some."""
    found = _take(connection, spec, _AT_STAGE, count)
    if len(found) == count:
        return found
    room = ceiling - sum(shelf.puzzles for shelf in read_shelves(connection))
    if room > 0:
        found += _store_served(connection, made, min(count - len(found), room))
        if not last_try:
            return found
    found += _take(connection, spec, _ANY_STAGE, count - len(found))
    found += _take(connection, spec, _LONGEST_UNSEEN, count - len(found))
    # A shelf that was still bare when the bank filled up gets the one puzzle it needs.
    found = found or _store_served(connection, made, 1)
    # Where more ask at once than the shelf holds, some share a puzzle.
    return (found * count)[:count]


def _store_served(connection: Connection, made: Sequence[Puzzle], most: int) -> list[Puzzle]:
    return store(connection, made, most=most, tally="generated_on_demand", served=True)


def _take(connection: Connection, spec: Spec, query: Any, count: int) -> list[Puzzle]:
    """Mark as served the first `count` that the query finds and that suit the spec's stage."""
    if count <= 0:
        return []
    stage = stage_of(spec.options())
    most = count if query is _AT_STAGE else count + _SPARE
    values = {"game": spec.game, "level": spec.level, "stage": stage, "most": most, **now_open()}
    taken = list(_suitable(connection.execute(query, values).all(), stage))[:count]
    mark_served(connection, [row for row, _ in taken])
    return [puzzle for _, puzzle in taken]


def _suitable(rows: Iterable[Row[Any]], stage: int) -> Iterable[tuple[Row[Any], Puzzle]]:
    for row in rows:
        try:
            yield row, at_stage(to_puzzle(row), stage)
        except PuzzleError:
            continue
