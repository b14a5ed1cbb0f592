"""The search for one puzzle. It is handed each of its parts, and knows no level or style.

It plants bulbs on walls from a source, and thins the planting's numbers. Thinning offers one
proved board after another, until the test accepts one or the planting is given up.
"""

from collections.abc import Callable, Generator
from contextlib import closing
from random import Random
from typing import NamedTuple, Protocol

from lampwright_solver.akari.board.bitboard import Bitboard, Layout, Numbers

# Work is counted in squares worked over, not seconds, so that a seed fails on every machine or
# on none. This much takes a few seconds, at any size.
_WORK_BUDGET = 3_000_000
_WORK_PER_ROUND = 60
_WORK_PER_NUMBER = 15


class OutOfWork(Exception):
    """The search has spent its budget."""


class Budget:
    def __init__(self, area: int) -> None:
        self._area = area
        self._left = _WORK_BUDGET

    def spend(self, numbers: int = 0) -> None:
        """Pay for one pass over the board, and for trying to remove this many numbers."""
        self._left -= self._area + _WORK_PER_ROUND + _WORK_PER_NUMBER * numbers
        if self._left < 0:
            raise OutOfWork


class WallSource(Protocol):
    """Gives black squares, or None when this try came to nothing."""

    width: int
    height: int

    def choose(self, random: Random) -> Bitboard | None: ...

    def shift(self, walls: Bitboard, stuck: Bitboard, random: Random) -> Bitboard | None:
        """Similar walls, changed near the squares where solving got stuck."""


class Graded(NamedTuple):
    """A numbered board, the bulbs that solve it, and the reasoning that it takes."""

    layout: Layout
    numbers: Numbers
    bulbs: Bitboard
    grade: str
    difficulty: int


Plant = Callable[[WallSource, Random, Budget], Graded | None]
Thin = Callable[[Graded, Random, Budget], Generator[Graded, None, None]]
Accept = Callable[[Graded], bool]


def search(walls: WallSource, plant: Plant, thin: Thin, accept: Accept, random: Random) -> Graded:
    """Raises OutOfWork if no board is accepted in time."""
    budget = Budget(walls.width * walls.height)
    while True:
        budget.spend()
        if planting := plant(walls, random, budget):
            with closing(thin(planting, random, budget)) as boards:
                if found := next(filter(accept, boards), None):
                    return found
