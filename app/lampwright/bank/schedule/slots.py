"""The rows of the schedule, and the puzzles that fill them. A slot is one series on one date.

A slot's puzzle is made for it from a secret seed, and is new to the bank. But a level with few
boards, such as easy Lights Out, cannot keep its dailies apart from its stock. When no new board
turns up, its day takes one from the shelf that has not been a daily. Only when none of those is
left does it repeat the board that ran longest ago.

A spec that gives no puzzle is noted in the bank, so that no other process tries it in vain.
"""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, bindparam, exists, func, select

from lampwright import days
from lampwright.bank.schedule.plans import Series, has_opened, locked_up_to, version_of
from lampwright.bank.stock.puzzles import ROUNDS, Make
from lampwright.bank.stock.storing import IS_PUBLIC, mark_served, retire, row_of, store
from lampwright.bank.tables import dailies, failures, puzzles, solves
from lampwright_solver.games import GAMES, Spec
from lampwright_solver.values import Puzzle

IS_SOLVED = exists().where(solves.c.puzzle_id == dailies.c.puzzle_id)
_BETWEEN = (
    select(puzzles, dailies)
    .join(dailies)
    .where(dailies.c.series == bindparam("series"))
    .where(dailies.c.date.between(bindparam("first"), bindparam("last")))
    .order_by(dailies.c.date)
)
_UNTOUCHED = {"by_hand": False, "approved": False, "history": []}
_TRIES_FOR_EACH_BOARD = 20
"""Of a small supply. So many that the last new board is all but sure to turn up."""


def read(
    connection: Connection, series: Series, first: date = date.min, last: date = date.max
) -> Sequence[Row[Any]]:
    """Each slot's row comes with its puzzle's."""
    return connection.execute(_BETWEEN, {"series": series.name, "first": first, "last": last}).all()


def find(connection: Connection, series: Series, day: date) -> Row[Any] | None:
    return next(iter(read(connection, series, day, day)), None)


def dates_where(connection: Connection, series: Series, which: ColumnElement[bool]) -> set[date]:
    query = select(dailies.c.date).where(dailies.c.series == series.name, which)
    return set(connection.scalars(query))


def extra_dates(connection: Connection, series: Series) -> set[date]:
    """The days outside the plan that have a puzzle."""
    return set() if series.level else dates_where(connection, series, dailies.c.extra)


def last_date(connection: Connection, series: Series, which: ColumnElement[bool]) -> date | None:
    query = select(func.max(dailies.c.date)).where(dailies.c.series == series.name, which)
    day: date | None = connection.scalar(query)
    return day


def last_locked(connection: Connection, series: Series) -> date | None:
    return last_date(connection, series, dailies.c.opens_at <= locked_up_to())


def version(row: Row[Any]) -> str:
    return version_of([row.puzzle_id, row.title, row.author, row.approved, row.by_hand])


def fill(connection: Connection, series: Series, day: date, puzzle: Row[Any], **state: Any) -> None:
    """The slot must be empty. A puzzle that was served before is reused, and so stays open."""
    if puzzle.served_at is None:
        mark_served(connection, [puzzle])
    values = {
        "series": series.name,
        "date": day,
        "opens_at": series.opens_at(day),
        "extra": not series.is_planned(day),
        "puzzle_id": puzzle.id,
        "reused": puzzle.served_at is not None,
    }
    connection.execute(dailies.insert(), _UNTOUCHED | values | state)


def update(connection: Connection, row: Row[Any], **state: Any) -> None:
    connection.execute(dailies.update().filter_by(series=row.series, date=row.date), state)


def clear(connection: Connection, row: Row[Any]) -> None:
    """Empty a slot. Its puzzle is retired, unless it has been public."""
    connection.execute(dailies.delete().filter_by(series=row.series, date=row.date))
    if not (row.reused or has_opened(row.opens_at)):
        retire(connection, row)


def candidates(series: Series, spec: Spec, make: Make) -> Iterator[tuple[list[Puzzle], bool]]:
    """Ever larger batches for `take`, and whether each is the last. Not within a transaction."""
    supply = _small_supply(series)
    sizes = (8, _TRIES_FOR_EACH_BOARD * supply) if supply else ROUNDS
    return ((make(spec, tries), tries == sizes[-1]) for tries in sizes)


def take(
    connection: Connection,
    series: Series,
    day: date,
    made: Sequence[Puzzle],
    last_try: bool,
    tally: str | None = None,
) -> Row[Any] | None:
    """The row of the puzzle to run. Dailies ignore the bank's ceiling: there are few a day."""
    shares_shelf = bool(_small_supply(series))
    if stored := store(connection, made, most=1, tally=tally, series_only=not shares_shelf):
        row = row_of(connection, stored[0].board.id)
    else:
        row = _from_shelf(connection, series, may_repeat=last_try) if shares_shelf else None
    if row:
        note_failure(connection, series, day, None)
    return row


def note_failure(connection: Connection, series: Series, day: date, reason: str | None) -> None:
    """Of the day's spec, by its digest: one with walls is too long for an index. None clears it."""
    key = {"series": series.name, "spec": version_of(series.options_on(day))}
    connection.execute(failures.delete().filter_by(**key))
    if reason is not None:
        connection.execute(failures.insert().values(reason=reason, failed_at=days.now_ms(), **key))


def failures_on(connection: Connection, series: Series, dates: list[date]) -> dict[date, Row[Any]]:
    """For those of the dates whose spec failed when it was last tried."""
    rows = connection.execute(select(failures).filter_by(series=series.name))
    by_spec = {row.spec: row for row in rows}
    specs = {day: version_of(series.options_on(day)) for day in dates}
    return {day: by_spec[spec] for day, spec in specs.items() if spec in by_spec}


def _small_supply(series: Series) -> int:
    """How many boards a level has, if it can run out of them; else 0."""
    return GAMES[series.game].supply.get(series.level or "", 0)


def _from_shelf(connection: Connection, series: Series, *, may_repeat: bool) -> Row[Any] | None:
    """Unserved boards come first. The order is random, since stock may come from a known seed."""
    runs = select(func.max(dailies.c.date)).where(dailies.c.puzzle_id == puzzles.c.id)
    last_run = runs.scalar_subquery()
    query = (
        select(puzzles)
        .where(puzzles.c.game == series.game, puzzles.c.shelf == series.level)
        .where(~puzzles.c.series_only, IS_PUBLIC)
        .order_by(func.coalesce(last_run, date.min), puzzles.c.stage)
        .order_by(puzzles.c.served_at.is_not(None), func.random())
    )
    if not may_repeat:
        query = query.where(last_run.is_(None))
    return connection.execute(query.limit(1)).first()
