"""Cuts a typed line into cells, and tells a row of squares from a title."""

import csv
import re
from collections.abc import Container
from contextlib import suppress
from typing import NamedTuple
from unicodedata import normalize

from lampwright_solver.formats.lines import MAX_TYPED, Line
from lampwright_solver.formats.reading.spelling import LIGHTS, SQUARES

# Titles that can be made of nothing but squares.
NUMBER = re.compile(r"(?:[#(\[A-Z] ?)?[1-9][0-9]{0,3}(?:[.):\]]|/[0-9]+)?|[A-Z]")
SIZE = re.compile(r"(?<![\w.])([1-9][0-9]{0,8}) ?[xX×] ?([1-9][0-9]{0,8})(?!\w)")
SIZE_LINE = re.compile(r"([1-9][0-9]{0,8}) +([1-9][0-9]{0,8})")
DATE = re.compile(r"20[0-9]{2}([-./])[01][0-9]\1[0-3][0-9]|(?:[0-3]?[0-9][-./]){2}20[0-9]{2}")
RULE = re.compile(r"([-_*#])\1{2,}")
BARE_ID = re.compile(r"(?=.*[a-wyz])(?=.*[0-4])(?:[0-4B]|z*+[a-y]?+(?<=[a-z])(?![a-z])){4,}+")
# Too many squares in a row for words.
MANY_SQUARES = re.compile(r"(?<![.#0-4])(?=\.*+[#0-4]++\.)[.#0-4 /]{19}|[01]{16}")
# A row that is this much too short or too long is no slip of the finger.
_FAR_OFF = 3

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\xad\ufe0f\u20e3"))
_LOOKALIKES = _INVISIBLE | {0x2212: "-"} | dict.fromkeys(map(ord, "│┃║"), "|")
_COMMENT = re.compile(r"//|%|```|[=~]{3,}|#+ .*\S\S")
_WORD = re.compile(r"[^\W\d_]+")
# pandas writes a column of numbers and gaps as floats.
_FLOAT = re.compile(r"(?<=[0-9])\.0$")


class Row(NamedTuple):
    line: Line
    text: str
    """The line without its indent, quotes and padding."""
    cells: list[str]
    delimiter: str
    """Set in a sheet's row, where an empty cell may be a square."""
    is_words: bool

    @property
    def width(self) -> int:
        return len(self.cells)


def row_of(line: Line, codes: Container[str] = ()) -> Row:
    """`codes` are the user's own for squares."""
    text = normalize("NFKC", line.text[:MAX_TYPED]).translate(_LOOKALIKES)
    delimiter = next((mark for mark in ";,\t|" if mark in text), "")
    if delimiter == "|":
        text = text.strip().removeprefix("|").removesuffix("|")
    cells = [text]
    with suppress(csv.Error):
        cells = next(csv.reader([text], delimiter=delimiter or ",", skipinitialspace=True), [])
    cells = [cell.strip() for cell in cells]
    filled = [cell for cell in cells if cell]
    text = " ".join(filled)
    # One cell may hold it all: a title, or a whole row.
    in_one_cell = len(filled) == 1 and len(_FLOAT.sub("", text)) > 1 and text not in codes
    if len(cells) > 1 and not in_one_cell:
        cells = [_FLOAT.sub("", cell) if len(cell) < 5 else cell for cell in cells]
    else:
        delimiter, words = "", text.split()
        cells = list(text) if len(words) == 1 and text not in codes else words
    return Row(line, text, cells, delimiter, _is_words(text, cells, codes))


def _is_words(text: str, cells: list[str], codes: Container[str]) -> bool:
    """A comment, or a line with a word in it that is not mostly squares."""
    others = [cell for cell in cells if cell and cell not in SQUARES and cell not in codes]
    if not others or BARE_ID.fullmatch(text):
        return False
    if _COMMENT.match(text):
        return True
    signs = sum(cell in SQUARES and not cell.isdigit() for cell in cells)
    return signs <= len(others) and any(map(_is_word, _WORD.findall(text)))


def _is_word(letters: str) -> bool:
    """Codes such as "ww" or "Xoo" are not."""
    if not letters.isascii():
        return True
    kinds = set(letters.lower())
    return len(kinds) > (1 if letters.istitle() else 2) and not kinds <= set("xol")


def parts_grids(row: Row, beside: Row, codes: Container[str]) -> bool:
    """Whether a size or a ruled line cannot be a row of the grid that it touches."""
    if row.delimiter:
        return False
    if SIZE_LINE.fullmatch(row.text):
        return beside.width != 2
    if RULE.fullmatch(row.text) and row.text[0] not in codes:
        excess, is_foreign = row.width - beside.width, row.text[0] not in f"#{beside.text}"
        return excess >= _FAR_OFF or (-excess >= _FAR_OFF and is_foreign)
    return bool(SIZE.fullmatch(row.text)) and row.width != beside.width


def heads_grid(row: Row, below: Row, above: Row | None, codes: Container[str]) -> bool:
    """Whether a size, a date, a number or an underline is the title of the row below it."""
    if row.delimiter or re.match(" *[,;]", row.line.text):
        return False
    if SIZE_LINE.fullmatch(row.text):
        return below.width != 2 or not all(cell in LIGHTS or cell in codes for cell in row.cells)
    if size := SIZE.fullmatch(row.text):
        return row.width != below.width or str(below.width) in size.groups()
    if DATE.fullmatch(row.text):
        return row.width != below.width or not SQUARES.issuperset(row.text) or "-" in row.text
    missing = below.width - row.width
    if NUMBER.fullmatch(row.text):
        is_no_row = missing and not all(cell in SQUARES or cell in codes for cell in row.cells)
        return bool(row.text == str(below.width) or missing >= _FAR_OFF or is_no_row)
    underlines = above and RULE.fullmatch(row.text) and len(above.text) == row.width
    return bool(underlines and missing) or parts_grids(row, below, codes)


def stands_alone(row: Row, neighbours: list[Row], codes: Container[str]) -> bool:
    """Whether a line between blank ones is a title or an ornament, and no row that is cut off."""
    if any(label.fullmatch(row.text) for label in (SIZE, SIZE_LINE, DATE)) and not row.delimiter:
        return True
    is_ornament = bool(re.fullmatch(r"(\D)(?: ?\1)*+|- [0-9]+ -", row.text))
    squares = sum(cell in SQUARES or cell in codes or not cell for cell in row.cells)
    if any(
        row.width == other.width and not (is_ornament and row.text[0] not in f"#.xX{other.text}")
        for other in neighbours
    ):
        return 2 * squares < row.width
    if is_ornament or NUMBER.fullmatch(row.text):
        return True
    is_puzzle = BARE_ID.fullmatch(row.text) or SQUARES.issuperset("".join(row.cells))
    return not is_puzzle and 2 * squares <= row.width
