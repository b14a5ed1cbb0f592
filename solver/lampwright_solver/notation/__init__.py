"""A way of writing one game's boards down. Each game's `formats` module lists its own."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import NamedTuple

from lampwright_solver.notation.lines import Lines, excerpt
from lampwright_solver.values import Board, PuzzleError, Rows
from lampwright_solver.wording import counted


class Reading(NamedTuple):
    rows: Rows
    warnings: tuple[str, ...] = ()
    credits: Mapping[str, str] = MappingProxyType({})
    """The title and the author, where the notation has them."""


@dataclass(frozen=True)
class Notation:
    name: str
    write: Callable[[Board], Iterable[str]] | None = None
    """A board as whole lines, in pieces, so that a large one is never held whole."""
    opening: re.Pattern[str] | None = None
    """Finds the notation in a line: all of it, or the first of its lines."""
    read: Callable[[re.Match[str], Lines, int], Reading | None] | None = None
    """Given what `opening` found, the lines after it and the longest side allowed.

    Takes all of its lines even when it raises PuzzleError, so that none is read as a board
    of its own. Returns None, and takes no line, if the puzzle is another game's.
    """


def declared_size(width: str, height: str, max_side: int) -> tuple[int, int]:
    """A size as a file states it, checked before anything of that size is built."""
    for side in (width, height):
        if not (side.isascii() and side.isdigit()):
            raise PuzzleError(f"{excerpt(side)} is not a number of squares")
        if len(side) > 12:
            raise PuzzleError(f"the board is over the size limit of {max_side}×{max_side}")
    require_size(int(width), int(height), max_side)
    return int(width), int(height)


def require_size(width: int, height: int, max_side: int) -> None:
    if min(width, height) < 1:
        raise PuzzleError(f"a {width}×{height} board has no squares")
    if max(width, height) > max_side:
        raise PuzzleError(f"{width}×{height} is over the size limit of {max_side}×{max_side}")


def cut_into_rows(squares: str, width: int) -> Rows:
    return tuple(squares[start : start + width] for start in range(0, len(squares), width))


def spell(grid: Sequence[Sequence[str]], spelling: Mapping[str, str]) -> Rows:
    """Turn a rectangle of cells into rows, or name the first cell or row that is wrong."""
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
    return tuple(rows)


def require_declared(rows: Rows, width: int, height: int) -> Rows:
    found = len(rows[0]) if rows else 0
    if (found, len(rows)) != (width, height):
        raise PuzzleError(
            f"the size says {counted(height, 'row')} of {counted(width, 'square')}, "
            f"but the board has {counted(len(rows), 'row')} of {found}"
        )
    return rows
