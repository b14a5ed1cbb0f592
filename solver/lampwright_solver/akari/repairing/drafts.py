"""The order in which a draft's repairs are tried, and the changes to its walls."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from lampwright_solver.akari.board.bitboard import (
    Bitboard,
    Cell,
    Layout,
    Numbers,
    bit,
    cells,
    from_rows,
    mask_of,
    to_rows,
    whole,
)
from lampwright_solver.akari.budget import Budget, OutOfWork
from lampwright_solver.akari.repairing.numbers import one_change, renumber
from lampwright_solver.akari.sat.numbering import Numbering, NumberSolver
from lampwright_solver.akari.sat.solvers import BudgetSpent
from lampwright_solver.values import Board, PuzzleError

MAX_AREA = 50 * 50

# Work is counted in squares searched, not seconds. This much takes some seconds at any size.
_WORK_BUDGET = 80_000_000
_WORK_PER_SEARCH = 300
_SEARCHES_PER_SOLVER = 20
_TRIES_ON_THE_DRAFTS_WALLS = 400
_TRIES_ON_NEW_WALLS = 25


class _Draft(NamedTuple):
    white: Bitboard
    numbers: Numbering


def repaired(board: Board) -> Board:
    """The board must have several solutions, or none."""
    if board.width * board.height > MAX_AREA:
        raise PuzzleError(f"a draft of more than {MAX_AREA:,} squares is too large to repair")
    layout, numbers = from_rows(board.rows)
    numbering = {cell: number for number, shown in enumerate(numbers) for cell in cells(shown)}
    try:
        white, fixed = _Repairer(board.width, board.height).repair(_Draft(layout.white, numbering))
    except (BudgetSpent, OutOfWork):
        raise PuzzleError(
            "the draft is too far from a puzzle to repair; give it more black squares, "
            "or have `generate --walls` fill it in"
        ) from None
    numbers = Numbers(*[mask_of(cell for cell in fixed if fixed[cell] == n) for n in range(5)])
    return Board(board.game, to_rows(Layout(board.width, board.height, white), numbers))


class _Repairer:
    def __init__(self, width: int, height: int) -> None:
        self._width, self._height = width, height
        self._budget = Budget(_WORK_BUDGET, width * height + _WORK_PER_SEARCH)

    def repair(self, draft: _Draft) -> _Draft:
        with self._solver(draft.white) as solver:
            if (numbers := one_change(solver, draft.numbers)) is not None:
                return _Draft(draft.white, numbers)
            numbers, trouble = renumber(solver, draft.numbers, _TRIES_ON_THE_DRAFTS_WALLS)
        if numbers is not None:
            return _Draft(draft.white, numbers)
        return self._one_wall(draft, trouble) or self._more_walls(draft, trouble)

    def _one_wall(self, draft: _Draft, trouble: Counter[Cell]) -> _Draft | None:
        """Tries the other colour on each square, nearest the trouble first, on half the budget."""
        layout, reserve = Layout(self._width, self._height, draft.white), self._budget.left // 2
        for square in layout.outward(whole(self._width, self._height), mask_of(trouble)):
            if self._budget.left < reserve:
                break
            with self._solver(draft.white ^ square) as solver:
                for numbers in _numberings_after_flipping(draft, square):
                    if solver.only_solution(numbers) is not None:
                        return _Draft(draft.white ^ square, numbers)
        return None

    def _more_walls(self, draft: _Draft, trouble: Counter[Cell]) -> _Draft:
        """Walls off the most troubled square until numbers can do the rest. The budget ends it."""
        white, numbers = draft.white, None
        while numbers is None:
            white ^= self._most_troubled(white, trouble)
            with self._solver(white) as solver:
                numbers, trouble = renumber(solver, draft.numbers, _TRIES_ON_NEW_WALLS)
        # A later wall may have made an earlier one needless.
        with suppress(OutOfWork):
            for wall in map(bit, cells(draft.white ^ white)):
                with self._solver(white | wall) as solver:
                    without = renumber(solver, draft.numbers, _TRIES_ON_NEW_WALLS).numbers
                if without is not None:
                    white, numbers = white | wall, without
        return _Draft(white, numbers)

    def _most_troubled(self, white: Bitboard, trouble: Counter[Cell]) -> Bitboard:
        """Of equals, the square that sees the most."""
        sight = Layout(self._width, self._height, white).sight
        return bit(max(cells(white), key=lambda cell: (trouble[cell], sight(cell).bit_count())))

    def _solver(self, white: Bitboard) -> NumberSolver:
        self._budget.spend(_SEARCHES_PER_SOLVER)
        return NumberSolver(Layout(self._width, self._height, white), self._budget.spend)


def _numberings_after_flipping(draft: _Draft, square: Bitboard) -> Iterator[Numbering]:
    cell = square.bit_length()
    yield {wall: number for wall, number in draft.numbers.items() if wall != cell}
    if square & draft.white:
        yield from ({**draft.numbers, cell: number} for number in range(5))
