"""Draws a day's puzzle: one that is made for it from a secret seed, and is new to the bank.

A level with few boards, such as easy Lights Out, cannot keep its dailies apart from its stock.
When no new board turns up, its day takes one from the shelf that has not been a daily. Only when
none of those is left does it repeat the board that ran longest ago.

A spec that gives no puzzle is noted in the bank, so that no other process tries it in vain.
"""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any

from sqlalchemy import Connection, Row, func, select

from lampwright import days
from lampwright.bank.schedule.plans import Series, version_of
from lampwright.bank.stock.making import ROUNDS, Make, rounds
from lampwright.bank.stock.storing import IS_PUBLIC, now_open, row_of, store
from lampwright.bank.tables import dailies, failures, puzzles
from lampwright_solver.games import GAMES, Spec
from lampwright_solver.values import Puzzle

_TRIES_FOR_EACH_BOARD = 20
"""Of a small supply. So many that the last new board is all but sure to turn up."""

_LAST_RUN = select(func.max(dailies.c.date)).where(dailies.c.puzzle_id == puzzles.c.id)


def candidates(series: Series, spec: Spec, make: Make) -> Iterator[tuple[list[Puzzle], bool]]:
    """Batches for `take`, each with whether it is the last. Call it outside a transaction."""
    supply = _small_supply(series)
    return rounds(spec, make, (8, _TRIES_FOR_EACH_BOARD * supply) if supply else ROUNDS)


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
    last_run = _LAST_RUN.scalar_subquery()
    query = (
        select(puzzles)
        .where(puzzles.c.game == series.game, puzzles.c.shelf == series.level)
        .where(~puzzles.c.series_only, IS_PUBLIC)
        .order_by(func.coalesce(last_run, date.min), puzzles.c.stage)
        .order_by(puzzles.c.served_at.is_not(None), func.random())
    )
    if not may_repeat:
        query = query.where(last_run.is_(None))
    return connection.execute(query.limit(1), now_open()).first()
