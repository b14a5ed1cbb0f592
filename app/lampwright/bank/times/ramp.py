"""Whether the puzzles that are rated harder take players longer."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate
from statistics import StatisticsError, correlation

from lampwright.bank.times.timings import ENOUGH_TO_COMPARE, Timings
from lampwright_solver.values import Puzzle, Record

ENOUGH_PUZZLES = 10


def ramp(played: Iterable[tuple[Puzzle, Timings]]) -> Record:
    """Spearman's rank correlation of the median time with the stars, and with the difficulty.

    It counts the puzzles with ENOUGH_TO_COMPARE times, and is None below ENOUGH_PUZZLES of them.
    """
    points = [
        (times.record()["median_ms"], puzzle.facts.get("stars"), puzzle.difficulty)
        for puzzle, times in played
        if times.timed >= ENOUGH_TO_COMPARE
    ]
    return {
        "puzzles": len(points),
        "stars": _rank_correlation([(ms, stars) for ms, stars, _ in points if stars is not None]),
        "difficulty": _rank_correlation([(ms, difficulty) for ms, _, difficulty in points]),
    }


def _rank_correlation(pairs: Sequence[tuple[object, object]]) -> float | None:
    if len(pairs) < ENOUGH_PUZZLES:
        return None
    try:
        return round(correlation(*map(_ranks, zip(*pairs, strict=True))), 3)
    except StatisticsError:  # All have the same value.
        return None


def _ranks(values: Sequence[int]) -> list[float]:
    """Equal values share the mean of their ranks."""
    counts = Counter(sorted(values))
    last = dict(zip(counts, accumulate(counts.values()), strict=True))
    return [last[value] - (counts[value] - 1) / 2 for value in values]
