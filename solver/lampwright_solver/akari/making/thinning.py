"""Taking numbers away by a level's rule, one at a time, while PySAT proves one solution."""

from collections.abc import Callable
from random import Random

from lampwright_solver.akari.board.bitboard import whole
from lampwright_solver.akari.board.position import Position
from lampwright_solver.akari.making.chance import shuffled
from lampwright_solver.akari.making.search import Budget, Graded
from lampwright_solver.akari.making.spec import AkariSpec
from lampwright_solver.akari.reasoning.grading import rate, rounds_up_to
from lampwright_solver.akari.sat.solvers import BoardSolver, ClueSolver

_OFFERS_PER_PLANTING = 2
_THINNINGS_PER_PLANTING = 20

Accept = Callable[[Graded], bool]


def meets_level(spec: AkariSpec, board: Graded) -> bool:
    """Whether a thinned board has the level's grade, and as many numbers as its rule leaves."""
    if board.grade != spec.grade:
        return False
    return spec.removed == 1 or board.numbers.all.bit_count() == _numbers_to_keep(spec, board)


def thin_to_level(
    spec: AkariSpec, planting: Graded, accept: Accept, random: Random, budget: Budget
) -> Graded | None:
    if spec.removed:
        keep = _numbers_to_keep(spec, planting)
        return _thin_at_random(planting, accept, random, budget, keep, hardest=str(spec.grade))
    with BoardSolver(planting.layout, planting.numbers) as solver:
        solver.rule_out(planting.bulbs)
        return planting if solver.solution() is None and accept(planting) else None


def _numbers_to_keep(spec: AkariSpec, board: Graded) -> int:
    return spec.fewest_numbers((whole(*spec.size) ^ board.layout.white).bit_count())


def _thin_at_random(
    planting: Graded, accept: Accept, random: Random, budget: Budget, keep: int, hardest: str
) -> Graded | None:
    """Thin towards `keep` numbers, and offer boards whose grade is at most `hardest`."""
    layout, numbers, bulbs, *_ = planting
    walls = shown = numbers.all
    # Minimal boards come out too easy less often if the numbers that fill themselves go first.
    giveaways = 0 if keep else Position.start(layout, numbers).full()
    refused = put_back = offers = 0
    with ClueSolver(layout, numbers, bulbs, walls) as solver:
        if not solver.is_unique():
            return None
        for _ in range(_THINNINGS_PER_PLANTING):
            budget.spend(walls.bit_count())
            groups = giveaways & ~put_back, refused & ~put_back, ~put_back, put_back
            order = shuffled(random, shown, *groups)
            shown = solver.thin(order, len(order) - keep)
            position = Position.start(layout, numbers.only(shown))
            grade, difficulty = rate(rounds_up_to(hardest, position, bulbs))
            if position.dark:
                # Too hard. Put numbers back where solving stopped, and remove those last.
                needed = walls & ~shown & layout.around(position.open)
                shown, put_back = shown | needed, put_back | needed
                continue
            if accept(board := Graded(layout, position.numbers, bulbs, grade, difficulty)):
                return board
            if (offers := offers + 1) == _OFFERS_PER_PLANTING:
                break
            # Refused, most likely as too easy. Start again, and remove its numbers first.
            shown, refused, put_back = walls, shown, 0
    return None
