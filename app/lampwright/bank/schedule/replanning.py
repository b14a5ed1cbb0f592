"""What becomes of a series and its days under a new definition, or a new measure of difficulty."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date, timedelta
from math import ceil, floor
from typing import Any, NamedTuple

from sqlalchemy import Connection

from lampwright.bank import tables
from lampwright.bank.database import Database
from lampwright.bank.errors import Conflict
from lampwright.bank.schedule import slots
from lampwright.bank.schedule.changes import Log, keeping_approved
from lampwright.bank.schedule.plans import WEEKDAYS, Plan, Series, day_names, has_opened, is_locked
from lampwright.bank.stock.puzzles import Make, Puzzles
from lampwright.bank.stock.storing import to_puzzle
from lampwright_solver.games import GAMES, make_spec
from lampwright_solver.values import PuzzleError

_SETTINGS = ("title", "game", "first_day", "last_day", "timezone")
_SAMPLES = 20
_MARGIN = 0.1
"""A few puzzles seldom reach the ends of their range."""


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
    connection = log.connection
    misfits, cleared = [], []
    with keeping_approved(connection, former, series, former.first_day) as approved:
        carried = {each.previous_day for each in approved.values()}
        for row in slots.read(connection, series):
            locked = is_locked(row.opens_at) and not series.draft
            fits = series.spans(row.date) and row.game == series.game
            is_kept = row.approved or (row.by_hand and not locked)
            is_carried = row.date in carried and series.is_planned(row.date)
            is_outdated = not locked and series.spec_on(row.date) != former.spec_on(row.date)
            if fits and (is_kept or is_carried or not is_outdated):
                _keep(connection, series, row, locked, is_outdated)
            elif is_kept:
                misfits.append(row.date)
            else:
                slots.clear(connection, row)
                log.add("took its puzzle away by changing the plan", row.date)
                cleared.append(row.date)
        if misfits:
            raise Conflict(
                "the new game or dates leave out what is approved or was set by hand: "
                f"{day_names(misfits)}; redraw those days, or withdraw their approval, first"
            )
    if (former.game, former.plans) != (series.game, series.plans):
        connection.execute(tables.removals.delete().filter_by(series=series.name))
    redrawn = sum(map(series.is_planned, cleared))
    return Cleared(redrawn, len(cleared) - redrawn)


def _keep(connection: Connection, series: Series, row: Any, locked: bool, outdated: bool) -> None:
    """A new zone moves a day's opening, but never puts off that of a locked day."""
    start = series.opens_at(row.date)
    if locked:
        start = row.opens_at if has_opened(row.opens_at) else min(start, row.opens_at)
    # Undo could otherwise bring back a puzzle of the former plan.
    history = [] if outdated else row.history
    state = {"opens_at": start, "extra": not series.is_planned(row.date), "history": history}
    if any(getattr(row, name) != value for name, value in state.items()):
        slots.update(connection, row, **state)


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


def restate_ranges(database: Database, series: Series, puzzles: Puzzles, make: Make) -> None:
    """Put the plans' ranges of difficulty in today's measure. Call it outside a transaction.

    The puzzles that were made for a range show what the editor meant by it. So the new range is
    the one that they span today, and nothing needs to be known about the old scale.
    """
    with database.reading() as connection:
        drawn = [row for row in slots.read(connection, series) if not row.by_hand]
    restated: dict[str, Mapping[str, Any]] = {}

    def restate(options: Mapping[str, Any]) -> Mapping[str, Any]:
        key = json.dumps(options, sort_keys=True)
        if options.get("difficulty") is not None and key not in restated:
            made = [row for row in drawn if series.options_on(row.date) == options]
            found = [puzzles.rated(to_puzzle(row)).difficulty for row in made[-_SAMPLES:]]
            restated[key] = _in_todays_measure(series.game, options, found, make)
        return restated.get(key, options)

    plans = {
        str(start): {weekday: restate(options) for weekday, options in plan.items()}
        for start, plan in series.plans.items()
    }
    column, measure = tables.series.c, GAMES[series.game].measure
    # Another process, or an editor, may have saved the series meanwhile.
    untouched = tables.series.update().where(column.name == series.name, column.measure != measure)
    with database.writing() as connection:
        if connection.execute(untouched.values(plans=plans, measure=measure)).rowcount:
            for old, new in restated.items():
                Log(connection, series).add(f"restated {old} as {json.dumps(new)}")


def _in_todays_measure(
    game: str, options: Mapping[str, Any], found: list[int], make: Make
) -> Mapping[str, Any]:
    if found:
        least, most = floor(min(found) * (1 - _MARGIN)), ceil(max(found) * (1 + _MARGIN))
        ranged = {**options, "difficulty": f"{least}-{most}"}
        with suppress(PuzzleError):
            make(make_spec(game, **ranged), 1)
            return ranged
    # With nothing to go by, or no way to meet it, the range goes and the other demands stay.
    rest = {name: value for name, value in options.items() if name != "difficulty"}
    spec = make_spec(game, **options)
    if spec.level or "stars" in options:
        return rest
    # Without its range, a spec that names no hardness would mean the default level.
    return rest | {"stars": "{}-{}".format(*spec.options()["stars"])}
