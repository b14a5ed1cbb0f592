"""Finds the board among a sheet's cells, where an empty one is padding or a white square."""

from collections.abc import Sequence
from string import ascii_lowercase

from lampwright_solver.formats.reading.legend import LIGHTS, WHITES
from lampwright_solver.formats.squares import Grid, Size
from lampwright_solver.values import PuzzleError

_SETTLE = "type . in the board's empty corner squares"
_TINY = 3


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
    core = _cut(grid, *_filled(grid))
    cells = set().union(*core)
    is_lights = cells <= LIGHTS and sum(map(len, core)) > 4
    return len(core) > 1 and "" not in cells and (is_lights or bool(cells & WHITES))


def cut_to(grid: Grid, size: Size) -> Grid:
    """Drop the empty cells around a board of a stated size, if it can lie in only one place."""
    rows, columns = _filled(grid)
    saved = len(grid[0]), len(grid)
    found = (
        (range(top, top + height), range(left, left + width))
        for width, height in ([saved] if sorted(size) == sorted(saved) else {size, size[::-1]})
        for top in _starts(rows, height, len(grid))
        for left in _starts(columns, width, len(grid[0]))
    )
    if not (place := next(found, None)):
        return grid
    if next(found, None):
        raise PuzzleError(f"a board of that size could lie in more than one place; {_SETTLE}")
    if place[0].stop > len(grid) or place[1].stop > len(grid[0]):
        raise PuzzleError(f"the cells end before a board of that size does; {_SETTLE}")
    return _cut(grid, *place)


def _starts(filled: range, length: int, saved: int) -> range:
    """Where so many rows or columns could start, and hold all those that are filled.

    A spreadsheet does not save the empty ones at its end, so a board may go on beyond the last.
    """
    may_go_on = filled.stop == saved > _TINY
    last = filled.start if may_go_on else min(filled.start, saved - length)
    return range(max(0, filled.stop - length), last + 1)


def without_padding(grid: Grid) -> Grid:
    """The board of a sheet that states no size."""
    rows, columns = _filled(grid)
    core = _cut(grid, rows, columns)
    cells = [cell for row in core for cell in row]
    corners = core[0][0], core[0][-1], core[-1][0], core[-1][-1]
    whites = sum(cell in WHITES for cell in cells)
    # Those in the corners may only mark where the board ends.
    if whites > cells.count("") > 0 and whites > sum(cell in WHITES for cell in corners):
        raise PuzzleError("most white squares are written, but some cells are empty; fill them in")
    if is_written_out(grid) or (whites and all(corners)):
        return core
    width, height = len(grid[0]), len(grid)
    top, bottom, left, right = rows.start, height - rows.stop, columns.start, width - columns.stop
    # Opposite edges that are equally empty are white, and so is a tiny board's first column.
    if top != bottom or (left != right and (height > _TINY or right)):
        raise PuzzleError(f"the empty edges may be padding or white squares; {_SETTLE}")
    short, long = sorted((width, height))
    if _TINY < short < long <= short + 2:
        raise PuzzleError(
            f"it may be a square board whose white edge was not saved; {_SETTLE}, "
            f"or if it is right as it stands, put the title {width}x{height} above it"
        )
    across = grid if height > width else list(zip(*grid, strict=True))
    gaps = [index for index, cells in enumerate(across) if not any(cells)]
    rest = [*map(len, _filled(across[short:]))]
    may_be_several = gaps and short > 1 and long > 2 * short
    may_be_two_squares = short in gaps and rest[0] == rest[1] > _TINY
    if may_be_several or may_be_two_squares:
        raise PuzzleError(
            "an empty row or column may be white squares, or part two boards; put each board "
            f"below a title of its own, or the title {width}x{height} above the one"
        )
    return grid


def _filled(grid: Grid) -> tuple[range, range]:
    """The rows and the columns of the least rectangle that holds every filled cell."""
    rows = [index for index, cells in enumerate(grid) if any(cells)] or [0]
    columns = [index for cells in grid for index, cell in enumerate(cells) if cell] or [0]
    return range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1)


def _cut(grid: Grid, rows: range, columns: range) -> Grid:
    return [grid[row][columns.start : columns.stop] for row in rows]
