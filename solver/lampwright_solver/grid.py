"""Squares, their neighbours, and the form that a board shares with its eight symmetries."""

from lampwright_solver.values import Board, PuzzleError, Rows, Square, Squares, hash64


def neighbours(board: Board, square: Square) -> list[Square]:
    """The squares above, left of, right of and below a square."""
    row, column = square
    around = ((row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column))
    return [other for other in around if on_board(board, other)]


def on_board(board: Board, square: Square) -> bool:
    return 0 <= square[0] < board.height and 0 <= square[1] < board.width


def require_on_board(board: Board, squares: Squares) -> None:
    for square in squares:
        if not on_board(board, square):
            raise PuzzleError(
                f"square {list(square)} is off the {board.width}×{board.height} board; "
                "squares are [row, column], counted from 0"
            )


def canonical(rows: Rows) -> str:
    """The least of a board's turned and mirrored forms, with "/" between its rows."""
    columns = ["".join(column) for column in zip(*rows, strict=True)]
    forms = ["/".join(lines) for lines in (rows, rows[::-1], columns, columns[::-1])]
    return min(*forms, *[form[::-1] for form in forms])


def symmetry_free_hash(board: Board) -> int:
    return hash64(f"{board.game}/{canonical(board.rows)}")
