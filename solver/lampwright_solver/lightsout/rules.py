"""Playing presses on a board, apart from any solver."""

from lampwright_solver.grid import neighbours, require_on_board
from lampwright_solver.values import Board, Square, Squares, Violation
from lampwright_solver.wording import violation


def flipped_by(board: Board, press: Square) -> list[Square]:
    return [press, *neighbours(board, press)]


def play(board: Board, presses: Squares) -> Board:
    require_on_board(board, presses)
    tiles = [list(row) for row in board.rows]
    for press in presses:
        for row, column in flipped_by(board, press):
            tiles[row][column] = "1" if tiles[row][column] == "0" else "0"
    return Board(board.game, tuple("".join(row) for row in tiles))


def check(board: Board, presses: Squares) -> list[Violation]:
    return [
        violation("still_lit", (r, c), "still_lit")
        for r, row in enumerate(play(board, presses).rows)
        for c, tile in enumerate(row)
        if tile == "1"
    ]
