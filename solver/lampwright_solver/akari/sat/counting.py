"""How many solutions a draft has, and where they differ."""

from lampwright_solver.akari.board.bitboard import Bitboard, Layout, Numbers, cells
from lampwright_solver.akari.sat.solvers import PROPAGATION_BUDGET, BoardSolver, BudgetSpent
from lampwright_solver.values import MAX_SOLUTIONS

MAX_AREA = 100 * 100


class Counter(BoardSolver):
    """All its searches share one budget. Past that, or past MAX_AREA, it raises BudgetSpent."""

    def __init__(self, layout: Layout, numbers: Numbers) -> None:
        if layout.width * layout.height > MAX_AREA:
            raise BudgetSpent
        super().__init__(layout, numbers)

    def survey(self, known: Bitboard) -> tuple[int, Bitboard]:
        """The count up to MAX_SOLUTIONS, and every square that is a bulb in only some of them.

        The first hundred may all differ in one corner. So after those, each search must differ
        from the known solution on a square where none has yet, until that is impossible.
        """
        count, ambiguous = 1, 0
        self.rule_out(known)
        while (bulbs := self._within_budget()) is not None:
            count, ambiguous = count + 1, ambiguous | bulbs ^ known
            if count < MAX_SOLUTIONS:
                self.rule_out(bulbs)
                continue
            same = self._layout.white & ~ambiguous
            changes = [-cell for cell in cells(same & known)] + cells(same & ~known)
            self._sat.add_clause(changes)
            self._sat.set_phases(changes)
        return min(count, MAX_SOLUTIONS), ambiguous

    def _within_budget(self) -> Bitboard | None:
        if self._sat.accum_stats()["propagations"] > PROPAGATION_BUDGET:
            raise BudgetSpent
        return self.solution()
