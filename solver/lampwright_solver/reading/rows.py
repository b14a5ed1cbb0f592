"""Cuts a typed line into cells, and tells a row, even a mistyped one, from a title."""

import csv
import re
from contextlib import suppress
from dataclasses import dataclass

from lampwright_solver.notation.lines import MAX_TYPED, Line
from lampwright_solver.reading.spellings import SQUARES, WHITES
from lampwright_solver.reading.titles import DATE, RULE, SIZE, is_decorated, is_wordy

# pandas writes a column of numbers and gaps as floats.
_FLOAT = re.compile(r"[0-9]\.0")
_WORD_AND_NUMBER = re.compile(r"[^\W\d_]{2,}\W{0,3}[0-9]+\W?")


@dataclass(frozen=True, slots=True)
class Row:
    line: Line
    text: str
    """The line without its indent, quotes and padding."""
    cells: list[str]
    delimited: bool
    """Whether it is a spreadsheet's row, in which an empty cell may be a square."""

    @property
    def empty(self) -> bool:
        return not any(self.cells)

    @property
    def valid(self) -> bool:
        return SQUARES.issuperset(filter(None, self.cells))

    @property
    def likely(self) -> bool:
        """Whether it is a row on its own evidence: no words, and at least half squares."""
        if SQUARES.issuperset("".join(self.cells)):
            return bool(self.cells)
        squares = sum(cell in SQUARES or cell.isdigit() or not cell for cell in self.cells)
        return 2 * squares >= len(self.cells) and not is_wordy(self.text)


def row_of(line: Line) -> Row:
    text = line.text[:MAX_TYPED]
    cells = _sheet_cells(text)
    filled = [cell for cell in cells if cell]
    if len(cells) > 1 and not (len(filled) == 1 and len(filled[0]) > 1):
        return Row(line, " ".join(filled), cells, delimited=True)
    # One cell holds it all: a title, or a whole row.
    text = "".join(filled)
    words = text.split()
    return Row(line, text, list(text) if len(words) == 1 else words, delimited=False)


def resembles(row: Row, beside: Row) -> bool:
    """Whether a line that touches a row, and is no likely row itself, was meant as one."""
    if not row.cells or RULE.fullmatch(row.text) or is_decorated(row.text):
        return False
    width = len(beside.cells)
    if beside.delimited:
        cells = _sheet_cells(row.line.text[:MAX_TYPED])
        if len(cells) != width:
            return False
        misplaced = not is_wordy(cells[0]) and not WHITES.intersection(beside.cells)
        return misplaced or bool(SQUARES.intersection(cells))
    squeezed = "".join(row.text.split())
    if abs(len(squeezed) - width) <= 1 or len(row.cells) == width:
        if not is_wordy(row.text):
            return True
        mostly_squares = 2 * sum(cell in SQUARES for cell in row.cells) > len(row.cells)
        if mostly_squares and not _WORD_AND_NUMBER.fullmatch(row.text):
            return True
    return width > 2 and _holds_row(row.text, beside)


def _holds_row(text: str, beside: Row) -> bool:
    """Whether a whole row shares the line with words, as in "Monday: .3."."""
    width = len(beside.cells)
    words = re.split(r"[\s:\"'()\[\],;]+", SIZE.sub("?", DATE.sub("?", text)))
    for word in words:
        start = word[:width]
        numbering = start.lstrip("#").rstrip(".").isdigit() and not beside.text.isdigit()
        is_row = len(start) == width and SQUARES.issuperset(start)
        if is_row and not numbering and not (start.isdigit() and start.strip("01")):
            return True
    return "s" * width in "".join("s" if word in SQUARES else " " for word in words)


def _sheet_cells(text: str) -> list[str]:
    cells = [text]
    delimiter = next((mark for mark in ";,\t" if mark in text), ",")
    if '"' not in text:
        cells = text.split(delimiter)
    else:
        with suppress(csv.Error):
            cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    cells = [cell.strip() for cell in cells]
    if len(cells) == 1:
        return cells
    return [cell[0] if _FLOAT.fullmatch(cell) else cell for cell in cells]
