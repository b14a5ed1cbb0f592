"""The series that a bank runs: one for each level of each game, and the editors' own."""

import re
from collections.abc import Mapping
from datetime import date, timedelta
from functools import cached_property
from typing import Any
from uuid import NAMESPACE_URL, UUID, uuid5

from sqlalchemy import Connection, Row, func, select

from lampwright import days
from lampwright.bank import tables
from lampwright.bank.database import Database
from lampwright.bank.errors import Conflict, NoSeries, Stale
from lampwright.bank.schedule import failures, slots
from lampwright.bank.schedule.definitions import NAME_PATTERN, Definition, read_definition
from lampwright.bank.schedule.plans import WEEKDAYS, Plan, Series, is_locked, locked_up_to
from lampwright.bank.schedule.ranges import restate_ranges
from lampwright.bank.stock.making import Make
from lampwright.bank.stock.puzzles import Puzzles
from lampwright.bank.tables import dailies
from lampwright.settings import Settings
from lampwright_solver.games import GAMES, make_spec
from lampwright_solver.values import PuzzleError

MAX_SERIES = 100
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
        return uuid5(NAMESPACE_URL, f"{identity}/{series.name}")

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
            return [self._to_series(row) for row in connection.execute(_ALL)]

    def get(self, name: str) -> Series:
        """An editor's series, or a level's under a name such as akari-hard."""
        if name in _LEVELS:
            return self.of_level(*_LEVELS[name])
        self._restate_ranges()
        with self._database.reading() as connection:
            return self._require(connection, name)

    def current(self, connection: Connection, series: Series) -> Series:
        """The series as it stands within a transaction."""
        return series if series.level else self._require(connection, series.name)

    def apply(self, given: Mapping[str, Any], version: str | None = None) -> tuple[Series, int]:
        """Create a series, or change it from the first day that has not locked.

        Also gives how many days were cleared, to be made again. A `version` must be the one
        that the series has; "" demands that there is no such series yet.
        """
        wanted = read_definition(given)
        if wanted.name in _LEVELS:
            raise PuzzleError(f"{wanted.name} is a level's series, whose plan is fixed")
        self._restate_ranges()
        with self._database.reading() as connection:
            former = self._find(connection, wanted.name)
        self._try_out(wanted, former)

        with self._database.writing() as connection:
            former = self._find(connection, wanted.name)
            if former and version == "":
                raise Stale(f"{wanted.name} exists already; to change it, send its version")
            if version not in (None, former.version if former else ""):
                raise Stale(f"somebody else has changed {wanted.name}; look at it again first")
            if not former and len(connection.execute(_ALL).all()) >= MAX_SERIES:
                raise PuzzleError(f"a bank runs up to {MAX_SERIES} series")
            _save(connection, wanted, self._plans(connection, wanted, former))
            series = self._require(connection, wanted.name)
            failures.forget_all(connection, series)
            return series, _follow_plan(connection, former, series) if former else 0

    def _restate_ranges(self) -> None:
        """Once in a process, before any plan is read."""
        if self._restated:
            return
        with self._database.reading() as connection:
            rows = connection.execute(_ALL).all()
        for row in rows:
            if row.measure != GAMES[row.game].measure:
                restate_ranges(self._database, self._to_series(row), self._puzzles, self._make)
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

    def _plans(
        self, connection: Connection, wanted: Definition, former: Series | None
    ) -> Mapping[date, Plan]:
        if wanted.first_day and not (former and former.first_day == wanted.first_day):
            days.within_reach(wanted.first_day)
        if not former:
            today = days.today(wanted.timezone or self._settings.timezone, days.now())
            return {wanted.first_day or today: wanted.plan}
        first_day = wanted.first_day or former.first_day
        is_own = dailies.c.series == former.name
        query = select(func.max(dailies.c.date)).where(is_own, dailies.c.opens_at <= locked_up_to())
        if not (locked := connection.scalar(query)):
            return {first_day: wanted.plan}
        if (wanted.game, first_day) != (former.game, former.first_day):
            raise Conflict(
                f"{former.name} has begun, so its game stays {former.game} and its first day "
                f"{former.first_day}; start a series under another name"
            )
        last_locked = max(locked, former.last_locked())
        past = {start: plan for start, plan in former.plans.items() if start <= last_locked}
        unchanged = past[max(past)] == wanted.plan
        return past if unchanged else past | {last_locked + timedelta(1): wanted.plan}

    def _require(self, connection: Connection, name: str) -> Series:
        if series := self._find(connection, name):
            return series
        raise NoSeries(f"there is no series {name[:40]!r}")

    def _find(self, connection: Connection, name: str) -> Series | None:
        if not re.fullmatch(NAME_PATTERN, name):
            return None
        row = connection.execute(_ALL.where(tables.series.c.name == name)).first()
        return self._to_series(row) if row else None

    def _to_series(self, row: Row[Any]) -> Series:
        zone = days.zone_named(row.timezone) if row.timezone else self._settings.timezone
        plans = {date.fromisoformat(start): plan for start, plan in sorted(row.plans.items())}
        return Series(row.name, row.title, row.game, zone, plans, names_zone=bool(row.timezone))


def start_weekly(connection: Connection, first_day: date) -> None:
    weekly = read_definition(WEEKLY)
    _save(connection, weekly, {first_day: weekly.plan})


def has_only_weekly(connection: Connection) -> bool:
    """Whether the series are just as `start_weekly` left them."""
    weekly = read_definition(WEEKLY)
    first_day = connection.execute(select(tables.bank.c.first_day)).scalar_one()
    return [row._asdict() for row in connection.execute(_ALL)] == [
        _to_row(weekly, {first_day: weekly.plan})
    ]


def _save(connection: Connection, wanted: Definition, plans: Mapping[date, Plan]) -> None:
    connection.execute(tables.series.delete().where(tables.series.c.name == wanted.name))
    connection.execute(tables.series.insert().values(_to_row(wanted, plans)))


def _to_row(wanted: Definition, plans: Mapping[date, Plan]) -> dict[str, Any]:
    return {
        "name": wanted.name,
        "title": wanted.title,
        "game": wanted.game,
        "timezone": wanted.timezone.key if wanted.timezone else None,
        "plans": {str(start): plan for start, plan in plans.items()},
        "measure": GAMES[wanted.game].measure,
    }


def _follow_plan(connection: Connection, former: Series, series: Series) -> int:
    """Clear each unlocked day whose spec has changed, unless it is approved or was set by hand.

    A change of zone moves the opening of each day that has not opened.
    """
    cleared = 0
    for row in slots.unopened(connection, series.name):
        opens_at = series.opens_at(row.date)
        if is_locked(row.opens_at):
            slots.update(connection, row, opens_at=min(opens_at, row.opens_at))
            continue
        if opens_at != row.opens_at:
            slots.update(connection, row, opens_at=opens_at)
        spec = series.spec_on(row.date)
        fits = row.date >= series.first_day and row.game == series.game
        if fits and spec == former.spec_on(row.date):
            continue
        if not (row.approved or row.by_hand):
            slots.clear(connection, row)
            cleared += 1
        elif fits:
            # Undo could otherwise bring back a puzzle of the former plan.
            slots.update(connection, row, extra=spec is None, history=[])
        else:
            raise Conflict(
                f"{series.slot(row.date)} is approved or was set by hand, and does not fit the "
                "new game or first day; redraw it first"
            )
    return cleared
