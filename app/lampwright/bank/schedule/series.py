"""The series that a bank runs: one for each level of each game, and the editors' own."""

import re
from collections.abc import Mapping
from datetime import date, timedelta
from functools import cached_property
from typing import Any
from uuid import NAMESPACE_URL, UUID, uuid5

from sqlalchemy import Connection, select

from lampwright import days
from lampwright.bank import tables
from lampwright.bank.database import Database
from lampwright.bank.errors import Backdated, Conflict, NoSeries, Stale
from lampwright.bank.schedule import changes, failures, replanning, slots
from lampwright.bank.schedule.definitions import (
    NAME_PATTERN,
    Definition,
    checked_name,
    read_definition,
)
from lampwright.bank.schedule.plans import WEEKDAYS, Plan, Series
from lampwright.bank.schedule.ranges import restate_ranges
from lampwright.bank.stock.making import Make
from lampwright.bank.stock.puzzles import Puzzles
from lampwright.settings import Settings
from lampwright_solver.games import GAMES, make_spec
from lampwright_solver.values import PuzzleError

MAX_SERIES = 100
MAX_FORMER_NAMES = 20
BACKDATED_DAYS = 31
"""A first day that is longer ago needs confirming."""
KEYED_BY_NAME = (tables.dailies, tables.failures, tables.removals, tables.changes)
"""The tables whose column `series` holds a series' name."""
WEEKLY = {
    "name": "weekly",
    "title": "The Weekly Climb",
    "game": "akari",
    "days": {
        "monday": {"size": "7x7", "stars": 1},
        "tuesday": {"size": "9x9", "stars": 2},
        "wednesday": {"size": "10x10", "stars": 2},
        "thursday": {"size": "10x10", "stars": 3},
        "friday": {"size": "14x14", "stars": 3},
        "saturday": {"size": "17x17", "stars": 4},
        "sunday": {"size": "14x14", "stars": 2},
    },
}
"""The series that a new bank starts with."""

_LEVELS = {f"{game}-{level}": (game, level) for game in GAMES for level in GAMES[game].levels}
_ALL = select(tables.series).order_by(tables.series.c.name)


class SeriesList:
    def __init__(
        self, database: Database, settings: Settings, puzzles: Puzzles, make: Make
    ) -> None:
        self._database = database
        self._settings = settings
        self._puzzles = puzzles
        self._make = make
        self._restated = False

    @cached_property
    def first_day(self) -> date:
        """Of the levels' series."""
        if self._settings.first_day:
            return self._settings.first_day
        with self._database.reading() as connection:
            day: date = connection.execute(select(tables.bank.c.first_day)).scalar_one()
            return day

    def lasting_id(self, series: Series) -> UUID:
        """No other bank's series has it, and it stays the same wherever the bank is served."""
        with self._database.reading() as connection:
            identity = connection.execute(select(tables.bank.c.identity)).scalar_one()
        return uuid5(NAMESPACE_URL, f"{identity}/{series.id}")

    def of_level(self, game: str, level: str) -> Series:
        make_spec(game, level)
        plans = {self.first_day: {weekday: {"level": level} for weekday in WEEKDAYS}}
        title = f"{GAMES[game].title}, {level}"
        return Series(f"{game}-{level}", title, game, self._settings.timezone, plans, level)

    def of_levels(self) -> list[Series]:
        return [self.of_level(*shelf) for shelf in _LEVELS.values()]

    def all(self) -> list[Series]:
        """The editors' series, by name."""
        self._restate_ranges()
        with self._database.reading() as connection:
            return [self._to_series(row._asdict()) for row in connection.execute(_ALL)]

    def get(self, name: str) -> Series:
        """An editor's series, by any name that it has had, or a level's such as akari-hard."""
        if name in _LEVELS:
            return self.of_level(*_LEVELS[name])
        self._restate_ranges()
        with self._database.reading() as connection:
            return self._require(connection, name)

    def published(self, name: str) -> Series:
        """As `get`, for the public, to whom a draft does not exist."""
        if (series := self.get(name)).draft:
            raise _no_series(name)
        return series

    def log(
        self, series: Series, day: date | None = None, before: int | None = None
    ) -> list[changes.Change]:
        with self._database.reading() as connection:
            return changes.read(connection, series, day, before)

    def current(self, connection: Connection, series: Series) -> Series:
        """The series as it stands within a transaction."""
        return series if series.level else self._require(connection, series.name)

    def apply(
        self,
        given: Mapping[str, Any],
        version: str | None = None,
        *,
        backdate: bool = False,
        by: str | None = None,
    ) -> tuple[Series, replanning.Cleared]:
        """Create a series, or change it from the first day that has not locked.

        A `version` must be the one that the series has; "" demands that there is no such series
        yet. `backdate` confirms a first day that is long past. `by` names the editor's key.
        """
        wanted = read_definition(given)
        _require_own(wanted.name)
        self._restate_ranges()
        with self._database.reading() as connection:
            former = self._find(connection, wanted.name)
        if former and former.name != wanted.name:
            raise Conflict(
                f"the name {wanted.name} is a former name of {former.name}, and still leads there"
            )
        first_day = self._first_day(wanted, former, backdate)
        self._try_out(wanted, former)

        with self._database.writing() as connection:
            if former := self._find(connection, wanted.name):
                return self._change(connection, former, wanted, version, by)
            if version:
                raise Stale(f"somebody has deleted {wanted.name}; look at it again first")
            if len(connection.execute(_ALL).all()) >= MAX_SERIES:
                raise PuzzleError(f"a bank runs up to {MAX_SERIES} series")
            _insert(connection, wanted, first_day)
            series = self._require(connection, wanted.name)
            what = "started the series as a draft" if series.draft else "started the series"
            changes.add(connection, series, None, by, what)
            return series, replanning.Cleared()

    def rename(
        self, name: str, new_name: str, version: str | None = None, *, by: str | None = None
    ) -> Series:
        """Its former names go on leading to it, so no other series can take them."""
        for each in name, checked_name(new_name):
            _require_own(each)
        with self._database.writing() as connection:
            series = self._require(connection, name)
            if series.name == new_name:
                return series
            if version not in (None, series.version):
                raise changes.stale(connection, series, None, by)
            if (holder := self._find(connection, new_name)) and holder.name != series.name:
                raise Conflict(f"the name {new_name} leads to {holder.title!r} already")
            former_names = list(dict.fromkeys([*series.former_names, series.name]))
            if len(former_names) > MAX_FORMER_NAMES:
                raise Conflict(f"a series can have up to {MAX_FORMER_NAMES} former names")
            _update(connection, series, name=new_name, former_names=former_names)
            for table in KEYED_BY_NAME:
                its_rows = table.update().where(table.c.series == series.name)
                connection.execute(its_rows.values(series=new_name))
            renamed = self._require(connection, new_name)
            changes.add(connection, renamed, None, by, f"renamed {series.name} to {new_name}")
            return renamed

    def delete(self, name: str, version: str | None = None, *, by: str | None = None) -> None:
        """With its log and its names. The puzzles of days that have opened keep their links."""
        _require_own(name)
        with self._database.writing() as connection:
            series = self._require(connection, name)
            if series.name != name:
                raise Conflict(f"{name} has been renamed {series.name}; delete it by that name")
            if version not in (None, series.version):
                raise changes.stale(connection, series, None, by)
            if solved := slots.last_solved(connection, name):
                raise Conflict(
                    f"somebody has solved {series.slot(solved)}, so the series cannot be deleted; "
                    "end it by giving it a last day"
                )
            for row in slots.every(connection, name):
                slots.clear(connection, row)
            for table in KEYED_BY_NAME:
                connection.execute(table.delete().where(table.c.series == name))
            connection.execute(tables.series.delete().where(tables.series.c.name == name))

    def _change(
        self,
        connection: Connection,
        former: Series,
        wanted: Definition,
        version: str | None,
        by: str | None,
    ) -> tuple[Series, replanning.Cleared]:
        stale = None
        if version not in (None, former.version) or former.name != wanted.name:
            stale = changes.stale(connection, former, None, by)
            if version == "":
                advice = "to change it, send its version"
                raise Stale(f"{wanted.name} exists already; {advice}", stale.yours)
            if not stale.yours or former.name != wanted.name:
                raise stale
        plans = replanning.plans_after(connection, former, wanted)
        _update(connection, former, **_to_row(wanted, plans))
        series = self._require(connection, wanted.name)
        differences = replanning.differences(former, series)
        # A request that is sent again, because its reply was lost, changes nothing and succeeds.
        if stale and differences:
            raise stale
        for what in differences:
            changes.add(connection, series, None, by, what)
        failures.forget_all(connection, series)
        return series, replanning.follow_plan(connection, former, series, by)

    def _first_day(self, wanted: Definition, former: Series | None, backdate: bool) -> date:
        today = days.today(wanted.timezone or self._settings.timezone, days.now())
        first_day = wanted.first_day or (former.first_day if former else today)
        is_new = not former or former.first_day != first_day
        if is_new:
            days.within_reach(first_day)
        if wanted.last_day and days.within_reach(wanted.last_day) < first_day:
            raise PuzzleError(f"the last day, {wanted.last_day}, is before the first, {first_day}")
        is_published = former and former.draft and not wanted.draft
        if (is_new or is_published) and (today - first_day).days > BACKDATED_DAYS and not backdate:
            calendar = self._to_series(_to_row(wanted, {first_day: wanted.plan}))
            count = calendar.planned_up_to(min(today - timedelta(1), wanted.last_day or today))
            raise Backdated(f"a first day of {first_day} gives the series {count:,} back issues")
        return first_day

    def _restate_ranges(self) -> None:
        """Once in a process, before any plan is read."""
        if self._restated:
            return
        with self._database.reading() as connection:
            rows = connection.execute(_ALL).all()
        for row in rows:
            if row.measure != GAMES[row.game].measure:
                series = self._to_series(row._asdict())
                restate_ranges(self._database, series, self._puzzles, self._make)
        self._restated = True

    def _try_out(self, wanted: Definition, former: Series | None) -> None:
        """Only making a puzzle shows that a spec can be met, and now is the time to hear of it."""
        tried = list(former.plan.values()) if former and former.game == wanted.game else []
        for weekday, options in wanted.plan.items():
            if options not in tried:
                tried.append(options)
                try:
                    self._make(make_spec(wanted.game, **options), 1)
                except PuzzleError as error:
                    raise PuzzleError(f"days.{weekday}: {error}") from error

    def _require(self, connection: Connection, name: str) -> Series:
        if series := self._find(connection, name):
            return series
        raise _no_series(name)

    def _find(self, connection: Connection, name: str) -> Series | None:
        if not re.fullmatch(NAME_PATTERN, name):
            return None
        row = connection.execute(_ALL.where(tables.series.c.name == name)).first()
        row = row or next(
            (r for r in connection.execute(_ALL).all() if name in r.former_names), None
        )
        return self._to_series(row._asdict()) if row else None

    def _to_series(self, row: Mapping[str, Any]) -> Series:
        zone = days.zone_named(row["timezone"]) if row["timezone"] else self._settings.timezone
        return Series(
            row["name"],
            row["title"],
            row["game"],
            zone,
            {date.fromisoformat(start): plan for start, plan in sorted(row["plans"].items())},
            names_zone=bool(row["timezone"]),
            draft=row["draft"],
            last_day=row["last_day"],
            former_names=tuple(row.get("former_names", ())),
        )


def start_weekly(connection: Connection, first_day: date) -> None:
    _insert(connection, read_definition(WEEKLY), first_day)


def has_only_weekly(connection: Connection) -> bool:
    """Whether the series are just as `start_weekly` left them."""
    weekly = read_definition(WEEKLY)
    first_day = connection.execute(select(tables.bank.c.first_day)).scalar_one()
    return [row._asdict() for row in connection.execute(_ALL)] == [
        _to_row(weekly, {first_day: weekly.plan}) | {"former_names": []}
    ]


def _no_series(name: str) -> NoSeries:
    return NoSeries(f"there is no series {name[:40]!r}")


def _require_own(name: str) -> None:
    if name in _LEVELS:
        raise PuzzleError(f"{name} is a level's series, whose plan is fixed, and so is its name")


def _insert(connection: Connection, wanted: Definition, first_day: date) -> None:
    connection.execute(tables.series.insert().values(_to_row(wanted, {first_day: wanted.plan})))


def _update(connection: Connection, series: Series, **values: Any) -> None:
    its_row = tables.series.update().where(tables.series.c.name == series.name)
    connection.execute(its_row.values(values))


def _to_row(wanted: Definition, plans: Mapping[date, Plan]) -> dict[str, Any]:
    return {
        "name": wanted.name,
        "title": wanted.title,
        "game": wanted.game,
        "timezone": wanted.timezone.key if wanted.timezone else None,
        "plans": {str(start): plan for start, plan in plans.items()},
        "measure": GAMES[wanted.game].measure,
        "draft": wanted.draft,
        "last_day": wanted.last_day,
    }
