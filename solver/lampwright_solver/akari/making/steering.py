"""Thinning a planting's numbers towards a number of stars.

First every number that PySAT can spare goes, which leaves the board as hard as that order allows.
Where the reasoning of the wanted stars then gets stuck, numbers are put back. A board that is too
easy gets its numbers back and is thinned in another order, except around the steps worth keeping.
"""

from math import inf
from random import Random

from lampwright_solver.akari.board.bitboard import Numbers
from lampwright_solver.akari.making.chance import any_square
from lampwright_solver.akari.making.demands import Demands, TooEasy, TooHard
from lampwright_solver.akari.making.search import Budget, Graded, Planting
from lampwright_solver.akari.making.showing import Showing
from lampwright_solver.akari.making.spec import Span
from lampwright_solver.akari.making.taste import Taste
from lampwright_solver.akari.sat.solvers import ClueSolver

_ROUNDS = 30
# A planting is given up when this many boards in a row were too easy, and none by less.
_SETBACKS = 3


def steer(
    planting: Planting,
    demands: Demands,
    random: Random,
    budget: Budget,
    *,
    stars: Span,
    minimal: bool,
    taste: Taste,
) -> Graded | None:
    """With `minimal`, no number that could be spared stays."""
    (layout, numbers, bulbs), (fewest, most) = planting, stars
    judged: set[Numbers] = set()
    nearest, setbacks = inf, 0
    with ClueSolver(layout, numbers, bulbs, numbers.all) as solver:
        if not solver.is_unique():
            return None
        board = Showing(planting, solver, taste, random, budget)
        board.thin()
        for _ in range(_ROUNDS):
            needed, stuck = board.rate(most) if minimal else (board.help_until_solved(most), 0)
            verdict: Graded | TooHard | TooEasy
            if stuck or needed < fewest:
                verdict = TooHard(stuck) if stuck else TooEasy()
            elif board.numbers in judged:
                verdict = TooEasy()
            else:
                judged.add(board.numbers)
                verdict = demands.judge(layout, board.numbers, bulbs, needed, budget)

            match verdict:
                case Graded():
                    return verdict
                case TooEasy(by, worth_keeping):
                    if by < nearest:
                        nearest, setbacks = by, 0
                    elif (setbacks := setbacks + 1) == _SETBACKS:
                        break
                    board.thin_afresh(sparing=worth_keeping)
                case TooHard(at):
                    if not (hidden := board.hidden_beside(at)):
                        break
                    if not minimal:
                        board.put_back(any_square(hidden, random))
                    elif not board.swap_in(hidden):
                        break
    return None
