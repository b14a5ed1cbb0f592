"""Cuts a typed line into cells, and tells a row of squares from a title."""

import csv
import re
from collections.abc import Container
from contextlib import suppress
from typing import NamedTuple
from unicodedata import normalize

from lampwright_solver.formats.lines import MAX_TYPED
from lampwright_solver.formats.reading.legend import LIGHTS, SQUARES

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
COMMENT = re.compile(r"//|%|```|[=~]{3,}|#+ .*\S\S")
_ORNAMENT = re.compile(r"(\D)(?: ?\1)*+|- [0-9]+ -")
# pandas writes a column of numbers and gaps as floats.
_FLOAT = re.compile(r"(?<=[0-9])\.0$")


class Row(NamedTuple):
    line: str
    text: str
    """The line without its indent, quotes and padding."""
    cells: list[str]
    delimiter: str
    """Set in a sheet's row, where an empty cell may be a square."""
    is_words: bool

    @property
    def width(self) -> int:
        return len(self.cells)


def row_of(line: str, codes: Container[str] = ()) -> Row:
    """`codes` are the user's own for squares."""
    line = line[:MAX_TYPED].removesuffix("\n")
    text = normalize("NFKC", line).translate(_LOOKALIKES)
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
    signs = sum(cell in SQUARES and not cell.isdigit() for cell in cells)
    has_word = any(map(_is_word, re.findall(r"[^\W\d_]+", text)))
    return bool(COMMENT.match(text)) or (has_word and signs <= len(others))


def _is_word(letters: str) -> bool:
    """Codes such as "ww" or "Xoo" are not."""
    kinds, fewest = set(letters.lower()), 2 if letters.istitle() else 3
    return not letters.isascii() or (len(kinds) >= fewest and not kinds <= set("xol"))


def parts_grids(row: Row, beside: Row, codes: Container[str]) -> bool:
    """Whether a size or a ruled line cannot be a row of the grid that it touches."""
    if row.delimiter:
        return False
    if RULE.fullmatch(row.text) and row.text[0] not in codes:
        excess, is_foreign = row.width - beside.width, row.text[0] not in f"#{beside.text}"
        return excess >= _FAR_OFF or (-excess >= _FAR_OFF and is_foreign)
    return row.width != beside.width and any(size.fullmatch(row.text) for size in (SIZE, SIZE_LINE))


def heads_grid(row: Row, below: Row, above: str, codes: Container[str]) -> bool:
    """Whether a size, a date, a number or a ruled line is the title of the row below it."""
    if row.delimiter or re.match(" *[,;]", row.line):
        return False
    missing = below.width - row.width
    if SIZE_LINE.fullmatch(row.text):
        return bool(missing) or not all(cell in LIGHTS or cell in codes for cell in row.cells)
    if size := SIZE.fullmatch(row.text):
        return bool(missing) or str(below.width) in size.groups()
    if DATE.fullmatch(row.text):
        return bool(missing) or not SQUARES.issuperset(row.text) or "-" in row.text
    if NUMBER.fullmatch(row.text):
        is_no_row = missing and not all(cell in SQUARES or cell in codes for cell in row.cells)
        return bool(row.text == str(below.width) or missing >= _FAR_OFF or is_no_row)
    underlines = RULE.fullmatch(row.text) and len(above) == row.width
    return bool(underlines and missing) or parts_grids(row, below, codes)


def stands_alone(row: Row, nearby: list[Row], codes: Container[str]) -> bool:
    """Whether a line between blank ones is a title or an ornament, and no row that is cut off."""
    if any(label.fullmatch(row.text) for label in (SIZE, SIZE_LINE, DATE)) and not row.delimiter:
        return True
    squares = sum(cell in SQUARES or cell in codes or not cell for cell in row.cells)
    # An ornament such as "* * *" or "---" is in another sign than the grids use.
    is_ornament = _ORNAMENT.fullmatch(row.text)
    signs = "".join(f"#.xX{other.text}" for other in nearby if other.width == row.width)
    if signs and (not is_ornament or row.text[0] in signs):
        return 2 * squares < row.width
    if is_ornament or NUMBER.fullmatch(row.text):
        return True
    is_puzzle = BARE_ID.fullmatch(row.text) or SQUARES.issuperset("".join(row.cells))
    return not is_puzzle and 2 * squares <= row.width
