"""Makes the running counts and summaries again from their rows, while other writers wait."""

from sqlalchemy import Connection, case, func, select, true

from lampwright.bank import tables
from lampwright.bank.database import Database
from lampwright.bank.people import owning
from lampwright.bank.stock import shelves
from lampwright.bank.stock.shelves import Shelf
from lampwright.bank.stock.storing import IS_UNSERVED
from lampwright.bank.tables import puzzles, timings
from lampwright.bank.times.learning import refit
from lampwright.bank.times.summaries import save_summaries, summarise_solves

COUNTED = ("puzzles", "stock", "served")
"""The counts of a shelf that its rows can tell."""


def repair(database: Database) -> None:
    """Make the counts, the marks on replays and all that comes of times agree with the rows."""
    with database.writing(long=True) as connection:
        connection.execute(tables.shelves.update().values(dict.fromkeys(COUNTED, 0)))
        for shelf in count_shelves(connection):
            counts = {name: getattr(shelf, name) for name in COUNTED}
            shelves.count(connection, shelf.game, shelf.name, **counts)
        everyone = select(func.count()).select_from(tables.players).scalar_subquery()
        connection.execute(tables.bank.update().values(players=everyone))
        owning.recount(connection, true())
        connection.execute(timings.delete())
        save_summaries(connection, summarise_solves(connection, true()))
    refit(database)


def count_shelves(connection: Connection) -> list[Shelf]:
    column = puzzles.c
    in_stock = IS_UNSERVED & column.shelf.is_not(None) & (column.stage == 1) & ~column.series_only
    counts = func.count(), func.count(case((in_stock, 1))), func.count(column.served_at)
    query = select(column.game, column.shelf, *counts).group_by(column.game, column.shelf)
    return [Shelf(*row) for row in connection.execute(query)]
