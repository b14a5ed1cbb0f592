"""What every change to a series goes through: the log, and the check on approved days."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from lampwright import days
from lampwright.bank.errors import Conflict, Stale
from lampwright.bank.schedule.plans import Series, day_names
from lampwright.bank.tables import changes, dailies
from lampwright_solver.values import Record


class Log(NamedTuple):
    """A series' log within a transaction. A `day` of None means the series itself."""

    connection: Connection
    series: Series
    editor: str | None = None
    """The name of the key that makes the change. A command has none."""

    def add(self, what: str, day: date | None = None) -> None:
        """`what` finishes a sentence that begins with the editor's name."""
        last = select(func.max(changes.c.number)).where(changes.c.series == self.series.name)
        key = {"series": self.series.name, "number": (self.connection.scalar(last) or 0) + 1}
        row = {"date": day, "editor": self.editor, "what": what, "changed_at": days.now_ms()}
        self.connection.execute(changes.insert(), key | row)

    def read(self, day: date | None, before: int | None, most: int | None) -> list[Record]:
        """Newest first: of one day, or else of everything."""
        columns = changes.c["number", "changed_at", "editor", "date", "what"]
        query = select(*columns).where(changes.c.series == self.series.name)
        if day:
            query = query.where(changes.c.date == day)
        if before:
            query = query.where(changes.c.number < before)
        rows = self.connection.execute(query.order_by(changes.c.number.desc()).limit(most))
        return [
            {"number": n, "at": days.iso_time(at), "key": key, "date": on and str(on), "what": what}
            for n, at, key, on, what in rows
        ]

    def stale(self, day: date | None = None) -> Stale:
        """The refusal of an edit from an old version, which names who made the latest change."""
        its_changes = changes.c.series == self.series.name, changes.c.date == day
        query = select(changes.c.editor).where(*its_changes).order_by(changes.c.number.desc())
        latest = self.connection.scalar(query.limit(1))
        yours = latest is not None and latest == self.editor
        other = f"somebody else ({latest})" if latest else "somebody else"
        who = "your own key" if yours else other
        subject = self.series.slot(day) if day else self.series.name
        return Stale(f"{who} has changed {subject}; look at it again first", yours)


class Printed(NamedTuple):
    """What an approved day's sheet says: its number, and whose answer it carries."""

    number: int
    previous_day: date | None
    previous_id: str | None
    """None until that day has been made, which printing the sheet does."""


@contextmanager
def keeping_approved(
    connection: Connection, former: Series, series: Series, first: date
) -> Iterator[dict[date, Printed]]:
    """Gives the approved days from `first` on, and refuses a change that makes a sheet untrue."""
    before = _approved_days(connection, former, first)
    yield before
    renumbered, misanswered = [], []
    for day, now in _approved_days(connection, series, first).items():
        then = before.get(day, now)
        is_other_puzzle = then.previous_id not in (None, now.previous_id)
        if then.number != now.number:
            renumbered.append(day)
        elif then.previous_day != now.previous_day or is_other_puzzle:
            misanswered.append(day)
    harms = {"the number of": renumbered, "the answer that is printed with": misanswered}
    if harm := ", and ".join(f"{what} {day_names(days)}" for what, days in harms.items() if days):
        advice = "An approved day may be in print, so withdraw the approval first"
        raise Conflict(f"that would change {harm}. {advice}")


def _approved_days(connection: Connection, series: Series, first: date) -> dict[date, Printed]:
    columns = dailies.c["date", "puzzle_id", "extra", "approved"]
    query = select(*columns).where(dailies.c.series == series.name).order_by(dailies.c.date)
    rows = connection.execute(query.where(dailies.c.date >= series.first_day)).all()
    ids = {row.date: row.puzzle_id for row in rows}
    extra = {row.date for row in rows if row.extra}

    def printed(day: date) -> Printed:
        earlier = (each for each in series.dates_back_from(day, extra) if each < day)
        previous = next(earlier, None)
        return Printed(series.number_of(day, extra), previous, ids.get(previous))

    return {row.date: printed(row.date) for row in rows if row.approved and row.date >= first}
