"""Title lines and a rectangle: the board that they give, or why they could mean two things."""

import re
from dataclasses import dataclass, field
from itertools import product
from math import isqrt

from lampwright_solver.formats import squares
from lampwright_solver.formats.entries import Entry
from lampwright_solver.formats.lines import excerpt
from lampwright_solver.formats.reading import sheets, titles
from lampwright_solver.formats.reading.legend import Legend
from lampwright_solver.formats.reading.rows import BARE_ID, DATE, NUMBER, RULE, SIZE, Row
from lampwright_solver.formats.reading.spelling import BLACKS, LIGHTS, SQUARES, WHITES, board_of
from lampwright_solver.formats.squares import Grid, Size
from lampwright_solver.games import GAMES
from lampwright_solver.values import Board, PuzzleError

SOLUTION = re.compile(r"\b(?:solutions?|answers?|solved)\b", re.IGNORECASE)


@dataclass
class Block:
    titles: list[Row]
    rows: list[Row]
    below: list[Row] = field(default_factory=list)
    """The line of words right below the last row, if there is one."""
    author: str | None = None
    """Given below the grid."""
    last_part: int = 0
    """Where the rows after the last blank line start, if one seems to cut the grid."""

    @property
    def line(self) -> int:
        return self.rows[0].line.number

    @property
    def size(self) -> Size | None:
        has_border = self.rows[0].delimiter == "|"
        return titles.stated_size(self.titles, self.line - has_border)

    def may_go_on_in(self, other: "Block") -> bool:
        """Whether the two may be one grid with a stray line in it."""
        width, upper, lower = self.rows[0].width, len(self.rows) - self.last_part, len(other.rows)
        if other.rows[0].width != width or len(self.rows) > squares.LONGEST_SIDE or other.size:
            return False
        if self.size:
            return not other.titles and sorted(self.size) >= sorted((width, len(self.rows) + lower))
        if self.titles and other.titles:
            return False
        is_square = len(self.rows) + lower in (width, width - 1)
        return (
            min(upper, lower) == 1
            or is_square
            or (upper != lower and 2 * min(upper, lower) < width)
        )

    def solves(self, board: Board) -> bool:
        """Whether the grid marks a right answer to the board."""
        grid = [row.cells for row in self.rows]
        if [*map(len, grid)] != [*map(len, board.rows)]:
            return False
        playable = LIGHTS if board.game == "lightsout" else "."
        marks = tuple(
            (row, column)
            for row, column in product(range(board.height), range(board.width))
            if board.rows[row][column] in playable and grid[row][column] not in {*WHITES, "", "0"}
        )
        return not GAMES[board.game].check(board, marks)


def entry_of(block: Block, legend: Legend) -> Entry:
    rows, size = block.rows, block.size
    if len(rows) > 2 * squares.LONGEST_SIDE:
        raise PuzzleError(squares.TOO_LARGE)
    if size:
        squares.require_size(*size, squares.LONGEST_SIDE)
    elif block.last_part:
        lone = 1 in (block.last_part, len(rows) - block.last_part)
        raise PuzzleError(
            f"a blank line cuts {'one row' if lone else 'some rows'} off from others of the same "
            "width; delete it, or give each puzzle a title"
        )
    if len(rows) == 1 and BARE_ID.fullmatch(rows[0].text) and not size:
        raise PuzzleError("an ID needs WxH: in front, as in 3x2:a3cB")
    grid, warnings = _cells(block, legend)
    stated = None if legend.game and not legend.mixed else titles.stated_game(block.titles)
    board = board_of(grid, legend, stated)
    if not size:
        _refuse_doubtful_edges(block, board)
        _refuse_doubtful_shape(block, board)
    elif size != (board.height, board.width):
        squares.require_declared(board, *size)
    entry = Entry(board, block.line, warnings=tuple(warnings))
    return entry.with_credits(titles.credits(block.titles)).with_credits({"author": block.author})


def _cells(block: Block, legend: Legend) -> tuple[Grid, list[str]]:
    rows, size = block.rows, block.size
    first = next(row for row in rows if row.text)
    if any(row.delimiter for row in rows) and (odd := [r for r in rows if not r.delimiter]):
        raise PuzzleError(
            f"{excerpt(odd[0].text)} in row {rows.index(odd[0]) + 1} is not one square; "
            "the other rows have a square to a cell"
        )
    grid: Grid = [row.cells if row.text else [""] * first.width for row in rows]
    if first.delimiter == "|":
        grid = _without_markdown_head(grid)
    if first.delimiter or " " in first.text:
        grid = sheets.without_labels(grid)
    grid = legend.decode(grid)
    cells = set().union(*grid)
    if not first.delimiter and cells & BLACKS and not cells & WHITES:
        gaps = {re.sub(r"\S", "x", row.line.text.rstrip()) for row in rows}
        if len(gaps) > 1 and any(" " in pattern for pattern in gaps):
            raise PuzzleError("it seems that the white squares are spaces; write them as .")
    if size and len(grid) == 1 and size[0] == size[1] == isqrt(len(grid[0])):
        return [grid[0][start : start + size[0]] for start in range(0, len(grid[0]), size[0])], []
    if not first.delimiter or "" not in cells or len(set(map(len, grid))) > 1:
        return grid, []
    if size:
        return sheets.cut_to(grid, size), []
    return sheets.without_padding(grid, has_title=bool(block.titles))


def _without_markdown_head(grid: Grid) -> Grid:
    """Markdown demands a head and a rule below it, and either may look like a row of whites."""
    if len(grid) > 2 and set(grid[1]) == {"-"} and "-" not in set().union(grid[0], *grid[2:]):
        grid = [grid[0], *grid[2:]]
    return grid[1:] if not any(grid[0]) and len(grid) == len(grid[0]) + 1 else grid


def _refuse_doubtful_edges(block: Block, board: Board) -> None:
    """A line that touches the grid may be a row with words in it, and a row may be an underline."""
    top = block.rows[0]
    above = [title for title in block.titles if title.line.number == block.line - 1]
    doubtful = [row for row in above + block.below if row.is_words and _may_be_row(row, block)]
    if above and RULE.fullmatch(top.text) and len(above[0].text) == top.width:
        doubtful += [top] * (top.text[0] in "-_*")
    if doubtful or DATE.fullmatch(top.text):
        raise PuzzleError(
            f"{excerpt([*doubtful, top][0].text)} may be a row or part of a title; mend the row, "
            "or set the title apart with a blank line"
        )
    if (
        board.game == "akari"
        and "." not in "".join(board.rows)
        and titles.stated_game(block.titles)
    ):
        raise PuzzleError(f"the title says Akari, but no square is white; {_settle(board)}")


def _may_be_row(words: Row, block: Block) -> bool:
    top, cells = block.rows[0], set().union(*[row.cells for row in block.rows])
    if top.delimiter:
        is_inset = words.line.text.startswith(top.delimiter) and not cells & WHITES
        has_sign = bool(words.delimiter and (WHITES | BLACKS).intersection(words.cells))
        return is_inset or has_sign or "Unnamed: " in words.text
    bare = re.sub(r"^[-*#]{2,} | [-*#]{2,}$|^# ", "", SIZE.sub("?", DATE.sub("?", words.text)))
    if " " in top.text:
        return "s" * top.width in "".join("s" if word in SQUARES else " " for word in bare.split())
    signs = re.escape("".join(LIGHTS if cells <= LIGHTS else SQUARES))
    runs = re.findall(f"[{signs}]{{{max(top.width, 3)},}}", bare)
    is_as_wide = words.width == top.width and 2 * sum(c in cells for c in words.cells) > top.width
    return is_as_wide or any(cells <= LIGHTS or not NUMBER.fullmatch(run) for run in runs)


def _refuse_doubtful_shape(block: Block, board: Board) -> None:
    width, height, side = board.width, board.height, isqrt(board.width)
    is_lopsided = max(width, height) > 2 * min(width, height)
    number = block.titles[-1].text if block.titles else ""
    if side > 2 and side * side == width and height == 1:
        doubt = f"it may be a {side}×{side} board on one line, which the title {side}x{side} says"
    elif min(width, height) == 1:
        doubt = f"{excerpt(block.rows[0].text)} starts a board of one row or column"
    elif width != height and number in (str(width), str(height)):
        doubt = f"the line above says {number}, and there are {height} rows of {width} squares"
    elif (
        side > 2
        and side * side == width != height
        and (is_lopsided or board.game == "lightsout" or squares.has_impossible_number(board))
    ):
        doubt = f"each line may be a {side}×{side} board, and then needs the title {side}x{side}"
    else:
        return
    raise PuzzleError(f"{doubt}; {_settle(board)}")


def _settle(board: Board) -> str:
    return f"if it is right as it stands, put the title {board.width}x{board.height} above it"
