"""The search for one puzzle. It is handed each of its parts, and knows no level or style.

It plants bulbs on walls from a source, and thins the planting's numbers. Thinning shows one proved
board after another to a judge, until one passes or the planting is given up. Then it plants again,
for as long as its budget lasts.
"""

from collections.abc import Callable
from random import Random
from typing import NamedTuple, Protocol, TypeVar

from lampwright_solver.akari.board.bitboard import Bitboard, Layout, Numbers

_WORK_PER_PASS = 60
_WORK_PER_NUMBER = 15


class OutOfWork(Exception):
    """The search has spent its budget."""


class Budget:
    """Counts squares worked over, not seconds, so that a seed fails on every machine or none."""

    def __init__(self, area: int, work: float) -> None:
        self._area, self._left = area, work

    def spend(self, numbers: int = 0, passes: int = 1) -> None:
        """Pay for passes over the board, and for trying to remove this many numbers."""
        self._left -= (self._area + _WORK_PER_PASS) * passes + _WORK_PER_NUMBER * numbers
        if self._left < 0:
            raise OutOfWork


class WallSource(Protocol):
    """Gives black squares, or None when this try came to nothing."""

    width: int
    height: int

    def choose(self, random: Random) -> Bitboard | None: ...

    def shift(self, walls: Bitboard, stuck: Bitboard, random: Random) -> Bitboard | None:
        """Similar walls, changed near the squares where solving got stuck."""


class Planting(NamedTuple):
    """Walls, bulbs that light them, and the numbers that may show."""

    layout: Layout
    numbers: Numbers
    bulbs: Bitboard


class Graded(NamedTuple):
    """A numbered board, the bulbs that solve it, and the reasoning that it takes."""

    layout: Layout
    numbers: Numbers
    bulbs: Bitboard
    grade: str
    difficulty: int
    stars: int | None = None


Planted = TypeVar("Planted")
Judge = TypeVar("Judge")


def search(
    walls: WallSource,
    plant: Callable[[WallSource, Random, Budget], Planted | None],
    thin: Callable[[Planted, Judge, Random, Budget], Graded | None],
    judge: Judge,
    random: Random,
    work: float,
) -> Graded:
    """Raises OutOfWork if no board passes in time."""
    budget = Budget(walls.width * walls.height, work)
    while True:
        budget.spend()
        planting = plant(walls, random, budget)
        if planting and (found := thin(planting, judge, random, budget)):
            return found
