"""Each series' puzzle for each date: made ahead by the generator, or when first asked for."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import islice, takewhile
from typing import Any

from sqlalchemy import Connection, Row, func, select

from lampwright import days
from lampwright.bank.database import Database
from lampwright.bank.errors import BankError, Gap, NoDaily, Unavailable
from lampwright.bank.schedule import drawing, failures, slots
from lampwright.bank.schedule.plans import (
    LOCK_MINUTES,
    NEVER,
    Series,
    has_opened,
    is_locked,
    version_of,
)
from lampwright.bank.schedule.series import SeriesList
from lampwright.bank.stock.making import Make
from lampwright.bank.stock.puzzles import Puzzles
from lampwright.bank.stock.storing import to_puzzle
from lampwright.bank.tables import dailies
from lampwright_solver.games import Spec
from lampwright_solver.values import Puzzle, PuzzleError, Record

DEFAULT_LEVEL = "medium"
DAYS_AHEAD = 14
_TURN_SECONDS = 25
_RUN_OUT = "every puzzle that turns up for its spec is in the bank already"


@dataclass(frozen=True, slots=True)
class Daily:
    series: str
    date: date
    number: int
    puzzle: Puzzle
    opens_at: int
    approved: bool = False
    by_hand: bool = False
    can_undo: bool = False

    @property
    def opened(self) -> bool:
        return has_opened(self.opens_at)

    @property
    def locked(self) -> bool:
        return is_locked(self.opens_at)

    @property
    def locks_at(self) -> int | None:
        """None in a draft."""
        return None if self.opens_at == NEVER else self.opens_at - LOCK_MINUTES * 60_000

    @property
    def version(self) -> str:
        puzzle = self.puzzle
        return version_of(
            [puzzle.board.id, puzzle.title, puzzle.author, self.approved, self.by_hand]
        )

    def record(self) -> Record:
        """For an editor: it holds the solution, and may be of a day still to come."""
        return {
            **self.puzzle.record(),
            "date": str(self.date),
            "number": self.number,
            "series": self.series,
            "approved": self.approved,
            "by_hand": self.by_hand,
            "opened": self.opened,
            "locked": self.locked,
            "locks_at": self.locks_at and days.iso_time(self.locks_at),
            "can_undo": self.can_undo and not self.locked,
            "version": self.version,
        }


class Dailies:
    def __init__(
        self,
        database: Database,
        series: SeriesList,
        puzzles: Puzzles,
        make: Make,
        before_choosing: Callable[[], None],
    ) -> None:
        self._database = database
        self._series = series
        self._puzzles = puzzles
        self._make = make
        self._before_choosing = before_choosing
        self._turns: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)

    @property
    def first_day(self) -> date:
        return self._series.first_day

    def opened(self, game: str, level: str, day: date) -> Daily:
        return self.opened_in(self._series.of_level(game, level), day)

    def opened_in(self, series: Series, day: date) -> Daily:
        """The daily of a date that has opened. Its board never changes."""
        daily = self.find(series, day)
        if daily.opened if daily else day <= series.last_open():
            return daily or self.get(series, day)
        if not series.spans(day):
            require_in_range(series, day)
        place = f"in {series.timezone.key}" if series.names_zone else "anywhere on Earth"
        raise NoDaily(f"{day} has not begun {place}, so its daily is not open yet")

    def get(self, series: Series, day: date, *, ahead: bool = False) -> Daily:
        """The daily of any date, a future one too.

        The generator asks `ahead`. It has the time to try a spec that has lately failed.
        """
        if daily := self.find(series, day):
            return daily
        planned_spec(series, day)
        with self._turn(series):
            if daily := self.find(series, day):
                return daily
            with self._database.reading() as connection:
                reason = failures.recent_reason(connection, series, day)
            if reason and not ahead:
                raise _gap(series, day, reason)
            self._before_choosing()
            daily = self._draw(series, day, "generated_ahead" if ahead else "generated_on_demand")
        return self._rated(daily)

    def latest(self, series: Series, last: date) -> Daily | None:
        """The daily of a date or, if that is a day off or a gap, the latest before it."""
        for day in self.dates(series, series.first_day, last, 1):
            with suppress(Gap):
                return self.get(series, day)
        in_range = dailies.c.series == series.name, dailies.c.date <= last
        with self._database.reading() as connection:
            filled = connection.scalar(select(func.max(dailies.c.date)).where(*in_range))
        return self.find(series, filled) if filled else None

    def for_print(
        self, series: Series, found: Iterable[Daily]
    ) -> list[tuple[Puzzle, date, int, tuple[Puzzle, date] | None]]:
        """Each with its number and the previous puzzle, which may be some days back."""
        pairs = ((daily, self.latest(series, daily.date - timedelta(1))) for daily in found)
        return [
            (
                daily.puzzle,
                daily.date,
                daily.number,
                (before.puzzle, before.date) if before else None,
            )
            for daily, before in pairs
        ]

    def find(self, series: Series, day: date) -> Daily | None:
        """The daily of any date, if it has been chosen."""
        return next(iter(self.chosen(series, day, day)), None)

    def latest_of(self, puzzle_id: str) -> Daily | None:
        """The latest opened daily that is this puzzle, if it has ever been one."""
        query = (
            select(dailies.c.series, dailies.c.date)
            .where(dailies.c.puzzle_id == puzzle_id, dailies.c.opens_at <= days.now_ms())
            .order_by(dailies.c.date.desc())
        )
        with self._database.reading() as connection:
            slot = connection.execute(query).first()
        return self.find(self._series.get(slot.series), slot.date) if slot else None

    def chosen(self, series: Series, first: date, last: date) -> list[Daily]:
        """The dailies that have been chosen from one date to another, oldest first."""
        with self._database.reading() as connection:
            found = read_dailies(connection, series, first, last)
        return [self._rated(daily) for daily in found]

    def dates(self, series: Series, first: date, last: date, most: int) -> list[date]:
        """The latest dates in a range that have a puzzle or will be given one, newest first."""
        with self._database.reading() as connection:
            running = series.dates_back_from(last, _extra_dates(connection, series))
        return list(islice(takewhile(lambda day: day >= first, running), most))

    def opened_dates(self, series: Series, first: date, last: date, most: int) -> list[date]:
        """As `dates`, without those that have not opened."""
        return self.dates(series, first, min(last, series.last_open()), most)

    def gaps(self, series: Series, first: date, last: date) -> dict[date, str]:
        """The planned days of a range that are empty because their spec failed, with the reason."""
        with self._database.reading() as connection:
            return failures.reasons(
                connection, series, _empty_days(connection, series, first, last)
            )

    def missing_ahead(self) -> list[tuple[Series, date]]:
        """The empty slots from today to DAYS_AHEAD after the last open date, soonest first."""
        every, missing = [*self._series.of_levels(), *self._series.all()], []
        with self._database.reading() as connection:
            for series in every:
                last = series.last_open() + timedelta(DAYS_AHEAD)
                empty = _empty_days(connection, series, series.today(), last)
                missing += [(series, day) for day in empty]
        return sorted(missing, key=lambda slot: slot[1])

    @contextmanager
    def _turn(self, series: Series) -> Iterator[None]:
        """One request at a time makes a series' puzzle, so a crowd for one day costs only one."""
        lock = self._turns[series.name]
        if not lock.acquire(timeout=_TURN_SECONDS):
            raise Unavailable(f"the server is busy making other days of {series.name}")
        try:
            yield
        finally:
            lock.release()

    def _draw(self, series: Series, day: date, tally: str) -> Daily:
        spec = planned_spec(series, day)
        try:
            for made, last_try in drawing.candidates(series, spec, self._make):
                with self._database.writing() as connection:
                    series = self._series.current(connection, series)
                    if series.spec_on(day) != spec:
                        break
                    if not slots.find(connection, series.name, day):
                        if not (row := drawing.take(connection, series, made, last_try, tally)):
                            continue
                        slots.fill(connection, series, day, row)
                        failures.forget(connection, series, day)
                    return read_dailies(connection, series, day, day)[0]
            else:
                raise PuzzleError(_RUN_OUT)
        except (BankError, NoDaily):
            raise
        except PuzzleError as error:
            with self._database.writing() as connection:
                series = self._series.current(connection, series)
                failures.remember(connection, series, day, str(error))
            raise _gap(series, day, str(error)) from error
        # The plan was changed after the caller had read it.
        return self._draw(series, day, tally)

    def _rated(self, daily: Daily) -> Daily:
        return replace(daily, puzzle=self._puzzles.rated(daily.puzzle))


def planned_spec(series: Series, day: date) -> Spec:
    require_in_range(series, day)
    if spec := series.spec_on(day):
        return spec
    raise NoDaily(f"the plan has no puzzle for {series.slot(day)}")


def require_in_range(series: Series, day: date) -> None:
    days.within_reach(day)
    if day < series.first_day:
        raise NoDaily(f"{day} is before the first daily, which is {series.first_day}")
    if not series.spans(day):
        raise NoDaily(f"{day} is after the last daily, which is {series.last_day}")


def read_dailies(connection: Connection, series: Series, first: date, last: date) -> list[Daily]:
    rows = slots.read(connection, series.name, max(first, series.first_day), last)
    extra = _extra_dates(connection, series) if rows else set()
    return [_to_daily(row, series.number_of(row.date, extra)) for row in rows]


def _to_daily(row: Row[Any], number: int) -> Daily:
    flags = row.approved, row.by_hand, bool(row.history)
    return Daily(row.series, row.date, number, to_puzzle(row), row.opens_at, *flags)


def _extra_dates(connection: Connection, series: Series) -> set[date]:
    if series.level:
        return set()
    query = select(dailies.c.date).where(dailies.c.series == series.name, dailies.c.extra)
    return set(connection.scalars(query))


def _empty_days(connection: Connection, series: Series, first: date, last: date) -> list[date]:
    in_range = dailies.c.series == series.name, dailies.c.date.between(first, last)
    filled = set(connection.scalars(select(dailies.c.date).where(*in_range)))
    span = (first + timedelta(n) for n in range((last - first).days + 1))
    return [day for day in span if day not in filled and series.options_on(day) is not None]


def _gap(series: Series, day: date, reason: str) -> Gap:
    return Gap(f"no puzzle could be made for {series.slot(day)}: {reason}")
