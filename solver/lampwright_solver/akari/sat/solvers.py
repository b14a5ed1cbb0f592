"""Everything that asks PySAT.

Models and cores differ between back ends and versions. What generation does depends only on
yes-or-no answers, so that a seed gives the same puzzle everywhere.
"""

import signal
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import count, islice
from typing import Self

from pysat.solvers import Glucose4, Minicard

from lampwright_solver.akari.bitboard import Bitboard, Cell, Layout, Numbers, cells, mask_of
from lampwright_solver.akari.sat import cnf
from lampwright_solver.values import MAX_SOLUTIONS, PuzzleError, Verdict

# Work, not seconds, so that a verdict does not depend on the machine. Published puzzles
# need up to 200 conflicts, and an empty 200×200 board some thousands.
CONFLICT_BUDGET = 50_000
PROPAGATION_BUDGET = 20_000_000
# Ctrl-C is heard only between calls, so the budget is spent in parts.
_PARTS = 10
_MAX_SURVEYED_AREA = 100 * 100

Numbering = Mapping[Cell, int]
"""The number on each wall that has one."""

_CONFLICTS_WHEN_REPAIRING = 5000
_CONFLICTS_PER_SEARCH = 10
_NO_NUMBERS = Numbers(0, 0, 0, 0, 0)

MAX_CLAUSES = 2_000_000


class BudgetSpent(Exception):
    pass


class BoardSolver:
    """A live solver that knows the rules, with these numbers. Use it in a `with` block."""

    def __init__(self, layout: Layout, numbers: Numbers, *, briefly: bool = True) -> None:
        self.layout = layout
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
        for clause in cnf.every_square_is_lit(layout, briefly=briefly):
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

    def _bulbs(self) -> Bitboard:
        white = self.layout.runs[0]
        return mask_of(literal for literal in self._sat.get_model() if literal in white)

    def rule_out(self, bulbs: Bitboard) -> None:
        # No solution contains another, since any further bulb would stand on a lit square.
        self._sat.add_clause([-cell for cell in cells(bulbs)])

    def solution(self) -> Bitboard | None:
        """A solution that has not been ruled out."""
        for _ in range(_PARTS):
            self._sat.conf_budget(CONFLICT_BUDGET // _PARTS)
            self._sat.prop_budget(PROPAGATION_BUDGET // _PARTS)
            if answer := self._satisfiable(()):
                return self._bulbs()
            if answer is not None:
                return None
        raise BudgetSpent


def survey(layout: Layout, numbers: Numbers, known: Bitboard) -> tuple[int, Bitboard]:
    """How many solutions there are, up to MAX_SOLUTIONS, and every square on which they differ.

    The first hundred may all differ in one corner. So after those, each search must differ from
    the known solution on a square where none has yet, until that is impossible. The searches
    share one budget.
    """
    if layout.width * layout.height > _MAX_SURVEYED_AREA:
        raise BudgetSpent
    count, ambiguous = 1, 0
    with BoardSolver(layout, numbers) as solver:
        solver.rule_out(known)
        while solver._sat.accum_stats()["propagations"] <= PROPAGATION_BUDGET:
            if (bulbs := solver.solution()) is None:
                return min(count, MAX_SOLUTIONS), ambiguous
            count, ambiguous = count + 1, ambiguous | (bulbs ^ known)
            if count < MAX_SOLUTIONS:
                solver.rule_out(bulbs)
            else:
                same = layout.white & ~ambiguous
                changes = [-cell for cell in cells(same & known)] + cells(same & ~known)
                solver._sat.add_clause(changes)
                solver._sat.set_phases(changes)
    raise BudgetSpent


class Probe(BoardSolver):
    """Unit propagation alone, which does just what the basic rules do if not set up `briefly`."""

    def fix(self, bulbs: Bitboard, empty: Bitboard) -> None:
        for literal in cells(bulbs) + [-cell for cell in cells(empty)]:
            self._sat.add_clause((literal,))

    def refuted(self, literals: Iterable[int], most: int) -> list[int]:
        """The first of these assumptions that end in a conflict."""
        with _ctrl_c_held_back():
            failing = (literal for literal in literals if not self._sat.propagate((literal,))[0])
            return list(islice(failing, most))


class ThinningSolver(BoardSolver):
    """One planted layout, under any choice of its `removable` numbers.

    Such a number's cell is its selector. True, the number holds; false, its sides differ from
    the planted bulbs; left alone, it says nothing.
    """

    def __init__(
        self, layout: Layout, numbers: Numbers, planted: Bitboard, removable: Bitboard
    ) -> None:
        super().__init__(layout, numbers.only(~removable))
        self._removable = removable
        self._second_solutions: dict[Cell, list[int]] = {}
        add, bulbs = self._sat.add_clause, set(cells(planted))
        for wall, number, sides in cnf.numbered_sides(layout, numbers.only(removable)):
            for clause in cnf.exactly(number, sides):
                add((-wall, *clause))
            add([wall, *[-side if side in bulbs else side for side in sides]])
        self.rule_out(planted)

    def is_unique(self) -> bool:
        """Whether all the numbers together leave no solution but the planted one."""
        return not self._satisfiable(cells(self._removable))

    def thin(self, order: Sequence[Cell], quota: int, kept: Bitboard = 0) -> Bitboard:
        """Show just these numbers, which must leave one solution, and take away in turn each
        that can be spared, up to a quota. Gives the mask of those that stay."""
        shown, others = dict.fromkeys(order), cells(kept)
        for wall in order:
            if len(order) - len(shown) == quota:
                break
            del shown[wall]
            if self._is_needed(wall, [*shown, *others]):
                shown[wall] = None
        return mask_of(shown) | kept

    def _is_needed(self, wall: Cell, shown: list[Cell]) -> bool:
        """A second solution must differ at this wall, which keeps the search near it. One that
        was found before will do again, if it meets these numbers."""
        if (model := self._second_solutions.get(wall)) and all(model[at - 1] > 0 for at in shown):
            return True
        if needed := self._satisfiable([-wall, *shown]):
            self._second_solutions[wall] = self._sat.get_model()
        return bool(needed)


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


class NumberSolver(BoardSolver):
    """One layout under any numbers at all, for trying out changes to a draft.

    Each wall has a selector for each number, which holds its sides to that many bulbs.
    """

    def __init__(self, layout: Layout, spend: Callable[[int], None]) -> None:
        """`spend` is told how many ordinary searches each is worth, and may raise."""
        super().__init__(layout, _NO_NUMBERS)
        self._spend = spend
        self.walls = layout.board ^ layout.white
        self._variables = count(max(self._sat.nof_vars(), layout.stride * layout.height) + 1)
        self._white_cells = cells(layout.white)
        self._avoiding = next(self._variables)
        self._selectors: dict[tuple[Cell, int], int] = {}
        for wall, _, sides in cnf.numbered_sides(layout, _NO_NUMBERS._replace(zero=self.walls)):
            for number in range(5):
                selector = self._selectors[wall, number] = next(self._variables)
                for clause in cnf.exactly(number, sides):
                    self._sat.add_clause((-selector, *clause))

    def find(
        self, numbers: Numbering, *, other_than: Bitboard | None = None, keeping: Bitboard = 0
    ) -> Bitboard | None:
        """A solution under these numbers that has the bulbs `keeping`."""
        assumptions = self._assuming(numbers) + cells(keeping)
        if other_than is None:
            return self._search(assumptions)
        switch = next(self._variables)
        self._sat.add_clause([-switch, *[-cell for cell in cells(other_than)]])
        found = self._search([switch, *assumptions])
        self._sat.add_clause([-switch])
        return found

    def only_solution(self, numbers: Numbering) -> Bitboard | None:
        """None too if that is too hard to tell."""
        with suppress(BudgetSpent):
            bulbs = self.find(numbers)
            if bulbs is not None and self.find(numbers, other_than=bulbs) is None:
                return bulbs
        return None

    def avoid(self, bulbs: Bitboard, empty: Bitboard) -> None:
        """`nearest` will give no solution with all these bulbs and none on the empty squares."""
        self._sat.add_clause([-self._avoiding, *[-cell for cell in cells(bulbs)], *cells(empty)])

    def nearest(self, numbers: Numbering) -> Bitboard | None:
        """A solution that is not to be avoided, and that breaks no number without need.

        While there is none, it drops one of the numbers that the solver blames. Then it takes
        back each dropped number that it can.
        """
        kept, dropped = dict.fromkeys(self._assuming(numbers)), []
        while (bulbs := self._search([self._avoiding, *kept])) is None:
            core = set(self._sat.get_core() or ())
            if not (blamed := next((selector for selector in kept if selector in core), None)):
                return None
            dropped.append(blamed)
            del kept[blamed]
        for selector in dropped[:-1]:
            if (better := self._search([self._avoiding, *kept, selector])) is not None:
                kept[selector], bulbs = None, better
        return bulbs

    def _assuming(self, numbers: Numbering) -> list[int]:
        return [self._selectors[item] for item in numbers.items()]

    def _search(self, assumptions: list[int]) -> Bitboard | None:
        self._spend(1)
        # Trying bulbs before gaps lights an open board at once, where the default gets lost.
        self._sat.set_phases(self._white_cells)
        self._sat.conf_budget(_CONFLICTS_WHEN_REPAIRING)
        if (answer := self._satisfiable(assumptions)) is None:
            self._spend(_CONFLICTS_WHEN_REPAIRING // _CONFLICTS_PER_SEARCH)
            raise BudgetSpent
        return self._bulbs() if answer else None


def certificate(verdict: Verdict) -> dict[str, str]:
    """A proof that there is no second solution, for an outside program: files, by extension.

    `cnf` holds the rules, and a last clause that forbids the solution. `drup` refutes that
    formula. Minicard logs no proofs, so this asks Glucose.
    """
    board, solution = verdict.board, verdict.solution or ()
    bulbs = [row * board.width + column + 1 for row, column in solution]
    clauses = list(islice(cnf.plain_clauses(board), MAX_CLAUSES + 1))
    if len(clauses) > MAX_CLAUSES:
        raise PuzzleError(f"a proof is written for at most {MAX_CLAUSES:,} clauses")
    clauses.append([-bulb for bulb in bulbs])
    with Glucose4(bootstrap_with=clauses, with_proof=True) as solver:
        solver.conf_budget(CONFLICT_BUDGET)
        if solver.solve_limited(expect_interrupt=True) is not False:
            raise PuzzleError("no proof was found that it has only this solution")
        # Deletions only speed a checker up, and some checkers refuse them.
        lemmas = [line for line in solver.get_proof() if not line.startswith("d") and line != "0"]
    formula = [
        f"c akari {board.width}x{board.height}, id {board.id}: it has no second solution",
        *[f"c row {row}" for row in board.rows],
        f"c variable row*{board.width}+column+1 is a bulb; rows and columns count from 0",
        "c the last clause forbids the one solution",
        f"p cnf {board.width * board.height} {len(clauses)}",
        *[" ".join(map(str, (*clause, 0))) for clause in clauses],
    ]
    return {"cnf": "\n".join(formula) + "\n", "drup": "\n".join([*lemmas, "0"]) + "\n"}
