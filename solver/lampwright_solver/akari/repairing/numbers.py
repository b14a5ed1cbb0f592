"""Making a draft unique by its numbers alone."""

from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from lampwright_solver.akari.board.bitboard import Bitboard, Cell, bit, cells, each
from lampwright_solver.akari.sat.numbering import Numbering, NumberSolver
from lampwright_solver.akari.sat.solvers import BudgetSpent

_SOLUTIONS_COMPARED = 6


class Renumbering(NamedTuple):
    numbers: Numbering | None
    """None if no numbers were found that leave one solution."""
    trouble: Counter[Cell]
    """How often each square took part in a swap of bulbs that no number can tell apart."""


def one_change(solver: NumberSolver, draft: Numbering) -> Numbering | None:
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


def renumber(solver: NumberSolver, draft: Numbering, tries: int) -> Renumbering:
    """Of a few solutions that numbers can single out, takes the one that needs fewest changes.

    Numbers can single a solution out only if it is unique with a number on every wall. Where it
    is not, some of its bulbs can be swapped for others unnoticed. The same swap works in every
    solution that looks the same in that place, so all of those are passed over from then on.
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
    return Renumbering(best, trouble)


def _full_numbering(solver: NumberSolver, bulbs: Bitboard) -> dict[Cell, int]:
    around = solver.layout.around
    return {wall: (around(bit(wall)) & bulbs).bit_count() for wall in cells(solver.walls)}


def _nearest_twin(solver: NumberSolver, numbers: Numbering, bulbs: Bitboard) -> Bitboard | None:
    """Another solution under the same numbers, that keeps as many of these bulbs as it can."""
    if (twin := solver.find(numbers, other_than=bulbs)) is None:
        return None
    for bulb in each(bulbs & ~twin):
        if not bulb & twin:
            nearer = solver.find(numbers, other_than=bulbs, keeping=bulbs & twin | bulb)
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
