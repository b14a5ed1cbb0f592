"""How a puzzle to order is planted and thinned: which taste, how many stars, by which rule."""

from random import Random

from lampwright_solver.akari.board.position import Position
from lampwright_solver.akari.making.chance import one_of
from lampwright_solver.akari.making.demands import Demands
from lampwright_solver.akari.making.replanting import replant
from lampwright_solver.akari.making.search import Budget, Graded, Planting, WallSource
from lampwright_solver.akari.making.spec import SCATTER, AkariSpec
from lampwright_solver.akari.making.steering import steer
from lampwright_solver.akari.making.taste import choose_taste
from lampwright_solver.akari.making.thinning import meets_level, thin_to_level
from lampwright_solver.akari.making.walls.crafted import Crafted
from lampwright_solver.akari.making.walls.scatter import scatter
from lampwright_solver.akari.making.walls.shape import Shape
from lampwright_solver.akari.reasoning.grading import overlap_rounds, rate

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
            stars=min(self._stars()[1], 3),
            # Quick reasoning is enough, unless the request leaves little choice.
            thorough=bool(self._spec.walls or self._spec.numbers) and self._tries > 1,
            frugal=self._spec.removed in (None, 1) and not self._taste.symmetric,
            every_wall=self._spec.removed == 0,
            on_failure=self.demands.note_stuck,
        )

    def thin(
        self, planting: Planting, demands: Demands, random: Random, budget: Budget
    ) -> Graded | None:
        demands.note_planted()
        if self._spec.removed not in (None, 1):
            return self._thin_by_share(planting, demands, random, budget)
        stars, minimal = self._stars(), self._spec.removed == 1
        return steer(
            planting, demands, random, budget, stars=stars, minimal=minimal, taste=self._taste
        )

    def _stars(self) -> tuple[int, int]:
        spec = self._spec
        aiming = self._tries <= _TRIES_PER_AIM and not spec.level and not spec.difficulty
        return (self._aim, self._aim) if aiming else spec.stars

    def _thin_by_share(
        self, planting: Planting, demands: Demands, random: Random, budget: Budget
    ) -> Graded | None:
        """Easy and medium say how many numbers stay, which leaves nothing to steer."""
        spec, (layout, numbers, bulbs) = self._spec, planting
        stars = spec.stars[0]

        def accept(board: Graded) -> bool:
            return meets_level(spec, board) and isinstance(
                demands.judge(layout, board.numbers, bulbs, stars, budget), Graded
            )

        graded = Graded(*planting, *rate(overlap_rounds(Position.start(layout, numbers))))
        found = thin_to_level(spec, graded, accept, random, budget)
        return found and found._replace(stars=stars)
