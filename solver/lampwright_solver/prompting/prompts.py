"""The rules, the board and the form of the answer, in words."""

from lampwright_solver.values import Board

# The form is shown without numbers, so that a reply which repeats the prompt holds no answer.
_PROMPT = """\
{rules}

{board}

The board has {height} rows and {width} columns, both counted from 0: [0, 0] is at the top left.
End your reply with {marks} as one JSON list: [[row, column], [row, column], ...]"""

_GAMES = {
    "akari": (
        "Solve this Akari (Light Up) puzzle by putting bulbs on white squares.\n"
        "- A bulb lights its own square, and its row and column as far as a black square or the "
        "edge.\n"
        "- Every white square must be lit, and no bulb may light another.\n"
        "- A number says exactly how many bulbs are directly above, below, left and right of it. "
        "A black square without a number may have any.\n"
        'On the board, "." is a white square, "#" is a black square, and a digit is a black '
        "square with that number.",
        "the squares of all the bulbs",
    ),
    "lightsout": (
        "Solve this Lights Out puzzle by pressing tiles until every tile is dark.\n"
        "- A press flips the tile, and those directly above, below, left and right of it, between "
        "lit and dark. Nothing wraps around the edge.\n"
        "- The order of the presses does not matter, and two presses of one tile cancel out.\n"
        'On the board, "1" is a lit tile and "0" is a dark one.',
        "all the tiles to press",
    ),
}


def prompt_for(board: Board) -> str:
    rules, marks = _GAMES[board.game]
    grid = "\n".join(" ".join(row) for row in board.rows)
    return _PROMPT.format(
        rules=rules, board=grid, height=board.height, width=board.width, marks=marks
    )
