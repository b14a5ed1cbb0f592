"""Cuts a typed line into cells, and tells a row, even a mistyped one, from a title."""

import csv
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from lampwright_solver.notation.lines import MAX_TYPED, Line
from lampwright_solver.reading.legend import NO_LEGEND
from lampwright_solver.reading.spellings import SQUARES, WHITES
from lampwright_solver.reading.titles import DATE, RULE, SIZE, Title, is_decorated, is_wordy

# A row that is this much too short or too long is no slip of the finger.
FAR_OFF = 3

# pandas writes a column of numbers and gaps as floats.
_FLOAT = re.compile(r"-?[0-9]\.0")
_INTEGER = re.compile(r"-?[0-9]+")
_WORD_AND_NUMBER = re.compile(r"[^\W\d_]{2,}\W{0,3}[0-9]+\W?")


@dataclass(frozen=True, slots=True)
class Row:
    line: Line
    text: str
    """The line without its indent, quotes and padding."""
    cells: list[str]
    delimited: bool
    """Whether it is a spreadsheet's row, in which an empty cell may be a square."""
    codes: Mapping[str, str]
    """The user's own codes for squares."""

    @property
    def squares(self) -> frozenset[str]:
        """The cells that stand for a square in any game."""
        return SQUARES.union(self.codes) if self.codes else SQUARES

    @property
    def decoded(self) -> list[str]:
        return [self.codes.get(cell, cell) for cell in self.cells]

    @property
    def width(self) -> int:
        return len(self.cells)

    @property
    def empty(self) -> bool:
        return not any(self.cells)

    @property
    def valid(self) -> bool:
        return self.squares.issuperset(filter(None, self.cells))

    @property
    def likely(self) -> bool:
        """Whether it is a row on its own evidence: no words, and at least half squares."""
        if self.valid or SQUARES.issuperset("".join(self.cells)):
            return bool(self.cells)
        if all(map(_INTEGER.fullmatch, self.cells)):
            return True
        squares = sum(cell in self.squares or cell.isdigit() or not cell for cell in self.cells)
        return 2 * squares >= self.width and not is_wordy(self.text)

    def fits(self, other: "Row") -> bool:
        """Whether it could stand in the same grid as the other, just as it is."""
        return self.valid and (self.width, self.delimited) == (other.width, other.delimited)


def row_of(line: Line, codes: Mapping[str, str] = NO_LEGEND.codes) -> Row:
    cells = _sheet_cells(line.text[:MAX_TYPED])
    filled = [cell for cell in cells if cell]
    text = " ".join(filled)
    # One cell may hold it all: a title, or a whole row.
    in_one_cell = len(filled) == 1 and len(text) > 1 and text not in codes
    if len(cells) > 1 and not in_one_cell:
        return Row(line, text, cells, True, codes)
    words = text.split()
    run_together = len(words) == 1 and text not in codes
    return Row(line, text, list(text) if run_together else words, False, codes)


def is_rule(row: Row, beside: Row) -> bool:
    """Whether a line of dashes or stars is too long or too short to be a row."""
    excess = len(row.text) - beside.width
    is_far_off = excess >= FAR_OFF or (-excess >= FAR_OFF and row.text[:1] not in beside.text)
    return is_far_off and bool(RULE.fullmatch(row.text))


def is_mistyped(row: Row, beside: Row) -> bool:
    """Whether a line that touches a row, and is no likely row itself, was meant as one."""
    is_title = is_decorated(row.text) or Title(row.line, row.text).promises_board
    if not row.cells or is_title or RULE.fullmatch(row.text):
        return False
    if beside.delimited:
        cells = _sheet_cells(row.line.text[:MAX_TYPED])
        misplaced = not is_wordy(cells[0]) and not WHITES.intersection(beside.cells)
        return len(cells) == beside.width and (misplaced or not row.squares.isdisjoint(cells))
    if abs(len("".join(row.text.split())) - beside.width) <= 1 or row.width == beside.width:
        mostly_squares = 2 * sum(cell in row.squares for cell in row.cells) > row.width
        if not is_wordy(row.text) or (mostly_squares and not _WORD_AND_NUMBER.fullmatch(row.text)):
            return True
    return beside.width > 2 and _holds_row(row.text, beside)


def _holds_row(text: str, beside: Row) -> bool:
    """Whether a whole row shares the line with words, as in "Monday: .3."."""
    width = beside.width
    words = re.split(r"[\s:\"'()\[\],;]+", SIZE.sub("?", DATE.sub("?", text)))
    for word in words:
        start = word[:width]
        numbering = start.lstrip("#").rstrip(".").isdigit() and not beside.text.isdigit()
        is_row = len(start) == width and beside.squares.issuperset(start)
        if is_row and not numbering and not (start.isdigit() and start.strip("01")):
            return True
    return "s" * width in "".join("s" if word in beside.squares else " " for word in words)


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
    return [cell[:-2] if _FLOAT.fullmatch(cell) else cell for cell in cells]
