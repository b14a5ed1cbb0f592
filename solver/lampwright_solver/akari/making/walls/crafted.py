"""The wall style `crafted`: each layout has a design and a symmetry of its own."""

from random import Random

from lampwright_solver.akari.board.bitboard import Bitboard
from lampwright_solver.akari.making.chance import by_weight
from lampwright_solver.akari.making.walls.design import SMALL_AREA, Design, choose_design
from lampwright_solver.akari.making.walls.geometry import Spacing
from lampwright_solver.akari.making.walls.shape import Shape
from lampwright_solver.akari.making.walls.stamping import WallBuilder
from lampwright_solver.akari.making.walls.symmetry import (
    KALEIDOSCOPE,
    ONLY_ON_SQUARE_BOARDS,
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
_LEAST_BLACK_WHEN_QUICK = 21
# Few walls are added to those of a shape, so that it stands out.
_BLACK_WITH_A_SHAPE = 12


class Crafted:
    """The layouts for one request. It remembers the last that it chose, so as to shift it."""

    patience = 4

    def __init__(
        self,
        size: tuple[int, int],
        black: float | None,
        symmetry: str | None,
        shape: Shape,
        *,
        plain: bool,
        quick: bool,
    ) -> None:
        """`plain` stamps single walls only, which is how the style `scatter` fills a shape.
        `quick` draws each design just once, and none is sparse."""
        self.width, self.height = size
        self._black, self._symmetry, self._shape, self._plain = black, symmetry, shape, plain
        self._quick = quick
        self._design, self._layouts = Design(), 0
        self._symmetries = {
            name: on_small if self.width * self.height <= SMALL_AREA else on_large
            for name, (on_small, on_large) in _SYMMETRY_WEIGHTS.items()
            if (self.width == self.height or name not in ONLY_ON_SQUARE_BOARDS)
            and shape.made_symmetric(*size, name) == shape
        } or {"none": 1}

    def choose(self, random: Random) -> Bitboard | None:
        size = self.width, self.height
        if not self._plain and (self._quick or self._layouts % _LAYOUTS_PER_DESIGN == 0):
            self._design = choose_design(*size, random)
        design, self._layouts = self._design, self._layouts + 1
        if self._quick:
            design = design._replace(black=max(design.black, _LEAST_BLACK_WHEN_QUICK), drafts=1)
        if self._shape.black:
            design = design._replace(
                black=_BLACK_WITH_A_SHAPE,
                ornaments=(),
                spacing=Spacing.NOT_CORNER_TO_CORNER,
                neat=False,
            )
        symmetry = self._symmetry or by_weight(self._symmetries, random)
        drafts = [
            WallBuilder(size, design, symmetry, self._shape, self._black, random)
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
        if self._symmetry == "quarter-turn" or self._shape != Shape() or self.width != self.height:
            return walls
        turned = orbits(self.width, self.height, "quarter-turn").with_images(walls)
        return None if turned == walls else walls
