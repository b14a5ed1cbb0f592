"""Making a draft unique with few changes: to its numbers if they can do it, and else its walls."""

from collections import Counter
from contextlib import suppress

from lampwright_solver.akari.bitboard import (
    Bitboard,
    Cell,
    Layout,
    Numbers,
    bit,
    cells,
    each,
    from_rows,
    mask_of,
    to_rows,
)
from lampwright_solver.akari.budget import Budget, OutOfWork
from lampwright_solver.akari.sat.solvers import BudgetSpent, Numbering, NumberSolver
from lampwright_solver.values import Board, PuzzleError

_MAX_AREA = 50 * 50

# Work is counted in squares searched, not seconds. This much takes some seconds at any size.
_WORK_BUDGET = 80_000_000
_WORK_PER_SEARCH = 300
_SEARCHES_PER_SOLVER = 20
_TRIES_ON_THE_DRAFTS_WALLS = 400
_TRIES_ON_NEW_WALLS = 25
_SOLUTIONS_COMPARED = 6

_Repaired = tuple[Bitboard, Numbering]
"""The white squares, and the numbers."""


def repaired(board: Board) -> Board:
    """The board must have several solutions, or none."""
    if board.width * board.height > _MAX_AREA:
        raise PuzzleError(f"a draft of more than {_MAX_AREA:,} squares is too large to repair")
    try:
        white, fixed = _Repairer(board).repair()
    except (BudgetSpent, OutOfWork):
        raise PuzzleError(
            "the draft is too far from a puzzle to repair; give it more black squares, "
            "or have `generate --walls` fill it in"
        ) from None
    numbers = Numbers(*[mask_of(cell for cell in fixed if fixed[cell] == n) for n in range(5)])
    return Board(board.game, to_rows(Layout(board.width, board.height, white), numbers))


class _Repairer:
    def __init__(self, board: Board) -> None:
        self._layout, numbers = from_rows(board.rows)
        self._draft = {cell: n for n, shown in enumerate(numbers) for cell in cells(shown)}
        self._budget = Budget(_WORK_BUDGET, board.width * board.height + _WORK_PER_SEARCH)

    def repair(self) -> _Repaired:
        with self._solver(self._layout.white) as solver:
            if (numbers := _one_change(solver, self._draft)) is None:
                numbers, trouble = _renumber(solver, self._draft, _TRIES_ON_THE_DRAFTS_WALLS)
        if numbers is not None:
            return self._layout.white, numbers
        return self._one_wall(trouble) or self._more_walls(trouble)

    def _one_wall(self, trouble: Counter[Cell]) -> _Repaired | None:
        """Tries the other colour on each square, nearest the trouble first, on half the budget."""
        layout, reserve = self._layout, self._budget.left // 2
        for square in layout.outward(layout.board, mask_of(trouble)):
            if self._budget.left < reserve:
                break
            cell = square.bit_length()
            blank = {wall: number for wall, number in self._draft.items() if wall != cell}
            numbered = [blank | {cell: n} for n in range(5)] if square & layout.white else []
            with self._solver(layout.white ^ square) as solver:
                for numbers in (blank, *numbered):
                    if solver.only_solution(numbers) is not None:
                        return layout.white ^ square, numbers
        return None

    def _more_walls(self, trouble: Counter[Cell]) -> _Repaired:
        """Walls off the most troubled square until numbers can do the rest. The budget ends it."""
        white, sight, numbers = self._layout.white, self._layout.sight, None
        while numbers is None:
            # Of equals, the square that sees the most.
            white ^= bit(max(cells(white), key=lambda at: (trouble[at], sight(at).bit_count())))
            with self._solver(white) as solver:
                numbers, trouble = _renumber(solver, self._draft, _TRIES_ON_NEW_WALLS)
            sight = solver.layout.sight
        # A later wall may have made an earlier one needless.
        with suppress(OutOfWork):
            for wall in each(self._layout.white ^ white):
                with self._solver(white | wall) as solver:
                    without, _ = _renumber(solver, self._draft, _TRIES_ON_NEW_WALLS)
                if without is not None:
                    white, numbers = white | wall, without
        return white, numbers

    def _solver(self, white: Bitboard) -> NumberSolver:
        self._budget.spend(_SEARCHES_PER_SOLVER)
        layout = Layout(self._layout.width, self._layout.height, white)
        return NumberSolver(layout, self._budget.spend)


def _one_change(solver: NumberSolver, draft: Numbering) -> Numbering | None:
    """Tries every number on every wall, the blank ones first. Removing one never does better."""
    one = solver.find(draft)
    other = None if one is None else solver.find(draft, other_than=one)
    both = [_full_numbering(solver, bulbs) for bulbs in (one, other) if bulbs is not None]
    for wall in sorted(cells(solver.walls), key=draft.__contains__):
        rest = {cell: number for cell, number in draft.items() if cell != wall}
        if not both and solver.find(rest) is None:
            continue  # The fault lies elsewhere.
        for number in range(5):
            keeps_both = both and all(numbers[wall] == number for numbers in both)
            if not keeps_both and solver.only_solution(rest | {wall: number}) is not None:
                return rest | {wall: number}
    return None


def _renumber(
    solver: NumberSolver, draft: Numbering, tries: int
) -> tuple[Numbering | None, Counter[Cell]]:
    """Of a few solutions that numbers can single out, takes the one that needs fewest changes.

    Numbers can single a solution out only if it is unique with a number on every wall. Where it
    is not, some of its bulbs can be swapped for others unnoticed. The same swap works in every
    solution that looks the same in that place, so all of those are passed over from then on.
    Also gives the trouble: how often each square took part in such a swap.
    """
    found: list[Numbering] = []
    trouble: Counter[Cell] = Counter()
    # On an open board, showing that no solution is left is a pigeonhole problem, and is given up.
    with suppress(BudgetSpent):
        for _ in range(tries):
            if len(found) == _SOLUTIONS_COMPARED or (bulbs := solver.nearest(draft)) is None:
                break
            numbers = _full_numbering(solver, bulbs)
            if (twin := _nearest_twin(solver, numbers, bulbs)) is None:
                found.append(_without_spare_additions(solver, draft, numbers, bulbs))
                solver.avoid(bulbs, 0)
            else:
                trouble.update(cells(bulbs ^ twin))
                solver.avoid(*_where_the_swap_works(solver, bulbs, twin))
    best = min(found, key=lambda numbers: len(numbers.items() - draft.items()), default=None)
    return best, trouble


def _full_numbering(solver: NumberSolver, bulbs: Bitboard) -> dict[Cell, int]:
    around = solver.layout.around
    return {wall: (around(bit(wall)) & bulbs).bit_count() for wall in cells(solver.walls)}


def _nearest_twin(solver: NumberSolver, numbers: Numbering, bulbs: Bitboard) -> Bitboard | None:
    """Another solution under the same numbers, that keeps as many of these bulbs as it can."""
    if (twin := solver.find(numbers, other_than=bulbs)) is None:
        return None
    for bulb in each(bulbs & ~twin):
        if not bulb & twin:
            nearer = solver.find(numbers, other_than=bulbs, keeping=(bulbs & twin) | bulb)
            twin = twin if nearer is None else nearer
    return twin


def _where_the_swap_works(
    solver: NumberSolver, bulbs: Bitboard, twin: Bitboard
) -> tuple[Bitboard, Bitboard]:
    """The bulbs that a solution must have for this swap, and the squares that must have none."""
    light = solver.layout.light
    out, into = bulbs & ~twin, twin & ~bulbs
    covering = light(light(out) & ~light(into)) & bulbs & twin
    return out | covering, light(into) & ~light(out)


def _without_spare_additions(
    solver: NumberSolver, draft: Numbering, numbers: dict[Cell, int], bulbs: Bitboard
) -> Numbering:
    """Blank again each wall that was blank in the draft, if the solution stays the only one."""
    for wall in sorted(numbers.keys() - draft.keys()):
        number = numbers.pop(wall)
        if solver.find(numbers, other_than=bulbs) is not None:
            numbers[wall] = number
    return numbers
