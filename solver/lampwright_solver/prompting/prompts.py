"""The rules, the board and the form of the answer, in words."""

from lampwright_solver.values import Board
from lampwright_solver.wording import message, say


def prompt_for(board: Board) -> str:
    rules = say(message(f"prompt.{board.game}.rules"))
    grid = "\n".join(" ".join(row) for row in board.rows)
    size = say(message("prompt.size", height=str(board.height), width=str(board.width)))
    answer = say(message(f"prompt.{board.game}.answer"))
    return f"{rules}\n\n{grid}\n\n{size}\n{answer}"
