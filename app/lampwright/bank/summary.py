"""What each shelf holds, and how hard its puzzles are to solve."""

from collections import defaultdict
from itertools import accumulate

from sqlalchemy import func, select

from lampwright.bank import Bank
from lampwright.bank.tables import puzzles
from lampwright_solver.values import Record


def summarise(bank: Bank) -> list[Record]:
    """A record for each shelf. Scans every puzzle, so it is for operators and not for routes."""
    key = puzzles.c.game, puzzles.c.level, puzzles.c.difficulty
    histograms: defaultdict[tuple[str, str | None], dict[int, int]] = defaultdict(dict)
    with bank.database.reading() as connection:
        for game, level, difficulty, count in connection.execute(
            select(*key, func.count()).group_by(*key).order_by(puzzles.c.difficulty)
        ):
            histograms[game, level][difficulty] = count
    return [
        {
            "game": shelf.game,
            "level": shelf.level,
            "puzzles": shelf.puzzles,
            "stock": shelf.stock,
            "served": shelf.served,
            "difficulty": _spread(histograms[shelf.game, shelf.level]),
            **bank.solves.of_shelf(shelf.game, shelf.level).record(),
        }
        for shelf in bank.shelves()
    ]


def _spread(histogram: dict[int, int]) -> dict[str, int | None]:
    """The histogram is in ascending order. Of two middle values, the median is the lower."""
    half = sum(histogram.values()) / 2
    ranks = zip(histogram, accumulate(histogram.values()), strict=True)
    return {
        "min": min(histogram, default=None),
        "median": next((value for value, rank in ranks if rank >= half), None),
        "max": max(histogram, default=None),
    }
