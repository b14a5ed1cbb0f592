"""What a language model's reply to a prompt earns."""

from collections import Counter

from lampwright_solver.formats.writing import solved_grid
from lampwright_solver.games import GAMES
from lampwright_solver.grid import on_board
from lampwright_solver.prompting.replies import final_answer
from lampwright_solver.values import Board, Squares

OUTCOMES = ("right", "wrong", "unreadable")


def outcome_of(board: Board, reply: object) -> str:
    reward = reward_for(board, reply, partial=False)
    return "unreadable" if reward is None else "right" if reward else "wrong"


def reward_for(board: Board, reply: object, partial: bool) -> float | None:
    """None if the reply has no answer that can be read."""
    if (answer := final_answer(reply, board)) is None:
        return None
    if not all(on_board(board, square) for square in answer.squares):
        return 0.0
    if answer.grid:  # It must show the board unchanged.
        rows = solved_grid(board, answer.squares)
        if answer.grid != tuple(row.replace(" ", "") for row in rows):
            return 0.0
    if not GAMES[board.game].check(board, answer.squares):
        return 1.0
    return _partial_credit(board, answer.squares) if partial else 0.0


def _partial_credit(board: Board, squares: Squares) -> float:
    """1, less a share for each mark that the nearest solution has and the answer lacks, and for
    each wrong mark. The shortest solution sets the share, so that marking nothing comes to 0.

    Where the nearest solution covers most of the squares that can be marked, a wrong mark costs
    more, so that marking them all comes to 0 too.
    """
    game = GAMES[board.game]
    if not (shortest := game.nearest_solution(board, ())):
        return 0.0
    nearest, listed = game.nearest_solution(board, squares), Counter(squares)
    right = sum(listed[square] == 1 for square in nearest)
    missing, wrong = len(nearest) - right, len(squares) - right
    markable = sum(tile.shade != "black" for row in game.picture(board, None) for tile in row)
    wrong_marks_for_zero = max(1, min(len(shortest), markable - len(nearest)))
    return max(0.0, (len(shortest) - missing) / len(shortest) - wrong / wrong_marks_for_zero)
