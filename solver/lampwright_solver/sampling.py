"""A batch of puzzles: one seed for each candidate, and no puzzle twice."""

from lampwright_solver.grid import hash64 as hash64
from lampwright_solver.grid import symmetry_free_hash as symmetry_free_hash
from lampwright_solver.values import PuzzleError

MAX_SEED = 2**63 - 1
# Fifteen digits at most, which JavaScript and spreadsheets keep exactly.
DERIVED_BITS = 48

_WINDOW = 500
_REPEATS_PER_PUZZLE = 10
_OUT_OF_REACH = 10


def puzzle_seed(run_seed: int, index: int) -> int:
    """The first puzzle takes the run's own seed, so a record's seed remakes that record."""
    if not 0 <= run_seed <= MAX_SEED:
        raise PuzzleError(f"seed must be from 0 to {MAX_SEED}, not {run_seed}")
    return hash64(f"{run_seed}/{index}") % 2**DERIVED_BITS if index else run_seed


class Exhausted(PuzzleError):
    """The candidates give fewer distinct puzzles than were asked for."""


class Deduplicator:
    """Lets each fingerprint through once.

    Nobody knows how many puzzles a spec has, so it judges by the repeats. It gives up after a
    long run of them, or sooner if half of all candidates repeat while most of the puzzles that
    were asked for are still to come.
    """

    def __init__(self, wanted: int) -> None:
        self._wanted = wanted
        self._seen: set[int] = set()
        self._repeats_in_a_row = 0
        self._candidates = 0
        self._repeats_in_window = 0

    @property
    def found(self) -> int:
        return len(self._seen)

    def remember(self, fingerprint: int) -> None:
        """Count a puzzle that an earlier run made."""
        self._seen.add(fingerprint)

    def admit(self, fingerprint: int) -> bool:
        """Whether the puzzle is new. Raises Exhausted once `wanted` is out of reach."""
        self._candidates += 1
        if self._candidates % _WINDOW == 0:
            self._repeats_in_window = 0
        if fingerprint not in self._seen:
            self._seen.add(fingerprint)
            self._repeats_in_a_row = 0
            return True
        self._repeats_in_a_row += 1
        self._repeats_in_window += 1
        dry = self._repeats_in_a_row > max(_WINDOW, _REPEATS_PER_PUZZLE * self.found)
        drying = self._repeats_in_window > _WINDOW / 2 and self._wanted > _OUT_OF_REACH * self.found
        if dry or drying:
            raise Exhausted(
                f"could not find {self._wanted:,} distinct puzzles of this kind: after "
                f"{self.found:,}, {'every draw is' if dry else 'most draws are'} a repeat; "
                "ask for fewer, or for a larger size"
            )
        return False
