"""A whole solution as steps, and a hint from a player's position."""

from itertools import accumulate, pairwise

from lampwright_solver.akari.board.bitboard import Bitboard, first, from_rows
from lampwright_solver.akari.board.position import Position
from lampwright_solver.akari.reasoning.analysis import moves
from lampwright_solver.akari.reasoning.grading import lookahead_rounds, rate
from lampwright_solver.akari.reasoning.steps import step_maker
from lampwright_solver.values import Board, Hint, Squares, Step, Verdict, as_hint
from lampwright_solver.wording import message, worded

_WEIGHTS = {1: 1, 2: 10, 3: 30, 4: 45, 5: 60}
"""By stars: how the difficulty is shared out among the steps."""


def explain(verdict: Verdict) -> list[Step]:
    if verdict.solution is None:
        return []
    position = Position.start(*from_rows(verdict.board.rows))
    solution, difficulty = position.layout.mask(verdict.solution), verdict.difficulty
    if difficulty is None:
        _, difficulty = rate(lookahead_rounds(position.copy(), solution, search=verdict.sound))
    makers, weights = [], []
    for move in moves(position, solution, search=verdict.sound):
        makers.append(step_maker(position, move))
        weights.append(_WEIGHTS[move.stars])
    efforts = _shared_out(difficulty, weights)
    return [make(effort=effort) for make, effort in zip(makers, efforts, strict=True)]


def _shared_out(total: int, weights: list[int]) -> list[int]:
    """Whole shares that add up to the total: the running sum is rounded, not each share."""
    whole = sum(weights)
    running = [round(total * so_far / whole) for so_far in accumulate(weights)]
    return [after - before for before, after in pairwise([0, *running])]


def hint(board: Board, solution: Squares, answer: Squares, dots: Squares) -> Hint:
    """Wrong marks come first. The next move is sought near the last bulb of the answer."""
    position = Position.start(*from_rows(board.rows))
    layout = position.layout
    bulbs, dotted, right = map(layout.mask, (answer, dots, solution))
    if mistakes := bulbs & ~right | dotted & right:
        return _mistakes(position, mistakes, is_bulb=bool(first(mistakes) & bulbs & ~right))
    position.play(bulbs, dotted)
    if move := next(moves(position, right, near=layout.mask(answer[-1:])), None):
        return as_hint(step_maker(position, move)(effort=0))
    return as_hint(worded("solved", [message("solved.akari")], message("solved.akari")))


def _mistakes(position: Position, mistakes: Bitboard, *, is_bulb: bool) -> Hint:
    squares = position.layout.squares(mistakes)
    (row, _), others = squares[0], len(squares) - 1
    key = f"mistake.{'bulb' if is_bulb else 'dot'}{'_and_others' if others else ''}"
    told = message(key, square=[squares[0]], count=others, others=others)
    look = position.layout.squares(position.layout.row(row))
    nudge = message("nudge.mistake", row=row + 1)
    return as_hint(worded("mistake", [told], nudge, look=look), squares)
