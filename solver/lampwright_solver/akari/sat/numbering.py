"""One layout under any numbers at all, for trying out changes to a draft."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from itertools import count

from lampwright_solver.akari.board.bitboard import (
    Bitboard,
    Cell,
    Layout,
    Numbers,
    cells,
    mask_of,
    whole,
)
from lampwright_solver.akari.sat import cnf
from lampwright_solver.akari.sat.solvers import BoardSolver, BudgetSpent

Numbering = Mapping[Cell, int]
"""The number on each wall that has one."""

_CONFLICTS = 5000
_CONFLICTS_PER_SEARCH = 10
_NO_NUMBERS = Numbers(0, 0, 0, 0, 0)


class NumberSolver(BoardSolver):
    """Each wall has a selector for each number, which holds its sides to that many bulbs."""

    def __init__(self, layout: Layout, spend: Callable[[int], None]) -> None:
        """`spend` is told how many ordinary searches each is worth, and may raise."""
        super().__init__(layout, _NO_NUMBERS)
        self.layout, self._spend = layout, spend
        self.walls = whole(layout.width, layout.height) ^ layout.white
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
            if not (blamed := self._blamed(kept)):
                return None
            dropped.append(blamed[0])
            del kept[blamed[0]]
        for selector in dropped[:-1]:
            if (better := self._search([self._avoiding, *kept, selector])) is not None:
                kept[selector], bulbs = None, better
        return bulbs

    def _blamed(self, selectors: Iterable[int]) -> list[int]:
        core = set(self._sat.get_core() or ())
        return [selector for selector in selectors if selector in core]

    def _assuming(self, numbers: Numbering) -> list[int]:
        return [self._selectors[item] for item in numbers.items()]

    def _search(self, assumptions: list[int]) -> Bitboard | None:
        self._spend(1)
        # Trying bulbs before gaps lights an open board at once, where the default gets lost.
        self._sat.set_phases(self._white_cells)
        self._sat.conf_budget(_CONFLICTS)
        if (answer := self._satisfiable(assumptions)) is None:
            self._spend(_CONFLICTS // _CONFLICTS_PER_SEARCH)
            raise BudgetSpent
        white = self.layout.runs[0]
        return mask_of(filter(white.__contains__, self._sat.get_model())) if answer else None
