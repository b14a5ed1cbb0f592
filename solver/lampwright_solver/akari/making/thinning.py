"""Taking numbers away, one at a time, while PySAT proves that one solution is left."""

from collections.abc import Generator
from random import Random

from lampwright_solver.akari.board.bitboard import Bitboard, Cell, cells
from lampwright_solver.akari.board.position import Position
from lampwright_solver.akari.making.search import Budget, Graded
from lampwright_solver.akari.reasoning.deduction import moves_up_to, rate
from lampwright_solver.akari.sat.solvers import BoardSolver, ClueSolver

_OFFERS_PER_PLANTING = 2
_THINNINGS_PER_PLANTING = 20


def keep_every_number(
    planting: Graded, random: Random, budget: Budget
) -> Generator[Graded, None, None]:
    with BoardSolver(planting.layout, planting.numbers) as solver:
        solver.rule_out(planting.bulbs)
        if solver.solution() is None:
            yield planting


def thin_at_random(
    planting: Graded, random: Random, budget: Budget, *, keep: int, hardest: str
) -> Generator[Graded, None, None]:
    """Thin towards `keep` numbers, and offer boards whose grade is at most `hardest`."""
    layout, numbers, bulbs, *_ = planting
    walls = shown = numbers.all
    # Minimal boards come out too easy less often if the numbers that fill themselves go first.
    giveaways = 0 if keep else Position.start(layout, numbers).full()
    refused = put_back = offers = 0
    with ClueSolver(layout, numbers, bulbs, walls) as solver:
        if not solver.is_unique():
            return
        for _ in range(_THINNINGS_PER_PLANTING):
            budget.spend(walls.bit_count())
            groups = giveaways & ~put_back, refused & ~put_back, ~put_back, put_back
            order = _shuffled(random, shown, *groups)
            shown = solver.thin(order, len(order) - keep)
            position = Position.start(layout, numbers.only(shown))
            grade, difficulty = rate(moves_up_to(hardest, position, bulbs))
            if position.dark:
                # Too hard. Put numbers back where solving stopped, and remove those last.
                needed = walls & ~shown & layout.around(position.open)
                shown, put_back = shown | needed, put_back | needed
                continue
            yield Graded(layout, position.numbers, bulbs, grade, difficulty)
            if (offers := offers + 1) == _OFFERS_PER_PLANTING:
                return
            # Refused, most likely as too easy. Start again, and remove its numbers first.
            shown, refused, put_back = walls, shown, 0


def _shuffled(random: Random, squares: Bitboard, *groups: Bitboard) -> list[Cell]:
    """The squares in random order, but those of an earlier group before those of a later."""
    order = []
    for group in groups:
        if part := squares & group:
            order += sorted(cells(part), key=lambda _: random.random())
            squares ^= part
    return order
