"""Makes the running counts and summaries again from their rows, while other writers wait."""

from collections import defaultdict
from collections.abc import Collection
from itertools import groupby

from sqlalchemy import ColumnElement, Connection, case, func, select, true

from lampwright.bank import tables
from lampwright.bank.database import PAGE, Database
from lampwright.bank.people import owning
from lampwright.bank.stock import shelves
from lampwright.bank.stock.shelves import Shelf
from lampwright.bank.stock.storing import IS_UNSERVED
from lampwright.bank.tables import puzzles, solves, timings
from lampwright.bank.times.summaries import save_summaries, shelf_scope
from lampwright.bank.times.timings import Timings

COUNTED = ("puzzles", "stock", "served")
"""The counts of a shelf that its rows can tell."""


def repair(database: Database) -> None:
    """Make the counts, the summaries of times and the players' first solves agree with the rows."""
    with database.writing(long=True) as connection:
        connection.execute(tables.shelves.update().values(dict.fromkeys(COUNTED, 0)))
        for shelf in count_shelves(connection):
            counts = {name: getattr(shelf, name) for name in COUNTED}
            shelves.count(connection, shelf.game, shelf.level, **counts)
        connection.execute(timings.delete())
        write_summaries(connection, true(), None)
        owning.rebuild(connection)


def count_shelves(connection: Connection) -> list[Shelf]:
    column = puzzles.c
    in_stock = IS_UNSERVED & column.level.is_not(None) & (column.stage == 1) & ~column.series_only
    counts = func.count(), func.count(case((in_stock, 1))), func.count(column.served_at)
    query = select(column.game, column.level, *counts).group_by(column.game, column.level)
    return [Shelf(*row) for row in connection.execute(query)]


def write_summaries(
    connection: Connection, on_shelves: ColumnElement[bool], puzzle_ids: Collection[str] | None
) -> None:
    """For the shelves that meet a condition, and for these of their puzzles (None means all)."""
    query = (
        select(*puzzles.c["id", "game", "level"], *solves.c["time_ms", "hints"])
        .join_from(solves, puzzles)
        .where(on_shelves)
        .order_by(solves.c.puzzle_id)
    )
    by_shelf: defaultdict[str, Timings] = defaultdict(Timings)
    by_puzzle: defaultdict[str, Timings] = defaultdict(Timings)
    with connection.execute(query.execution_options(yield_per=PAGE)) as result:
        for (puzzle_id, game, level), rows in groupby(result, lambda row: row[:3]):
            summaries = [by_shelf[shelf_scope(game, level)]]
            if puzzle_ids is None or puzzle_id in puzzle_ids:
                summaries.append(by_puzzle[puzzle_id])
            for *_, time_ms, hints in rows:
                for summary in summaries:
                    summary.add(time_ms, hinted=hints > 0)
            if len(by_puzzle) == PAGE:
                save_summaries(connection, by_puzzle)
                by_puzzle.clear()
    save_summaries(connection, by_puzzle | by_shelf)
