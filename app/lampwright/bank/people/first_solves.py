"""Each player's first solve of each puzzle, and the `players` figures that are made from them.

Both follow from the owned solves, and are changed in the same transaction as those. So a table or
a figure costs the same however many solves the bank holds.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from typing import Any, NamedTuple, Self

from sqlalchemy import ColumnElement, Connection, bindparam, func, select

from lampwright.bank.database import PAGE
from lampwright.bank.tables import first_solves, puzzles, solves
from lampwright.bank.times.summaries import (
    players_scope,
    read_summaries,
    save_summaries,
    shelf_scope,
)

MS_TO_BEGIN = 500
MS_PER_MOVE = 150
"""No hand solves a puzzle faster than MS_TO_BEGIN, and this for each move."""

_COLUMN = first_solves.c
_AMONG = select(first_solves).where(
    _COLUMN.player_id.in_(bindparam("players", expanding=True)),
    _COLUMN.puzzle_id.in_(bindparam("puzzles", expanding=True)),
)
_DELETE = first_solves.delete().where(
    _COLUMN.player_id == bindparam("player"), _COLUMN.puzzle_id == bindparam("puzzle")
)
_INSERT = first_solves.insert()
_BEST = select(func.min(_COLUMN.time_ms)).where(_COLUMN.shelf.is_not(None))


class Owned(NamedTuple):
    """A player's solve, as a row of `first_solves`. Of one puzzle, the earliest sorts first."""

    player_id: str
    puzzle_id: str
    solved_at: int
    attempt: str
    time_ms: int
    hints: int
    shelf: str | None
    """Its shelf's scope if it can count in the figures: it had no hints, and a human's speed."""

    @classmethod
    def of(cls, solve: Any, shelf: str) -> Self:
        """From a mapping with the columns of `solves`."""
        counts = (
            not solve["hints"] and solve["time_ms"] >= MS_TO_BEGIN + MS_PER_MOVE * solve["moves"]
        )
        return cls._make([*(solve[name] for name in cls._fields[:-1]), shelf if counts else None])


def enter(connection: Connection, newly_owned: Sequence[Owned]) -> None:
    """A claimed solve may be older than the player's first so far, and then takes its place."""
    wanted = {
        "players": list({solve.player_id for solve in newly_owned}),
        "puzzles": list({solve.puzzle_id for solve in newly_owned}),
    }
    before = {row[:2]: Owned(*row) for row in connection.execute(_AMONG, wanted)}
    after = dict(before)
    for solve in newly_owned:
        after[solve[:2]] = min(solve, after.get(solve[:2], solve))
    remove(connection, set(before.values()) - set(after.values()))
    add(connection, set(after.values()) - set(before.values()))


def add(connection: Connection, firsts: Iterable[Owned]) -> None:
    remaining = iter(firsts)
    while page := list(islice(remaining, PAGE)):
        connection.execute(_INSERT, [first._asdict() for first in page])
        times = _times_by_scope(page)
        summaries = read_summaries(connection, times)
        for scope, summary in summaries.items():
            for time_ms in times[scope]:
                summary.add(time_ms, hinted=False)
        save_summaries(connection, summaries)


def remove(connection: Connection, firsts: Iterable[Owned]) -> None:
    if not (listed := list(firsts)):
        return
    connection.execute(_DELETE, [{"player": f.player_id, "puzzle": f.puzzle_id} for f in listed])
    times = _times_by_scope(listed)
    shelves = {first.shelf for first in listed}
    summaries = read_summaries(connection, times)
    for scope, summary in summaries.items():
        for time_ms in times[scope]:
            summary.remove(time_ms)
        if summary.best_ms in times[scope]:
            name = scope.removeprefix(players_scope(""))
            column = _COLUMN.shelf if name in shelves else _COLUMN.puzzle_id
            summary.best_ms = connection.scalar(_BEST.where(column == name))
    save_summaries(connection, summaries)


def stored(connection: Connection, where: ColumnElement[bool]) -> Iterator[Owned]:
    query = select(first_solves).where(where).execution_options(yield_per=PAGE)
    with connection.execute(query) as result:
        yield from map(Owned._make, result)


def worked_out(connection: Connection, where: ColumnElement[bool]) -> Iterator[Owned]:
    """What ought to be stored, by the rows of `solves` that meet a condition."""
    query = (
        select(solves, *puzzles.c["game", "level"])
        .join_from(solves, puzzles)
        .where(solves.c.player_id.is_not(None), where)
        .order_by(*solves.c["puzzle_id", "player_id"])
    )
    with connection.execute(query.execution_options(yield_per=PAGE)) as result:
        owned = (Owned.of(row, shelf_scope(row["game"], row["level"])) for row in result.mappings())
        yield from (min(same) for _, same in groupby(owned, lambda solve: solve[:2]))


def _times_by_scope(firsts: Iterable[Owned]) -> dict[str, list[int]]:
    times: dict[str, list[int]] = {}
    for first in firsts:
        if first.shelf:
            for scope in first.puzzle_id, first.shelf:
                times.setdefault(players_scope(scope), []).append(first.time_ms)
    return times
