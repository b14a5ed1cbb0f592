"""Everything that asks PySAT.

Models and cores differ between back ends and versions. Generation therefore acts only on
yes-or-no answers, so that a seed gives the same puzzle everywhere.
"""

import signal
from collections.abc import Iterable
from types import TracebackType
from typing import Self

from pysat.solvers import Minicard

from lampwright_solver.akari import cnf
from lampwright_solver.akari.bitboard import Layout, Numbers, bit, cells

# Conflicts, not seconds, so that a verdict does not depend on the machine.
CONFLICT_BUDGET = 200_000


class BudgetSpent(Exception):
    pass


class _LayoutSolver:
    """A live solver that knows the two rules of light. Use it in a `with` block."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._sat = Minicard()
        for run in cnf.runs_with_one_bulb_at_most(layout):
            self._sat.add_atmost(run, 1)
        for clause in cnf.every_square_is_lit(layout):
            self._sat.add_clause(clause)

    def __enter__(self) -> Self:
        # PySAT jumps out of C++ on Ctrl-C and leaves the signal blocked for good. Held back
        # here, it arrives as an ordinary KeyboardInterrupt when the block ends.
        if hasattr(signal, "pthread_sigmask"):
            self._held = signal.pthread_sigmask(signal.SIG_BLOCK, (signal.SIGINT,))
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: object, trace: TracebackType | None
    ) -> None:
        self._sat.delete()
        if hasattr(signal, "pthread_sigmask"):
            signal.pthread_sigmask(signal.SIG_SETMASK, self._held)


class BoardSolver(_LayoutSolver):
    """One fixed board."""

    def __init__(self, layout: Layout, numbers: Numbers) -> None:
        super().__init__(layout)
        for _, number, sides in cnf.numbered_sides(layout, numbers):
            for clause in cnf.exactly(number, sides):
                self._sat.add_clause(clause)

    def next_solution(self) -> int | None:
        """A solution that has not been ruled out yet, which this rules out."""
        self._sat.conf_budget(CONFLICT_BUDGET)
        found = self._sat.solve_limited()
        if found is None:
            raise BudgetSpent
        if not found:
            return None
        white = self._layout.runs[0]
        bulbs = [cell for cell in self._sat.get_model() if cell in white]
        # No solution contains another, since any further bulb would stand on a lit square.
        self._sat.add_clause([-cell for cell in bulbs])
        return sum(map(bit, bulbs))

    def fix(self, literals: Iterable[int]) -> None:
        for literal in literals:
            self._sat.add_clause((literal,))

    def refutes(self, literal: int) -> bool:
        """Whether unit propagation, which here equals the basic rules, ends in a conflict.

        Only for a solver that has never searched: learnt clauses would see further.
        """
        return not self._sat.propagate((literal,))[0]


class ClueSolver(_LayoutSolver):
    """One planted layout, under any choice of its numbers.

    A black cell's variable is its selector. True, its number holds; false, its sides differ from
    the planted bulbs; left alone, it says nothing.
    """

    def __init__(self, layout: Layout, numbers: Numbers, planted: int) -> None:
        super().__init__(layout)
        add, bulbs = self._sat.add_clause, set(cells(planted))
        for wall, number, sides in cnf.numbered_sides(layout, numbers):
            for clause in cnf.exactly(number, sides):
                add((-wall, *clause))
            add([wall, *[-side if side in bulbs else side for side in sides]])
        add([-cell for cell in sorted(bulbs)])

    def is_unique(self, shown: Iterable[int]) -> bool:
        """Whether these numbers leave no solution but the planted one."""
        return not self._sat.solve(shown)

    def can_spare(self, wall: int, others: Iterable[int]) -> bool:
        """`is_unique(others)`, given that it was unique with this wall's number too.

        A second solution would have to differ at this wall, which keeps the search near it.
        """
        return not self._sat.solve([-wall, *others])
