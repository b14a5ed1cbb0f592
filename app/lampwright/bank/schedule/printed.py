"""Keeps true what an approved day's sheet says: its number, and the answer that it carries."""

from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection, select

from lampwright.bank.errors import Conflict
from lampwright.bank.schedule.plans import Series, day_names
from lampwright.bank.tables import dailies


class Printed(NamedTuple):
    number: int
    previous_day: date | None
    previous_id: str | None
    """None until that day has been made, which printing the sheet does."""


def approved_days(connection: Connection, series: Series, first: date) -> dict[date, Printed]:
    """From a date on."""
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


def require_kept(connection: Connection, series: Series, before: dict[date, Printed]) -> None:
    """Call it after a change, in the same transaction, with what `approved_days` gave before."""
    if not before:
        return
    renumbered, misanswered = [], []
    for day, now in approved_days(connection, series, min(before)).items():
        then = before.get(day, now)
        is_other_puzzle = then.previous_id not in (None, now.previous_id)
        if then.number != now.number:
            renumbered.append(day)
        elif then.previous_day != now.previous_day or is_other_puzzle:
            misanswered.append(day)
    harms = {"the number of": renumbered, "the answer that is printed with": misanswered}
    if harm := ", and ".join(f"{what} {day_names(days)}" for what, days in harms.items() if days):
        raise Conflict(
            f"that would change {harm}. An approved day may be in print, so withdraw "
            "the approval first"
        )
