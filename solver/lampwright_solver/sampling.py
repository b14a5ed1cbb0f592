"""A batch of puzzles: one seed for each candidate, and no puzzle twice."""

from array import array
from collections import defaultdict
from collections.abc import Iterator

from lampwright_solver.games import GAMES, Spec, make_puzzle
from lampwright_solver.grid import symmetry_free_hash as symmetry_free_hash
from lampwright_solver.values import Puzzle, PuzzleError
from lampwright_solver.values import hash64 as hash64

MAX_SEED = 2**63 - 1
# Fifteen digits at most, which JavaScript and spreadsheets keep exactly.
DERIVED_BITS = 48

_BUCKETS = 2**15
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
    """Lets each fingerprint through once, unless it is excluded.

    Nobody knows how many puzzles a spec has, so it judges by the repeats. It gives up after a
    long run of them, or sooner if half of all candidates repeat while most of the puzzles that
    were asked for are still to come. An excluded puzzle is a repeat only from its second time on,
    so that a run can exclude all that its own seed made before.
    """

    def __init__(self, wanted: int, excluded: frozenset[int] = frozenset()) -> None:
        self._wanted, self.excluded = wanted, excluded
        self.found = 0
        # A set in short packed arrays: a million take a quarter of the memory of a `set`.
        self._buckets: defaultdict[int, array[int]] = defaultdict(lambda: array("q"))
        self._seen = 0
        self._repeats_in_a_row = 0
        self._candidates = 0
        self._repeats_in_window = 0

    def remember(self, fingerprint: int) -> bool:
        """Count a puzzle, which an earlier run may have made. Gives whether it was new."""
        bucket = self._buckets[fingerprint % _BUCKETS]
        if fingerprint in bucket:
            return False
        bucket.append(fingerprint)
        self._seen += 1
        self.found += fingerprint not in self.excluded
        return True

    def admit(self, fingerprint: int) -> bool:
        """Whether the puzzle is new. Raises Exhausted once `wanted` is out of reach."""
        self._candidates += 1
        if self._candidates % _WINDOW == 0:
            self._repeats_in_window = 0
        if self.remember(fingerprint):
            self._repeats_in_a_row = 0
            return fingerprint not in self.excluded
        self._repeats_in_a_row += 1
        self._repeats_in_window += 1
        all_repeats = self._repeats_in_a_row > max(_WINDOW, _REPEATS_PER_PUZZLE * self._seen)
        mostly_repeats = self._repeats_in_window > _WINDOW / 2
        is_far_off = self._seen + self._wanted - self.found > _OUT_OF_REACH * self._seen
        if all_repeats or (mostly_repeats and is_far_off):
            raise Exhausted(
                f"could not find {self._wanted:,} distinct puzzles of this kind: after "
                f"{self.found:,}, {'every try is' if all_repeats else 'most tries are'} a repeat; "
                "ask for fewer, or for a larger size"
            )
        return False


def make_puzzles(
    spec: Spec, seed: int, count: int, excluded: frozenset[int] = frozenset()
) -> Iterator[Puzzle]:
    """The distinct puzzles that `lampwright generate` makes from this seed, in this process."""
    deduplicator, number = Deduplicator(count, excluded), 0
    while deduplicator.found < count:  # The deduplicator raises once there are no more to find.
        puzzle = make_puzzle(spec, puzzle_seed(seed, number))
        number += 1
        if deduplicator.admit(GAMES[spec.game].fingerprint(puzzle.board)):
            yield puzzle
