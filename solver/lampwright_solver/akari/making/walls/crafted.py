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
    "half-turn": (50, 44),
    "four-way-mirror": (24, 40),
    KALEIDOSCOPE: (17, 8),
    "diagonal-mirrors": (4, 5),
    "mirror": (5, 3),
}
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
        plain: bool = False,
    ) -> None:
        """`plain` stamps single walls only, which is how the style `scatter` fills a shape."""
        self.width, self.height = size
        self._black, self._symmetry, self._shape, self._plain = black, symmetry, shape, plain
        self._symmetries = {
            name: on_small if self.width * self.height <= SMALL_AREA else on_large
            for name, (on_small, on_large) in _SYMMETRY_WEIGHTS.items()
            if (self.width == self.height or name not in ONLY_ON_SQUARE_BOARDS)
            and shape.made_symmetric(*size, name) == shape
        } or {"none": 1}

    def choose(self, random: Random) -> Bitboard | None:
        size = self.width, self.height
        design = Design() if self._plain else choose_design(*size, random)
        if self._shape.black:
            design = design._replace(
                black=_BLACK_WITH_A_SHAPE,
                ornaments=(),
                spacing=Spacing.NOT_CORNER_TO_CORNER,
                neat=False,
            )
        symmetry = self._symmetry or by_weight(self._symmetries, random)
        self._builder = WallBuilder(size, design, symmetry, self._shape, self._black, random)
        self._builder.fill()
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
