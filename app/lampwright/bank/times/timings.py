"""A summary of solve times whose size does not grow with their number, and its figures."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from statistics import StatisticsError, correlation

from lampwright_solver.values import Puzzle, Record

EXACT_TIMES = 200
"""Until it holds this many different times, a summary is exact."""
TOLERANCE = 0.01
"""After that, a new time is counted with one already held if it is this close."""
ENOUGH_TO_COMPARE = 5
ENOUGH_TO_CORRELATE = 10
PERCENTILES = (10, 25, 50, 75, 90, 99)


@dataclass(slots=True)
class Timings:
    solves: int = 0
    """All of them, even those whose time does not count."""
    best_ms: int | None = None
    """The fastest solve without hints. Always exact."""
    times: list[int] = field(default_factory=list)
    """Ascending, each a time that someone posted."""
    counts: list[int] = field(default_factory=list)
    """How many solves each of `times` stands for."""

    @property
    def timed(self) -> int:
        """How many solves the figures are made from."""
        return sum(self.counts)

    def add(self, time_ms: int | None, *, hinted: bool) -> None:
        """The time is None if it does not count."""
        self.solves += 1
        if time_ms is None:
            return
        if not hinted:
            self.best_ms = min(time_ms, self.best_ms or time_ms)
        place = self._place_of(time_ms)
        if place is None:
            place = bisect_left(self.times, time_ms)
            self.times.insert(place, time_ms)
            self.counts.insert(place, 0)
        self.counts[place] += 1

    def remove(self, time_ms: int | None) -> None:
        """Take back a solve that was added. If it was the best, the caller must find the next."""
        self.solves -= 1
        if time_ms is None or not self.times:
            return
        _, place = self._nearest(time_ms)
        self.counts[place] -= 1
        if not self.counts[place]:
            del self.times[place], self.counts[place]

    def faster_than(self, time_ms: int, *, is_timed: bool) -> float | None:
        """The share of the other times that were slower. `is_timed` if this one is held too."""
        if (timed := self.timed) < ENOUGH_TO_COMPARE:
            return None
        place = self._place_of(time_ms)
        first_slower = bisect_right(self.times, time_ms) if place is None else place + 1
        return round(min(1, sum(self.counts[first_slower:]) / (timed - is_timed)), 4)

    def record(self) -> Record:
        """Percentiles lie between the two nearest solves, as a spreadsheet's do."""
        ranks = list(accumulate(self.counts))

        def percentile(percent: int) -> int | None:
            if not ranks:
                return None
            rank, part = divmod((ranks[-1] - 1) * percent, 100)
            low, high = (self.times[bisect_right(ranks, r)] for r in (rank, rank + (part > 0)))
            return round(low + (high - low) * part / 100)

        return {
            "solves": self.solves,
            "timed_solves": self.timed,
            "best_ms": self.best_ms,
            "median_ms": percentile(50),
            "percentiles": {f"p{percent}": percentile(percent) for percent in PERCENTILES},
        }

    def _place_of(self, time_ms: int) -> int | None:
        """The index of the held time that stands for this one, if any does."""
        if not self.times:
            return None
        gap, place = self._nearest(time_ms)
        slack = time_ms * TOLERANCE if len(self.times) >= EXACT_TIMES else 0
        return place if gap <= slack else None

    def _nearest(self, time_ms: int) -> tuple[int, int]:
        """How far off the nearest held time is, and its index."""
        after = bisect_left(self.times, time_ms)
        around = range(max(after - 1, 0), min(after + 1, len(self.times)))
        return min((abs(self.times[i] - time_ms), i) for i in around)


def ramp(played: Iterable[tuple[Puzzle, Timings]]) -> Record:
    """Spearman's rank correlation of the median time with the stars, and with the difficulty.

    It takes the puzzles with ENOUGH_TO_COMPARE times, and is None below ENOUGH_TO_CORRELATE.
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
    if len(pairs) < ENOUGH_TO_CORRELATE:
        return None
    try:
        return round(correlation(*map(_ranks, zip(*pairs, strict=True))), 3)
    except StatisticsError:  # All have the same value.
        return None


def _ranks(values: Sequence[int]) -> list[float]:
    """Equal values share the mean of their ranks."""
    ordered = sorted(values)
    return [(bisect_left(ordered, value) + bisect_right(ordered, value)) / 2 for value in values]
