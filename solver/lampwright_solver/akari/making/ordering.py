"""How a puzzle to order is planted and thinned: which taste, how many stars, by which rule."""

from contextlib import closing
from random import Random

from lampwright_solver.akari.board.position import Position
from lampwright_solver.akari.making.chance import one_of
from lampwright_solver.akari.making.demands import Demands
from lampwright_solver.akari.making.replanting import replant
from lampwright_solver.akari.making.search import Budget, Graded, Offers, Planting, WallSource
from lampwright_solver.akari.making.spec import SCATTER, AkariSpec
from lampwright_solver.akari.making.steering import steer
from lampwright_solver.akari.making.taste import choose_taste
from lampwright_solver.akari.making.thinning import thin_to_level
from lampwright_solver.akari.making.walls.crafted import Crafted
from lampwright_solver.akari.making.walls.scatter import scatter
from lampwright_solver.akari.making.walls.shape import Shape
from lampwright_solver.akari.reasoning.deduction import overlap_moves, rate

# A taste is kept for this many tries, or the tastes that are quick to meet would prevail.
_TRIES_PER_TASTE = 8
# Of a range of stars, one is aimed at for this many tries. After that, any of them will do.
_TRIES_PER_AIM = 24


def wall_source(spec: AkariSpec) -> WallSource:
    if spec.style == SCATTER and spec.black and spec.symmetry and not spec.walls:
        return scatter(*spec.size, spec.black, spec.symmetry)
    shape = Shape.of(spec.walls) if spec.walls else Shape()
    return Crafted(spec.size, spec.black, spec.symmetry, shape, plain=spec.style == SCATTER)


class Order:
    """One puzzle in the making. A try is a call of `plant`, and then of `thin` if that worked."""

    def __init__(self, spec: AkariSpec, random: Random) -> None:
        self._spec, self._tries = spec, 0
        self._taste = choose_taste(spec, random)
        self._aim = one_of(range(spec.stars[0], spec.stars[1] + 1), random)
        self.demands = Demands(spec)

    def plant(self, walls: WallSource, random: Random, budget: Budget) -> Planting | None:
        self._tries += 1
        if self._tries % _TRIES_PER_TASTE == 0:
            self._taste = choose_taste(self._spec, random)
        return replant(
            walls,
            random,
            budget,
            taste=self._taste,
            stars=self._stars_to_plant_with(),
            frugal=self._spec.removed in (None, 1) and not self._taste.symmetric,
            every_wall=self._spec.removed == 0,
            on_failure=self.demands.note_stuck,
        )

    def thin(self, planting: Planting, random: Random, budget: Budget) -> Offers:
        self.demands.note_planted()
        if self._spec.removed not in (None, 1):
            return self._thin_by_share(planting, random, budget)
        return steer(
            planting,
            random,
            budget,
            stars=self._stars(),
            minimal=self._spec.removed == 1,
            taste=self._taste,
            demands=self.demands,
        )

    def _stars(self) -> tuple[int, int]:
        spec = self._spec
        aiming = self._tries <= _TRIES_PER_AIM and not spec.level and not spec.difficulty
        return (self._aim, self._aim) if aiming else spec.stars

    def _stars_to_plant_with(self) -> int:
        """Two stars are quick, and are enough unless the walls cannot move."""
        return min(self._stars()[1], 3 if self._spec.walls and self._tries > 1 else 2)

    def _thin_by_share(self, planting: Planting, random: Random, budget: Budget) -> Offers:
        """Easy and medium say how many numbers stay, which leaves nothing to steer."""
        spec, (layout, numbers, bulbs) = self._spec, planting
        graded = Graded(*planting, *rate(overlap_moves(Position.start(layout, numbers))))
        with closing(thin_to_level(spec, graded, random, budget)) as boards:
            for board in boards:
                verdict = self.demands.judge(layout, board.numbers, bulbs, spec.stars[0], budget)
                if isinstance(verdict, Graded):
                    yield verdict
