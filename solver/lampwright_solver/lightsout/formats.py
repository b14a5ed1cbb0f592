"""Lights Out as Simon Tatham's Flip writes it, and as CNF."""

import re
from itertools import product

from lampwright_solver.grid import neighbours
from lampwright_solver.notation import Notation, Reading, cut_into_rows
from lampwright_solver.notation.dimacs import dimacs
from lampwright_solver.notation.lines import Lines
from lampwright_solver.notation.tatham import id_pattern, save_file, size_of
from lampwright_solver.values import Board, PuzzleError

_FLIP_ID = id_pattern(r"(?P<matrix>[0-9a-f]++)(?:,|%2C)(?P<lights>[0-9a-f]++)\b")


def _write_flip(board: Board) -> list[str]:
    return [f"{board.width}x{board.height}:{_matrix(board)},{_hex(''.join(board.rows))}\n"]


def _read_flip(match: re.Match[str], lines: Lines, max_side: int) -> Reading:
    width, height = size_of(match, "flip", "[cr]", max_side)
    area = width * height
    for part, bits in (("matrix", area * area), ("lights", area)):
        digits = -(-bits // 4)
        if len(match[part]) != digits:
            raise PuzzleError(
                f"a {width}×{height} Flip ID has {digits} digits of {part}, not {len(match[part])}"
            )
    lights = "".join([f"{int(digit, 16):04b}" for digit in match["lights"]])
    rows = cut_into_rows(lights[:area], width)
    if match["matrix"] != _matrix(Board("lightsout", rows)):
        raise PuzzleError("this Flip's presses are not the plus shape of Lights Out")
    return Reading(rows)


def _matrix(board: Board) -> str:
    """For each tile in turn, a bit for every tile: whether pressing the one flips the other."""
    area = board.width * board.height
    masks = [sum(1 << (area - 1 - tile) for tile in cross) for cross in _crosses(board)]
    return _hex("".join([f"{mask:0{area}b}" for mask in masks]))


def _hex(bits: str) -> str:
    padded = bits + "0" * (-len(bits) % 4)
    return f"{int(padded, 2):0{len(padded) // 4}x}"


def _crosses(board: Board) -> list[list[int]]:
    """Each tile with its neighbours, numbered row by row from 0."""
    return [
        [row * board.width + column for row, column in (square, *neighbours(board, square))]
        for square in product(range(board.height), range(board.width))
    ]


def _clauses(board: Board) -> list[list[int]]:
    """Forbid each choice of presses around a tile that would leave it lit."""
    return [
        [-(tile + 1) if pressed else tile + 1 for tile, pressed in zip(cross, presses, strict=True)]
        for cross, light in zip(_crosses(board), "".join(board.rows), strict=True)
        for presses in product((0, 1), repeat=len(cross))
        if sum(presses) % 2 != int(light)
    ]


NOTATIONS = (
    Notation("tatham", _write_flip, _FLIP_ID, _read_flip),
    save_file("Flip", _FLIP_ID, _read_flip),
    dimacs("lightsout", "01", "a press", _clauses),
)
