"""Gives stars, a few rows at a time, to the puzzles that were stored without them."""

import time

from sqlalchemy import bindparam, select

from lampwright.bank.database import PAGE, Database
from lampwright.bank.stock.puzzles import lacks_stars
from lampwright.bank.stock.storing import to_puzzle
from lampwright.bank.tables import bank, puzzles
from lampwright_solver.games import with_stars

_STEP_SECONDS = 0.5

_NEWEST_UNRATED = (
    select(puzzles)
    .where(puzzles.c.number <= select(bank.c.unrated_up_to).scalar_subquery())
    .order_by(puzzles.c.number.desc())
    .limit(PAGE)
)
_SAVE = puzzles.update().where(puzzles.c.number == bindparam("row"))


def rate_some(database: Database) -> bool:
    """Newest first, as the stock is among those. False when none is left."""
    with database.reading() as connection:
        rows = connection.execute(_NEWEST_UNRATED).all()
    if not rows:
        return False
    deadline, rated = time.monotonic() + _STEP_SECONDS, []
    for row in rows:
        if lacks_stars(puzzle := to_puzzle(row)):
            rated.append({"row": row.number, "facts": dict(with_stars(puzzle).facts)})
        if time.monotonic() > deadline:
            break
    with database.writing() as connection:
        if rated:
            connection.execute(_SAVE, rated)
        # Another generator may have got further.
        behind = bank.c.unrated_up_to >= row.number
        connection.execute(bank.update().where(behind).values(unrated_up_to=row.number - 1))
    return True
