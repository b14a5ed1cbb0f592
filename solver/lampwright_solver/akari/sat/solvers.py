"""Everything that asks PySAT.

Models and cores differ between back ends and versions. What generation does depends only on
yes-or-no answers, so that a seed gives the same puzzle everywhere.
"""

import signal
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Self

from pysat.solvers import Minicard

from lampwright_solver.akari.board.bitboard import Layout, Numbers, cells, mask_of
from lampwright_solver.akari.sat import cnf

# Work, not seconds, so that a verdict does not depend on the machine. Published puzzles
# need up to 200 conflicts, and an empty 200×200 board some thousands.
CONFLICT_BUDGET = 50_000
PROPAGATION_BUDGET = 20_000_000
# Ctrl-C is heard only between calls, so the budget is spent in parts.
_PARTS = 10
# The most numbers that one live solver tries to remove.
_BATCH = 300


class BudgetSpent(Exception):
    pass


class _LayoutSolver:
    """A live solver that knows the rules, with these numbers. Use it in a `with` block."""

    _lighting = staticmethod(cnf.every_square_is_lit_briefly)

    def __init__(self, layout: Layout, numbers: Numbers) -> None:
        self._layout = layout
        self._sat = Minicard()
        add, at_most = self._sat.add_clause, self._sat.add_atmost
        for _, number, sides in cnf.numbered_sides(layout, numbers):
            at_most(sides, number)
            at_most([-side for side in sides], len(sides) - number)
        for run in cnf.runs_with_one_bulb_at_most(layout):
            if len(run) == 2:
                add((-run[0], -run[1]))
            else:
                at_most(run, 1)
        for clause in self._lighting(layout):
            add(clause)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._sat.delete()

    def _satisfiable(self, assumptions: Sequence[int]) -> bool | None:
        """None only if a budget has been set, and is spent."""
        # Told to expect an interrupt, PySAT leaves the Ctrl-C handler alone and frees the GIL.
        answer: bool | None = self._sat.solve_limited(assumptions, True)
        return answer

    def rule_out(self, bulbs: int) -> None:
        # No solution contains another, since any further bulb would stand on a lit square.
        self._sat.add_clause([-cell for cell in cells(bulbs)])


class BoardSolver(_LayoutSolver):
    """One fixed board."""

    def solution(self) -> int | None:
        """A solution that has not been ruled out."""
        for _ in range(_PARTS):
            self._sat.conf_budget(CONFLICT_BUDGET // _PARTS)
            self._sat.prop_budget(PROPAGATION_BUDGET // _PARTS)
            if answer := self._satisfiable(()):
                return mask_of(filter(self._layout.runs[0].__contains__, self._sat.get_model()))
            if answer is not None:
                return None
        raise BudgetSpent


class Probe(_LayoutSolver):
    """Unit propagation alone, which on these clauses does just what the basic rules do."""

    _lighting = staticmethod(cnf.every_square_is_lit)

    def fix(self, bulbs: int, empty: int) -> None:
        for literal in cells(bulbs) + [-cell for cell in cells(empty)]:
            self._sat.add_clause((literal,))

    def refuted(self, literals: Iterable[int], most: int) -> list[int]:
        """The first of these assumptions that end in a conflict."""
        with _ctrl_c_held_back():
            failing = (literal for literal in literals if not self._sat.propagate((literal,))[0])
            return list(islice(failing, most))


class ClueSolver(_LayoutSolver):
    """One planted layout, under any choice of its `removable` numbers.

    Such a number's cell is its selector. True, the number holds; false, its sides differ from
    the planted bulbs; left alone, it says nothing.
    """

    def __init__(self, layout: Layout, numbers: Numbers, planted: int, removable: int) -> None:
        super().__init__(layout, numbers.only(~removable))
        self._numbers, self._planted, self._removable = numbers, planted, removable
        self._second_solutions: dict[int, list[int]] = {}
        add, bulbs = self._sat.add_clause, set(cells(planted))
        for wall, number, sides in cnf.numbered_sides(layout, numbers.only(removable)):
            for clause in cnf.exactly(number, sides):
                add((-wall, *clause))
            add([wall, *[-side if side in bulbs else side for side in sides]])
        self.rule_out(planted)

    def is_unique(self) -> bool:
        """Whether all the numbers together leave no solution but the planted one."""
        return not self._satisfiable(cells(self._removable))

    def thin(self, order: Sequence[int], quota: int, kept: int = 0) -> int:
        """Show just these numbers, which must leave one solution, and take away in turn each
        that can be spared, up to a quota. Gives the mask of those that stay."""
        if len(order) > _BATCH:
            return self._thin_in_batches(order, quota, kept)
        shown, others = dict.fromkeys(order), cells(kept)
        for wall in order:
            if len(order) - len(shown) == quota:
                break
            del shown[wall]
            if self._is_needed(wall, [*shown, *others]):
                shown[wall] = None
        return mask_of(shown) | kept

    def _is_needed(self, wall: int, shown: list[int]) -> bool:
        """A second solution must differ at this wall, which keeps the search near it. One that
        was found before will do again, if it meets these numbers."""
        if (model := self._second_solutions.get(wall)) and all(model[at - 1] > 0 for at in shown):
            return True
        if needed := self._satisfiable([-wall, *shown]):
            self._second_solutions[wall] = self._sat.get_model()
        return bool(needed)

    def _thin_in_batches(self, order: Sequence[int], quota: int, kept: int) -> int:
        """The same result, sooner: a call costs as much as its assumptions decide, while
        numbers that a solver holds for good are worked through only once."""
        shown = mask_of(order) | kept
        for start in range(0, len(order), _BATCH):
            if not (left := quota - (len(order) - (shown ^ kept).bit_count())):
                break
            batch = order[start : start + _BATCH]
            numbers, removable = self._numbers.only(shown), mask_of(batch)
            with ClueSolver(self._layout, numbers, self._planted, removable) as solver:
                shown ^= removable ^ solver.thin(batch, left)
        return shown


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """On Ctrl-C, `propagate` would jump out of C++ and leave the signal blocked for good."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, (signal.SIGINT,))
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
