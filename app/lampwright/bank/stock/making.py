"""Moved."""

from collections.abc import Iterator, Sequence

from lampwright.bank.stock.puzzles import ROUNDS, Make
from lampwright_solver.games import Spec
from lampwright_solver.values import Puzzle

__all__ = ["ROUNDS", "Make", "rounds"]


def rounds(
    spec: Spec, make: Make, sizes: Sequence[int] = ROUNDS
) -> Iterator[tuple[list[Puzzle], bool]]:
    for tries in sizes:
        yield make(spec, tries), tries == sizes[-1]
