"""What one web worker's requests share."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from flask import current_app, g, has_request_context, request

from lampwright.api.children import SMALL_BOARD, Children, OutOfTime
from lampwright.api.rate_limit import Counters, Limits
from lampwright.bank import Bank
from lampwright.bank.caching import Cache
from lampwright.fresh import random_puzzles
from lampwright.settings import Settings
from lampwright_solver.games import Spec
from lampwright_solver.values import Puzzle, PuzzleError, Record

LOCK_WAIT_SECONDS = 3
MAKING_SECONDS = 20
_CACHED_DAILIES = 4096


class NotChosen(Exception):
    """The reply needs a puzzle to be chosen, which a HEAD request must not cause."""


class Service:
    def __init__(self, settings: Settings, scratch: Path | None) -> None:
        self.settings = settings
        self.bank = Bank(
            settings,
            timeout=LOCK_WAIT_SECONDS,
            compute=self._compute,
            make=self._make,
            before_choosing=self._before_choosing,
        )
        self.children = Children(settings.solve_seconds)
        # For what clients send or order. Apart, so that a flood of it holds up no daily.
        self.guest_children = Children(settings.solve_seconds)
        # Apart too, so that a day or a shelf that is slow to make holds up no hint. At low
        # priority, a busy machine would make it run out of time, and leave a gap.
        self.makers = Children(MAKING_SECONDS, queue_seconds=MAKING_SECONDS, low_priority=False)
        self.limits = Limits(settings, Counters(scratch, settings.redis_url))
        self.dailies = Cache[Record](_CACHED_DAILIES)
        self.ready_until = 0.0

    def clear_caches(self) -> None:
        self.dailies.clear()
        self.bank.puzzles.cache.clear()

    def _compute(self, squares: int, task: Callable[[], Puzzle]) -> Puzzle:
        return task() if squares <= SMALL_BOARD else self.children.run(task, MAKING_SECONDS)

    def _make(self, spec: Spec, tries: int) -> list[Puzzle]:
        """Always in a child, since a spec may be slow to meet even on a small board."""
        try:
            return self.makers.run(partial(random_puzzles, spec, tries))
        except OutOfTime:
            raise PuzzleError(
                f"a puzzle took more than {MAKING_SECONDS} s to make, so such puzzles may be too "
                "rare; ask for fewer stars, or try another size"
            ) from None

    def _before_choosing(self) -> None:
        if not has_request_context():
            return
        if request.method == "HEAD":
            raise NotChosen
        if "editor" not in g:
            self.limits.spend("choosing new dailies")


def service() -> Service:
    found: Service = current_app.extensions["lampwright"]
    return found
