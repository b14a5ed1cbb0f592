"""A puzzle as a task for a language model: the prompt, and the reward for a reply."""

from collections import Counter

from lampwright_solver.formats.writing import solved_grid
from lampwright_solver.games import GAMES
from lampwright_solver.grid import on_board
from lampwright_solver.prompting.answers import Answer
from lampwright_solver.prompting.replies import final_answer
from lampwright_solver.values import Board, Squares
from lampwright_solver.wording import Language

OUTCOMES = ("right", "wrong", "unreadable")


def prompt_for(board: Board, language: Language) -> str:
    rules = language.say(f"prompt.{board.game}.rules")
    grid = "\n".join(" ".join(row) for row in board.rows)
    size = language.say("prompt.size", height=board.height, width=board.width)
    answer = language.say(f"prompt.{board.game}.answer")
    return f"{rules}\n\n{grid}\n\n{size}\n{answer}"


def outcome_of(board: Board, reply: object) -> str:
    if (answer := final_answer(reply, board)) is None:
        return "unreadable"
    return "right" if _reward(board, answer, partial=False) else "wrong"


def reward_for(board: Board, reply: object, partial: bool) -> float:
    answer = final_answer(reply, board)
    return 0.0 if answer is None else _reward(board, answer, partial)


def _reward(board: Board, answer: Answer, partial: bool) -> float:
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
