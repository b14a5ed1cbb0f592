"""The rows of the schedule. A slot is one series on one date; its row comes with its puzzle's."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, and_, bindparam, exists, func, select

from lampwright.bank.schedule.plans import Series, has_opened
from lampwright.bank.stock.storing import mark_served, retire
from lampwright.bank.tables import dailies, puzzles, solves

_OF_SERIES = (
    select(puzzles, dailies)
    .join(dailies)
    .where(dailies.c.series == bindparam("series"))
    .order_by(dailies.c.date)
)
_BETWEEN = _OF_SERIES.where(dailies.c.date.between(bindparam("first"), bindparam("last")))
_UNTOUCHED = {"by_hand": False, "approved": False, "history": []}


def read(connection: Connection, series: str, first: date, last: date) -> Sequence[Row[Any]]:
    return connection.execute(_BETWEEN, {"series": series, "first": first, "last": last}).all()


def every(connection: Connection, series: str) -> Sequence[Row[Any]]:
    return read(connection, series, date.min, date.max)


def last_solved(connection: Connection, series: str) -> date | None:
    """The latest of its days that somebody has solved."""
    is_solved = exists().where(solves.c.puzzle_id == dailies.c.puzzle_id)
    query = select(func.max(dailies.c.date)).where(dailies.c.series == series, is_solved)
    day: date | None = connection.scalar(query)
    return day


def find(connection: Connection, series: str, day: date) -> Row[Any] | None:
    return next(iter(read(connection, series, day, day)), None)


def fill(connection: Connection, series: Series, day: date, puzzle: Row[Any], **state: Any) -> None:
    """The slot must be empty. A puzzle that was served before is reused, and so stays open."""
    if puzzle.served_at is None:
        mark_served(connection, [puzzle])
    values = {
        "series": series.name,
        "date": day,
        "opens_at": series.opens_at(day),
        "extra": series.options_on(day) is None,
        "puzzle_id": puzzle.id,
        "reused": puzzle.served_at is not None,
    }
    connection.execute(dailies.insert(), _UNTOUCHED | values | state)


def update(connection: Connection, row: Row[Any], **state: Any) -> None:
    connection.execute(dailies.update().where(_is(row)).values(**state))


def clear(connection: Connection, row: Row[Any]) -> None:
    """Empty a slot. Its puzzle is retired, unless it has been public."""
    connection.execute(dailies.delete().where(_is(row)))
    if not (row.reused or has_opened(row.opens_at)):
        retire(connection, row)


def _is(row: Row[Any]) -> ColumnElement[bool]:
    return and_(dailies.c.series == row.series, dailies.c.date == row.date)
