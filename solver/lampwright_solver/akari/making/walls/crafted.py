"""The wall style `crafted`: motifs stamped under a symmetry, kept apart and spread evenly.

A stamp is one copy of a motif together with its images. Each goes where the board is emptiest, if
it can do so without touching another or cutting the white squares in two. When the motifs no
longer fit, single walls make up the count, and only a density that was asked for lets them crowd.
"""

from collections.abc import Iterator
from random import Random

from lampwright_solver.akari.board.bitboard import Bitboard, Layout, whole
from lampwright_solver.akari.making.chance import any_square, by_weight, one_of
from lampwright_solver.akari.making.walls.motifs import (
    DOT,
    PLAIN,
    Design,
    Pose,
    choose_design,
    guide_squares,
    poses,
)
from lampwright_solver.akari.making.walls.shape import Shape
from lampwright_solver.akari.making.walls.symmetry import ONLY_ON_SQUARE_BOARDS, orbits

_SYMMETRY_WEIGHTS = {"half-turn": 58, "four-way-mirror": 30, "diagonal-mirrors": 10, "mirror": 2}
# Around a shape's own walls, few are added, so that the shape stands out.
_BLACK_AROUND_A_SHAPE = 12
_MISSES_PER_MOTIF = 4


class Crafted:
    """The layouts for one request. It remembers the last that it chose, so as to shift it."""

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
            name: weight
            for name, weight in _SYMMETRY_WEIGHTS.items()
            if (self.width == self.height or name not in ONLY_ON_SQUARE_BOARDS)
            and shape.made_symmetric(*size, name) == shape
        } or {"none": 1}

    def choose(self, random: Random) -> Bitboard | None:
        size = self.width, self.height
        design = PLAIN if self._plain else choose_design(*size, random)
        if self._shape.black:
            design = design._replace(black=_BLACK_AROUND_A_SHAPE, corners_touch=False)
        symmetry = self._symmetry or by_weight(self._symmetries, random)
        self._sheet = Sheet(size, design, symmetry, self._shape, self._black, random)
        self._sheet.fill()
        return self._checked()

    def shift(self, walls: Bitboard, stuck: Bitboard, random: Random) -> Bitboard | None:
        self._sheet.restamp(stuck)
        return self._checked()

    def _checked(self) -> Bitboard | None:
        walls = self._sheet.walls
        if not self._sheet.has_its_count():
            return None
        chosen_freely = self._symmetry != "quarter-turn" and self._shape == Shape()
        if chosen_freely and self.width == self.height:
            turned = orbits(self.width, self.height, "quarter-turn").with_images(walls)
            return None if turned == walls else walls
        return walls


class Sheet:
    """One design's stamps, on one board."""

    def __init__(
        self,
        size: tuple[int, int],
        design: Design,
        symmetry: str,
        shape: Shape,
        black: float | None,
        random: Random,
    ) -> None:
        self._design, self._random = design, random
        self._squares, self._stride = whole(*size), size[0] + 1
        self._beside = Layout(*size, 0).around
        self._orbits = orbits(*size, symmetry)
        self._fixed = shape.made_symmetric(*size, symmetry)
        self._guide = guide_squares(design.guide, *size, symmetry)
        self._dot = poses(DOT, *size)
        self._motifs = [ways for motif in design.motifs if (ways := poses(motif, *size))]
        if design.one_way:
            self._motifs = [[one_of(ways, random)] for ways in self._motifs]
        self._counts = self._orbits.counts_near(black) if black else []
        self._wanted = self._counts[0] if black else round(size[0] * size[1] * design.black / 100)
        self._stamps: list[Bitboard] = []
        self.walls = self._fixed.black

    def has_its_count(self) -> bool:
        return not self._counts or self.walls.bit_count() in self._counts

    def fill(self) -> None:
        """Stamp the first two motifs in turn, on the guide and then off it, and then the rest."""
        for allowed in dict.fromkeys((self._guide, self._squares)):
            self._stamp_while_they_fit(self._motifs[:2], allowed)
        self._stamp_while_they_fit(self._motifs[2:], self._squares)
        if self._counts:
            self._crowd()

    def restamp(self, stuck: Bitboard) -> None:
        """In each stuck area, lift a stamp and put one on a stuck square."""
        before, lifted = self.walls, 0
        while stuck:
            spot = any_square(stuck, self._random)
            near = self._near(self._near(spot))
            stuck &= ~self._orbits.with_images(self._near(near))
            if stamps := [stamp for stamp in self._stamps if stamp & near]:
                self._stamps.remove(stamp := one_of(stamps, self._random))
                self.walls ^= stamp
                lifted |= stamp
            if not self._counts and self._fixed.black:
                self._wanted = max(self._wanted, before.bit_count()) + 4
            for ways in self._motifs:
                if self._stamp(ways, self._free() & ~lifted, self._near(spot)):
                    break
        if self.walls == before:
            self._stamp(self._dot, self._squares & ~self.walls & ~self._fixed.white, near)
        if self.walls.bit_count() < before.bit_count():
            self.fill()

    def _stamp_while_they_fit(self, motifs: list[list[Pose]], allowed: Bitboard) -> None:
        misses = 0
        while misses < _MISSES_PER_MOTIF * len(motifs) and self.walls.bit_count() < self._wanted:
            ways = one_of(motifs, self._random)
            misses = 0 if self._stamp(ways, self._free() & allowed) else misses + 1

    def _crowd(self) -> None:
        """Reach the count with single walls: corner to corner first, and then anywhere."""
        for apart in (True, False):
            untried = self._squares & ~self._fixed.white
            while self.walls.bit_count() < self._wanted:
                untried &= ~self.walls & ~(self._beside(self.walls) if apart else 0)
                if not untried:
                    break
                square = any_square(untried, self._random)
                untried &= ~self._orbits.with_images(square)
                self._add(square)

    def _stamp(self, ways: list[Pose], free: Bitboard, target: Bitboard = 0) -> bool:
        """Try one copy of a motif on free squares, with a wall on the target or in a void."""
        pose = one_of(ways, self._random)
        corners = pose.corners
        for offset in pose.offsets:
            corners &= free >> offset
        for wanted in [target] if target else self._voids():
            covering = 0
            for offset in pose.offsets:
                covering |= wanted >> offset
            if covering & corners:
                copy = pose.squares * any_square(covering & corners, self._random)
                images = self._orbits.with_images(copy) & ~copy
                return not (self._design.airy and images & self._beside(copy)) and self._add(copy)
        return False

    def _add(self, copy: Bitboard) -> bool:
        stamp = self._orbits.with_images(copy)
        walls = self.walls | stamp
        most = max(self._counts) if self._counts else self._wanted + 3
        if walls.bit_count() > most:
            return False
        # By symmetry, what holds around one copy holds around its images, unless they join up.
        white = self._squares & ~walls
        joined = stamp & ~copy & self._beside(copy)
        if not white or not self._connected(self._beside(stamp if joined else copy) & white, white):
            return False
        self._stamps.append(stamp)
        self.walls = walls
        return True

    def _free(self) -> Bitboard:
        touching = self._beside if self._design.corners_touch else self._near
        return self._squares & ~(self.walls | touching(self.walls) | self._fixed.white)

    def _voids(self) -> Iterator[Bitboard]:
        """The squares two steps from any wall, then those one step, then all."""
        near = self._near(self.walls)
        yield self._squares & ~(near | self._beside(near))
        yield self._squares & ~near
        yield self._squares

    def _near(self, squares: Bitboard) -> Bitboard:
        """The squares and their eight neighbours."""
        wide = (squares | squares << 1 | squares >> 1) & self._squares
        return (wide | wide << self._stride | wide >> self._stride) & self._squares

    def _connected(self, squares: Bitboard, white: Bitboard) -> bool:
        """Whether white paths link all these squares."""
        reached, stride = squares & -squares, self._stride
        while squares & ~reached:
            grown = reached | reached << 1 | reached >> 1 | reached << stride | reached >> stride
            if reached == (reached := grown & white):
                return False
        return True
