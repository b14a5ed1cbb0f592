"""Taking a planting's numbers away, one at a time under PySAT's proof, towards a number of stars.

First as many go as the spec's rule asks, which leaves the board as hard as that order allows.
Where the reasoning of the wanted stars then gets stuck, numbers are put back. A board that is too
easy gets its numbers back and is thinned in another order, except around the steps worth keeping.
"""

from math import inf
from random import Random

from lampwright_solver.akari.board.bitboard import Numbers
from lampwright_solver.akari.budget import Budget
from lampwright_solver.akari.making.chance import any_square
from lampwright_solver.akari.making.judging import Accepted, Judge, TooEasy, TooHard
from lampwright_solver.akari.making.planting import Planting
from lampwright_solver.akari.making.spec import AkariSpec
from lampwright_solver.akari.making.taste import Taste
from lampwright_solver.akari.making.visible import VisibleNumbers
from lampwright_solver.akari.sat.solvers import ClueSolver

_ROUNDS = 30
# A planting is given up when this many boards in a row were too easy, and none by less.
_SETBACKS = 5


def thin(
    spec: AkariSpec, taste: Taste, planting: Planting, judge: Judge, random: Random, budget: Budget
) -> Accepted | None:
    layout, numbers, bulbs = planting
    removable = 0 if spec.removed == 0 else numbers.all
    with ClueSolver(layout, numbers, bulbs, removable) as solver:
        if not solver.is_unique():
            return None
        judge.note_planted()
        if removable:
            keep = spec.fewest_numbers(spec.area - layout.white.bit_count())
            visible = VisibleNumbers(planting, solver, taste, keep, random, budget)
            return _steer(spec, visible, judge, random, budget)
    verdict = judge.verdict(spec, planting, budget)
    return verdict if isinstance(verdict, Accepted) else None


def _steer(
    spec: AkariSpec, visible: VisibleNumbers, judge: Judge, random: Random, budget: Budget
) -> Accepted | None:
    """A level fixes how many numbers stay, so there each that comes back sends another away."""
    (fewest, most), judged = spec.stars, set[Numbers]()
    nearest, setbacks = inf, 0
    visible.thin()
    for _ in range(_ROUNDS):
        verdict: Accepted | TooHard | TooEasy = TooEasy()
        if (
            spec.level or visible.help_until_solved(most) >= fewest
        ) and visible.numbers not in judged:
            judged.add(visible.numbers)
            verdict = judge.verdict(spec, visible.planting, budget)

        match verdict:
            case Accepted():
                return verdict
            case TooEasy(by, worth_keeping):
                if by < nearest:
                    nearest, setbacks = by, 0
                elif (setbacks := setbacks + 1) == _SETBACKS:
                    break
                visible.thin_afresh(sparing=worth_keeping)
            case TooHard(at):
                if not (hidden := visible.hidden_beside(at)):
                    break
                if not spec.level:
                    visible.put_back(any_square(hidden, random))
                elif most == 2 and not spec.difficulty:
                    visible.swap_in_helpers(most)
                elif not visible.swap_in(hidden):
                    break
    return None
