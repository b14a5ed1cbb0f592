"""The chain of basic moves that takes a what-if to its contradiction."""

from collections.abc import Iterator

from lampwright_solver.akari.board.bitboard import Bitboard, each, first
from lampwright_solver.akari.board.position import Position
from lampwright_solver.akari.reasoning.basic import move_of
from lampwright_solver.akari.reasoning.moves import Move


def what_if_move(position: Position, square: Bitboard, solution: Bitboard) -> Move:
    """Assume the opposite of the solution at a square where that is known to fail.

    The basic rules are followed, breadth first, until a clue breaks. Going backwards from that
    clue, a move is kept only if it decided a square that a later one rests on.
    """
    layout, trial = position.layout, position.copy()
    place, close = square & solution, square & ~solution
    trial.play(place=close, close=place)
    played, upcoming = [], _basic_moves(trial)
    while not any(trial.broken()):
        move, before = next(upcoming), trial.open
        rests_on = _rests_on(trial, move)
        trial.play(move.place, move.close)
        played.append((move, rests_on, before ^ trial.open))

    too_many, too_few, unlit = trial.broken()
    broken = first(too_many or too_few or unlit)
    if too_many:
        idea, needed = "too_many", layout.around(broken) & trial.bulbs
    elif too_few:
        idea, needed = "too_few", layout.around(broken) & ~trial.bulbs
    else:
        idea, needed = "unlit", layout.light(broken)
    chain: list[Move] = []
    for move, rests_on, decided in reversed(played):
        if decided & needed:
            chain.insert(0, move)
            needed |= rests_on
    clues = (*[move.clues[0] for move in chain], broken)
    return Move("what_if", clues, place, close, idea, chain=tuple(chain))


def _basic_moves(trial: Position) -> Iterator[Move]:
    """The caller plays each, which may leave a later clue of the same round nothing to do."""
    while clues := [*each(trial.finished())] or [*each(trial.full() | trial.with_one_source())]:
        yield from filter(None, (move_of(trial, clue) for clue in clues))


def _rests_on(trial: Position, move: Move) -> Bitboard:
    """The decided squares without which the move would not follow."""
    layout, clue = trial.layout, move.clues[0]
    if move.technique == "one_source":
        return layout.sight(clue.bit_length()) & ~trial.open
    if move.technique == "finished_number":
        return layout.around(clue) & trial.bulbs
    return layout.around(clue) & ~trial.bulbs & ~trial.open
