"""From cells to a board, with the checks that every format shares."""

from collections.abc import Mapping, Sequence

from lampwright_solver.formats.lines import excerpt
from lampwright_solver.games import GAMES
from lampwright_solver.values import Board, PuzzleError, Rows
from lampwright_solver.wording import counted

Grid = Sequence[Sequence[str]]
Size = tuple[int, int]

LONGEST_SIDE = max(game.max_side for game in GAMES.values())
TOO_LARGE = f"the board is over the size limit of {LONGEST_SIDE}×{LONGEST_SIDE}"


def declared_size(game: str, width: str, height: str) -> Size:
    """A size as a file states it, checked before anything of that size is built."""
    for side in (width, height):
        if not (side.isascii() and side.isdigit()):
            raise PuzzleError(f"{excerpt(side)} is not a number of squares")
        if len(side) > 12:
            raise PuzzleError(TOO_LARGE)
    require_size(int(width), int(height), GAMES[game].max_side)
    return int(width), int(height)


def require_size(width: int, height: int, max_side: int) -> None:
    if min(width, height) < 1:
        raise PuzzleError(f"a {width}×{height} board has no squares")
    if max(width, height) > max_side:
        raise PuzzleError(f"{width}×{height} is over the size limit of {max_side}×{max_side}")


def cut_into_rows(squares: str, width: int) -> Rows:
    return tuple(squares[start : start + width] for start in range(0, len(squares), width))


def spell(game: str, grid: Grid, spelling: Mapping[str, str] | None = None) -> Board:
    """The board, or the first cell or row that is wrong. Without a spelling, cells are symbols."""
    require_size(max(map(len, grid), default=0), len(grid), GAMES[game].max_side)
    spelling = spelling or {symbol: symbol for symbol in GAMES[game].symbols}
    rows = []
    for row, cells in enumerate(grid, 1):
        try:
            rows.append("".join([spelling[cell] for cell in cells]))
        except KeyError as error:
            cell = error.args[0]
            is_number = cell.isdigit() and len(cell) < 10
            shown, kind = (cell, "number") if is_number else (excerpt(cell), "square")
            signs = [sign for sign in spelling if sign and sign.isascii()]
            raise PuzzleError(
                f"in row {row}, column {cells.index(cell) + 1}, {shown} is not a valid {kind}; "
                f"use {' '.join(signs)}"
            ) from None
    widths = [len(row) for row in rows]
    if len(set(widths)) > 1:
        usual = max(widths, key=widths.count)
        odd = next(index for index, width in enumerate(widths) if width != usual)
        raise PuzzleError(f"row {odd + 1} has {counted(widths[odd], 'square')}, the others {usual}")
    return Board(game, tuple(rows))


def require_declared(board: Board, width: int, height: int) -> Board:
    if (board.width, board.height) != (width, height):
        raise PuzzleError(
            f"the size says {counted(height, 'row')} of {counted(width, 'square')}, "
            f"but the board has {counted(board.height, 'row')} of {board.width}"
        )
    return board
