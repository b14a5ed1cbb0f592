"""The motifs that walls are built from, and the guides along which they can be laid."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple

from lampwright_solver.akari.board.bitboard import Bitboard, first
from lampwright_solver.akari.making.walls.symmetry import orbits

# A motif is a small picture, with "/" between its rows. Each has a weight: how often it is chosen.
DOT = "#"
# Airy motifs have no two walls side by side.
AIRY = {
    DOT: 3,
    "#./.#": 11,
    "#../.#./..#": 4,
    "#.../.#../..#./...#": 2,
    "#.#/.#.": 1,
    "#../..#": 3,
    "#..../..#../....#": 2,
    "#.#": 1,
    "#.#.#": 1,
}
SOLID = {
    "##": 9,
    "###": 3,
    "####": 0.6,
    "##/#.": 4.5,
    "##./..#": 3.5,
    "##../..##": 1.2,
    "##/##": 0.9,
    "###/#..": 1,
    "###/.#.": 0.6,
    "##./.##": 0.7,
    ".#./###/.#.": 0.8,
}
# One or two of these can stand out among the others.
ORNAMENTS = {".#./###/.#.": 4, "###": 2, "##": 2, "###/.#.": 1, "#####": 1, "##/#.": 1, "##/##": 1}

# A guide is the squares that motifs keep to for as long as there is room. It is told a square's
# row and column, and its distances from the nearer edge above or below, and left or right.
_GUIDES: Mapping[str, Callable[[int, int, int, int], bool]] = {
    "none": lambda r, c, y, x: True,
    "margin": lambda r, c, y, x: min(y, x) > 0,
    "frames": lambda r, c, y, x: min(y, x) % 2 == 1,
    "wide frames": lambda r, c, y, x: min(y, x) % 3 == 0,
    "diamonds": lambda r, c, y, x: (y + x) % 3 == 1,
    "diagonals": lambda r, c, y, x: (r + c) % 3 == 0,
    "chequers": lambda r, c, y, x: (r + c) % 2 == 0,
    "knight's lattice": lambda r, c, y, x: (r + 2 * c) % 5 == 1,
    "streets": lambda r, c, y, x: y % 3 != 1 and x % 3 != 1,
}


class Pose(NamedTuple):
    """A motif turned one way, on a board of one size."""

    squares: Bitboard
    """Its walls, when its top left corner is the board's."""
    offsets: tuple[int, ...]
    """The positions of those bits."""
    corners: Bitboard
    """Where its top left corner can be."""


@lru_cache(maxsize=256)
def poses(motif: str, width: int, height: int) -> list[Pose]:
    """Each way of turning or mirroring the motif that fits on the board."""
    rows, pictures = motif.split("/"), []
    for _ in range(4):
        rows = ["".join(column) for column in zip(*rows[::-1], strict=True)]
        pictures += [tuple(rows), tuple(rows[::-1])]
    found, stride = [], width + 1
    for picture in dict.fromkeys(pictures):
        across, down = width - len(picture[0]) + 1, height - len(picture) + 1
        if across > 0 and down > 0:
            text = "".join(row.ljust(stride) for row in picture)
            offsets = tuple(at for at, symbol in enumerate(text) if symbol == "#")
            corners = sum((1 << across) - 1 << row * stride for row in range(down))
            found.append(Pose(sum(1 << at for at in offsets), offsets, corners))
    return found


@lru_cache(maxsize=128)
def guide_squares(guide: str, width: int, height: int, symmetry: str) -> Bitboard:
    """Each orbit follows its first square, which makes any guide symmetric."""
    squares = 0
    for orbit in orbits(width, height, symmetry).all:
        r, c = divmod(first(orbit).bit_length() - 1, width + 1)
        if _GUIDES[guide](r, c, min(r, height - 1 - r), min(c, width - 1 - c)):
            squares |= orbit
    return squares
