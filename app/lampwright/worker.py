"""The background generator. It has four chores, and does a little of each in turn.

It stocks the shelves, chooses the dailies ahead, rates old puzzles afresh, and learns from new
solves how long puzzles take.
"""

import logging
import math
import sys
import time
from collections import Counter
from collections.abc import Callable
from datetime import date

from lampwright.bank import Bank
from lampwright.bank.errors import Unavailable
from lampwright.bank.schedule.plans import Series
from lampwright.bank.stock.shelves import DAY_MS, Shelf, read_in_demand, read_levels, room_for
from lampwright.bank.times import learning
from lampwright.fresh import random_puzzle
from lampwright.system import uninterrupted
from lampwright_solver.games import Spec
from lampwright_solver.values import Puzzle, PuzzleError

BATCH = 50
BATCH_SECONDS = 1
IDLE_SECONDS = 0.25
MOST_DUPLICATES = 5000
"""After this many duplicates in a row, a shelf is taken to have run out."""
MOST_FAILURES = 3
"""After this many failures in a row, a size and stars is taken to be impossible."""
REST_SECONDS = 600
"""How long a shelf that has run out, or a series' spec that could not be made, is left alone."""
CALENDAR_SECONDS = 2
"""How often to look for days without a puzzle."""

log = logging.getLogger(__name__)


class BackgroundGenerator:
    def __init__(self, bank: Bank) -> None:
        self._bank = bank
        self._duplicates: Counter[Spec] = Counter()
        self._failures: Counter[Spec] = Counter()
        self._resting_until: dict[object, float] = {}
        self._empty_days: list[tuple[Series, date]] = []
        self._unrated_below = sys.maxsize
        self._fitted_to: object = None
        self._warned: set[str] = set()

    def run(self, wanted: Callable[[], bool]) -> None:
        """Work while `wanted` says so, through any outage of the database."""
        outage = False
        while wanted():
            try:
                if not self.step():
                    time.sleep(IDLE_SECONDS)
                if outage:
                    log.info("The generator is working again")
                outage = False
            except Unavailable as error:
                if not outage:
                    log.warning("The generator is waiting: %s", error)
                outage = True
                time.sleep(1)

    def step(self) -> bool:
        """False when there was nothing to do."""
        # PySAT turns Ctrl-C into an error of its own.
        with uninterrupted():
            return any([self.stock_a_shelf(), self.choose_a_daily(), self._rate(), self._learn()])

    def _rate(self) -> bool:
        if self._unrated_below:
            self._unrated_below = self._bank.puzzles.rate_outdated(self._unrated_below)
            self._fitted_to = None
        return self._unrated_below > 0

    def _learn(self) -> bool:
        if self._is_resting("learning"):
            return False
        try:
            counts = learning.solve_counts(self._bank.database)
            if is_new := counts != self._fitted_to:
                learning.refit(self._bank.database)
                self._fitted_to = counts
            return is_new
        finally:
            self._rest("learning", learning.REST_SECONDS)

    def choose_a_daily(self) -> bool:
        """Fill the soonest day that has no puzzle."""
        if not self._empty_days and not self._is_resting("calendar"):
            self._rest("calendar", CALENDAR_SECONDS)
            self._empty_days = self._bank.dailies.missing_ahead()[::-1]
        while self._empty_days:
            series, day = self._empty_days.pop()
            # The days of one spec fail alike, and a failure can take seconds.
            chore = series.name, str(series.options_on(day))
            if self._is_resting(chore):
                continue
            try:
                self._bank.dailies.get(series, day, ahead=True)
            except Unavailable:
                raise
            except PuzzleError as error:
                log.warning("A day of %s stays empty: %s", series.name, error)
                self._rest(chore, REST_SECONDS)
            return True
        return False

    def _rest(self, chore: object, seconds: float) -> None:
        self._resting_until[chore] = time.monotonic() + seconds

    def _is_resting(self, chore: object) -> bool:
        return self._resting_until.get(chore, 0) > time.monotonic()

    def stock_a_shelf(self) -> bool:
        """Add one batch to the emptiest level or, if none lacks any, the emptiest in demand."""
        settings = self._bank.settings
        with self._bank.database.reading() as connection:
            gaps = self._gaps(read_levels(connection)) or self._gaps(read_in_demand(connection))
            if not gaps:
                return False
            shelf = max(gaps, key=gaps.__getitem__)
            spec = shelf.spec
            room = room_for(connection, spec, settings.ceiling)
        if not room:
            self._warn_of_ceiling(shelf)
            return False
        # Near the ceiling, batches shrink, so that every shelf gets its share of the room.
        wanted = min(gaps[shelf], math.ceil(room / len(gaps) / 2))
        batch, failure = _make_batch(spec, min(BATCH, wanted + self._duplicates[spec]))
        if self._bank.puzzles.top_up(spec, batch, settings.stock, settings.ceiling):
            del self._duplicates[spec], self._failures[spec]
            return True
        self._duplicates[spec] += len(batch)
        self._failures[spec] += bool(failure)
        if self._failures[spec] >= MOST_FAILURES:
            was_made = shelf.generated_ahead or shelf.generated_on_demand
            self._give_up(shelf, REST_SECONDS if was_made else DAY_MS / 1000, str(failure))
        elif self._duplicates[spec] >= MOST_DUPLICATES:
            self._give_up(shelf, REST_SECONDS, "it has no new puzzles left, and will reuse")
        return True

    def _gaps(self, shelves: list[Shelf]) -> dict[Shelf, int]:
        """How many puzzles each shelf lacks, for those that can be given any."""
        stock = self._bank.settings.stock
        lacking = (shelf for shelf in shelves if shelf.stock < stock)
        return {shelf: stock - shelf.stock for shelf in lacking if not self._is_resting(shelf.spec)}

    def _give_up(self, shelf: Shelf, seconds: float, reason: str) -> None:
        log.info("%s is left alone for now: %s", shelf, reason)
        self._rest(shelf.spec, seconds)
        del self._duplicates[shelf.spec], self._failures[shelf.spec]

    def _warn_of_ceiling(self, shelf: Shelf) -> None:
        ceiling = f"its ceiling of {self._bank.settings.ceiling} puzzles"
        reached = ceiling if shelf.level else f"what sizes and stars may have of {ceiling}"
        if reached not in self._warned:
            log.warning("The bank has reached %s", reached)
            self._warned.add(reached)


def _make_batch(spec: Spec, most: int) -> tuple[list[Puzzle], PuzzleError | None]:
    """Fewer if they are slow, so that other chores get their turn, or if one fails."""
    deadline = time.monotonic() + BATCH_SECONDS
    batch: list[Puzzle] = []
    try:
        while len(batch) < most and time.monotonic() < deadline:
            batch.append(random_puzzle(spec))
    except PuzzleError as error:
        return batch, error
    return batch, None
