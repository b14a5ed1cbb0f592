"""Light Up game IDs, such as `3x2:a3cB`: `a`-`z` for 1-26 whites, `B`, or a number."""

import re
from string import ascii_lowercase

from lampwright_solver.grid import neighbours
from lampwright_solver.notation import Notation, Reading, cut_into_rows
from lampwright_solver.notation.lines import Lines
from lampwright_solver.notation.tatham import id_pattern, save_file, size_of
from lampwright_solver.values import Board, PuzzleError, Rows

_SQUARES = {
    **{letter: "." * run for run, letter in enumerate(ascii_lowercase, 1)},
    **{number: number for number in "01234"},
    "B": "#",
}
_CODES = {squares: code for code, squares in _SQUARES.items()}
_PIECE = re.compile(r"\.{1,26}|.")
# Two hexadecimal numbers are the body of a Flip ID.
_ID = id_pattern(r"(?![0-9a-f]++(?:,|%2C)[0-9a-f]++\b)(?P<body>[^\s,;\"'<>()\[\]|`]++)")
# For the generator: the share of black squares, the symmetry and the difficulty.
_OPTIONS = "[bsd][0-9]+|r"


def _write(board: Board) -> list[str]:
    body = "".join([_CODES[piece] for piece in _PIECE.findall("".join(board.rows))])
    return [f"{board.width}x{board.height}:{body}\n"]


def _read(match: re.Match[str], lines: Lines, max_side: int) -> Reading:
    width, height = size_of(match, "lightup", _OPTIONS, max_side)
    body = match["body"].rstrip(".!?")
    if stranger := re.search("[^a-zB0-4]", body):
        raise PuzzleError(f"{stranger[0]!r} is not valid in a Light Up ID; use a-z, B and 0-4")
    covered = sum(len(_SQUARES[code]) for code in body)
    if covered != width * height:
        raise PuzzleError(f"the ID covers {covered} of {width * height} squares")
    rows = cut_into_rows("".join([_SQUARES[code] for code in body]), width)
    # Singles, Filling and Range write small boards in the same letters, but never B or 0.
    if not match["options"] and not set("B0") & set(body) and _has_impossible_number(rows):
        return Reading(rows, ("a number has too few white sides; the ID may be another game's",))
    return Reading(rows)


def _has_impossible_number(rows: Rows) -> bool:
    board = Board("akari", rows)
    return any(
        int(symbol) > sum(rows[r][c] == "." for r, c in neighbours(board, (row, column)))
        for row, symbols in enumerate(rows)
        for column, symbol in enumerate(symbols)
        if symbol.isdigit()
    )


TATHAM = Notation("tatham", _write, _ID, _read)
SAVED = save_file("Light Up", _ID, _read)
