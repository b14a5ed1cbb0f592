"""Stars: how many clues a person must hold in mind at once to finish a board.

The order of deductions does not change the result, so this takes whatever it finds first, and
is several times quicker than the analysis.
"""

from collections import deque

from lampwright_solver.akari.board.bitboard import Bitboard
from lampwright_solver.akari.board.position import Position
from lampwright_solver.akari.reasoning.clues import Clues
from lampwright_solver.akari.reasoning.grading import basic_rounds
from lampwright_solver.akari.reasoning.moves import MAX_STARS
from lampwright_solver.akari.reasoning.overlap import Overlaps, corners


def rate_stars(position: Position, most: int = MAX_STARS - 1) -> int:
    """Play on with the techniques of up to `most` stars, and give the stars that were needed.

    If those do not finish the board, gives one more, and leaves the position where it is stuck.
    """
    overlaps, clues, stars = Overlaps(position), Clues(position), 1

    def closed_by(tier: int) -> Bitboard:
        """Some squares that this tier closes. Three stars combine two clues, and four three."""
        if tier == 2 and (closed := corners(position)):
            return closed
        found = overlaps.next() if tier == 2 else next(clues.findings(size=tier - 1), None)
        _, closed = found or (None, 0)
        return closed

    while True:
        deque(basic_rounds(position), maxlen=0)
        if not position.dark:
            return stars
        for tier in range(2, most + 1):
            if closed := closed_by(tier):
                position.play(0, closed)
                stars = max(stars, tier)
                break
        else:
            return most + 1
