"""Making puzzles for the service, which is always done outside any transaction."""

from collections.abc import Callable, Iterator, Sequence

from lampwright_solver.games import Spec
from lampwright_solver.values import Puzzle

Compute = Callable[[int, Callable[[], Puzzle]], Puzzle]
"""Runs work on a board of so many squares. A server does a large board's in another process."""
Make = Callable[[Spec, int], list[Puzzle]]
"""Does as `fresh.random_puzzles`. A server does so in another process."""

ROUNDS = (1, 8, 64)


def compute_here(squares: int, work: Callable[[], Puzzle]) -> Puzzle:
    return work()


def rounds(
    spec: Spec, make: Make, sizes: Sequence[int] = ROUNDS
) -> Iterator[tuple[list[Puzzle], bool]]:
    """Ever larger batches, to try while all are duplicates, each with whether it is the last."""
    for tries in sizes:
        yield make(spec, tries), tries == sizes[-1]
