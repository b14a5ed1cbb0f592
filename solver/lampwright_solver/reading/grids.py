"""Typed grids. Where a line could be a title or a row, the grid is refused, never guessed."""

from lampwright_solver.notation.lines import MAX_TYPED, Line, Lines, excerpt
from lampwright_solver.reading import doubts, sheets
from lampwright_solver.reading.entries import Entry
from lampwright_solver.reading.legend import Legend
from lampwright_solver.reading.rows import Row, resembles, row_of
from lampwright_solver.reading.spellings import (
    LONGEST_SIDE,
    SQUARES,
    Grid,
    board_of,
)
from lampwright_solver.reading.strays import opens_something
from lampwright_solver.reading.titles import (
    DATE,
    NUMBER,
    ORNAMENT,
    RULE,
    SIZE,
    SIZE_LINE,
    Title,
    is_wordy,
)
from lampwright_solver.values import PuzzleError

# A row that is this much too short or too long is no slip of the finger.
_FAR_OFF = 3
_MOST_BLANK_LINES = 20


def starts_grid(row: Row, title: Title | None, lines: Lines, *, first: bool) -> bool:
    """Whether the line just taken is a grid's first row, and not a title."""
    below = _coming_row(lines)
    if below and not below.likely:
        below = None
    if not row.likely:
        if Title(row.line, row.text).promises_board:
            return False
        return below is not None and resembles(row, below)
    if row.empty:
        if row.line.blank:
            return below is not None and below.delimited and len(below.cells) == len(row.cells)
        return below is not None or first  # An all-white board, or a gap: `read_grid` tells.
    if title and title.promises_board and len(row.cells) in (title.size or ())[:1]:
        return True
    if _is_size_line(row, below):
        return False
    if below:
        return not _heads(row, below, title)
    if SIZE.fullmatch(row.text) or DATE.fullmatch(row.text):
        return False
    if first and _next_filled(lines) is None:
        return True
    if NUMBER.fullmatch(row.text) or ORNAMENT.fullmatch(row.text):
        return False
    return row.valid or 2 * sum(c in SQUARES and not c.isdigit() for c in row.cells) > len(
        row.cells
    )


def read_grid(
    row: Row,
    title: Title | None,
    lines: Lines,
    max_side: int | None,
    legend: Legend,
    *,
    first: bool,
) -> Entry | None:
    """Take the grid that starts with `row`. None if it is only a spreadsheet's empty rows."""
    rows = _gather(row, title, lines)
    # A size further up, in a heading such as "My 7x7 puzzles", need not be this board's.
    is_sized = title and title.size and (title.touches(row.line) or title.promises_board)
    if not is_sized:
        _refuse_if_split(rows, lines)
    if all(row.empty for row in rows) and (title or not first or _next_filled(lines) is not None):
        return None
    grid, warnings = _cells(rows, title.size if title and is_sized else None)
    grid = [[legend.codes.get(cell, cell) for cell in cells] for cells in grid]
    board = board_of(
        grid,
        legend.game if legend.game and not legend.mixed else doubts.game_meant(title, grid),
        max_side,
    )
    if title and is_sized:
        doubts.require_stated_size(title, board)
    elif len(grid) == len(rows):
        doubts.refuse_doubtful_edges(rows, board, title, lines.peek())
        if len(rows) == 1 and (not first or _next_filled(lines) is not None):
            warnings.append(f"{excerpt(row.text)} was read as a board of one row")
    return Entry(row.line.number, board, warnings=tuple(warnings))


def skip_solution(lines: Lines) -> None:
    """Pass over the grid below a title such as "Solution"."""
    lines.skip_while(lambda line: line.blank)
    lines.skip_while(_is_solution_row)


def _is_solution_row(line: Line) -> bool:
    row = row_of(line)
    return bool(row.cells) and all(len(cell) < 2 for cell in row.cells) and not is_wordy(row.text)


def _coming_row(lines: Lines, skip: int = 0) -> Row | None:
    line = lines.peek(skip)
    return row_of(line) if line and line.text and not opens_something(line) else None


def _next_filled(lines: Lines) -> int | None:
    """How many blank lines come before the next text, if any does soon."""
    coming = enumerate(lines.ahead(_MOST_BLANK_LINES))
    return next((skip for skip, line in coming if not line.blank), None)


def _is_size_line(row: Row, below: Row | None) -> bool:
    if row.delimited or not SIZE_LINE.fullmatch(row.text):
        return False
    return row.cells != ["1", "1"] or (below is not None and len(below.cells) == 1)


def _heads(row: Row, below: Row, title: Title | None) -> bool:
    """Whether a line of numbers or dashes is the title of the rows below it."""
    width = len(below.cells)
    fits = row.valid and len(row.cells) == width and row.delimited == below.delimited
    if size := SIZE.fullmatch(row.text):
        return not row.delimited and (not fits or str(width) in size.groups())
    if DATE.fullmatch(row.text):
        return not fits or ("-" in row.text and "." in below.text)
    if RULE.fullmatch(row.text):
        underlines = title is not None and title.is_underlined_by(row.line, row.text)
        return not fits and (underlines or _is_rule(row, [below]))
    if NUMBER.fullmatch(row.text) and not row.delimited:
        return len(row.text) + _FAR_OFF <= width or (not row.valid and len(row.text) != width)
    return False


def _is_rule(row: Row, others: list[Row]) -> bool:
    excess = len(row.text) - len(others[0].cells)
    unused = not any(row.text[:1] in other.text for other in others)
    return bool(RULE.fullmatch(row.text)) and (
        excess >= _FAR_OFF or (-excess >= _FAR_OFF and unused)
    )


def _gather(first: Row, title: Title | None, lines: Lines) -> list[Row]:
    rows = [first]
    model = first
    too_many = False
    counted_out = title is not None and bool(SIZE_LINE.fullmatch(title.text))
    while (row := _coming_row(lines)) and (row.likely or resembles(row, model)):
        if not row.likely and Title(row.line, row.text).promises_board:
            break
        if row.empty:
            is_gap = not model.delimited or (row.line.blank and len(row.cells) != len(model.cells))
            if is_gap or (not rows[-1].empty and sheets.written_out([r.cells for r in rows])):
                break
        elif _is_rule(row, rows) or (counted_out and _is_size_line(row, None)):
            break
        lines.take()
        if row.likely and (model.empty or not model.likely):
            model = row
        too_many = too_many or len(rows) > LONGEST_SIDE + _MOST_BLANK_LINES
        rows[len(rows) - too_many :] = [row]
    if too_many or any(len(row.line.text) > MAX_TYPED for row in rows):
        raise PuzzleError(f"the grid is over the size limit of {LONGEST_SIDE}×{LONGEST_SIDE}")
    return rows


def _refuse_if_split(rows: list[Row], lines: Lines) -> None:
    """A lone row beside others of its width is part of a grid with a stray blank line in it."""
    width, parts, last = len(rows[0].cells), 1, rows
    while (gap := _next_filled(lines)) and (row := _coming_row(lines, gap)):
        if not row.valid or row.empty or len(row.cells) != width or RULE.fullmatch(row.text):
            break
        following = _coming_row(lines, gap + 1)
        is_lone = not (following and following.likely) and not NUMBER.fullmatch(row.text)
        if len(last) > 1 and not is_lone:
            break
        lines.skip_while(lambda line: line.blank)
        last = _gather(row_of(lines.take()), None, lines)
        parts += 1
    if parts > 1:
        raise PuzzleError(
            f"blank lines cut the rows into {parts} parts, one of them a single row; "
            "a blank line goes between puzzles, not inside one"
        )


def _cells(rows: list[Row], size: tuple[int, int] | None) -> tuple[Grid, list[str]]:
    filled = [row for row in rows if not row.empty]
    if filled and not any(row.delimited for row in filled):
        grid: Grid = [row.cells for row in filled]
        if all(" " in row.text for row in filled):
            return _unlabelled(grid)
        return grid, []
    if odd := next((row for row in rows if not row.delimited), None):
        raise PuzzleError(
            f"{excerpt(odd.text)} in row {rows.index(odd) + 1} is not one square; "
            "the other rows have a square to a cell"
        )
    grid, warnings = sheets.without_labels([row.cells for row in rows])
    if block := sheets.written_out(grid):
        return block, warnings
    if not all(grid):
        return grid, warnings
    if size:
        return sheets.cut_to(grid, *size), warnings
    return grid, warnings + sheets.if_several(grid) + sheets.empty_edges(grid)


def _unlabelled(grid: Grid) -> tuple[Grid, list[str]]:
    # Spaces leave no trace of the empty corner above the row labels.
    if len(grid) > 1 and len(grid[0]) + 1 == len(grid[1]):
        rest, warnings = sheets.without_labels([["", *grid[0]], *grid[1:]])
        return (rest, warnings) if len(warnings) == 2 else (grid, [])
    return sheets.without_labels(grid)
