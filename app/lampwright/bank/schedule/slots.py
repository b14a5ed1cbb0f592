"""The rows of the schedule. A slot is one series on one date; its row comes with its puzzle's."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, bindparam, exists, func, select

from lampwright.bank.schedule.plans import Series, has_opened, locked_up_to, version_of
from lampwright.bank.stock.storing import mark_served, retire
from lampwright.bank.tables import dailies, puzzles, solves

IS_SOLVED = exists().where(solves.c.puzzle_id == dailies.c.puzzle_id)
_BETWEEN = (
    select(puzzles, dailies)
    .join(dailies)
    .where(dailies.c.series == bindparam("series"))
    .where(dailies.c.date.between(bindparam("first"), bindparam("last")))
    .order_by(dailies.c.date)
)
_UNTOUCHED = {"by_hand": False, "approved": False, "history": []}


def read(
    connection: Connection, series: Series, first: date = date.min, last: date = date.max
) -> Sequence[Row[Any]]:
    return connection.execute(_BETWEEN, {"series": series.name, "first": first, "last": last}).all()


def find(connection: Connection, series: Series, day: date) -> Row[Any] | None:
    return next(iter(read(connection, series, day, day)), None)


def dates(connection: Connection, series: Series, which: ColumnElement[bool]) -> set[date]:
    query = select(dailies.c.date).where(dailies.c.series == series.name, which)
    return set(connection.scalars(query))


def extra_dates(connection: Connection, series: Series) -> set[date]:
    """The days outside the plan that have a puzzle."""
    return set() if series.level else dates(connection, series, dailies.c.extra)


def last_date(connection: Connection, series: Series, which: ColumnElement[bool]) -> date | None:
    query = select(func.max(dailies.c.date)).where(dailies.c.series == series.name, which)
    day: date | None = connection.scalar(query)
    return day


def last_locked(connection: Connection, series: Series) -> date | None:
    return last_date(connection, series, dailies.c.opens_at <= locked_up_to())


def version(row: Row[Any]) -> str:
    return version_of([row.puzzle_id, row.title, row.author, row.approved, row.by_hand])


def fill(connection: Connection, series: Series, day: date, puzzle: Row[Any], **state: Any) -> None:
    """The slot must be empty. A puzzle that was served before is reused, and so stays open."""
    if puzzle.served_at is None:
        mark_served(connection, [puzzle])
    values = {
        "series": series.name,
        "date": day,
        "opens_at": series.opens_at(day),
        "extra": not series.is_planned(day),
        "puzzle_id": puzzle.id,
        "reused": puzzle.served_at is not None,
    }
    connection.execute(dailies.insert(), _UNTOUCHED | values | state)


def update(connection: Connection, row: Row[Any], **state: Any) -> None:
    connection.execute(dailies.update().filter_by(series=row.series, date=row.date), state)


def clear(connection: Connection, row: Row[Any]) -> None:
    """Empty a slot. Its puzzle is retired, unless it has been public."""
    connection.execute(dailies.delete().filter_by(series=row.series, date=row.date))
    if not (row.reused or has_opened(row.opens_at)):
        retire(connection, row)
