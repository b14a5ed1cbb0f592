"""Typed grids and spreadsheets: from their rows to a board, and what is doubtful about it."""

from collections.abc import Sequence

from lampwright_solver.notation import require_declared, require_size
from lampwright_solver.notation.lines import Lines, excerpt
from lampwright_solver.reading import doubts, edges, sheets
from lampwright_solver.reading.entries import Entry
from lampwright_solver.reading.rows import Row
from lampwright_solver.reading.spellings import Grid, Speller
from lampwright_solver.reading.titles import Title
from lampwright_solver.values import PuzzleError


class GridReader:
    def __init__(self, lines: Lines, speller: Speller) -> None:
        self.coming = edges.Rows(lines, speller.legend.codes)
        self.speller = speller
        self.previous: Entry | None = None
        """The last grid, unless a title gave its size."""

    def read(self, row: Row, titles: Sequence[Title], *, first: bool) -> Entry | None:
        """Take the grid that starts with `row`. None if it is only a sheet's empty rows."""
        title = titles[-1] if titles else None
        rows = edges.take_grid(row, title, self.coming)
        size = title.size_of(row.line) if title else None
        if not size:
            edges.refuse_if_cut(rows, self.coming)
        alone = first and self.coming.gap() is None
        if all(row.empty for row in rows) and (title or not alone):
            return None
        grid, warnings = _without_labels(rows)
        grid = self.speller.decode(grid)
        block = sheets.written_out(grid) if _is_sheet(rows) else None
        grid = _in_shape(block or grid, size, is_sheet=not block and _is_sheet(rows))
        game = self.speller.game or doubts.game_meant(title, grid)
        hint = next((title.game for title in reversed(titles) if title.game), None)
        entry = self.speller.entry(row.line.number, grid, game, hint).with_warnings(*warnings)
        if not game:
            entry = entry.with_doubts(*doubts.against_title(entry.board, title))
        if title and size:
            if not title.allows(entry.board.width, entry.board.height):
                require_size(*size, self.speller.side_limit(entry.board.game))
                require_declared(entry.board.rows, *size)
            self.previous = None
            return entry
        if len(grid) == len(rows):
            below, codes = self.coming.lines.peek(), self.speller.legend.codes
            doubts.refuse_doubtful_edges(rows, entry.board, title, below, codes)
        if not block and _is_sheet(rows):
            entry = doubts.about_empty_cells(entry, grid)
        entry = entry.with_doubts(
            *doubts.on_one_line(entry.board, alone=alone),
            *doubts.about_lone_size(entry.board, title, rows[0]),
            *doubts.about_lost_rows(entry.board, rows, titles, self.coming),
            *doubts.cut_in_two(entry.board, None if title else self.previous, self.coming),
        )
        self.previous = entry
        return entry


def _is_sheet(rows: list[Row]) -> bool:
    return all(row.delimited for row in rows)


def _without_labels(rows: list[Row]) -> tuple[Grid, list[str]]:
    if _is_sheet(rows):
        return sheets.without_labels([row.cells for row in rows])
    filled = [row for row in rows if not row.empty]
    if any(row.delimited for row in filled):
        odd = next(row for row in rows if not row.delimited)
        raise PuzzleError(
            f"{excerpt(odd.text)} in row {rows.index(odd) + 1} is not one square; "
            "the other rows have a square to a cell"
        )
    grid = [row.cells for row in filled]
    if not all(" " in row.text for row in filled):
        return grid, []
    # Spaces leave no trace of the empty corner above the row labels.
    if len(grid) > 1 and len(grid[0]) + 1 == len(grid[1]):
        rest, warnings = sheets.without_labels([["", *grid[0]], *grid[1:]])
        return (rest, warnings) if len(warnings) == 2 else (grid, [])
    return sheets.without_labels(grid)


def _in_shape(grid: Grid, size: tuple[int, int] | None, *, is_sheet: bool) -> Grid:
    """A stated size cuts a board on one line into rows, and finds one among empty cells."""
    if not size or not all(grid):
        return grid
    width, height = size
    if len(grid) == 1 and min(size) > 1 and len(grid[0]) == width * height:
        return [grid[0][start : start + width] for start in range(0, width * height, width)]
    return sheets.cut_to(grid, width, height) if is_sheet else grid
