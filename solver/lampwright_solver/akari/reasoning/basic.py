"""One star: what a single number or unlit square decides by itself."""

from lampwright_solver.akari.board.bitboard import Bitboard
from lampwright_solver.akari.board.position import Position
from lampwright_solver.akari.reasoning.moves import Move


def basic_move(position: Position, near: Bitboard) -> Move | None:
    """Numbers come before unlit squares, as they are easier to spot."""
    clues = position.finished() | position.full() or position.with_one_source()
    return move_of(position, position.layout.nearest(clues, near)) if clues else None


def move_of(position: Position, clue: Bitboard) -> Move | None:
    """What the basic rules do with this number or white square, if anything."""
    spots = position.spots(clue)
    if clue & position.layout.white:
        has_one_source = clue & position.unlit and spots.bit_count() == 1
        return Move("one_source", (clue,), spots) if has_one_source else None
    needed = position.needed(clue)
    if spots and needed == 0:
        return Move("finished_number", (clue,), close=spots)
    if spots and needed == spots.bit_count():
        return Move("full_number", (clue,), spots)
    return None


def settle(position: Position) -> None:
    """Play all that the basic rules decide, in rounds that each cover the whole board."""
    layout, numbers, numbered = position.layout, position.numbers, position.numbers.all
    around, tally, light = layout.around, layout.tally, layout.light
    bulbs, open_, unlit = position.bulbs, position.open, position.unlit
    while unlit:
        open_ ^= open_ & around(numbers.reached(tally(bulbs)))
        forced = open_ & around(numbered ^ numbers.exceeded(tally(bulbs | open_)))
        if not forced:
            if not (with_one_source := unlit ^ unlit & layout.lit_twice(open_)):
                break
            forced = open_ & light(with_one_source)
        lit = light(forced)
        bulbs, open_, unlit = bulbs | forced, open_ ^ open_ & lit, unlit ^ unlit & lit
    position.bulbs, position.open, position.unlit = bulbs, open_, unlit
