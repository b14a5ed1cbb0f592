"""Playing presses on a board, apart from any solver."""

from collections.abc import Iterator
from itertools import product

from lampwright_solver.grid import neighbours, require_on_board
from lampwright_solver.values import Board, Square, Squares, Tile, Violation, message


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
        Violation("still_lit", (r, c), message=message("still_lit", square=[(r, c)]))
        for r, row in enumerate(play(board, presses).rows)
        for c, tile in enumerate(row)
        if tile == "1"
    ]


def picture(board: Board, solution: Squares | None) -> list[list[Tile]]:
    tiles = [[Tile("yellow" if tile == "1" else "grey") for tile in row] for row in board.rows]
    for row, column in solution or ():
        tiles[row][column] = tiles[row][column]._replace(mark="ring")
    return tiles


def clauses(board: Board) -> Iterator[list[int]]:
    """Forbid each choice of presses around a tile that would leave it lit."""
    for row, column in product(range(board.height), range(board.width)):
        cross = [r * board.width + c + 1 for r, c in flipped_by(board, (row, column))]
        for presses in product((0, 1), repeat=len(cross)):
            if sum(presses) % 2 != int(board.rows[row][column]):
                yield [-tile if on else tile for tile, on in zip(cross, presses, strict=True)]
