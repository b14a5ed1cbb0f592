"""A quick walk that gives only the stars, for a search that rates many boards and keeps few.

The order of deductions does not change the stars, so this takes whatever it finds first.
"""

from lampwright_solver.akari.board.position import Position
from lampwright_solver.akari.reasoning.basic import settle
from lampwright_solver.akari.reasoning.clues import Clues
from lampwright_solver.akari.reasoning.moves import MAX_STARS
from lampwright_solver.akari.reasoning.overlap import Overlaps, corners


def rate_stars(position: Position, most: int = MAX_STARS - 1) -> int:
    """Play on with the techniques of up to `most` stars, and give the stars that were needed.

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
