"""What each shelf holds, how hard its puzzles are, and how well that predicts their times."""

from sqlalchemy import select

from lampwright.bank import Bank
from lampwright.bank.recounting import COUNTED
from lampwright.bank.stock.shelves import Selection, Shelf
from lampwright.bank.stock.storing import IS_RATED, to_puzzle
from lampwright.bank.tables import dailies, puzzles, timings
from lampwright.bank.times.learning import observations
from lampwright.bank.times.model import validate
from lampwright.bank.times.summaries import TIMINGS
from lampwright.bank.times.timings import ENOUGH_TO_COMPARE, Timings, ramp
from lampwright_solver.games import GAMES
from lampwright_solver.values import Record

_OUTDATED_SAMPLE = 500
"""How many of a shelf's puzzles to rate for its figures, of those that the generator has not."""


def summarise(bank: Bank, chosen: Selection) -> list[Record]:
    return [_summary(bank, shelf) for shelf in bank.shelves() if chosen.has(shelf)]


def _summary(bank: Bank, shelf: Shelf) -> Record:
    on_shelf = select(puzzles).filter_by(game=shelf.game, shelf=shelf.name)
    rated = on_shelf.with_only_columns(puzzles.c.difficulty).where(IS_RATED)
    with bank.database.reading(long=True) as connection:
        difficulties = list(connection.scalars(rated))
        outdated = connection.execute(on_shelf.where(~IS_RATED).limit(_OUTDATED_SAMPLE)).all()
    difficulties += (bank.puzzles.rated(to_puzzle(row)).difficulty for row in outdated)
    difficulties.sort()
    places = {"min": 0, "median": (len(difficulties) - 1) // 2, "max": -1}
    return {
        "name": str(shelf),
        **{name: getattr(shelf, name) for name in (*Selection._fields, *COUNTED)},
        "difficulty": {k: difficulties[at] if difficulties else None for k, at in places.items()},
        **bank.solves.shelf_stats(shelf.game, shelf.name),
    }


def correlations(bank: Bank, chosen: Selection) -> list[Record]:
    """A `ramp` of the chosen shelves' puzzles, for each game and each editor's series with any."""
    query = select(puzzles, *TIMINGS).join(timings, timings.c.scope == puzzles.c.id)
    query = query.where(timings.c.solves >= ENOUGH_TO_COMPARE, chosen.condition())
    with bank.database.reading(long=True) as connection:
        rows = connection.execute(query).all()
        runs = connection.execute(select(*dailies.c["series", "puzzle_id"])).all()
    played = {row.id: (bank.puzzles.rated(to_puzzle(row)), Timings(*row[-4:])) for row in rows}
    groups: dict[tuple[str, str | None], list[str]] = {
        (game, None): [row.id for row in rows if row.game == game] for game in GAMES
    }
    for series in bank.series.all():
        ids = [puzzle_id for name, puzzle_id in runs if name == series.name and puzzle_id in played]
        groups[series.game, series.name] = ids
    return [
        {"game": game, "series": name, **ramp(played[puzzle_id] for puzzle_id in ids)}
        for (game, name), ids in groups.items()
        if ids
    ]


def predictions(bank: Bank, chosen: Selection) -> list[Record]:
    """For each game, how well its model predicts solves that it has not seen."""
    games = [chosen.game] if chosen.game else GAMES
    with bank.database.reading(long=True) as connection:
        return [{"game": game, **validate(observations(connection, game))} for game in games]
