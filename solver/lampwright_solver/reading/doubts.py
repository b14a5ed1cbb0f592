"""Grids that spell a board, but may have been meant as another.

Where either meaning is as likely as the other, the grid is refused. Where one is likelier, the
grid is read that way, and its entry carries the doubt.
"""

from collections.abc import Container, Iterator, Sequence
from itertools import count, islice, takewhile
from math import isqrt

from lampwright_solver.games import GAMES
from lampwright_solver.notation.lines import Line, excerpt
from lampwright_solver.reading import sheets
from lampwright_solver.reading.edges import Rows
from lampwright_solver.reading.entries import Entry
from lampwright_solver.reading.rows import Row, row_of
from lampwright_solver.reading.spellings import SPELLINGS, WHITES, Grid, can_spell, game_of
from lampwright_solver.reading.titles import DATE, RULE, Title
from lampwright_solver.values import Board, PuzzleError
from lampwright_solver.wording import counted


def game_meant(title: Title | None, grid: Grid) -> str | None:
    """The game that the title states. One that it only mentions must suit the cells."""
    spelled, named = game_of(grid), title.game if title else None
    if title is None or named is None:
        _refuse_gaps_in_another_game(grid, spelled)
        return None
    if named != spelled and not can_spell(named, grid):
        raise PuzzleError(
            f"the title says {GAMES[named].title}, whose squares are written "
            f"{' '.join(GAMES[named].symbols)}, but the grid looks like {GAMES[spelled].title}; "
            "--symbols names squares in codes of your own"
        )
    suits_both = named != spelled and all(cell in SPELLINGS[named] for row in grid for cell in row)
    return None if suits_both and not title.promises_board else named


def against_title(board: Board, title: Title | None) -> Iterator[str]:
    if title and title.game not in (None, board.game):
        yield (
            f"the grid was read as {GAMES[board.game].title}, though its title names another "
            "game; --game or --symbols settles it"
        )


def on_one_line(board: Board, *, alone: bool) -> Iterator[str]:
    """One row may be a whole board without its line ends, or a stray line among other text."""
    length, side = board.width * board.height, isqrt(board.width * board.height)
    if board.height == 1 and side > 1 and side * side == length:
        yield (
            f"this was read as one row, but it may be a {side}×{side} board on one line; "
            f"the title {side}x{side} or {length}x1 above it settles it"
        )
    elif board.height == 1 and (side > 1 or not alone):
        yield f"{excerpt(board.rows[0])} was read as a board of one row; {_settle(board)}"
    elif board.width == 1 and side > 1:
        yield f"these lines were read as a board of one column; {_settle(board)}"


def about_lone_size(board: Board, title: Title | None, top: Row) -> Iterator[str]:
    """A number above a grid may count the puzzles, or be the side of a square board."""
    number = title.number if title else None
    if board.width != board.height and number in (board.width, board.height):
        rows, squares = counted(board.height, "row"), counted(board.width, "square")
        verb = "is" if board.height == 1 else "are"
        found = f"there {verb} {rows} of {squares}"
        yield f"the line above says {number}, and {found}; {_settle(board)}"
    if top.text == top.cells[0] == str(board.width) == str(board.height - 1):
        yield f"the {top.text} was read as a row, but may be the size; {_settle(board)}"


def about_lost_rows(
    board: Board, rows: list[Row], titles: Sequence[Title], coming: Rows
) -> Iterator[str]:
    """A line such as "..." beyond a blank line or a comment may be meant as a row."""
    if board.width == board.height:
        return
    used = {cell for row in rows for cell in row.cells}
    above = [
        row_of(title.line, coming.codes) for title in titles if not title.touches(rows[0].line)
    ]
    below = None if coming.likely((coming.gap() or 0) + 1) else coming.after_gap()
    for row in filter(None, (*above, below)):
        if row.fits(rows[0]) and all(cell in used or cell.isdigit() for cell in row.cells):
            yield (
                f"line {row.line.number} was left out, but may be a row that is cut off "
                f"from the others; {_settle(board)}"
            )


def cut_in_two(board: Board, previous: Entry | None, coming: Rows) -> Iterator[str]:
    """Two grids in a row that would make one square board."""
    missing = board.width - board.height
    # A spreadsheet's all-white row may have been saved as the blank line between them.
    heights = {missing, missing - 1} - {0}
    others = []
    if previous and previous.board.width == board.width and previous.board.height in heights:
        others.append(previous.line)
    if missing > 0 and (gap := coming.gap()):
        rows = takewhile(bool, map(coming.likely, count(gap)))
        below = [row for row in islice(rows, missing + 1) if row]
        if len(below) in heights and below[0].width == board.width:
            others.append(below[0].line.number)
    if others:
        yield f"this grid and the one at line {others[0]} may be one, cut in two; {_settle(board)}"


def about_empty_cells(entry: Entry, grid: Grid) -> Entry:
    """Empty rows and columns may be padding or gaps, though most are just white squares."""
    board, edges = entry.board, sheets.empty_edges(grid)
    remarks = sheets.if_several(grid) + edges
    if board.width == board.height or not (edges or sheets.ends_in_a_square(grid)):
        return entry.with_warnings(*remarks)
    return entry.with_doubts(*[f"{remark}; {_settle(board)}" for remark in remarks])


def refuse_doubtful_edges(
    rows: list[Row], board: Board, above: Title | None, below: Line | None, codes: Container[str]
) -> None:
    """`codes` are what the user has said to be squares."""
    top, bottom = rows[0], rows[-1]
    if (top.empty and above and above.touches(top.line)) or (
        bottom.empty and below and not below.blank
    ):
        raise PuzzleError(
            "the empty row beside the title may be a gap or white squares; delete it, "
            "or type . in one of its cells"
        )
    for edge, others in ((top, rows[1:]), (bottom, rows[:-1])):
        if all(cell in codes for cell in edge.cells):
            continue
        if others and (DATE.fullmatch(edge.text) or _may_be_rule(edge, others, board, above)):
            raise PuzzleError(
                f"{excerpt(edge.text)} may be a row or part of a title; set it apart with a blank "
                f"line, or if it is a row, give the grid the title {board.width}x{board.height}"
            )
    indents = {len(row.line.text) - len(row.line.text.lstrip(" ")) for row in rows}
    has_whites = any(row.delimited or WHITES.intersection(row.cells) for row in rows)
    if len(indents) > 1 and not has_whites and "" in SPELLINGS[board.game]:
        raise PuzzleError(
            "the rows are indented unevenly and have no white square; "
            "write white as . and not as a space"
        )


def _settle(board: Board) -> str:
    return f"if that is right, put the title {board.width}x{board.height} above it"


def _refuse_gaps_in_another_game(grid: Grid, spelled: str) -> None:
    """Mostly 0s and 1s with an empty cell among them is no board of clues."""
    filled = [cell for row in grid for cell in row if cell]
    gaps = sum(map(len, grid)) - len(filled)
    if gaps and len(filled) > max(gaps, 4) and (other := game_of([filled])) != spelled:
        raise PuzzleError(
            f"the cells look like {GAMES[other].title}, but some are empty; fill them in, "
            f"or put the title {GAMES[spelled].title} above the grid"
        )


def _may_be_rule(edge: Row, others: list[Row], board: Board, title: Title | None) -> bool:
    """As "---" is above rows that write white as ".", or below a title of its length."""
    spelling, mark = SPELLINGS[board.game], edge.text[:1]
    if not RULE.fullmatch(edge.text) or mark in GAMES[board.game].symbols:
        return False
    used = {cell for row in others for cell in row.cells}
    has_synonym = any(spelling.get(cell) == spelling.get(mark, mark) for cell in used)
    is_foreign = mark not in used and (has_synonym or game_of([list(used)]) != board.game)
    return is_foreign or (title is not None and title.is_underlined_by(edge.line, edge.text))
