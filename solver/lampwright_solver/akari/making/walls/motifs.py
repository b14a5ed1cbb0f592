"""The motifs that walls are built from, and the guides along which they can be laid."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from lampwright_solver.akari.board.bitboard import Bitboard, first
from lampwright_solver.akari.making.chance import one_of
from lampwright_solver.akari.making.walls.symmetry import orbits
from lampwright_solver.values import Square

Motif = tuple[Square, ...]

DOT: Motif = ((0, 0),)
PLUS: Motif = ((0, 1), (1, 0), (1, 1), (1, 2), (2, 1))
BLOCK: Motif = ((0, 0), (0, 1), (1, 0), (1, 1))

# The steps from one wall of a stroke to the next.
SIDE, CORNER, GAP, KNIGHT = (0, 1), (1, 1), (0, 2), (1, 2)

# A guide is the squares that motifs keep to for as long as there is room. It is told a square's
# row and column, and its distances from the nearer edge above or below, and left or right.
GUIDES: Mapping[str, Callable[[int, int, int, int], bool]] = {
    "none": lambda r, c, y, x: True,
    "margin": lambda r, c, y, x: min(y, x) > 0,
    "edge": lambda r, c, y, x: min(y, x) == 0,
    "frames": lambda r, c, y, x: min(y, x) % 2 == 1,
    "rows": lambda r, c, y, x: y % 2 == 1,
    "streets": lambda r, c, y, x: y % 3 != 1 and x % 3 != 1,
    "diamonds": lambda r, c, y, x: (y + x) % 3 == 1,
    "diagonals": lambda r, c, y, x: (r + c) % 3 == 0,
    "chequers": lambda r, c, y, x: (r + c) % 2 == 0,
    "lattice": lambda r, c, y, x: y % 2 == x % 2 == 1,
    "knight's lattice": lambda r, c, y, x: (r + 2 * c) % 5 == 1,
}


class Brush(NamedTuple):
    """Draws strokes: walls that follow one another by its steps."""

    steps: Sequence[Square]
    lengths: Sequence[int]
    turning: float
    """How often a stroke changes its step."""

    def stroke(self, random: Random) -> Motif:
        squares, step = [(0, 0)], one_of(self.steps, random)
        for _ in range(one_of(self.lengths, random) - 1):
            squares.append((squares[-1][0] + step[0], squares[-1][1] + step[1]))
            if random.random() < self.turning:
                # It never turns back, so it never meets itself.
                down, right = one_of(self.steps, random)
                step = one_of(((down, right), (right, down), (right, -down)), random)
        return tuple(squares)


class Pose(NamedTuple):
    """A motif turned one way, on a board of one size."""

    squares: Bitboard
    """Its walls, when its top left corner is the board's."""
    offsets: tuple[int, ...]
    """The positions of those bits."""
    corners: Bitboard
    """Where its top left corner can be. There is nowhere, if it does not fit."""


TURNS = range(8)


@lru_cache(maxsize=4096)
def pose(motif: Motif, turn: int, width: int, height: int) -> Pose:
    """Each bit of the turn mirrors the motif in another line."""
    rows, columns = zip(*motif, strict=True)
    if turn & 4:
        rows, columns = columns, rows
    downs = [max(rows) - row if turn & 1 else row - min(rows) for row in rows]
    rights = [max(columns) - at if turn & 2 else at - min(columns) for at in columns]
    stride = width + 1
    offsets = tuple({down * stride + right for down, right in zip(downs, rights, strict=True)})
    line = (1 << max(0, width - max(rights))) - 1
    corners = sum([line << row * stride for row in range(height - max(downs))])
    return Pose(sum([1 << at for at in offsets]), offsets, corners)


@lru_cache(maxsize=128)
def guide_squares(guide: str, width: int, height: int, symmetry: str) -> Bitboard:
    """Each orbit follows its first square, which makes any guide symmetric."""
    squares = 0
    for orbit in orbits(width, height, symmetry).all:
        r, c = divmod(first(orbit).bit_length() - 1, width + 1)
        if GUIDES[guide](r, c, min(r, height - 1 - r), min(c, width - 1 - c)):
            squares |= orbit
    return squares
