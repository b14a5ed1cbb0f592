"""The rules, the board and the form of the answer, in words."""

from lampwright_solver.values import Board
from lampwright_solver.wording import ENGLISH, Language


def prompt_for(board: Board, language: Language = ENGLISH) -> str:
    rules = language.say(f"prompt.{board.game}.rules")
    grid = "\n".join(" ".join(row) for row in board.rows)
    size = language.say("prompt.size", height=board.height, width=board.width)
    answer = language.say(f"prompt.{board.game}.answer")
    return f"{rules}\n\n{grid}\n\n{size}\n{answer}"
