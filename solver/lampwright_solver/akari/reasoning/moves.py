"""A move is one deduction, as data. Those of one star need only a number or an unlit square."""

from typing import NamedTuple

from lampwright_solver.akari.bitboard import Bitboard
from lampwright_solver.akari.position import Position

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


def basic_move(position: Position, near: Bitboard) -> Move | None:
    """Numbers come before unlit squares, as they are easier to spot."""
    clues = position.finished() | position.full() or position.with_one_source()
    return move_of(position, position.layout.nearest(clues, near)) if clues else None


def move_of(position: Position, clue: Bitboard) -> Move | None:
    """What the basic rules do with this number or white square, if anything."""
    spots, needed = position.spots(clue), position.needed(clue)
    is_number = not clue & position.layout.white
    if spots and needed == spots.bit_count():
        return Move("full_number" if is_number else "one_source", (clue,), spots)
    if spots and needed == 0 and is_number:
        return Move("finished_number", (clue,), close=spots)
    return None


def settle(position: Position) -> None:
    """Play all that the basic rules decide, in rounds that each cover the whole board.

    `a ^ (a & b)` is `a & ~b`, without the negative number that Python is slow to work with.
    """
    layout, numbers, numbered = position.layout, position.numbers, position.numbers.all
    around, tally, light = layout.around, layout.tally, layout.light
    bulbs, open_, unlit = position.bulbs, position.open, position.unlit
    while unlit:
        open_ ^= open_ & around(numbers.reached(tally(bulbs)))
        forced = open_ & around(numbered ^ numbers.exceeded(tally(bulbs | open_)))
        if not forced:
            if not (with_one_source := unlit ^ (unlit & layout.lit_twice(open_))):
                break
            forced = open_ & light(with_one_source)
        lit = light(forced)
        bulbs, open_, unlit = bulbs | forced, open_ ^ (open_ & lit), unlit ^ (unlit & lit)
    position.bulbs, position.open, position.unlit = bulbs, open_, unlit
