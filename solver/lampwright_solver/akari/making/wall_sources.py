"""The two styles of walls.

A source chooses black squares, and can shift them near the squares where solving got stuck. It
gives None when a try came to nothing. Its `patience` is how many fruitless rounds of planting it
takes before its walls should move.
"""

from functools import lru_cache
from random import Random

from lampwright_solver.akari.bitboard import Bitboard, all_squares, cells
from lampwright_solver.akari.chance import by_weight, one_of, take
from lampwright_solver.akari.making.spec import CRAFTED, AkariSpec
from lampwright_solver.akari.walls.design import SMALL_AREA, WallDesign, choose_design
from lampwright_solver.akari.walls.geometry import Spacing
from lampwright_solver.akari.walls.stamping import WallBuilder
from lampwright_solver.akari.walls.symmetry import (
    KALEIDOSCOPE,
    ONLY_ON_SQUARE_BOARDS,
    FixedSquares,
    orbits,
)

# How often each symmetry is chosen: on a small board, and on a large one.
_SYMMETRY_WEIGHTS = {
    "half-turn": (72, 52),
    "four-way-mirror": (8, 28),
    KALEIDOSCOPE: (11, 7),
    "diagonal-mirrors": (3, 4),
    "mirror": (1, 3),
    "none": (7, 3),
}
# A design is kept for this many layouts, or those that are quick to plant would prevail.
_LAYOUTS_PER_DESIGN = 3
_LEAST_BLACK_OF_A_LEVEL = 21
# Few walls are added to those that a request fixes, so that they stand out.
_BLACK_IF_FIXED = 12

_FAVOURITE_COUNTS = 3
_STUCK_SQUARES_PER_NEW_WALL = 16
_SPARE_BALANCING_STEPS = 500


class Crafted:
    """Gives each layout a design and a symmetry of its own. It remembers the last, to shift it."""

    patience = 4

    def __init__(self, spec: AkariSpec) -> None:
        self._spec, self._design, self._layouts = spec, WallDesign(), 0
        self._fixed = FixedSquares.of(spec.walls)
        self._is_square = spec.size[0] == spec.size[1]
        self._symmetries = {
            name: on_small if spec.area <= SMALL_AREA else on_large
            for name, (on_small, on_large) in _SYMMETRY_WEIGHTS.items()
            if (self._is_square or name not in ONLY_ON_SQUARE_BOARDS)
            and self._fixed.made_symmetric(*spec.size, name) == self._fixed
        }

    def choose(self, random: Random) -> Bitboard | None:
        spec = self._spec
        # Given `walls`, the style scatter comes here too, and keeps the design of single walls.
        if spec.style == CRAFTED and (spec.level or self._layouts % _LAYOUTS_PER_DESIGN == 0):
            self._design = choose_design(*spec.size, random)
        design, self._layouts = self._design, self._layouts + 1
        if spec.level:  # Levels are made in bulk, and their rules for numbers need enough walls.
            design = design._replace(black=max(design.black, _LEAST_BLACK_OF_A_LEVEL), drafts=1)
        if self._fixed.black:
            apart = Spacing.NOT_CORNER_TO_CORNER
            design = design._replace(black=_BLACK_IF_FIXED, ornaments=(), spacing=apart, neat=False)
        symmetry = spec.symmetry or by_weight(self._symmetries, random)
        drafts = [
            WallBuilder(spec.size, design, symmetry, self._fixed, spec.black, random)
            for _ in range(design.drafts)
        ]
        for draft in drafts:
            draft.fill()
        self._builder = min(drafts, key=WallBuilder.unevenness) if drafts[1:] else drafts[0]
        return self._checked()

    def shift(self, walls: Bitboard, stuck: Bitboard, random: Random) -> Bitboard | None:
        self._builder.restamp(stuck)
        return self._checked()

    def _checked(self) -> Bitboard | None:
        """A quarter turn can draw a swastika, so it is not allowed to come about by chance."""
        walls = self._builder.walls
        if not self._builder.has_its_count():
            return None
        if self._spec.symmetry == "quarter-turn" or any(self._fixed) or not self._is_square:
            return walls
        turned = orbits(*self._spec.size, "quarter-turn").with_images(walls)
        return None if turned == walls else walls


class Scatter:
    """Symmetric walls at random, as many as were asked for."""

    patience = 1

    def __init__(self, width: int, height: int, black: float, symmetry: str) -> None:
        self.squares = all_squares(width, height)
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


_scatter = lru_cache(maxsize=8)(Scatter)
WallSource = Crafted | Scatter


def wall_source(spec: AkariSpec) -> WallSource:
    if spec.style != CRAFTED and not spec.walls:
        return _scatter(*spec.size, spec.black, spec.symmetry)
    return Crafted(spec)
