"""Each series' puzzle for each date: made ahead by the generator, or when first asked for."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import islice, takewhile
from typing import Any, NamedTuple

from sqlalchemy import select

from lampwright import days
from lampwright.bank.database import Database
from lampwright.bank.errors import BankError, Gap, NoDaily, Unavailable
from lampwright.bank.schedule import slots
from lampwright.bank.schedule.plans import LOCK_MINUTES, NEVER, Series, has_opened, is_locked
from lampwright.bank.schedule.series import SeriesList
from lampwright.bank.stock.puzzles import Make, Puzzles
from lampwright.bank.stock.storing import to_puzzle
from lampwright.bank.tables import dailies
from lampwright_solver.games import Spec
from lampwright_solver.values import Puzzle, PuzzleError, Record

DAYS_AHEAD = 14
MOST_LISTED = 366
MOST_MADE = 62
"""The days that one listing fills. Any others are left out until it is asked for again."""
_RETRY_MS = 15 * 60_000
_TURN_SECONDS = 25


class Daily(NamedTuple):
    series: str
    date: date
    number: int
    puzzle: Puzzle
    opens_at: int
    approved: bool
    by_hand: bool
    has_history: bool
    swapped_with: str | None
    """The other date, if its last edit was a swap."""
    version: str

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

    def record(self) -> Record:
        """For an editor: it holds the solution, and may be of a day still to come."""
        shown = "number", "series", "approved", "by_hand", "opened", "locked", "version"
        return {
            **self.puzzle.record(),
            "date": str(self.date),
            **{name: getattr(self, name) for name in shown},
            "locks_at": self.locks_at and days.iso_time(self.locks_at),
            "can_undo": self.has_history and not self.locked,
        }


@dataclass
class Dailies:
    database: Database
    series_list: SeriesList
    puzzles: Puzzles
    make: Make
    before_choosing: Callable[[], None]

    def __post_init__(self) -> None:
        self._turns: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)

    def published(self, name: str, day: date) -> Daily:
        """What the public may see: a day that has opened. Its board never changes."""
        series = self.series_list.published(name)
        daily = self.find(series, day)
        if daily and daily.opened:
            return daily
        if not daily and day <= series.last_open():
            return self.get(series, day)
        if not series.spans(day):
            series.require_in_range(day)
        place = f"in {series.timezone.key}" if series.names_zone else "anywhere on Earth"
        raise NoDaily(f"{day} has not begun {place}, so its daily is not open yet")

    def get(self, series: Series, day: date, *, ahead: bool = False) -> Daily:
        """The daily of any date, a future one too.

        The generator asks `ahead`. It has the time to try a spec that has lately failed.
        """
        while not (daily := self.find(series, day)):
            spec = series.required_spec(day)  # A day off is refused without waiting for a turn.
            # One request at a time makes a series' puzzle, so a crowd for one day costs only one.
            turn = self._turns[series.name]
            if not turn.acquire(timeout=_TURN_SECONDS):
                raise Unavailable(f"the server is busy making other days of {series.name}")
            try:
                series = self._fill(series, day, spec, ahead)
            finally:
                turn.release()
        return daily

    def latest(self, series: Series, last: date) -> Daily | None:
        """The daily of a date or, if that is a day off or a gap, the latest before it."""
        for day in self.dates(series, series.first_day, last, 1):
            with suppress(Gap):
                return self.get(series, day)
        with self.database.reading() as connection:
            filled = slots.last_date(connection, series, dailies.c.date <= last)
        return self.find(series, filled) if filled else None

    def find(self, series: Series, day: date) -> Daily | None:
        """The daily of any date, if it has been chosen."""
        return next(iter(self.chosen(series, day, day)), None)

    def latest_of(self, puzzle_id: str) -> Daily | None:
        """The latest opened daily that is this puzzle, if it has ever been one."""
        runs = select(dailies).filter_by(puzzle_id=puzzle_id).order_by(dailies.c.date.desc())
        with self.database.reading() as connection:
            run = connection.execute(runs.where(dailies.c.opens_at <= days.now_ms())).first()
        return self.find(self.series_list.get(run.series), run.date) if run else None

    def chosen(self, series: Series, first: date, last: date) -> list[Daily]:
        """The dailies that have been chosen from one date to another, oldest first."""
        with self.database.reading() as connection:
            rows = slots.read(connection, series, max(first, series.first_day), last)
            extra = slots.extra_dates(connection, series)
        return [self._to_daily(row, series.number_of(row.date, extra)) for row in rows]

    def listing(self, series: Series, first: date, last: date, *, fill: bool = True) -> list[Daily]:
        """As `chosen`, for an editor. `fill` gives empty days a puzzle, the coming ones first."""
        if not 0 <= (last - first).days < MOST_LISTED:
            raise PuzzleError(f"ask for 1 to {MOST_LISTED} days, with the earlier date first")
        today = series.today()
        empty = self._empty_days(series, first, last) if fill else []
        for day in sorted(empty, key=lambda day: (day < today, day))[:MOST_MADE]:
            with suppress(Gap):
                self.get(series, day)
        return self.chosen(series, first, last)

    def to_print(self, series: Series, first: date, last: date) -> list[Daily]:
        if not 0 <= (last - first).days < MOST_MADE:
            raise PuzzleError(f"print 1 to {MOST_MADE} days, with the earlier date first")
        if not (found := self.listing(series, first, last)):
            raise NoDaily(f"{series.name} has no puzzle from {first} to {last}")
        return found

    def for_print(self, series: Series, found: Iterable[Daily]) -> list[tuple[Any, ...]]:
        """The fields of each `SheetDay`. The previous puzzle may be some days back."""
        pages = []
        for daily in found:
            before = self.latest(series, daily.date - timedelta(1))
            previous = (before.puzzle, before.date) if before else None
            pages.append((daily.puzzle, daily.date, daily.number, previous))
        return pages

    def dates(self, series: Series, first: date, last: date, most: int) -> list[date]:
        """The latest dates in a range that have a puzzle or will be given one, newest first."""
        with self.database.reading() as connection:
            running = series.dates_back_from(last, slots.extra_dates(connection, series))
        return list(islice(takewhile(lambda day: day >= first, running), most))

    def opened_dates(self, series: Series, first: date, last: date, most: int) -> list[date]:
        """As `dates`, without those that have not opened."""
        return self.dates(series, first, min(last, series.last_open()), most)

    def gaps(self, series: Series, first: date, last: date) -> dict[date, str]:
        """The planned days of a range that are empty because their spec failed, with the reason."""
        empty = self._empty_days(series, first, last)
        with self.database.reading() as connection:
            failed = slots.failures_on(connection, series, empty)
        return {day: failure.reason for day, failure in failed.items()}

    def missing_ahead(self) -> list[tuple[Series, date]]:
        """The empty slots from today to DAYS_AHEAD after the last open date, soonest first."""
        missing = []
        for series in *self.series_list.of_levels(), *self.series_list.all():
            last = series.last_open() + timedelta(DAYS_AHEAD)
            missing += [(series, day) for day in self._empty_days(series, series.today(), last)]
        return sorted(missing, key=lambda slot: slot[1])

    def _empty_days(self, series: Series, first: date, last: date) -> list[date]:
        with self.database.reading() as connection:
            filled = slots.dates_where(connection, series, dailies.c.date.between(first, last))
        span = (first + timedelta(n) for n in range((last - first).days + 1))
        return [day for day in span if day not in filled and series.is_planned(day)]

    def _fill(self, series: Series, day: date, spec: Spec, ahead: bool) -> Series:
        """Gives the series as it stands. If the day's spec has changed, the day stays empty."""
        gap = f"no puzzle could be made for {series.slot(day)}"
        with self.database.reading() as connection:
            if slots.find(connection, series, day):
                return series
            failure = slots.failures_on(connection, series, [day]).get(day)
        if failure and not ahead and failure.failed_at > days.now_ms() - _RETRY_MS:
            raise Gap(f"{gap}: {failure.reason}")
        self.before_choosing()
        tally = "generated_ahead" if ahead else "generated_on_demand"
        try:
            for made, last_try in slots.candidates(series, spec, self.make):
                with self.database.writing() as connection:
                    series = self.series_list.current(connection, series)
                    if series.spec_on(day) != spec or slots.find(connection, series, day):
                        return series
                    if row := slots.take(connection, series, day, made, last_try, tally):
                        slots.fill(connection, series, day, row)
                        return series
            raise PuzzleError("every puzzle that turns up for its spec is in the bank already")
        except (BankError, NoDaily):
            raise
        except PuzzleError as error:
            with self.database.writing() as connection:
                series = self.series_list.current(connection, series)
                slots.note_failure(connection, series, day, str(error))
            raise Gap(f"{gap}: {error}") from error

    def _to_daily(self, row: Any, number: int) -> Daily:
        return Daily(
            row.series,
            row.date,
            number,
            self.puzzles.rated(to_puzzle(row)),
            row.opens_at,
            row.approved,
            row.by_hand,
            has_history=bool(row.history),
            swapped_with=row.history[-1].get("swapped_with") if row.history else None,
            version=slots.version(row),
        )
