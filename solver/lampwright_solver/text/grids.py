"""Typed grids. Where a line could be a title or a row, the grid is refused, never guessed."""

from lampwright_solver.notation import counted, require_declared
from lampwright_solver.registry import GAMES
from lampwright_solver.text import sheets
from lampwright_solver.text.entries import Entry
from lampwright_solver.text.lines import MAX_TYPED, Line, Lines, excerpt
from lampwright_solver.text.rows import Row, resembles, row_of
from lampwright_solver.text.spellings import (
    LONGEST_SIDE,
    SPELLINGS,
    SQUARES,
    WHITES,
    Grid,
    board_of,
    game_of,
)
from lampwright_solver.text.strays import opens_something
from lampwright_solver.text.titles import DATE, NUMBER, RULE, SIZE, SIZE_LINE, Title, is_wordy
from lampwright_solver.values import Board, PuzzleError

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
        return below is not None or first
    if title and title.promises_board and len(row.cells) in (title.size or ())[:1]:
        return True
    if _is_size_line(row, below):
        return False
    if below:
        return not _heads(row, below, title)
    if first and _next_filled(lines) is None:
        return True
    if any(pattern.fullmatch(row.text) for pattern in (NUMBER, SIZE, DATE, RULE)):
        return False
    return row.valid or 2 * sum(c in SQUARES and not c.isdigit() for c in row.cells) > len(
        row.cells
    )


def read_grid(row: Row, title: Title | None, lines: Lines, max_side: int | None) -> Entry | None:
    """Take the grid that starts with `row`. None if it is only a spreadsheet's empty rows."""
    rows = _gather(row, title, lines)
    if title and not (title.touches(row.line) or title.promises_board):
        sized = None
    else:
        sized = title if title and title.size else None
    if not sized:
        _refuse_if_split(rows, lines)
    if all(row.empty for row in rows) and (row.line.blank or title or _next_filled(lines)):
        return None
    grid, warnings = _cells(rows)
    board = board_of(grid, _named_game(title, grid), max_side)
    if sized and sized.size:
        if not sized.allows(board.width, board.height):
            require_declared(board.rows, *sized.size)
    elif len(grid) == len(rows):
        _refuse_doubtful_edges(rows, board, title, lines)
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
        return not fits and (_underlines(row, title) or _is_rule(row, [below]))
    if NUMBER.fullmatch(row.text) and not row.delimited:
        return len(row.text) + _FAR_OFF <= width or (not row.valid and len(row.text) != width)
    return False


def _underlines(row: Row, title: Title | None) -> bool:
    return title is not None and title.touches(row.line) and len(title.text) == len(row.text)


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
            if is_gap or sheets.written_out([row.cells for row in rows]):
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


def _cells(rows: list[Row]) -> tuple[Grid, list[str]]:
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
    return grid, warnings + (sheets.empty_edges(grid) if all(grid) else [])


def _unlabelled(grid: Grid) -> tuple[Grid, list[str]]:
    # Spaces leave no trace of the empty corner above the row labels.
    if len(grid) > 1 and len(grid[0]) + 1 == len(grid[1]):
        rest, warnings = sheets.without_labels([["", *grid[0]], *grid[1:]])
        return (rest, warnings) if len(warnings) == 2 else (grid, [])
    return sheets.without_labels(grid)


def _named_game(title: Title | None, grid: Grid) -> str | None:
    named = title.game if title else None
    if named and not all(cell in SPELLINGS[named] for cells in grid for cell in cells):
        spelled = game_of(grid)
        if spelled != named:
            raise PuzzleError(
                f"the title says {GAMES[named].title}, whose squares are written "
                f"{' '.join(GAMES[named].symbols)}, but the grid looks like {GAMES[spelled].title}"
            )
    return named


def _refuse_doubtful_edges(
    rows: list[Row], board: Board, title: Title | None, lines: Lines
) -> None:
    top, bottom = rows[0], rows[-1]
    size = f"state the size in a title above it, such as {board.width}x{board.height}"
    below = lines.peek()
    if (top.empty and title and title.touches(top.line)) or (
        bottom.empty and below and not below.blank
    ):
        raise PuzzleError(
            "the empty row beside the title may be a gap or white squares; delete it, "
            "or type . in one of its cells"
        )
    for edge, others in ((top, rows[1:]), (bottom, rows[:-1])):
        if others and (DATE.fullmatch(edge.text) or _may_be_rule(edge, others, board, title)):
            raise PuzzleError(
                f"{excerpt(edge.text)} may be a row or part of a title; "
                f"set it apart with a blank line, or if it is a row, {size}"
            )
    indents = {len(row.line.text) - len(row.line.text.lstrip(" ")) for row in rows}
    has_whites = any(row.delimited or WHITES.intersection(row.cells) for row in rows)
    if len(indents) > 1 and not has_whites and "" in SPELLINGS[board.game]:
        raise PuzzleError(
            f"the {counted(len(rows), 'row')} are indented unevenly and have no white square; "
            "write white as . and not as a space"
        )


def _may_be_rule(edge: Row, others: list[Row], board: Board, title: Title | None) -> bool:
    """As "---" is above rows that write white as ".", or below a title of its length."""
    if not RULE.fullmatch(edge.text):
        return False
    spelling, mark = SPELLINGS[board.game], edge.text[0]
    used = {cell for row in others for cell in row.cells}
    same = {cell for cell in used if spelling[cell] == spelling[mark]}
    foreign = mark not in used and (bool(same) or game_of([list(used)]) != board.game)
    return mark != "#" and (foreign or _underlines(edge, title))
