"""A whole solution as steps, and a hint from a player's position."""

from collections.abc import Iterable, Iterator

from lampwright_solver.akari.board.bitboard import Bitboard, first, from_rows
from lampwright_solver.akari.board.position import Position
from lampwright_solver.akari.reasoning.analysis import HARD, analyse
from lampwright_solver.akari.reasoning.moves import Move
from lampwright_solver.akari.reasoning.pairs import rest_of_lines
from lampwright_solver.akari.reasoning.steps import step_of
from lampwright_solver.akari.reasoning.walk import walk
from lampwright_solver.values import Board, Hint, Squares, Step, Verdict, as_hint
from lampwright_solver.wording import message, worded


def explain(verdict: Verdict) -> list[Step]:
    if verdict.solution is None:
        return []
    position = Position.start(*from_rows(verdict.board.rows))
    ahead, solution, steps = position.copy(), position.layout.mask(verdict.solution), []
    analysis = analyse(ahead, walk(ahead, solution, search=verdict.sound))
    for move, effort in zip(*analysis, strict=True):
        move = _in_full(position, move)
        steps.append(step_of(position, move, effort))
        position.play(move.place, move.close)
    return steps


def _in_full(position: Position, move: Move) -> Move:
    """A move that closes all the rest of something also closes what a move left out had closed."""
    if move.technique == "finished_number":
        return move._replace(close=position.spots(move.clues[0]))
    if move.idea == "full_lines":
        return move._replace(close=rest_of_lines(position, move.lines))
    return move


def hint(board: Board, solution: Squares, answer: Squares, dots: Squares) -> Hint:
    """Wrong marks come first. The next move is sought near the last bulb of the answer."""
    position = Position.start(*from_rows(board.rows))
    layout = position.layout
    bulbs, dotted, right = map(layout.mask, (answer, dots, solution))
    if mistakes := bulbs & ~right | dotted & right:
        return _mistakes(position, mistakes, is_bulb=bool(first(mistakes) & bulbs & ~right))
    position.play(bulbs, dotted)
    ahead = position.copy()
    moves = _until_of_use(walk(ahead, right, near=layout.mask(answer[-1:])))
    if useful := analyse(ahead, moves).moves:
        return as_hint(step_of(position, _in_full(position, useful[0]), effort=0))
    return as_hint(worded("solved", [message("solved.akari")], message("solved.akari")))


def _until_of_use(moves: Iterable[Move]) -> Iterator[Move]:
    """An easy first move stands by itself. A hard one is judged by the bulb that it leads to."""
    for number, move in enumerate(moves):
        yield move
        if move.place or (number == 0 and move.stars < HARD):
            return


def _mistakes(position: Position, mistakes: Bitboard, *, is_bulb: bool) -> Hint:
    squares = position.layout.squares(mistakes)
    (row, _), others = squares[0], len(squares) - 1
    key = f"mistake.{'bulb' if is_bulb else 'dot'}{'_and_others' if others else ''}"
    told = message(key, square=[squares[0]], count=others, others=others)
    look = position.layout.squares(position.layout.row(row))
    nudge = message("nudge.mistake", row=row + 1)
    return as_hint(worded("mistake", [told], nudge, look=look), squares)
