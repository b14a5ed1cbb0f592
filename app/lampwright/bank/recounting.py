"""Makes all that follows from the rows again: counts, marks on replays and summaries of times."""

from sqlalchemy import Connection, case, func, select, true

from lampwright.bank import tables
from lampwright.bank.people import owning
from lampwright.bank.stock import shelves
from lampwright.bank.stock.shelves import Shelf
from lampwright.bank.stock.storing import IS_STOCK
from lampwright.bank.tables import puzzles
from lampwright.bank.times.summaries import save_summaries, summarise_solves

COUNTED = ("puzzles", "stock", "served")
"""The counts of a shelf that its rows can tell."""
COUNTED_PLAYERS = select(func.count()).select_from(tables.players).scalar_subquery()


def recount(connection: Connection) -> None:
    connection.execute(tables.shelves.update().values(dict.fromkeys(COUNTED, 0)))
    for shelf in count_shelves(connection):
        counts = {name: getattr(shelf, name) for name in COUNTED}
        shelves.count(connection, shelf.game, shelf.name, **counts)
    connection.execute(tables.bank.update().values(players=COUNTED_PLAYERS))
    owning.recount(connection, true())
    connection.execute(tables.timings.delete())
    save_summaries(connection, summarise_solves(connection, true()))


def count_shelves(connection: Connection) -> list[Shelf]:
    column = puzzles.c
    in_stock = IS_STOCK & column.shelf.is_not(None) & (column.stage == 1)
    counts = func.count(), func.count(case((in_stock, 1))), func.count(column.served_at)
    query = select(column.game, column.shelf, *counts).group_by(column.game, column.shelf)
    return [Shelf(*row) for row in connection.execute(query)]
