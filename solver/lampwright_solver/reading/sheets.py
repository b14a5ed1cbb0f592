"""Finds the board among a spreadsheet's cells, where an empty one is padding or a square."""

import re
from collections.abc import Sequence
from string import ascii_lowercase

from lampwright_solver.reading.spellings import SPELLINGS, WHITES, Grid, game_of
from lampwright_solver.values import PuzzleError

# Fewer numbers than this in a block may be clues, with white squares around them.
_SMALLEST_BLOCK = 6
_SMALLEST_SIDE = 4


def written_out(grid: Grid) -> Grid | None:
    """The grid without its padding, if every square has been written and so no gap is one."""
    rows = [index for index, cells in enumerate(grid) if any(cells)]
    columns = {index for cells in grid for index, cell in enumerate(cells) if cell}
    if len(rows) < 2 or len(columns) < 2:
        return None
    block = [cells[min(columns) : max(columns) + 1] for cells in grid[rows[0] : rows[-1] + 1]]
    if not all(map(all, block)):
        return None
    if any(WHITES.intersection(cells) for cells in block):
        return block
    has_no_gaps = "" not in SPELLINGS[game_of(block)]
    return block if has_no_gaps and sum(map(len, block)) >= _SMALLEST_BLOCK else None


def without_labels(grid: Grid) -> tuple[Grid, list[str]]:
    """Drop a first row or column that only counts, as pandas writes. No fair puzzle has one."""
    warnings = []
    top = grid[0]
    has_corner = len(grid) > 1 and not top[0] and _counts([row[0] for row in grid[1:]], least=1)
    if len(grid) > 1 and (_counts(top) or _counts(top[1:], least=2 if has_corner else 3)):
        grid = grid[1:]
        warnings.append("the first row was taken for column labels")
    side = [row[0] for row in grid]
    if len(grid[0]) > 1 and _counts(side, least=1 if warnings and has_corner else 3):
        grid = [row[1:] for row in grid]
        warnings.append("the first column was taken for row labels")
    return grid, warnings


def empty_edges(grid: Grid) -> list[str]:
    """Exports are padded below and to the right, so an empty edge there deserves a word."""
    edges = {"row": grid[-1], "column": [row[-1] for row in grid]}
    return [
        f"the last {name} is empty, and was read as white squares"
        for name, cells in edges.items()
        if not any(cells)
    ]


def cut_to(grid: Grid, width: int, height: int) -> Grid:
    """Drop the empty cells around a board of a stated size, if it can lie in only one place."""
    if len(set(map(len, grid))) > 1:
        return grid
    tops, lefts = _places(grid, height), _places(list(zip(*grid, strict=True)), width)
    if not (tops and lefts):
        return grid
    if len(tops) > 1 or len(lefts) > 1:
        raise PuzzleError(
            f"a {width}×{height} board could lie in more than one place among these empty cells; "
            "type . in its top left square"
        )
    return [cells[lefts[0] :][:width] for cells in grid[tops[0] :][:height]]


def if_several(grid: Grid) -> list[str]:
    """An empty row or column across an oblong sheet may be white squares, or part two boards."""
    if len(set(map(len, grid))) > 1 or len(grid) == len(grid[0]):
        return []
    is_tall = len(grid) > len(grid[0])
    name, lines = ("row", grid) if is_tall else ("column", list(zip(*grid, strict=True)))
    side, marks = len(lines[0]), "".join(["#" if any(cells) else " " for cells in lines])
    if side < _SMALLEST_SIDE or " " not in marks.strip():
        return []
    for gap in (" ", "  "):
        if re.fullmatch(rf"(?:.{{{side}}}{gap})+.{{{side}}} ?", marks):
            raise PuzzleError(
                f"empty {name}s cut the sheet into {side}×{side} blocks; put each puzzle below a "
                f"title such as {side}x{side}, or title one board {len(grid[0])}x{len(grid)}"
            )
    return [f"an empty {name} was read as white squares, and not as a gap between puzzles"]


def ends_in_a_square(grid: Grid) -> bool:
    """Whether an empty row or column cuts a square block off an oblong sheet."""
    lines = grid if len(grid) > len(grid[0]) else list(zip(*grid, strict=True))
    side = len(lines[0])
    return not any(lines[side]) or not any(lines[-side - 1])


def _places(lines: Grid, length: int) -> range:
    """Where `length` of the lines could start, and hold all those that are filled."""
    filled = [index for index, cells in enumerate(lines) if any(cells)] or [0]
    return range(max(0, filled[-1] + 1 - length), min(filled[0], len(lines) - length) + 1)


def _counts(cells: Sequence[str], least: int = 3) -> bool:
    length = len(cells)
    numbers = [str(number) for number in range(length + 1)]
    labels = [cell.lower() for cell in cells]
    return length >= least and labels in (numbers[:-1], numbers[1:], [*ascii_lowercase[:length]])
