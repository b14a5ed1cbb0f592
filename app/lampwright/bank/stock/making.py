"""Making puzzles for the service, which is always done outside any transaction."""

from collections.abc import Callable, Iterator
from functools import partial
from math import prod
from secrets import randbits

from lampwright_solver.games import Spec, make_puzzle, with_stars
from lampwright_solver.sampling import DERIVED_BITS
from lampwright_solver.values import Puzzle

Compute = Callable[[int, Callable[[], Puzzle]], Puzzle]
"""Runs work on a board of so many squares. A server does a large board's in another process."""

_ROUNDS = (1, 8, 64)


def compute_here(squares: int, work: Callable[[], Puzzle]) -> Puzzle:
    return work()


def random_puzzle(spec: Spec) -> Puzzle:
    """A puzzle that nobody can foresee, so that no daily can be worked out ahead."""
    return with_stars(make_puzzle(spec, randbits(DERIVED_BITS)))


def rounds(
    spec: Spec, compute: Compute, make: Callable[[Spec], Puzzle] = random_puzzle
) -> Iterator[tuple[list[Puzzle], bool]]:
    """Ever larger batches, to try while all are duplicates, each with whether it is the last."""
    for count in _ROUNDS:
        batch = [compute(prod(spec.size), partial(make, spec)) for _ in range(count)]
        yield batch, count == _ROUNDS[-1]
