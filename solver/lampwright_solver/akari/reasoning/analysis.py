"""A board's worked solution, and the measures that follow from it.

Stars are those of its hardest move, and difficulty is the sum of its moves' efforts.
"""

from collections.abc import Iterable
from typing import NamedTuple

from lampwright_solver.akari.bitboard import Bitboard
from lampwright_solver.akari.position import Position
from lampwright_solver.akari.reasoning.moves import TECHNIQUES, Move

MEASURE = 2
"""It goes up with each release in which any board's difficulty changes."""
GRADES = ("basic", "overlap", "lookahead", "search")

_EFFORT_BY_STARS = {1: 2, 2: 3, 3: 10, 4: 11, 5: 12}
EFFORTS = {name: _EFFORT_BY_STARS[stars] for name, stars in TECHNIQUES.items()} | {
    "blocked_square": 9,
    "search": 30,
}
"""A move's effort is its technique's, and 1 for each dot that it rests on. These are fitted to a
publisher's levels by benchmarks/difficulty.py."""

HARD = 3
"""From this many stars, a move is left out unless a later one rests on it."""


class Analysis(NamedTuple):
    moves: list[Move]
    efforts: list[int]

    @property
    def stars(self) -> int:
        return max([move.stars for move in self.moves], default=1)

    @property
    def difficulty(self) -> int:
        return sum(self.efforts)

    @property
    def grade(self) -> str:
        needs_search = any(move.technique == "search" for move in self.moves)
        return "search" if needs_search else GRADES[min(self.stars, 3) - 1]


def analyse(position: Position, moves: Iterable[Move]) -> Analysis:
    """From a walk over the position that yields each move just before playing it."""
    played = [(move, _dots_used(position, move)) for move in moves]
    # Where reasoning runs out, all the dots that it found are its result.
    needed = position.unlit if played and not played[-1][0].place else 0
    kept, efforts = [], []
    for move, dots in reversed(played):
        if move.place or move.close & needed or move.stars < HARD:
            # Search is justified only once all else has been tried.
            needed |= position.layout.white if move.technique == "search" else dots
            kept.append(move)
            efforts.append(EFFORTS[move.technique] + dots.bit_count())
    return Analysis(kept[::-1], efforts[::-1])


def _dots_used(position: Position, move: Move) -> Bitboard:
    """The unlit squares, ruled out earlier, that would otherwise be spots of the move's clues."""
    dots = position.unlit ^ position.open
    if not dots or move.technique == "finished_number":
        return 0
    reach = 0
    for clue in move.clues:
        reach |= position.reach(clue)
    return dots & reach
