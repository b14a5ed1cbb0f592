"""What a new definition does to a series: to its calendar, and to the days that it has made."""

from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from typing import NamedTuple

from sqlalchemy import Connection

from lampwright.bank.errors import Conflict
from lampwright.bank.schedule import slots
from lampwright.bank.schedule.changes import Log, keeping_approved
from lampwright.bank.schedule.plans import WEEKDAYS, Plan, Series, day_names, has_opened, is_locked
from lampwright.bank.tables import removals

_SETTINGS = ("title", "game", "first_day", "last_day", "timezone")


class Cleared(NamedTuple):
    """How many days lost their puzzle."""

    redrawn: int = 0
    """These will get another."""
    removed: int = 0


def plans_after(connection: Connection, former: Series, wanted: Series) -> Mapping[date, Plan]:
    """The wanted plan holds from the first day that has not locked, or else from the start."""
    if not (locked := slots.last_locked(connection, former)):
        return wanted.plans
    if wanted.game != former.game:
        raise Conflict(
            f"{former.name} has begun, so its game stays {former.game}; "
            "start a series under another name"
        )
    starts_afresh = wanted.draft or wanted.first_day != former.first_day
    if solved := slots.last_date(connection, former, slots.IS_SOLVED):
        if starts_afresh:
            raise Conflict(
                f"somebody has solved {former.slot(solved)}, so its first day stays "
                f"{former.first_day} and it cannot be a draft again; it can be given a last day"
            )
        if wanted.last_day and wanted.last_day < solved:
            raise Conflict(f"somebody has solved {former.slot(solved)}, so it cannot end sooner")
    if starts_afresh:
        return wanted.plans
    last_locked = max(locked, former.last_locked())
    past = {start: plan for start, plan in former.plans.items() if start <= last_locked}
    if (end := former.last_day) and end < min(last_locked, wanted.last_day or date.max):
        # An ended series that goes on gains no back issues for the time between.
        past = {start: past[start] for start in past if start <= end} | {end + timedelta(1): {}}
    unchanged = past[max(past)] == wanted.plan
    return past if unchanged else past | {last_locked + timedelta(1): wanted.plan}


def follow_plan(log: Log, former: Series, series: Series) -> Cleared:
    """Clear the days that the series has lost, and the unlocked ones whose spec has changed.

    A day stays if it is approved or was set by hand, or if an approved day carries its answer.
    """
    connection, redrawn, removed, misfits = log.connection, 0, 0, []
    with keeping_approved(connection, former, series, former.first_day) as approved:
        carried = {each.previous_day for each in approved.values()}
        for row in slots.read(connection, series):
            locked = is_locked(row.opens_at) and not series.draft
            fits = series.spans(row.date) and row.game == series.game
            planned = series.is_planned(row.date)
            is_kept = row.approved or (row.by_hand and not locked)
            is_outdated = not locked and series.spec_on(row.date) != former.spec_on(row.date)
            if is_kept and not fits:
                misfits.append(row.date)
            elif fits and (is_kept or not is_outdated or (planned and row.date in carried)):
                start = series.opens_at(row.date)
                if locked:
                    start = row.opens_at if has_opened(row.opens_at) else min(start, row.opens_at)
                # Undo could otherwise bring back a puzzle of the former plan.
                history = [] if is_outdated else row.history
                if (start, not planned, history) != (row.opens_at, row.extra, row.history):
                    slots.update(
                        connection, row, opens_at=start, extra=not planned, history=history
                    )
            else:
                slots.clear(connection, row)
                log.add("took its puzzle away by changing the plan", row.date)
                redrawn, removed = redrawn + planned, removed + (not planned)
        if misfits:
            raise Conflict(
                "the new game or dates leave out what is approved or was set by hand: "
                f"{day_names(misfits)}; redraw those days, or withdraw their approval, first"
            )
    if (former.game, former.plans) != (series.game, series.plans):
        connection.execute(removals.delete().filter_by(series=series.name))
    return Cleared(redrawn, removed)


def differences(former: Series, series: Series) -> Iterator[str]:
    """For the log."""
    before, after = former.record(), series.record()
    for key in _SETTINGS:
        if before[key] != after[key]:
            name = "time zone" if key == "timezone" else key.replace("_", " ")
            yield f"set the {name} to {after[key]}" if after[key] else f"removed the {name}"
    if changed := [day for day in WEEKDAYS if former.plan.get(day) != series.plan.get(day)]:
        yield f"changed the plan for {', '.join(changed).title()}"
    if former.draft != series.draft:
        yield "made the series a draft" if series.draft else "published the series"
