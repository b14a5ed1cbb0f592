"""What planting asks of a source of walls, and which source a spec has."""

from random import Random
from typing import Protocol

from lampwright_solver.akari.board.bitboard import Bitboard
from lampwright_solver.akari.making.spec import SCATTER, AkariSpec
from lampwright_solver.akari.making.walls.crafted import Crafted
from lampwright_solver.akari.making.walls.scatter import scatter
from lampwright_solver.akari.making.walls.shape import Shape


class WallSource(Protocol):
    """Gives black squares, or None when this try came to nothing."""

    patience: int
    """How many fruitless rounds of planting it takes before its walls should move."""

    def choose(self, random: Random) -> Bitboard | None: ...

    def shift(self, walls: Bitboard, stuck: Bitboard, random: Random) -> Bitboard | None:
        """Similar walls, changed near the squares where solving got stuck."""


def wall_source(spec: AkariSpec) -> WallSource:
    if spec.style == SCATTER and spec.black and spec.symmetry and not spec.walls:
        return scatter(*spec.size, spec.black, spec.symmetry)
    shape = Shape.of(spec.walls) if spec.walls else Shape()
    # Levels are made in bulk, and their rules for numbers suit few of the rarer designs.
    plain, quick = spec.style == SCATTER, bool(spec.level)
    return Crafted(spec.size, spec.black, spec.symmetry, shape, plain=plain, quick=quick)
