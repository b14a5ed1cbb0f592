"""A group's tables: its members' believable first solves of a puzzle, or of a week's dailies."""

from collections.abc import Collection, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

from lampwright import days
from lampwright.bank.database import Database
from lampwright.bank.people.groups import Group
from lampwright.bank.people.groups import _as_member as as_member
from lampwright.bank.tables import dailies, solves
from lampwright.bank.times.believable import IS_BELIEVABLE_FIRST
from lampwright_solver.values import Record

_FIRSTS = select(*solves.c["player_id", "time_ms", "hints"]).where(
    solves.c.player_id.in_(bindparam("players", expanding=True)),
    solves.c.puzzle_id.in_(bindparam("puzzles", expanding=True)),
    IS_BELIEVABLE_FIRST,
)
_DAILIES = select(dailies.c.puzzle_id).where(
    dailies.c.series.in_(bindparam("series", expanding=True)),
    dailies.c.date.between(bindparam("first"), bindparam("last")),
    dailies.c.opens_at <= bindparam("now"),
)


class Standing(NamedTuple):
    """One member's totals."""

    player: str
    name: str
    solves: int
    hinted: int
    hints: int
    time_ms: int


class Standings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of_puzzle(self, player_id: str, group_id: str, puzzle_id: str) -> list[Record]:
        with self._database.reading() as connection:
            table = _ranked(connection, as_member(connection, player_id, group_id), [puzzle_id])
        shown = ("player", "name", "time_ms", "hints")
        return [{name: getattr(standing, name) for name in shown} for standing in table]

    def of_week(self, player_id: str, group_id: str, series: Sequence[str], day: date) -> Record:
        """Over the opened dailies of some series, from the Monday to the Sunday around a day."""
        monday = day - timedelta(day.weekday())
        sunday = monday + timedelta(min(6, (date.max - monday).days))
        with self._database.reading() as connection:
            group = as_member(connection, player_id, group_id)
            span = {"series": series, "first": monday, "last": sunday, "now": days.now_ms()}
            puzzle_ids = set(connection.scalars(_DAILIES, span))
            table = [standing._asdict() for standing in _ranked(connection, group, puzzle_ids)]
        return {"from": str(monday), "to": str(sunday), "puzzles": len(puzzle_ids), "table": table}


def _ranked(connection: Connection, group: Group, puzzle_ids: Collection[str]) -> list[Standing]:
    """Most solves first, then fewest with hints, then least time, then the earlier member."""
    times: dict[str, list[int]] = {member: [] for member in group.members}
    hints: dict[str, list[int]] = {member: [] for member in group.members}
    wanted = {"players": list(group.members), "puzzles": list(puzzle_ids)}
    for member, time_ms, taken in connection.execute(_FIRSTS, wanted):
        times[member].append(time_ms)
        if taken:
            hints[member].append(taken)
    table = [
        Standing(m, name, len(times[m]), len(hints[m]), sum(hints[m]), sum(times[m]))
        for m, name in group.members.items()
        if times[m]
    ]
    return sorted(table, key=lambda row: (-row.solves, row.hinted, row.time_ms))
