"""The background generator: keeps every shelf at its stock, the emptiest first."""

import logging
import math
import time
from collections import Counter
from collections.abc import Callable

from lampwright.bank import Bank, Shelf, Unavailable, draw
from lampwright.signals import uninterrupted
from lampwright_solver.registry import settle
from lampwright_solver.values import Recipe

BATCH = 50
IDLE_SECONDS = 0.25
DRY_DRAWS = 5000
"""After this many duplicates in a row, a shelf is taken to have run out."""
REST_SECONDS = 600

log = logging.getLogger(__name__)


class Stocker:
    def __init__(self, bank: Bank) -> None:
        self._bank = bank
        self._duplicates: Counter[Recipe] = Counter()
        self._resting_until: dict[Recipe, float] = {}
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
        """Add one batch to the emptiest shelf. False when there is nothing to do."""
        settings, shelves = self._bank.settings, self._bank.shelves()
        gaps, room = self._gaps(shelves), self._room(shelves)
        if not gaps or not room:
            return False
        recipe = max(gaps, key=gaps.__getitem__)
        # Small helpings near the ceiling leave every shelf its share of the room.
        wanted = min(gaps[recipe], math.ceil(room / len(gaps) / 2))
        draws = min(BATCH, wanted + self._duplicates[recipe])
        # PySAT turns Ctrl-C into an error of its own.
        with uninterrupted():
            batch = [draw(recipe) for _ in range(draws)]
        stored = self._bank.puzzles.restock(batch, settings.stock, settings.ceiling)
        self._duplicates[recipe] = 0 if stored else self._duplicates[recipe] + draws
        if self._duplicates[recipe] >= DRY_DRAWS:
            log.info("%s %s has no new puzzles left; it will reuse", recipe.game, recipe.level)
            self._resting_until[recipe] = time.monotonic() + REST_SECONDS
            del self._duplicates[recipe]
        return True

    def _gaps(self, shelves: list[Shelf]) -> dict[Recipe, int]:
        """How many puzzles each shelf lacks, for those that can be given any."""
        now, stock = time.monotonic(), self._bank.settings.stock
        gaps = {
            settle(Recipe(shelf.game, shelf.level)): stock - shelf.stock
            for shelf in shelves
            if shelf.level and shelf.stock < stock
        }
        return {r: gap for r, gap in gaps.items() if self._resting_until.get(r, now) <= now}

    def _room(self, shelves: list[Shelf]) -> int:
        ceiling = self._bank.settings.ceiling
        room = max(0, ceiling - sum(shelf.puzzles for shelf in shelves))
        if not room and not self._at_ceiling:
            log.warning("The bank has reached its ceiling of %d puzzles", ceiling)
        self._at_ceiling = not room
        return room
