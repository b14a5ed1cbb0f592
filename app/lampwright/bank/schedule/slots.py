"""The rows of the schedule. A slot is one series on one date; its row comes with its puzzle's."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, and_, bindparam, select

from lampwright.bank.stock.storing import put_back
from lampwright.bank.tables import dailies, puzzles

_BETWEEN = (
    select(puzzles, dailies)
    .join(dailies)
    .where(dailies.c.series == bindparam("series"))
    .where(dailies.c.date.between(bindparam("first"), bindparam("last")))
    .order_by(dailies.c.date)
)
_UNTOUCHED = {"reused": False, "extra": False, "by_hand": False, "approved": False, "history": []}


def read(
    connection: Connection, series: str, first: date, last: date = date.max
) -> Sequence[Row[Any]]:
    return connection.execute(_BETWEEN, {"series": series, "first": first, "last": last}).all()


def find(connection: Connection, series: str, day: date) -> Row[Any] | None:
    return next(iter(read(connection, series, day, day)), None)


def fill(connection: Connection, series: str, day: date, puzzle_id: str, **state: Any) -> None:
    """The slot must be empty, and the puzzle already marked as served."""
    values = {"series": series, "date": day, "puzzle_id": puzzle_id}
    connection.execute(dailies.insert(), _UNTOUCHED | values | state)


def update(connection: Connection, row: Row[Any], **state: Any) -> None:
    connection.execute(dailies.update().where(_is(row)).values(**state))


def clear(connection: Connection, row: Row[Any]) -> None:
    """Empty a slot that has not opened. Its puzzle is as new again, unless it was reused."""
    connection.execute(dailies.delete().where(_is(row)))
    if not row.reused:
        put_back(connection, row)


def _is(row: Row[Any]) -> ColumnElement[bool]:
    return and_(dailies.c.series == row.series, dailies.c.date == row.date)
