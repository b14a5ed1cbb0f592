"""The background generator: keeps every shelf at its stock, the emptiest first."""

import logging
import math
import time
from collections import Counter
from collections.abc import Callable

from lampwright.bank import Bank, Shelf, Unavailable, random_puzzle
from lampwright.system import uninterrupted
from lampwright_solver.games import Spec, make_spec

BATCH = 50
IDLE_SECONDS = 0.25
DRY_CANDIDATES = 5000
"""After this many duplicates in a row, a shelf is taken to have run out."""
REST_SECONDS = 600

log = logging.getLogger(__name__)


class Stocker:
    def __init__(self, bank: Bank) -> None:
        self._bank = bank
        self._duplicates: Counter[Spec] = Counter()
        self._resting_until: dict[Spec, float] = {}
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
        spec = max(gaps, key=gaps.__getitem__)
        # Small helpings near the ceiling leave every shelf its share of the room.
        wanted = min(gaps[spec], math.ceil(room / len(gaps) / 2))
        candidates = min(BATCH, wanted + self._duplicates[spec])
        # PySAT turns Ctrl-C into an error of its own.
        with uninterrupted():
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
        now, stock = time.monotonic(), self._bank.settings.stock
        gaps = {
            make_spec(shelf.game, shelf.level): stock - shelf.stock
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
