"""The wall style `scatter`: symmetric, at random, and as many as were asked for."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from random import Random
from typing import TypeVar

from lampwright_solver.akari.board.bitboard import Bitboard, Cell, cells, mask_of, whole
from lampwright_solver.values import Square

# The images of square (r, c) on a board whose last row and column are (y, x).
SYMMETRIES: Mapping[str, Callable[[int, int, int, int], list[Square]]] = {
    "none": lambda r, c, y, x: [],
    "mirror": lambda r, c, y, x: [(r, x - c)],
    "four-way-mirror": lambda r, c, y, x: [(r, x - c), (y - r, c), (y - r, x - c)],
    "half-turn": lambda r, c, y, x: [(y - r, x - c)],
    "quarter-turn": lambda r, c, y, x: [(c, x - r), (y - r, x - c), (y - c, r)],
}

_TOLERANCE_POINTS = 2
_FAVOURITE_COUNTS = 3
_STUCK_SQUARES_PER_NEW_WALL = 16
_SPARE_BALANCING_STEPS = 500

T = TypeVar("T")


def take(items: list[T], random: Random) -> T:
    """Remove any one item. `random()` is quicker than `choice`, and fixed across Pythons."""
    return items.pop(int(random.random() * len(items)))


class Scatter:
    """The layouts of one size, symmetry and density. An orbit is a square with its images."""

    def __init__(self, width: int, height: int, black: float, symmetry: str) -> None:
        self.width, self.height = width, height
        self.squares = whole(width, height)
        self._orbit_of: dict[Cell, Bitboard] = {}
        for cell in cells(self.squares):
            row, column = divmod(cell - 1, width + 1)
            images = SYMMETRIES[symmetry](row, column, height - 1, width - 1)
            members = {cell, *(r * (width + 1) + c + 1 for r, c in images)}
            self._orbit_of[cell] = self._orbit_of.get(min(members)) or mask_of(members)
        self._orbits = list(dict.fromkeys(self._orbit_of.values()))

        area = width * height
        self._target = area * black / 100
        sums = 1  # Bit n is set if some choice of orbits has n squares.
        for orbit in self._orbits:
            sums |= sums << orbit.bit_count()
        miss = {n: abs(n - self._target) for n in range(1, area) if sums >> n & 1}
        tolerance = area * _TOLERANCE_POINTS / 100
        if tolerance < 1:
            tolerance += 0.5  # On a small board, the bounds are rounded to whole squares.
        nearest = sorted(miss, key=miss.__getitem__)
        self._counts = {n for n in nearest if miss[n] < tolerance} or {nearest[0]}
        self._favourites = [n for n in nearest[:_FAVOURITE_COUNTS] if n in self._counts]

    def choose(self, random: Random) -> Bitboard | None:
        walls, left = 0, self._orbits.copy()
        room = take(self._favourites.copy(), random)
        while room and left:
            orbit = take(left, random)
            if orbit.bit_count() <= room:
                walls |= orbit
                room -= orbit.bit_count()
        return self._balance(walls, 0, random)

    def shift(self, walls: Bitboard, stuck: Bitboard, random: Random) -> Bitboard | None:
        """Move some walls onto the stuck squares."""
        spots, new = cells(stuck), 0
        for _ in range(1 + len(spots) // _STUCK_SQUARES_PER_NEW_WALL):
            new |= self._orbit_of[take(spots, random)]
        return self._balance(walls | new, new, random)

    def _balance(self, walls: Bitboard, spared: Bitboard, random: Random) -> Bitboard | None:
        """Add and drop orbits at random until the count is allowed. None if it never is."""
        for _ in range(_SPARE_BALANCING_STEPS + spared.bit_count()):
            count = walls.bit_count()
            if count in self._counts:
                return walls
            choice = self.squares ^ walls if count < self._target else walls & ~spared or walls
            walls ^= self._orbit_of[take(cells(choice), random)]
        return None


scatter = lru_cache(maxsize=8)(Scatter)
