"""What a setter decides before placing the first wall: one idea, and how to carry it out.

Walls are built from motifs, which may be laid along a guide.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from lampwright_solver.akari.bitboard import Bitboard, first
from lampwright_solver.akari.chance import by_weight, one_of
from lampwright_solver.akari.walls.geometry import Spacing
from lampwright_solver.akari.walls.symmetry import orbits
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

TURNS = range(8)

SMALL_AREA = 150
"""Up to this many squares, the eye takes in a board as one picture."""

_RHYTHMS = ((0, 3), (3, 0), (0, 4), (4, 0), (2, 2), (3, 3), (2, -2), (1, 3), (3, -1), (2, 3))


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


@lru_cache(maxsize=4096)
def pose_of(motif: Motif, turn: int, width: int, height: int) -> Pose:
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


class WallDesign(NamedTuple):
    """The defaults are single walls, spread evenly."""

    black: float = 22
    motifs: tuple[Motif | Brush, ...] = (DOT,)
    """Each stamp is one of these, or a new stroke of a brush."""
    ornaments: tuple[Motif, ...] = ()
    """These are stamped first, once each."""
    guide: str = "none"
    spacing: Spacing = Spacing.NOT_SIDE_BY_SIDE
    joins: int = 2
    """A stamp of up to this many walls may touch its own image."""
    one_way: bool = False
    """All copies of a motif face the same way."""
    rhythm: Square | None = None
    """A copy is repeated this many rows down and columns along, for as long as it fits."""
    even: bool = True
    """Each copy goes where the board is emptiest."""
    knights: bool = False
    """Copies are best a knight's move from a wall."""
    neat: bool = False
    """There are few dead ends, few walls on the edge, and few very long runs."""
    anywhere: bool = False
    """Copies may lie along the edge, and crowd a row or a column."""
    drafts: int = 1
    """Of this many layouts, the most even is kept."""


def choose_design(width: int, height: int, random: Random) -> WallDesign:
    small = width * height <= SMALL_AREA
    column = 0 if small else 1 if width == height else 2
    idea = by_weight({idea: weights[column] for idea, weights in _IDEAS.items()}, random)
    design = idea(random, small)
    # Density varies around its middle like the sum of two dice, and more on a small board.
    spread = (random.random() + random.random() - 1) * (0.4 if small else 0.25)
    return design._replace(black=design.black * (1 + spread))


def _airy(random: Random, small: bool) -> WallDesign:
    """Short chains of walls, no two of them side by side."""
    lengths = (1, 2, 2, 2, 2, 2, 2, 3, 3, 4) if small else (1, 2, 2, 2, 2, 2, 2, 3, 3)
    brush = Brush((*[CORNER] * 7, KNIGHT, KNIGHT, GAP), lengths, 0.1)
    guides = ("none",) * 24 + ("margin", "diamonds", "chequers", "knight's lattice")
    main, second = brush.stroke(random), brush.stroke(random)
    motifs = main, one_of((main, main, second, second, DOT), random)
    pluses = (PLUS,) * one_of((1, 1, 2), random)
    return WallDesign(
        black=21 if small else 25.5,
        motifs=motifs,
        ornaments=pluses if random.random() < (0.05 if small else 0.17) else (),
        guide=one_of(guides, random),
        spacing=Spacing(one_of((1, 1, 2, 2, 3, 4, 4) if small else (2, 2, 2, 3, 4, 4, 4), random)),
        joins=1,
        one_way=random.random() < 0.3,
        rhythm=one_of(_RHYTHMS, random) if random.random() < 0.2 else None,
        even=random.random() < (0.5 if small else 1),
        knights=random.random() < (0.2 if small else 0.7),
        neat=random.random() < (0.3 if small else 0.8),
        drafts=1 if small else 5,
    )


def _sparse(random: Random, small: bool) -> WallDesign:
    """Very few walls."""
    main = one_of((DOT, Brush((CORNER, KNIGHT, SIDE, GAP), (1, 2, 3), 0).stroke(random)), random)
    return _airy(random, small)._replace(
        black=11 if small else 14, motifs=(main,), ornaments=(), neat=small
    )


def _repeated(random: Random, small: bool) -> WallDesign:
    """One solid block, again and again."""
    brush = Brush((*[SIDE] * 6, CORNER), (2, 2, 2, 2, 3, 3, 4), 0.4)
    main = brush.stroke(random)
    return WallDesign(
        black=26,
        motifs=(main, one_of((main, main, DOT, brush.stroke(random)), random)),
        ornaments=(one_of((PLUS, BLOCK), random),) * (random.random() < 0.15),
        guide=one_of(("none",) * 6 + ("margin", "margin", "streets", "frames"), random),
        spacing=Spacing(one_of((1, 1, 2, 3, 4), random)),
        one_way=random.random() < 0.4,
        rhythm=one_of(_RHYTHMS, random) if random.random() < 0.4 else None,
        even=random.random() < 0.6,
        neat=random.random() < 0.15,
        drafts=one_of((1, 2, 3), random),
    )


def _freehand(random: Random, small: bool) -> WallDesign:
    """No two strokes need be alike."""
    steps = (SIDE, SIDE, CORNER, CORNER, one_of((SIDE, CORNER), random))
    lengths = (1, 1, 1, 2, 2, one_of((1, 2, 3), random), one_of((3, 4), random))
    return WallDesign(
        black=26 if small else 24.5,
        motifs=(Brush(steps, lengths, 0.5),),
        spacing=Spacing(one_of((0, 0, 1, 1, 1, 2) if small else (0, 0, 1, 1), random)),
        joins=3,
        anywhere=not small,
        even=random.random() < (0.3 if small else 0.55),
        drafts=one_of((1, 2, 3), random) if small else 1,
    )


def _long_strokes(random: Random, small: bool) -> WallDesign:
    steps = one_of(((SIDE,), (SIDE,), (CORNER,), (SIDE, CORNER), (SIDE, CORNER)), random)
    brush = Brush(steps, (3, 4, 5) if small else (2, 3, 4, 5, 6, 8), one_of((0, 0.2, 0.4), random))
    return WallDesign(
        black=34 if small else 25,
        motifs=(brush,) if small else (brush, brush, DOT),
        spacing=Spacing(one_of((0, 1, 1, 2) if small else (1, 2, 3), random)),
        joins=8,
        one_way=random.random() < 0.3,
        even=random.random() < 0.5,
    )


def _ruled(random: Random, small: bool) -> WallDesign:
    """Walls crowd along a frame or a pattern, and only then go elsewhere."""
    guide = one_of(("edge", "frames", "rows", "diamonds", "diagonals", "lattice"), random)
    step = CORNER if guide in ("diamonds", "diagonals") else one_of((SIDE, SIDE, GAP), random)
    return WallDesign(
        black=24,
        motifs=(Brush((GAP if guide == "lattice" else step,), (2, 3, 4), 0),),
        guide=guide,
        spacing=Spacing.NOT_SIDE_BY_SIDE,
        joins=4,
        anywhere=True,
        even=False,
    )


# How often each idea is chosen: on a small board, a large square one, and a large oblong one.
_IDEAS: dict[Callable[[Random, bool], WallDesign], tuple[int, int, int]] = {
    _airy: (22, 78, 3),
    _sparse: (20, 3, 2),
    _repeated: (20, 10, 7),
    _freehand: (25, 5, 70),
    _long_strokes: (6, 3, 13),
    _ruled: (7, 1, 5),
}
