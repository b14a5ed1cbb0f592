"""The wall style `scatter`: symmetric, at random, and as many as were asked for."""

from functools import lru_cache
from random import Random

from lampwright_solver.akari.board.bitboard import Bitboard, cells, whole
from lampwright_solver.akari.making.chance import one_of, take
from lampwright_solver.akari.making.walls.symmetry import orbits

_FAVOURITE_COUNTS = 3
_STUCK_SQUARES_PER_NEW_WALL = 16
_SPARE_BALANCING_STEPS = 500


class Scatter:
    """The layouts of one size, symmetry and density."""

    patience = 1

    def __init__(self, width: int, height: int, black: float, symmetry: str) -> None:
        self.squares = whole(width, height)
        self._orbits = orbits(width, height, symmetry)
        self._target = width * height * black / 100
        self._counts = self._orbits.counts_near(black)

    def choose(self, random: Random) -> Bitboard | None:
        walls, left = 0, self._orbits.all.copy()
        room = one_of(self._counts[:_FAVOURITE_COUNTS], random)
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
            new |= self._orbits.of[take(spots, random)]
        return self._balance(walls | new, new, random)

    def _balance(self, walls: Bitboard, spared: Bitboard, random: Random) -> Bitboard | None:
        """Add and drop orbits at random until the count is allowed. None if it never is."""
        for _ in range(_SPARE_BALANCING_STEPS + spared.bit_count()):
            count = walls.bit_count()
            if count in self._counts:
                return walls
            choice = self.squares ^ walls if count < self._target else walls & ~spared or walls
            walls ^= self._orbits.of[take(cells(choice), random)]
        return None


scatter = lru_cache(maxsize=8)(Scatter)
