"""The background generator. It has three chores, and does a little of each in turn.

It keeps every shelf at its stock, chooses the dailies ahead, and rates old puzzles afresh.
"""

import logging
import math
import time
from collections import Counter
from collections.abc import Callable
from datetime import date

from lampwright.bank import Bank, Series, Shelf, Unavailable
from lampwright.bank.stock.rating import Rater
from lampwright.fresh import random_puzzle
from lampwright.system import uninterrupted
from lampwright_solver.games import Spec, make_spec
from lampwright_solver.values import PuzzleError

BATCH = 50
IDLE_SECONDS = 0.25
DRY_CANDIDATES = 5000
"""After this many duplicates in a row, a shelf is taken to have run out."""
REST_SECONDS = 600
"""How long a shelf that has run out, or a series' spec that could not be made, is left alone."""
CALENDAR_SECONDS = 2
"""How often to look for days without a puzzle."""

log = logging.getLogger(__name__)


class Stocker:
    def __init__(self, bank: Bank) -> None:
        self._bank = bank
        self._duplicates: Counter[Spec] = Counter()
        self._resting_until: dict[object, float] = {}
        self._empty_days: list[tuple[Series, date]] = []
        self._next_look = 0.0
        self._rater = Rater(bank.database)
        self._at_ceiling = False

    def run(self, wanted: Callable[[], bool]) -> None:
        """Work while `wanted` says so, through any outage of the database."""
        outage = False
        while wanted():
            try:
                busy = self.step()
            except Unavailable as error:
                if not outage:
                    log.warning("The generator is waiting: %s", error)
                outage = True
                time.sleep(1)
                continue
            if outage:
                log.info("The generator is working again")
                outage = False
            if not busy:
                time.sleep(IDLE_SECONDS)

    def step(self) -> bool:
        """False when there was nothing to do."""
        # PySAT turns Ctrl-C into an error of its own.
        with uninterrupted():
            return any([self.stock_a_shelf(), self.choose_a_daily(), self._rater.step()])

    def choose_a_daily(self) -> bool:
        """Fill the soonest day that has no puzzle."""
        if not self._empty_days and time.monotonic() >= self._next_look:
            self._next_look = time.monotonic() + CALENDAR_SECONDS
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
                self._resting_until[chore] = time.monotonic() + REST_SECONDS
            return True
        return False

    def _is_resting(self, chore: object) -> bool:
        return self._resting_until.get(chore, 0) > time.monotonic()

    def stock_a_shelf(self) -> bool:
        """Add one batch to the emptiest shelf."""
        settings, shelves = self._bank.settings, self._bank.shelves()
        gaps, room = self._gaps(shelves), self._room(shelves)
        if not gaps or not room:
            return False
        spec = max(gaps, key=gaps.__getitem__)
        # Near the ceiling, batches shrink, so that every shelf gets its share of the room.
        wanted = min(gaps[spec], math.ceil(room / len(gaps) / 2))
        candidates = min(BATCH, wanted + self._duplicates[spec])
        batch = [random_puzzle(spec) for _ in range(candidates)]
        stored = self._bank.puzzles.restock(batch, settings.stock, settings.ceiling)
        self._duplicates[spec] = 0 if stored else self._duplicates[spec] + candidates
        if self._duplicates[spec] >= DRY_CANDIDATES:
            log.info("%s %s has no new puzzles left; it will reuse", spec.game, spec.level)
            self._resting_until[spec] = time.monotonic() + REST_SECONDS
            del self._duplicates[spec]
        return True

    def _gaps(self, shelves: list[Shelf]) -> dict[Spec, int]:
        """How many puzzles each shelf lacks, for those that can be given any."""
        stock = self._bank.settings.stock
        gaps = {
            make_spec(shelf.game, shelf.level): stock - shelf.stock
            for shelf in shelves
            if shelf.level and shelf.stock < stock
        }
        return {spec: gap for spec, gap in gaps.items() if not self._is_resting(spec)}

    def _room(self, shelves: list[Shelf]) -> int:
        ceiling = self._bank.settings.ceiling
        room = max(0, ceiling - sum(shelf.puzzles for shelf in shelves))
        if not room and not self._at_ceiling:
            log.warning("The bank has reached its ceiling of %d puzzles", ceiling)
        self._at_ceiling = not room
        return room
