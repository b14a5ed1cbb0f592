"""Finds the board among a sheet's cells, where an empty one is padding or a white square."""

from collections.abc import Sequence
from string import ascii_lowercase

from lampwright_solver.formats.reading.spelling import LIGHTS, WHITES
from lampwright_solver.formats.squares import Grid, Size
from lampwright_solver.values import PuzzleError

_SETTLE = "type . in the board's empty corner squares, or put its size, such as 7x7, above it"


def without_labels(grid: Grid) -> Grid:
    """Drop a first row or column that only counts, as pandas writes. No sound board has one."""
    if len(grid) < 2:
        return grid
    if len(grid[0]) + 1 == len(grid[1]) and _counts(grid[0]):
        grid = [["", *grid[0]], *grid[1:]]  # Spaces leave no trace of the empty corner.
    has_both = not grid[0][0] and _counts(grid[0][1:], 2) and _counts([r[0] for r in grid[1:]], 1)
    if has_both or _counts(grid[0]) or _counts(grid[0][1:]):
        grid = grid[1:]
    if len(grid[0]) > 1 and (has_both or _counts([row[0] for row in grid])):
        grid = [row[1:] for row in grid]
    return grid


def _counts(cells: Sequence[str], least: int = 3) -> bool:
    numbers = [str(number) for number in range(len(cells) + 1)]
    series = (numbers[:-1], numbers[1:], [*ascii_lowercase[: len(cells)]])
    return len(cells) >= least and [cell.lower() for cell in cells] in series


def is_written_out(grid: Grid) -> bool:
    """Whether every square is typed, so that no empty cell is one."""
    core = _core(grid)
    cells = set().union(*core)
    is_lights = cells <= LIGHTS and sum(map(len, core)) > 4
    return len(core) > 1 and "" not in cells and (is_lights or bool(cells & WHITES))


def cut_to(grid: Grid, size: Size) -> Grid:
    """Drop the empty cells around a board of a stated size, if it can lie in only one place."""
    if sorted(size) == sorted((len(grid[0]), len(grid))):
        return grid
    rows, columns = _filled(grid), _filled(_columns(grid))
    found = (
        [cells[left : left + width] for cells in grid[top : top + height]]
        for width, height in dict.fromkeys([size, (size[1], size[0])])
        for top in _places(rows, height, len(grid))
        for left in _places(columns, width, len(grid[0]))
    )
    first = next(found, grid)
    if next(found, None):
        raise PuzzleError(
            f"a {size[0]}×{size[1]} board could lie in more than one place among these empty "
            "cells; type . in its empty corner squares"
        )
    return first


def _places(filled: range, length: int, total: int) -> range:
    """Where `length` of the lines could start, and hold all those that are filled."""
    return range(max(0, filled.stop - length), min(filled.start, total - length) + 1)


def without_padding(grid: Grid, *, has_title: bool) -> tuple[Grid, list[str]]:
    """The board of a sheet that states no size, and warnings."""
    core = _core(grid)
    cells = [cell for row in core for cell in row]
    corners = core[0][0], core[0][-1], core[-1][0], core[-1][-1]
    whites = sum(cell in WHITES for cell in cells)
    # Those in the corners may only mark where the board ends.
    if whites > cells.count("") > 0 and whites > sum(cell in WHITES for cell in corners):
        raise PuzzleError("most white squares are written, but some cells are empty; fill them in")
    if is_written_out(grid) or (whites and all(corners)):
        return core, []
    rows, columns = _filled(grid), _filled(_columns(grid))
    top, bottom = rows.start, len(grid) - rows.stop
    left, right = columns.start, len(grid[0]) - columns.stop
    is_uneven = top != bottom or left != right
    if len(grid) == len(grid[0]):
        if (is_uneven and top + bottom and left + right) or (has_title and top > bottom):
            raise PuzzleError(f"the empty edges may be padding or white squares; {_SETTLE}")
        return grid, ["an empty edge was read as white squares"] * is_uneven
    # Opposite edges that are equally empty are white, and so is a tiny board's first column.
    if not is_uneven or (len(grid) < 4 and not (top or bottom or right)):
        _refuse_doubtful_oblong(grid)
        return grid, []
    # Padding beside one edge of a square board.
    if len(rows) == len(columns) > 4 and sum(map(bool, (top, bottom, left, right))) == 1:
        return core, [f"the empty cells beside a {len(rows)}×{len(rows)} board were left out"]
    raise PuzzleError(f"the empty edges may be padding or white squares; {_SETTLE}")


def _refuse_doubtful_oblong(grid: Grid) -> None:
    size = f"{len(grid[0])}x{len(grid)}"
    lines = grid if len(grid) > len(grid[0]) else _columns(grid)
    side, gaps = len(lines[0]), [index for index, cells in enumerate(lines) if not any(cells)]
    rest = _core(lines[side:])
    if (gaps and len(lines) > 2 * side > 2) or (side in gaps and len(rest) == len(rest[0]) > 3):
        raise PuzzleError(
            "an empty row or column may be white squares, or part two boards; put each board "
            f"below a title of its own, or the title {size} above the one"
        )
    if side > 3 and len(lines) - side <= 2:
        raise PuzzleError(
            f"this {size} board may be a square one whose white edge was not saved; {_SETTLE}"
        )


def _columns(grid: Grid) -> Grid:
    return list(zip(*grid, strict=False))


def _filled(lines: Grid) -> range:
    filled = [index for index, cells in enumerate(lines) if any(cells)] or [0]
    return range(filled[0], filled[-1] + 1)


def _core(grid: Grid) -> Grid:
    """The least rectangle that holds every filled cell."""
    rows, columns = _filled(grid), _filled(_columns(grid))
    return [cells[columns.start : columns.stop] for cells in grid[rows.start : rows.stop]]
