"""What a new definition does to a series: to its calendar, and to the days that it has made."""

from collections.abc import Mapping
from datetime import date, timedelta
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from lampwright.bank.errors import Conflict
from lampwright.bank.schedule import changes, printed, slots
from lampwright.bank.schedule.definitions import Definition
from lampwright.bank.schedule.plans import (
    WEEKDAYS,
    Plan,
    Series,
    day_names,
    has_opened,
    is_locked,
    locked_up_to,
)
from lampwright.bank.tables import dailies, removals

_SETTINGS = {
    "title": "the title",
    "game": "the game",
    "first_day": "the first day",
    "last_day": "the last day",
    "timezone": "the time zone",
}


class Cleared(NamedTuple):
    """How many days lost their puzzle."""

    redrawn: int = 0
    """These will get another."""
    removed: int = 0


def plans_after(connection: Connection, former: Series, wanted: Definition) -> Mapping[date, Plan]:
    """The wanted plan holds from the first day that has not locked, or else from the start."""
    first_day = wanted.first_day or former.first_day
    is_own = dailies.c.series == former.name
    query = select(func.max(dailies.c.date)).where(is_own, dailies.c.opens_at <= locked_up_to())
    if not (locked := connection.scalar(query)):
        return {first_day: wanted.plan}
    if wanted.game != former.game:
        raise Conflict(
            f"{former.name} has begun, so its game stays {former.game}; "
            "start a series under another name"
        )
    starts_afresh = wanted.draft or first_day != former.first_day
    if solved := slots.last_solved(connection, former.name):
        if starts_afresh:
            raise Conflict(
                f"somebody has solved {former.slot(solved)}, so its first day stays "
                f"{former.first_day} and it cannot be a draft again; it can be given a last day"
            )
        if wanted.last_day and wanted.last_day < solved:
            raise Conflict(f"somebody has solved {former.slot(solved)}, so it cannot end sooner")
    if starts_afresh:
        return {first_day: wanted.plan}
    last_locked = max(locked, former.last_locked())
    past = {start: plan for start, plan in former.plans.items() if start <= last_locked}
    if (end := former.last_day) and end < min(last_locked, wanted.last_day or date.max):
        # An ended series that goes on gains no back issues for the time between.
        past = {start: past[start] for start in past if start <= end} | {end + timedelta(1): {}}
    unchanged = past[max(past)] == wanted.plan
    return past if unchanged else past | {last_locked + timedelta(1): wanted.plan}


def follow_plan(connection: Connection, former: Series, series: Series, by: str | None) -> Cleared:
    """Clear the days that the series has lost, and the unlocked ones whose spec has changed.

    A day stays if it is approved or was set by hand, or if an approved day carries its answer.
    """
    approved = printed.approved_days(connection, former, former.first_day)
    carried = {each.previous_day for each in approved.values()}
    redrawn, removed, misfits = 0, 0, []
    for row in slots.every(connection, series.name):
        locked = is_locked(row.opens_at) and not series.draft
        fits = series.spans(row.date) and row.game == series.game
        planned = series.options_on(row.date) is not None
        is_kept = row.approved or (row.by_hand and not locked)
        is_outdated = not locked and series.spec_on(row.date) != former.spec_on(row.date)
        if is_kept and not fits:
            misfits.append(row.date)
        elif fits and (is_kept or not is_outdated or (planned and row.date in carried)):
            opens_at = series.opens_at(row.date)
            if locked:
                opens_at = row.opens_at if has_opened(row.opens_at) else min(opens_at, row.opens_at)
            # Undo could otherwise bring back a puzzle of the former plan.
            history = [] if is_outdated else row.history
            if (opens_at, not planned, history) != (row.opens_at, row.extra, row.history):
                slots.update(connection, row, opens_at=opens_at, extra=not planned, history=history)
        else:
            slots.clear(connection, row)
            changes.add(
                connection, series, row.date, by, "took its puzzle away by changing the plan"
            )
            redrawn, removed = redrawn + planned, removed + (not planned)
    if misfits:
        raise Conflict(
            "the new game or dates leave out what is approved or was set by hand: "
            f"{day_names(misfits)}; redraw those days, or withdraw their approval, first"
        )
    printed.require_kept(connection, series, approved)
    if (former.game, former.plans) != (series.game, series.plans):
        connection.execute(removals.delete().where(removals.c.series == series.name))
    return Cleared(redrawn, removed)


def differences(former: Series, series: Series) -> list[str]:
    """For the log."""
    before, after = former.record(), series.record()
    found = [
        f"set {name} to {after[key]}" if after[key] else f"removed {name}"
        for key, name in _SETTINGS.items()
        if before[key] != after[key]
    ]
    if weekdays := [
        day.title() for day in WEEKDAYS if former.plan.get(day) != series.plan.get(day)
    ]:
        found.append(f"changed the plan for {', '.join(weekdays)}")
    if former.draft != series.draft:
        found.append("made the series a draft" if series.draft else "published the series")
    return found
