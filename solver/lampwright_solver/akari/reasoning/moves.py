"""A move: one deduction, as data. `steps.py` puts it into words."""

from typing import NamedTuple

from lampwright_solver.akari.board.bitboard import Bitboard

TECHNIQUES = {
    **dict.fromkeys(("finished_number", "full_number", "one_source"), 1),
    **dict.fromkeys(("corner_of_three", "blocked_number", "blocked_square"), 2),
    **dict.fromkeys(("diagonal_pair", "shared_side", "facing_sides", "shared_lines"), 3),
    **dict.fromkeys(("squeezed_sides", "number_and_square", "two_squares", "two_clues"), 3),
    **dict.fromkeys(("counting", "three_clues"), 4),
    **dict.fromkeys(("what_if", "search"), 5),
}
"""Each technique's stars, in the order in which to learn them. A large count has one more."""
MAX_STARS = max(TECHNIQUES.values())


class Move(NamedTuple):
    technique: str
    clues: tuple[Bitboard, ...]
    """The numbers and unlit squares that it rests on. It needs every one, and no other."""
    place: Bitboard = 0
    close: Bitboard = 0
    idea: str = ""
    """Which argument it makes, where a technique has several."""
    lines: tuple[Bitboard, ...] = ()
    """For a count, of two clues or more: their spots in each run that holds several."""
    chain: tuple["Move", ...] = ()
    """For a what-if: the basic moves from the assumption to the contradiction."""

    @property
    def stars(self) -> int:
        is_large_count = self.technique == "counting" and len(self.clues) > 3
        return TECHNIQUES[self.technique] + is_large_count
