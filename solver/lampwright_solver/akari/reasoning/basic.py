"""One star: what a single number or dark square decides by itself."""

from lampwright_solver.akari.board.bitboard import Bitboard
from lampwright_solver.akari.board.position import Position
from lampwright_solver.akari.reasoning.moves import Move


def basic_move(position: Position, near: Bitboard) -> Move | None:
    """Numbers come before dark squares, as they are easier to spot."""
    clues = position.finished() | position.full() or position.with_one_source()
    return move_of(position, next(position.layout.outward(clues, near))) if clues else None


def move_of(position: Position, clue: Bitboard) -> Move | None:
    """What the basic rules do with this number or white square, if anything."""
    spots = position.spots(clue)
    if clue & position.layout.white:
        has_one_source = clue & position.dark and spots.bit_count() == 1
        return Move("one_source", (clue,), place=spots) if has_one_source else None
    needed = position.needed(clue)
    if spots and needed == 0:
        return Move("finished_number", (clue,), close=spots)
    if spots and needed == spots.bit_count():
        return Move("full_number", (clue,), place=spots)
    return None
