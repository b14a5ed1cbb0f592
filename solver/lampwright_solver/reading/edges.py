"""Where a typed grid starts and where it ends.

Words are easy to tell from squares. The hard lines are made of squares and yet may be titles:
"12", "3x3", "2024-01-01", "-----". Such a line is a row if it fits the rows beside it. So is a
line that looks like a mistyped row, so that its grid is refused, and not read without it.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from lampwright_solver.notation.lines import MAX_TYPED, Lines
from lampwright_solver.reading import sheets, solutions
from lampwright_solver.reading.rows import FAR_OFF, Row, is_mistyped, is_rule, row_of
from lampwright_solver.reading.spellings import LONGEST_SIDE
from lampwright_solver.reading.strays import opens_something
from lampwright_solver.reading.titles import DATE, NUMBER, ORNAMENT, RULE, SIZE, SIZE_LINE, Title
from lampwright_solver.values import PuzzleError

_MOST_BLANK_LINES = 20


@dataclass(frozen=True)
class Rows:
    """The coming lines, seen as rows."""

    lines: Lines
    codes: Mapping[str, str]

    def peek(self, skip: int = 0) -> Row | None:
        """None at an empty line, at the end, and where an ID, a link or JSON begins."""
        line = self.lines.peek(skip)
        is_row = line and line.text and not opens_something(line)
        return row_of(line, self.codes) if line and is_row else None

    def likely(self, skip: int = 0) -> Row | None:
        row = self.peek(skip)
        return row if row and row.likely else None

    def gap(self) -> int | None:
        """How many blank lines come before the next text, if any does soon."""
        coming = enumerate(self.lines.ahead(_MOST_BLANK_LINES))
        return next((skip for skip, line in coming if not line.blank), None)

    def after_gap(self) -> Row | None:
        """The next row, if blank lines come before it."""
        return self.peek(gap) if (gap := self.gap()) else None


def starts_grid(row: Row, title: Title | None, coming: Rows, *, first: bool) -> bool:
    """Whether the line just taken is a grid's first row. `first`: no puzzle came before it."""
    below = coming.likely()
    if not row.likely:
        return below is not None and is_mistyped(row, below)
    if row.empty:
        return _is_white_row(row, below, first)
    if title and title.promised_width == row.width:
        return True
    if _is_size_line(row, below):
        return False
    return not _is_title_of(row, below, title) if below else _is_lone_row(row, coming, first)


def take_grid(first: Row, title: Title | None, coming: Rows) -> list[Row]:
    """The first row and all that go with it."""
    rows, model, count = [first], first, 1
    below_size_line = title is not None and bool(SIZE_LINE.fullmatch(title.text))
    while (row := coming.peek()) and _goes_on(row, rows, model):
        if below_size_line and _is_size_line(row, None):
            break
        coming.lines.take()
        if row.likely and (model.empty or not model.likely):
            model = row
        count += 1
        if count <= LONGEST_SIDE + _MOST_BLANK_LINES:
            rows.append(row)
    if count > len(rows) or any(len(row.line.text) > MAX_TYPED for row in rows):
        raise PuzzleError(f"the grid is over the size limit of {LONGEST_SIDE}×{LONGEST_SIDE}")
    return rows


def refuse_if_cut(rows: list[Row], coming: Rows) -> None:
    """A lone row beside others of its width is part of a grid with a stray blank line in it."""
    parts, last = 1, rows
    while (row := coming.after_gap()) and row.valid and row.width == rows[0].width:
        is_numbering = NUMBER.fullmatch(row.text) and not (row.delimited and rows[0].delimited)
        is_lone = not coming.likely((coming.gap() or 0) + 1)
        is_padding = row.empty and (is_lone or last[0].empty)
        is_cut = len(last) == 1 or (is_lone and not is_numbering)
        if is_padding or RULE.fullmatch(row.text) or not is_cut:
            break
        coming.lines.skip_while(lambda line: line.blank)
        coming.lines.take()
        last = take_grid(row, None, coming)
        parts += 1
    if parts > 1:
        raise PuzzleError(
            f"a blank line cuts one row off from others of its width, leaving {parts} parts; "
            "blank lines go between puzzles, not inside one"
        )


def _is_white_row(row: Row, below: Row | None, first: bool) -> bool:
    """Whether empty cells may be squares. A row of tabs looks blank, so it must fit the next."""
    if row.line.blank:
        return below is not None and row.fits(below)
    return below is not None or first


def _is_size_line(row: Row, below: Row | None) -> bool:
    """As "2 3". But "1 1" may be two lit tiles, and two codes may be a row."""
    if row.delimited or not SIZE_LINE.fullmatch(row.text):
        return False
    if row.valid and row.cells != row.decoded and (below is None or below.width == 2):
        return False
    return row.cells != ["1", "1"] or (below is not None and below.width == 1)


def _is_title_of(row: Row, below: Row, title: Title | None) -> bool:
    """Whether a size, a date, a rule or a number heads the row below it."""
    fits = row.fits(below)
    if size := SIZE.fullmatch(row.text):
        return not row.delimited and (not fits or str(below.width) in size.groups())
    if DATE.fullmatch(row.text):
        return not fits or ("-" in row.text and "." in below.text)
    if RULE.fullmatch(row.text):
        underlines = title is not None and title.is_underlined_by(row.line, row.text)
        return not fits and (underlines or is_rule(row, below))
    if fits or row.delimited or not NUMBER.fullmatch(row.text):
        return False
    missing = below.width - len(row.text)
    return row.text == str(below.width) or missing >= FAR_OFF or (missing != 0 and not row.valid)


def _is_lone_row(row: Row, coming: Rows, first: bool) -> bool:
    """Whether a line with no row below it is a board, or a row that a blank line cuts off."""
    if SIZE.fullmatch(row.text) or DATE.fullmatch(row.text):
        return False
    if (first or (row.delimited and not row.cells[0])) and coming.gap() is None:
        return True
    if NUMBER.fullmatch(row.text) or ORNAMENT.fullmatch(row.text):
        following = coming.after_gap()
        return row.delimited and following is not None and row.fits(following)
    return row.valid or 2 * sum(c in row.squares and not c.isdigit() for c in row.cells) > row.width


def _goes_on(row: Row, rows: list[Row], model: Row) -> bool:
    """Whether a line belongs to the grid above it. `model` is the grid's first sure row."""
    if solutions.is_commented_row(row.line, model.width):
        return False
    if not row.likely:
        return is_mistyped(row, model)
    if not row.empty:
        return not is_rule(row, rows[0])
    if not model.delimited or (row.line.blank and row.width != model.width):
        return False
    return rows[-1].empty or not sheets.written_out([row.decoded for row in rows])
