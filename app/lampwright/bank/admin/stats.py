"""What each shelf holds, and how hard its puzzles are to solve."""

from collections import Counter
from itertools import accumulate

from sqlalchemy import func, select

from lampwright.bank import Bank, Shelf
from lampwright.bank.stock.rating import IS_OUTDATED
from lampwright.bank.stock.shelves import EVERY_SHELF, Selection
from lampwright.bank.stock.storing import to_puzzle
from lampwright.bank.tables import dailies, puzzles, timings
from lampwright.bank.times.ramp import ramp
from lampwright.bank.times.timings import ENOUGH_TO_COMPARE, Timings
from lampwright_solver.games import GAMES
from lampwright_solver.values import Record

_OUTDATED_SAMPLE = 500
"""How many of a shelf's puzzles to rate for its figures, of those that the generator has not."""


def summarise(bank: Bank, chosen: Selection = EVERY_SHELF) -> list[Record]:
    """A record for each shelf. Scans every puzzle, so it is for operators and not for routes."""
    return [
        {
            "name": str(shelf),
            "game": shelf.game,
            "level": shelf.level,
            "size": shelf.size,
            "stars": shelf.stars,
            "puzzles": shelf.puzzles,
            "stock": shelf.stock,
            "served": shelf.served,
            "difficulty": _spread(_difficulties(bank, shelf)),
            **bank.solves.shelf_stats(shelf.game, shelf.name),
        }
        for shelf in bank.shelves()
        if chosen.has(shelf)
    ]


def ramps(bank: Bank) -> list[Record]:
    """A `ramp` for each game and each editor's series that has a puzzle with enough solves."""
    summary = timings.c["solves", "best_ms", "times", "counts"]
    query = select(puzzles, *summary).join(timings, timings.c.scope == puzzles.c.id)
    with bank.database.reading(long=True) as connection:
        rows = connection.execute(query.where(timings.c.solves >= ENOUGH_TO_COMPARE)).all()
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


def _difficulties(bank: Bank, shelf: Shelf) -> dict[int, int]:
    on_shelf = puzzles.c.game == shelf.game, puzzles.c.shelf == shelf.name
    counts = select(puzzles.c.difficulty, func.count()).where(*on_shelf, ~IS_OUTDATED)
    sample = select(puzzles).where(*on_shelf, IS_OUTDATED).limit(_OUTDATED_SAMPLE)
    with bank.database.reading(long=True) as connection:
        histogram = Counter(dict(connection.execute(counts.group_by("difficulty")).all()))
        outdated = connection.execute(sample).all()
    histogram.update(bank.puzzles.rated(to_puzzle(row)).difficulty for row in outdated)
    return dict(sorted(histogram.items()))


def _spread(histogram: dict[int, int]) -> dict[str, int | None]:
    """The histogram is in ascending order. Of two middle values, the median is the lower."""
    half = sum(histogram.values()) / 2
    ranks = zip(histogram, accumulate(histogram.values()), strict=True)
    return {
        "min": min(histogram, default=None),
        "median": next((value for value, rank in ranks if rank >= half), None),
        "max": max(histogram, default=None),
    }
