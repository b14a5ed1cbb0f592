"""A puzzle and the lines around it: the entry that they give, or why they could mean two things."""

import re
from dataclasses import dataclass, field
from itertools import product, takewhile
from math import isqrt

from lampwright_solver.formats import squares
from lampwright_solver.formats.entries import Item
from lampwright_solver.formats.lines import excerpt
from lampwright_solver.formats.reading import sheets, titles
from lampwright_solver.formats.reading.legend import BLACKS, LIGHTS, SQUARES, WHITES, Legend
from lampwright_solver.formats.reading.rows import BARE_ID, DATE, NUMBER, RULE, SIZE, Row
from lampwright_solver.games import GAMES
from lampwright_solver.grid import neighbours
from lampwright_solver.values import Board, PuzzleError

SOLUTION = re.compile(r"\b(?:solutions?|answers?|solved)\b", re.IGNORECASE)
_SETTLE = "if it is right as it stands, put the title {0.width}x{0.height} above it"


@dataclass
class Block:
    """The rows of a typed grid, or the item that a notation gave."""

    line: int
    rows: list[Row] = field(default_factory=list)
    item: Item | None = None
    above: list[Row] = field(default_factory=list)
    below: list[Row] = field(default_factory=list)
    last_part: int = 0
    """Where the rows after the last blank line start, if one seems to cut the grid."""

    @property
    def last_title(self) -> str:
        return next(filter(None, map(_text, reversed(self.above))), "")

    def share(self, gap: list[Row]) -> list[Row]:
        """Keep what is this puzzle's of the lines between it and the next, and give the rest."""
        hanging = list(takewhile(_text, gap))
        if hanging:
            first, is_unclear = hanging, hanging == gap  # It touches both puzzles.
        else:
            first, is_unclear = gap[1:], not all(map(_text, gap[1:]))  # It touches neither.
        is_signed = "author" in titles.credits(self.above) or getattr(self.item, "author", None)
        if is_unclear and not is_signed and "author" in titles.credits(first[:1]):
            raise PuzzleError(
                f"{excerpt(first[0].text)} may belong to the puzzle above or to the one below; "
                "let it touch its own puzzle, and put a blank line on its other side"
            )
        self.below = gap[:1] if hanging == gap else hanging
        if hanging in ([], gap):
            return gap
        # Words that hang below a puzzle are about that one, unless they announce the next.
        announces = SOLUTION.search(hanging[-1].text) or not hanging[-1].is_words
        return gap[len(hanging) - bool(announces) :]

    def keep(self, gap: list[Row]) -> None:
        """Where no grid or notation follows: the lines that touch it, or an author set apart."""
        stands_apart = not all(map(_text, gap[1:])) and "author" in titles.credits(gap[1:2])
        self.below = list(takewhile(_text, gap)) or (gap[:2] if stands_apart else [])

    def may_go_on_in(self, other: "Block") -> bool:
        """Whether the two may be one grid with a stray line in it."""
        if not (self.rows and other.rows) or len(self.rows) > squares.LONGEST_SIDE:
            return False
        width, height = self.rows[0].width, len(self.rows) + len(other.rows)
        if other.rows[0].width != width or titles.stated_size(other.above):
            return False
        has_title = any(map(_text, other.above))
        if size := titles.stated_size(self.above):
            return not has_title and sorted(size) >= sorted((width, height))
        if has_title and any(map(_text, self.above)):
            return False
        less, more = sorted((len(self.rows) - self.last_part, len(other.rows)))
        return less == 1 or height in (width, width - 1) or (less != more and 2 * less < width)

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

    def board(self, legend: Legend) -> Board:
        rows, size = self.rows, titles.stated_size(self.above)
        if len(rows) > 2 * squares.LONGEST_SIDE:
            raise PuzzleError(squares.TOO_LARGE)
        if size:
            squares.require_size(*size, squares.LONGEST_SIDE)
        elif self.last_part:
            part = "one row" if 1 in (self.last_part, len(rows) - self.last_part) else "some rows"
            raise PuzzleError(
                f"a blank line cuts {part} off from others of the same width; delete it, or give "
                "each puzzle a title"
            )
        elif len(rows) == 1 and BARE_ID.fullmatch(rows[0].text):
            raise PuzzleError("an ID needs WxH: in front, as in 3x2:a3cB")
        stated = None if legend.game and not legend.mixed else titles.stated_game(self.above)
        board = legend.board(_cells(rows, size, legend), stated)
        if not size:
            self._refuse_doubtful_edges()
            self._refuse_doubtful_shape(board, stated)
        elif size != (board.height, board.width):
            squares.require_declared(board, *size)
        return board

    def _refuse_doubtful_edges(self) -> None:
        """A line that touches the grid may be a row with words in it, and a row an underline."""
        top, title = self.rows[0], self.above[-1:]
        doubtful = [row for row in title + self.below[:1] if self._may_be_row(row)]
        underlines = title and len(title[0].text) == top.width and top.text[:1] != "#"
        if DATE.fullmatch(top.text) or (underlines and RULE.fullmatch(top.text)):
            doubtful.append(top)
        if doubtful:
            raise PuzzleError(
                f"{excerpt(doubtful[0].text)} may be a row or part of a title; mend the row, "
                "or set the title apart with a blank line"
            )

    def _may_be_row(self, words: Row) -> bool:
        if not words.is_words:
            return False
        top, cells = self.rows[0], set().union(*[row.cells for row in self.rows])
        if top.delimiter:
            is_inset = words.line.startswith(top.delimiter) and not cells & WHITES
            held = [cell for cell in words.cells if cell in SQUARES and words.delimiter]
            has_squares = len(held) > 1 or not all(map(str.isdigit, held))
            return is_inset or has_squares or "Unnamed: " in words.text
        bare = re.sub(r"^[-*#]{2,} | [-*#]{2,}$|^# ", "", SIZE.sub("?", DATE.sub("?", words.text)))
        if " " in top.text:
            return sum(word in SQUARES for word in bare.split()) >= max(top.width - 1, 3)
        signs = re.escape("".join(LIGHTS if cells <= LIGHTS else SQUARES))
        runs = re.findall(f"[{signs}]{{{max(top.width, 3)},}}", bare)
        is_alike = words.width == top.width and 2 * sum(c in cells for c in words.cells) > top.width
        return is_alike or any(cells <= LIGHTS or not NUMBER.fullmatch(run) for run in runs)

    def _refuse_doubtful_shape(self, board: Board, stated_game: str | None) -> None:
        width, height, side = board.width, board.height, isqrt(board.width)
        may_be_boards = side > 2 and side * side == width != height
        if stated_game == "akari" and "." not in "".join(board.rows):
            doubt = "the title says Akari, but no square is white"
        elif may_be_boards and height == 1:
            doubt = f"it may be a {side}×{side} board on one line, as the title {side}x{side} says"
        elif min(width, height) == 1:
            doubt = f"{excerpt(self.rows[0].text)} starts a board of one row or column"
        elif width != height and (number := self.last_title) in (str(width), str(height)):
            doubt = f"the line above says {number}, and there are {height} rows of {width} squares"
        elif may_be_boards and not _is_likely_akari(board):
            doubt = f"each line may be a {side}×{side} board, and needs the title {side}x{side}"
        else:
            return
        raise PuzzleError(f"{doubt}; {_SETTLE.format(board)}")


def _text(row: Row) -> str:
    return row.text


def _is_likely_akari(board: Board) -> bool:
    """Neither side is over twice the other, and every number has enough white sides."""
    short, long = sorted((board.width, board.height))
    if board.game != "akari" or long > 2 * short:
        return False
    return all(
        int(symbol) <= sum(board.rows[r][c] == "." for r, c in neighbours(board, (row, column)))
        for row, symbols in enumerate(board.rows)
        for column, symbol in enumerate(symbols)
        if symbol.isdigit()
    )


def _cells(rows: list[Row], size: squares.Size | None, legend: Legend) -> squares.Grid:
    first = next(filter(_text, rows))
    if any(row.delimiter for row in rows) and (odd := [r for r in rows if not r.delimiter]):
        raise PuzzleError(
            f"{excerpt(odd[0].text)} in row {rows.index(odd[0]) + 1} is not one square; "
            "the other rows have a square to a cell"
        )
    grid: squares.Grid = [row.cells if row.text else [""] * first.width for row in rows]
    if first.delimiter == "|":
        # Markdown demands a head and a rule below it, and either may look like a row of whites.
        if len(grid) > 2 and set(grid[1]) == {"-"} and "-" not in set().union(grid[0], *grid[2:]):
            grid = [grid[0], *grid[2:]]
        if not any(grid[0]) and len(grid) == len(grid[0]) + 1:
            grid = grid[1:]
    is_spaced = first.delimiter or " " in first.text
    grid = legend.decode(sheets.without_labels(grid) if is_spaced else grid)
    cells = set().union(*grid)
    if not first.delimiter and cells & BLACKS and not cells & WHITES:
        gaps = {re.sub(r"\S", "x", row.line.rstrip()) for row in rows}
        if len(gaps) > 1 and any(" " in pattern for pattern in gaps):
            raise PuzzleError("it seems that the white squares are spaces; write them as .")
    if size and len(grid) == 1 and size[0] == size[1] == isqrt(len(grid[0])):
        return [grid[0][start : start + size[0]] for start in range(0, len(grid[0]), size[0])]
    if not first.delimiter or "" not in cells or len(set(map(len, grid))) > 1:
        return grid
    return sheets.cut_to(grid, size) if size else sheets.without_padding(grid)
