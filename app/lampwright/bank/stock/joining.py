"""Moves a puzzle that an older release stored without a shelf to that of its size and stars."""

from sqlalchemy import Connection

from lampwright.bank.stock import shelves
from lampwright.bank.stock.storing import is_stock, row_of, to_puzzle
from lampwright.bank.tables import puzzles, solves
from lampwright.bank.times.believable import STORED_SOLVES, read_solves
from lampwright.bank.times.summaries import shelf_scope, update_summaries


def join_shelf(connection: Connection, puzzle_id: str) -> None:
    """Its counts and its solves' times move with it."""
    row = row_of(connection, puzzle_id)
    if row is None or row.shelf or not (name := shelves.shelf_of(to_puzzle(row))):
        return
    before = read_solves(connection, STORED_SOLVES.where(solves.c.puzzle_id == row.id))
    connection.execute(puzzles.update().where(puzzles.c.id == row.id).values(shelf=name))
    served = int(row.served_at is not None)
    stock = int(not served and is_stock(name, row.stage, row.series_only))
    shelves.count(connection, row.game, None, puzzles=-1, served=-served)
    shelves.count(connection, row.game, name, puzzles=1, served=served, stock=stock)
    after = [solve._replace(shelf=shelf_scope(row.game, name)) for solve in before]
    update_summaries(connection, before, after)
