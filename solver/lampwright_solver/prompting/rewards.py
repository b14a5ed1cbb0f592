"""What a reply earns."""

from collections import Counter

from lampwright_solver.formats.writing import solved_grid
from lampwright_solver.games import GAMES
from lampwright_solver.grid import on_board
from lampwright_solver.prompting.chats import text_of
from lampwright_solver.prompting.replies import Answer, last_answer
from lampwright_solver.values import Board, Squares


def reward_for(board: Board, reply: object, partial: bool) -> float:
    answer = last_answer(text_of(reply))
    if answer is None or not _is_for(board, answer):
        return 0.0
    if not GAMES[board.game].check(board, answer.squares):
        return 1.0
    return _partial_credit(board, answer.squares) if partial else 0.0


def _is_for(board: Board, answer: Answer) -> bool:
    """Whether every square is on the board, and a grid shows the board unchanged."""
    if not all(on_board(board, square) for square in answer.squares):
        return False
    if answer.grid is None:
        return True
    return answer.grid == tuple(row.replace(" ", "") for row in solved_grid(board, answer.squares))


def _partial_credit(board: Board, squares: Squares) -> float:
    """The share of the solution that was found, less a like share for each wrong mark.

    Where the solution covers most of the squares that can be marked, a wrong mark costs more, so
    that marking them all still comes to nothing.
    """
    game = GAMES[board.game]
    if not (solution := game.solve(board, grade=False).solution):
        return 0.0
    listed = Counter(squares)
    right = sum(listed[square] == 1 for square in solution)
    wrong = len(squares) - right
    markable = sum(tile.shade != "black" for row in game.picture(board, None) for tile in row)
    wrong_marks_for_zero = max(1, min(len(solution), markable - len(solution)))
    return max(0.0, right / len(solution) - wrong / wrong_marks_for_zero)
