"""Each series' log: which key changed what, and when. A command has no key."""

from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from lampwright import days
from lampwright.bank.errors import Stale
from lampwright.bank.schedule.plans import Series
from lampwright.bank.tables import changes
from lampwright_solver.values import Record

PAGE = 200


class Change(NamedTuple):
    number: int
    day: date | None
    """None for a change to the series itself."""
    editor: str | None
    what: str
    changed_at: int

    def record(self) -> Record:
        return {
            "number": self.number,
            "at": days.iso_time(self.changed_at),
            "key": self.editor,
            "date": self.day and str(self.day),
            "what": self.what,
        }


_COLUMNS = changes.c["number", "date", "editor", "what", "changed_at"]


def add(
    connection: Connection, series: Series, day: date | None, by: str | None, what: str
) -> None:
    """`what` finishes a sentence that begins with the editor's name."""
    query = select(func.max(changes.c.number)).where(changes.c.series == series.name)
    values = (connection.scalar(query) or 0) + 1, day, by, what, days.now_ms()
    row = {column.name: value for column, value in zip(_COLUMNS, values, strict=True)}
    connection.execute(changes.insert().values(series=series.name, **row))


def read(
    connection: Connection, series: Series, day: date | None, before: int | None
) -> list[Change]:
    """A page, newest first: of one day, or else of everything."""
    query = select(*_COLUMNS).where(changes.c.series == series.name)
    if day:
        query = query.where(changes.c.date == day)
    if before:
        query = query.where(changes.c.number < before)
    rows = connection.execute(query.order_by(changes.c.number.desc()).limit(PAGE))
    return [Change(*row) for row in rows]


def stale(connection: Connection, series: Series, day: date | None, by: str | None) -> Stale:
    """The refusal of an edit from an old version, which names who made the latest change."""
    query = select(changes.c.editor).where(changes.c.series == series.name, changes.c.date == day)
    latest = connection.scalar(query.order_by(changes.c.number.desc()).limit(1))
    yours = by is not None and latest == by
    who = "your own key" if yours else f"somebody else ({latest})" if latest else "somebody else"
    subject = series.slot(day) if day else series.name
    return Stale(f"{who} has changed {subject}; look at it again first", yours)
