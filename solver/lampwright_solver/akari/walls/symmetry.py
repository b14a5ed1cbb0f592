"""The symmetries of walls. An orbit is a square with its images: all are black, or none is."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple

from lampwright_solver.akari.bitboard import (
    Bitboard,
    Cell,
    all_squares,
    cells,
    mask_of,
    squares_with,
)
from lampwright_solver.values import Rows, Square

KALEIDOSCOPE = "kaleidoscope"


def _kaleidoscope(r: int, c: int, y: int, x: int) -> list[Square]:
    """A square on a diagonal is mirrored in both diagonals. Any other is mirrored sideways too."""
    squares = [(r, c), *_IMAGES["diagonal-mirrors"](r, c, y, x)]
    return squares if c in (r, x - r) else squares + [(row, x - col) for row, col in squares]


# The images of square (r, c) on a board whose last row and column are (y, x).
_IMAGES: Mapping[str, Callable[[int, int, int, int], list[Square]]] = {
    "none": lambda r, c, y, x: [],
    "mirror": lambda r, c, y, x: [(r, x - c)],
    "four-way-mirror": lambda r, c, y, x: [(r, x - c), (y - r, c), (y - r, x - c)],
    "diagonal-mirrors": lambda r, c, y, x: [(c, r), (x - c, y - r), (y - r, x - c)],
    "half-turn": lambda r, c, y, x: [(y - r, x - c)],
    "quarter-turn": lambda r, c, y, x: [(c, x - r), (y - r, x - c), (y - c, r)],
    KALEIDOSCOPE: _kaleidoscope,
}
SYMMETRIES = [name for name in _IMAGES if name != KALEIDOSCOPE]
"""Those that can be asked for."""
ONLY_ON_SQUARE_BOARDS = ("diagonal-mirrors", "quarter-turn", KALEIDOSCOPE)

_TOLERANCE_POINTS = 2


class Orbits:
    def __init__(self, width: int, height: int, symmetry: str) -> None:
        self._area = width * height
        # Whether a square's images have the same walls around them as it has.
        self.same_surroundings = symmetry != KALEIDOSCOPE
        self.of: dict[Cell, Bitboard] = {}
        for cell in cells(all_squares(width, height)):
            row, column = divmod(cell - 1, width + 1)
            images = _IMAGES[symmetry](row, column, height - 1, width - 1)
            members = {cell, *(r * (width + 1) + c + 1 for r, c in images)}
            self.of[cell] = self.of.get(min(members)) or mask_of(members)
        self.all = list(dict.fromkeys(self.of.values()))
        self._sums = 1  # Bit n is set if some choice of orbits has n squares.
        for orbit in self.all:
            self._sums |= self._sums << orbit.bit_count()

    def with_images(self, squares: Bitboard) -> Bitboard:
        images = 0
        while squares:
            images |= self.of[squares.bit_length()]
            squares &= ~images
        return images

    def counts_near(self, black: float) -> list[int]:
        """The numbers of walls that pass for this percentage, nearest first."""
        target = self._area * black / 100
        miss = {n: abs(n - target) for n in range(1, self._area) if self._sums >> n & 1}
        tolerance = self._area * _TOLERANCE_POINTS / 100
        if tolerance < 1:
            tolerance += 0.5  # On a small board, the bounds are rounded to whole squares.
        nearest = sorted(miss, key=miss.__getitem__)
        return [n for n in nearest if miss[n] < tolerance] or nearest[:1]


orbits = lru_cache(maxsize=16)(Orbits)


class FixedSquares(NamedTuple):
    """Those that a request's `walls` make black, and white."""

    black: Bitboard = 0
    white: Bitboard = 0

    @classmethod
    def of(cls, rows: Rows | None) -> "FixedSquares":
        return cls(squares_with("#", rows), squares_with(".", rows)) if rows else cls()

    def made_symmetric(self, width: int, height: int, symmetry: str) -> "FixedSquares":
        """Squares that the symmetry would make both black and white end up in both."""
        return FixedSquares(*map(orbits(width, height, symmetry).with_images, self))
