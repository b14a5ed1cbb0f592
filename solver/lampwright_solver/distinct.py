"""Keeping a run's puzzles distinct, and noticing when a recipe has no more to give."""

from lampwright_solver.values import PuzzleError

_WINDOW = 500
_PATIENCE = 10
_OUT_OF_REACH = 10


class Exhausted(PuzzleError):
    """The draws give fewer distinct puzzles than were asked for."""


class Sieve:
    """Lets each fingerprint through once.

    Nobody knows how many puzzles a recipe has, so the draws are the evidence. The sieve gives up
    after a long run of repeats, or sooner when half of all draws are repeats while most of the
    order is still to come.
    """

    def __init__(self, wanted: int) -> None:
        self._wanted = wanted
        self._seen: set[int] = set()
        self._repeats_in_a_row = 0
        self._draws = 0
        self._repeats_in_window = 0

    @property
    def found(self) -> int:
        return len(self._seen)

    def remember(self, fingerprint: int) -> None:
        """Count a puzzle that an earlier run made."""
        self._seen.add(fingerprint)

    def admit(self, fingerprint: int) -> bool:
        """Whether the puzzle is new. Raises Exhausted once `wanted` is out of reach."""
        self._draws += 1
        if self._draws % _WINDOW == 0:
            self._repeats_in_window = 0
        if fingerprint not in self._seen:
            self._seen.add(fingerprint)
            self._repeats_in_a_row = 0
            return True
        self._repeats_in_a_row += 1
        self._repeats_in_window += 1
        dry = self._repeats_in_a_row > max(_WINDOW, _PATIENCE * self.found)
        drying = self._repeats_in_window > _WINDOW / 2 and self._wanted > _OUT_OF_REACH * self.found
        if dry or drying:
            raise Exhausted(
                f"could not find {self._wanted:,} distinct puzzles of this kind: after "
                f"{self.found:,}, {'every draw is' if dry else 'most draws are'} a repeat; "
                "ask for fewer, or for a larger size"
            )
        return False
