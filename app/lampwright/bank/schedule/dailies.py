"""Each series' puzzle for each date: chosen ahead by the generator, or when first asked for."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import chain, islice
from typing import Any

from sqlalchemy import Connection, Row, select

from lampwright import days
from lampwright.bank.database import Database
from lampwright.bank.errors import NoDaily
from lampwright.bank.schedule import slots
from lampwright.bank.schedule.plans import Series, version_of
from lampwright.bank.schedule.series import SeriesList
from lampwright.bank.stock.making import Compute, random_puzzle, rounds
from lampwright.bank.stock.puzzles import Puzzles
from lampwright.bank.stock.serving import Serving, for_daily
from lampwright.bank.stock.storing import store, to_puzzle
from lampwright.bank.tables import dailies
from lampwright_solver.games import Spec, prove_and_grade, stage_of
from lampwright_solver.values import Puzzle, Record

DEFAULT_LEVEL = "medium"
DAYS_AHEAD = 14


@dataclass(frozen=True, slots=True)
class Daily:
    series: str
    date: date
    number: int
    puzzle: Puzzle
    approved: bool = False
    by_hand: bool = False
    can_undo: bool = False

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
            "title": self.puzzle.title,
            "author": self.puzzle.author,
            "approved": self.approved,
            "by_hand": self.by_hand,
            "opened": is_open(self.date),
            "can_undo": self.can_undo and not is_open(self.date),
            "version": self.version,
        }


def is_open(day: date) -> bool:
    return day <= days.last_open(days.now())


class Dailies:
    def __init__(
        self,
        database: Database,
        series: SeriesList,
        puzzles: Puzzles,
        compute: Compute,
        before_choosing: Callable[[], None],
    ) -> None:
        self._database = database
        self._series = series
        self._puzzles = puzzles
        self._compute = compute
        self._before_choosing = before_choosing

    @property
    def first_day(self) -> date:
        return self._series.first_day

    def opened(self, game: str, level: str, day: date) -> Daily:
        return self.opened_in(self._series.of_level(game, level), day)

    def opened_in(self, series: Series, day: date) -> Daily:
        """The daily of a date that has begun somewhere. It never changes."""
        if not is_open(day):
            raise NoDaily(f"{day} has not begun anywhere on Earth, so its daily is not open yet")
        return self.get(series, day)

    def get(self, series: Series, day: date, *, ahead: bool = False) -> Daily:
        """The daily of any date, a future one too. The generator asks `ahead`."""
        if daily := self.find(series, day):
            return daily
        spec = planned_spec(series, day)
        self._before_choosing()
        tally = "generated_ahead" if ahead else "generated_on_demand"
        # A level's series looks in stock before anything is made.
        from_stock: list[tuple[list[Puzzle], bool]] = [([], False)] if series.level else []
        for made, last_try in chain(from_stock, self.candidates(series, spec)):
            with self._database.writing() as connection:
                latest = self._series.current(connection, series)
                if latest.spec_on(day) != spec:
                    break
                if not slots.find(connection, series.name, day):
                    if not (chosen := _choose(connection, series, spec, made, last_try, tally)):
                        continue
                    puzzle_id = chosen.puzzle.board.id
                    slots.fill(connection, series.name, day, puzzle_id, reused=chosen.reused)
                [daily] = read_dailies(connection, latest, day, day)
            return self._rated(daily)
        else:
            raise NoDaily(f"no puzzle that has not run before is left for {series.slot(day)}")
        # The plan was changed after the caller had read it.
        return self.get(latest, day, ahead=ahead)

    def candidates(self, series: Series, spec: Spec) -> Iterator[tuple[list[Puzzle], bool]]:
        return rounds(spec, self._compute, random_puzzle if series.level else _made_to_order)

    def find(self, series: Series, day: date) -> Daily | None:
        """The daily of any date, if it has been chosen."""
        return next(iter(self.chosen(series, day, day)), None)

    def latest_of(self, puzzle_id: str) -> Daily | None:
        """The latest opened daily that is this puzzle, if it has ever been one."""
        query = (
            select(dailies.c.series, dailies.c.date)
            .where(dailies.c.puzzle_id == puzzle_id, dailies.c.date <= days.last_open(days.now()))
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
            extra = set(_extra_dates(connection, series))
        span = range((last - max(first, series.first_day)).days + 1)
        backwards = (last - timedelta(back) for back in span)
        running = (day for day in backwards if day in extra or series.options_on(day) is not None)
        return list(islice(running, most))

    def opened_dates(self, series: Series, first: date, last: date, most: int) -> list[date]:
        """As `dates`, without those that have not opened."""
        return self.dates(series, first, min(last, days.last_open(days.now())), most)

    def missing_ahead(self) -> list[tuple[Series, date]]:
        """The empty slots from today to DAYS_AHEAD after the last open date, soonest first."""
        every, now = [*self._series.of_levels(), *self._series.all()], days.now()
        last = days.last_open(now) + timedelta(DAYS_AHEAD)
        missing = []
        with self._database.reading() as connection:
            for series in every:
                first = days.today(series.timezone, now)
                in_range = dailies.c.series == series.name, dailies.c.date.between(first, last)
                filled = set(connection.scalars(select(dailies.c.date).where(*in_range)))
                for day in (first + timedelta(n) for n in range((last - first).days + 1)):
                    if day not in filled and series.options_on(day) is not None:
                        missing.append((series, day))
        return sorted(missing, key=lambda slot: slot[1])

    def _rated(self, daily: Daily) -> Daily:
        return replace(daily, puzzle=self._puzzles.rated(daily.puzzle))


def planned_spec(series: Series, day: date) -> Spec:
    require_begun(series, day)
    if spec := series.spec_on(day):
        return spec
    raise NoDaily(f"the plan has no puzzle for {series.slot(day)}")


def require_begun(series: Series, day: date) -> None:
    if day < series.first_day:
        raise NoDaily(f"{day} is before the first daily, which is {series.first_day}")


def read_dailies(connection: Connection, series: Series, first: date, last: date) -> list[Daily]:
    """A daily's number counts the days that have had a puzzle, so it skips none."""
    rows = slots.read(connection, series.name, max(first, series.first_day), last)
    extra = _extra_dates(connection, series) if rows else []
    return [
        _to_daily(row, series.planned_up_to(row.date) + sum(day <= row.date for day in extra))
        for row in rows
    ]


def _to_daily(row: Row[Any], number: int) -> Daily:
    puzzle = to_puzzle(row)
    return Daily(row.series, row.date, number, puzzle, row.approved, row.by_hand, bool(row.history))


def _extra_dates(connection: Connection, series: Series) -> Sequence[date]:
    if series.level:
        return []
    query = select(dailies.c.date).where(dailies.c.series == series.name, dailies.c.extra)
    return connection.scalars(query).all()


def _choose(
    connection: Connection,
    series: Series,
    spec: Spec,
    made: Sequence[Puzzle],
    last_try: bool,
    tally: str,
) -> Serving | None:
    """An editor's series takes nothing from stock, and never runs a puzzle that has run before."""
    if series.level:
        return for_daily(connection, spec, made, last_try, tally)
    stored = store(connection, made, most=1, tally=tally, served=True, series_only=True)
    return Serving(stored[0], reused=False) if stored else None


def _made_to_order(spec: Spec) -> Puzzle:
    """Graded as an imported board is, since at another size it is no longer of its spec's level."""
    made = random_puzzle(spec)
    graded = prove_and_grade(made.board, stage_of(made.facts))
    return replace(made, level=graded.level, facts={**made.facts, **graded.facts})
