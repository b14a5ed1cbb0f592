"""Solving as a person would: one move at a time, each from the lowest tier on offer.

Of equal moves it takes the one nearest to the last, as an eye would. When it is first stuck, it
looks over the board afresh, so the moves from there on do not depend on the order of those
before. No technique assumes that the solution is unique.
"""

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from itertools import islice

from lampwright_solver.akari.bitboard import Bitboard, first
from lampwright_solver.akari.position import Position
from lampwright_solver.akari.reasoning.clues import Clues, combines_clues, move_by_cases
from lampwright_solver.akari.reasoning.counting import MAX_CLUES, counting_move, named_move
from lampwright_solver.akari.reasoning.moves import MAX_STARS, Move, basic_move, settle
from lampwright_solver.akari.reasoning.overlap import Overlaps, corners, overlap_move
from lampwright_solver.akari.reasoning.what_if import WhatIfs, what_if_move

_PAIRS_COMPARED, _TRIPLES_COMPARED = 8, 2
"""How many of the nearest findings are compared in search of the easiest to follow."""


def walk(
    position: Position,
    solution: Bitboard,
    *,
    near: Bitboard = 0,
    most: int = MAX_STARS,
    search: bool = True,
) -> Iterator[Move]:
    """Yields each move just before playing it on the position, until those of `most` stars end.

    Where reasoning ends, `search` takes a bulb from the solution, which must be the only one.
    """
    overlaps, clues, what_ifs = Overlaps(position), Clues(position), WhatIfs(position, solution)
    combines, count = combines_clues(position), partial(counting_move, position, clues, solution)

    def easy_move(near: Bitboard) -> Move | None:
        if move := basic_move(position, near):
            return move
        overlap = overlaps.next(near) if most >= 2 else None
        return overlap and overlap_move(position, *overlap)

    def hard_move(near: Bitboard) -> Move | None:
        if most >= 3 and combines and (move := _two_clues(position, clues, near)):
            return move
        if most >= 4 and combines and (move := _three_clues(clues, count, near)):
            return move
        if most < 5:
            return None
        if combines and (move := count(near, suspects=position.open, most=MAX_CLUES)):
            return move
        if square := what_ifs.shortest(first(near)):
            return what_if_move(position, square, solution)
        return Move("search", (), place=first(solution & position.open)) if search else None

    with closing(what_ifs):
        last, was_stuck = near, False
        while position.unlit:
            if not (move := easy_move(last)):
                move, was_stuck = hard_move(last if was_stuck else near), True
            if not move:
                return
            yield move
            position.play(move.place, move.close)
            last = move.place | move.close


def _two_clues(position: Position, clues: Clues, near: Bitboard) -> Move | None:
    """A named shape comes before a list of cases."""
    unnamed = []
    for finding in islice(clues.findings(2, near), _PAIRS_COMPARED):
        if move := named_move(position, *finding):
            return move
        unnamed.append(finding)
    return move_by_cases(unnamed)


def _three_clues(clues: Clues, count: Callable[..., Move | None], near: Bitboard) -> Move | None:
    """So does a count. Any count of three is among what three clues decide."""
    if not (findings := list(islice(clues.findings(3, near), _TRIPLES_COMPARED))):
        return None
    closed = findings[0][1] | findings[-1][1]
    return count(near=closed, suspects=closed, most=3) or move_by_cases(findings)


def rate_stars(position: Position, most: int = MAX_STARS - 1) -> int:
    """A quick walk, for a search that rates many boards: plays on with the techniques of up to
    `most` stars, and gives the stars that were needed. Order does not change those, so it takes
    whatever it finds first.

    If those do not finish the board, gives one more, and leaves the position where it is stuck.
    """
    settle(position)
    if not position.unlit:
        return 1
    overlaps, clues, stars = Overlaps(position), Clues(position), 1
    while position.unlit:
        for tier in range(2, most + 1):
            if tier == 2:
                closed = corners(position) or (overlaps.next() or (0, 0))[1]
            else:  # Three stars combine two clues, and four combine three.
                _, closed = next(clues.findings(size=tier - 1), ((), 0))
            if closed:
                break
        else:
            return most + 1
        stars = max(stars, tier)
        position.play(0, closed)
        settle(position)
    return stars
