"""The series that a bank runs: one for each level of each game, and the editors' own."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property
from typing import Any
from uuid import NAMESPACE_URL, UUID, uuid5

from sqlalchemy import Connection, select

from lampwright import days
from lampwright.bank import tables
from lampwright.bank.database import Database
from lampwright.bank.errors import Backdated, Conflict, NoSeries, Stale
from lampwright.bank.schedule import plans, replanning, slots
from lampwright.bank.schedule.changes import Log
from lampwright.bank.schedule.plans import NAME_PATTERN, WEEKDAYS, Series, read_definition
from lampwright.bank.stock.puzzles import Make, Puzzles
from lampwright.settings import Settings
from lampwright_solver.games import GAMES, make_spec
from lampwright_solver.values import PuzzleError, Record

MAX_SERIES = 100
MAX_FORMER_NAMES = 20
BACKDATED_DAYS = 31
"""A first day that is longer ago needs confirming."""
KEYED_BY_NAME = (tables.dailies, tables.failures, tables.removals, tables.changes)
"""The tables whose column `series` holds a series' name."""
WEEKLY = {
    "name": "weekly",
    "title": plans.WEEKLY_TITLE,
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
_NO_SERIES = "there is no series {!r}"
_ALL = select(tables.series).order_by(tables.series.c.name)


@dataclass
class SeriesList:
    database: Database
    settings: Settings
    puzzles: Puzzles
    make: Make
    _restated: bool = False

    @cached_property
    def first_day(self) -> date:
        """Of the levels' series."""
        return self.settings.first_day or self._of_bank(tables.bank.c.first_day)

    def lasting_id(self, series: Series) -> UUID:
        """No other bank's series has it, and it stays the same wherever the bank is served."""
        return uuid5(NAMESPACE_URL, f"{self._of_bank(tables.bank.c.identity)}/{series.id}")

    def of_level(self, game: str, level: str) -> Series:
        make_spec(game, level)
        week = {self.first_day: {weekday: {"level": level} for weekday in WEEKDAYS}}
        title = f"{GAMES[game].title}, {level}"
        return Series(f"{game}-{level}", title, game, self.settings.timezone, week, level=level)

    def of_levels(self) -> list[Series]:
        return [self.of_level(*shelf) for shelf in _LEVELS.values()]

    def all(self) -> list[Series]:
        """The editors' series, by name."""
        self._restate_ranges()
        with self.database.reading() as connection:
            return list(map(self._to_series, connection.execute(_ALL)))

    def get(self, name: str) -> Series:
        """An editor's series, by any name that it has had, or a level's such as akari-hard."""
        if name in _LEVELS:
            return self.of_level(*_LEVELS[name])
        self._restate_ranges()
        with self.database.reading() as connection:
            return self._require(connection, name)

    def published(self, name: str) -> Series:
        """As `get`, for the public, to whom a draft does not exist."""
        if (series := self.get(name)).draft:
            raise NoSeries(_NO_SERIES.format(name[:40]))
        return series

    def log(
        self, name: str, day: date | None = None, before: int | None = None, most: int | None = None
    ) -> list[Record]:
        series = self.get(name)
        with self.database.reading() as connection:
            return Log(connection, series).read(day, before, most)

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
        self._restate_ranges()
        with self.database.reading() as connection:
            former, wanted = self._read_change(connection, given, backdate)
        self._try_out(former, wanted)
        with self.database.writing() as connection:
            former, wanted = self._read_change(connection, given, backdate)
            if former:
                return _change(Log(connection, former, by), wanted, version)
            if version:
                raise Stale(f"somebody has deleted {wanted.name}; look at it again first")
            if len(connection.execute(_ALL).all()) >= MAX_SERIES:
                raise PuzzleError(f"a bank runs up to {MAX_SERIES} series")
            connection.execute(tables.series.insert(), _to_row(wanted))
            what = "started the series as a draft" if wanted.draft else "started the series"
            Log(connection, wanted, by).add(what)
            return wanted, replanning.Cleared()

    def rename(
        self, name: str, new_name: str, version: str | None = None, *, by: str | None = None
    ) -> Series:
        """Its former names go on leading to it, so no other series can take them."""
        _require_own(name)
        _require_own(plans.checked_name(new_name))
        with self.database.writing() as connection:
            series = self._require(connection, name)
            if series.name == new_name:
                return series
            if version not in (None, series.version):
                raise Log(connection, series, by).stale()
            if (holder := self._find(connection, new_name)) and holder.name != series.name:
                raise Conflict(f"the name {new_name} leads to {holder.title!r} already")
            former_names = tuple(dict.fromkeys([*series.former_names, series.name]))
            if len(former_names) > MAX_FORMER_NAMES:
                raise Conflict(f"a series can have up to {MAX_FORMER_NAMES} former names")
            Log(connection, series, by).add(f"renamed {series.name} to {new_name}")
            names = {"name": new_name, "former_names": former_names}
            connection.execute(tables.series.update().filter_by(name=series.name), names)
            for table in KEYED_BY_NAME:
                its_rows = table.update().filter_by(series=series.name)
                connection.execute(its_rows.values(series=new_name))
            return self._require(connection, new_name)

    def delete(self, name: str, version: str | None = None, *, by: str | None = None) -> None:
        """With its log and its names. The puzzles of days that have opened keep their links."""
        _require_own(name)
        with self.database.writing() as connection:
            series = self._require(connection, name)
            if series.name != name:
                raise Conflict(f"{name} has been renamed {series.name}; delete it by that name")
            if version not in (None, series.version):
                raise Log(connection, series, by).stale()
            if solved := slots.last_date(connection, series, slots.IS_SOLVED):
                raise Conflict(
                    f"somebody has solved {series.slot(solved)}, so the series cannot be deleted; "
                    "end it by giving it a last day"
                )
            for row in slots.read(connection, series):
                slots.clear(connection, row)
            for table in KEYED_BY_NAME:
                connection.execute(table.delete().filter_by(series=name))
            connection.execute(tables.series.delete().filter_by(name=name))

    def _read_change(
        self, connection: Connection, given: Mapping[str, Any], backdate: bool
    ) -> tuple[Series | None, Series]:
        """The series that has the definition's name, if any has, and the one that is wanted."""
        former = self._find(connection, str(given.get("name")))
        begun = former.first_day if former else None
        wanted = read_definition(given, self.settings.timezone, begun)
        _require_own(wanted.name)
        if former and former.name != wanted.name:
            raise Conflict(
                f"the name {wanted.name} is a former name of {former.name}, and still leads there"
            )
        first, last = days.within_reach(wanted.first_day), wanted.last_day
        if last and days.within_reach(last) < first:
            raise PuzzleError(f"the last day, {last}, is before the first, {first}")
        is_new = not former or former.first_day != first or (former.draft and not wanted.draft)
        today = days.today(wanted.timezone, days.now())
        if is_new and (today - first).days > BACKDATED_DAYS and not backdate:
            count = wanted.planned_up_to(min(today - timedelta(1), last or today))
            raise Backdated(f"a first day of {first} gives the series {count:,} back issues")
        return former, wanted

    def _try_out(self, former: Series | None, wanted: Series) -> None:
        """Only making a puzzle shows that a spec can be met, and now is the time to hear of it."""
        tried = list(former.plan.values()) if former and former.game == wanted.game else []
        for weekday, options in wanted.plan.items():
            if options not in tried:
                tried.append(options)
                try:
                    self.make(make_spec(wanted.game, **options), 1)
                except PuzzleError as error:
                    raise PuzzleError(f"days.{weekday}: {error}") from error

    def _restate_ranges(self) -> None:
        """Once in a process, before any plan is read."""
        if self._restated:
            return
        with self.database.reading() as connection:
            rows = connection.execute(_ALL).all()
        for row in rows:
            if row.measure != GAMES[row.game].measure:
                series = self._to_series(row)
                replanning.restate_ranges(self.database, series, self.puzzles, self.make)
        self._restated = True

    def _of_bank(self, column: Any) -> Any:
        with self.database.reading() as connection:
            return connection.scalar(select(column))

    def _require(self, connection: Connection, name: str) -> Series:
        if series := self._find(connection, name):
            return series
        raise NoSeries(_NO_SERIES.format(name[:40]))

    def _find(self, connection: Connection, name: str) -> Series | None:
        if not re.fullmatch(NAME_PATTERN, name):
            return None
        rows = connection.execute(_ALL.filter_by(name=name)).all()
        rows = rows or [row for row in connection.execute(_ALL) if name in row.former_names]
        return self._to_series(rows[0]) if rows else None

    def _to_series(self, row: Any) -> Series:
        return Series(
            row.name,
            row.title,
            row.game,
            days.zone_named(row.timezone) if row.timezone else self.settings.timezone,
            {date.fromisoformat(start): plan for start, plan in sorted(row.plans.items())},
            names_zone=bool(row.timezone),
            draft=row.draft,
            last_day=row.last_day,
            former_names=tuple(row.former_names),
        )


def start_weekly(connection: Connection, first_day: date) -> None:
    weekly = read_definition(WEEKLY, default_first_day=first_day)
    connection.execute(tables.series.insert(), _to_row(weekly))


def has_only_weekly(connection: Connection) -> bool:
    """Whether the series are just as `start_weekly` left them."""
    first_day = connection.scalar(select(tables.bank.c.first_day))
    weekly = read_definition(WEEKLY, default_first_day=first_day)
    return [row._asdict() for row in connection.execute(_ALL)] == [_to_row(weekly)]


def _change(log: Log, wanted: Series, version: str | None) -> tuple[Series, replanning.Cleared]:
    connection, former = log.connection, log.series
    if version not in (None, former.version):
        stale = log.stale()
        if version == "":
            advice = "to change it, send its version"
            raise Stale(f"{wanted.name} exists already; {advice}", stale.yours)
        # A request that is sent again, because its reply was lost, changes nothing and succeeds.
        if not (stale.yours and wanted.version == former.version):
            raise stale
    calendar = replanning.plans_after(connection, former, wanted)
    series = replace(wanted, plans=calendar, former_names=former.former_names)
    connection.execute(tables.series.update().filter_by(name=series.name), _to_row(series))
    connection.execute(tables.failures.delete().filter_by(series=series.name))
    for what in replanning.differences(former, series):
        log.add(what)
    return series, replanning.follow_plan(log, former, series)


def _require_own(name: str) -> None:
    if name in _LEVELS:
        raise PuzzleError(f"{name} is a level's series, whose plan is fixed, and so is its name")


def _to_row(series: Series) -> dict[str, Any]:
    row = {name: getattr(series, name) for name in ("name", "title", "game", "draft", "last_day")}
    return row | {
        "timezone": series.timezone.key if series.names_zone else None,
        "plans": {str(start): plan for start, plan in series.plans.items()},
        "measure": GAMES[series.game].measure,
        "former_names": list(series.former_names),
    }
