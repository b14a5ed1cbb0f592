"""Solving as a person would: one move at a time, each from the lowest tier on offer.

Of equal moves it takes the one nearest to the last, as an eye would. No technique assumes that
the solution is unique.
"""

from collections.abc import Iterator
from itertools import islice

from lampwright_solver.akari.board.bitboard import Bitboard, first
from lampwright_solver.akari.board.position import Position
from lampwright_solver.akari.reasoning.basic import basic_move
from lampwright_solver.akari.reasoning.cases import move_by_cases
from lampwright_solver.akari.reasoning.chains import what_if_move
from lampwright_solver.akari.reasoning.clues import Clues, combines_clues
from lampwright_solver.akari.reasoning.moves import Move
from lampwright_solver.akari.reasoning.overlap import Overlaps, overlap_move
from lampwright_solver.akari.reasoning.pairs import named_move
from lampwright_solver.akari.reasoning.what_if import WhatIfs

_FINDINGS_COMPARED = 8
"""How many of the nearest findings are compared in search of the easiest to follow."""


def walk(
    position: Position, solution: Bitboard, *, near: Bitboard = 0, search: bool = True
) -> Iterator[Move]:
    """Yields each move just before playing it on the position.

    Where reasoning ends, `search` takes a bulb from the solution, which must be the only one.
    """
    overlaps, clues, what_ifs = Overlaps(position), Clues(position), WhatIfs(position, solution)
    try:
        while position.unlit:
            move = basic_move(position, near)
            if not move and (overlap := overlaps.next(near)):
                move = overlap_move(position, *overlap)
            if not move and combines_clues(position):
                move = _combining(position, clues, near)
            if not move and (square := what_ifs.shortest(first(near))):
                move = what_if_move(position, square, solution)
            if not move and search:
                move = Move("search", (), place=first(solution & position.open))
            if not move:
                return
            yield move
            position.play(move.place, move.close)
            near = move.place | move.close
    finally:
        what_ifs.close()


def _combining(position: Position, clues: Clues, near: Bitboard) -> Move | None:
    """A named shape, or else the cases of two clues, or else those of three."""
    unnamed = []
    for finding in islice(clues.findings(2, near), _FINDINGS_COMPARED):
        if move := named_move(position, *finding):
            return move
        unnamed.append(finding)
    return move_by_cases(unnamed or islice(clues.findings(3, near), _FINDINGS_COMPARED))
