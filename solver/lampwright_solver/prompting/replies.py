"""Finds the last answer in a reply, in time that is linear in its length.

An answer is a list of squares, or a grid with "o" on each marked square. A grid without a mark is
only the board said again, so it is no answer.
"""

import re
from collections import deque
from dataclasses import dataclass
from itertools import groupby

from lampwright_solver.values import Rows, Squares

# No two neighbouring parts of these patterns match the same character, and no list begins inside
# another. So each character is looked at a fixed number of times, even in a list that never ends.
_SQUARE = r"[\[(]\s*-?[0-9]+\s*,\s*-?[0-9]+\s*[\])]"
_LIST = re.compile(rf"\[\]|\[\s*{_SQUARE}(?:\s*,\s*{_SQUARE})*\s*(?:,\s*)?\]")
_NUMBER = re.compile(r"-?[0-9]+")
_ROW = re.compile(r"[.#0-9oO\s]+")
_TAG = re.compile(r"</?answer>|```", re.IGNORECASE)
# Models often set the list as mathematics, with LaTeX's spaces and tall brackets in it.
_LATEX = re.compile(r"\\(?:[ ,;:!\\]|q?quad|left|right|[bB]igg?[lr]?)")
_MARK = "o"
_MOST_DIGITS = 9


@dataclass(frozen=True)
class Answer:
    squares: Squares
    grid: Rows | None = None
    """The rows without spaces, if the answer was a grid."""


def last_answer(reply: str) -> Answer | None:
    reply = _LATEX.sub(" ", _TAG.sub("\n", reply))
    last_list = next(iter(deque(_LIST.finditer(reply), maxlen=1)), None)
    if grid := _last_grid(reply[last_list.end() :] if last_list else reply):
        marks = ((r, c) for r, row in enumerate(grid) for c, s in enumerate(row) if s == _MARK)
        return Answer(tuple(marks), grid)
    if last_list is None:
        return None
    # A number too long for int() is off every board, as -1 is.
    numbers = [int(n) if len(n) <= _MOST_DIGITS else -1 for n in _NUMBER.findall(last_list[0])]
    return Answer(tuple(zip(numbers[::2], numbers[1::2], strict=True)))


def _last_grid(text: str) -> Rows | None:
    """The last run of lines that hold only squares, with a mark among them."""
    last = None
    for is_grid, lines in groupby(text.splitlines(), _is_row):
        if is_grid:
            rows = tuple("".join(line.lower().split()) for line in lines)
            if any(_MARK in row for row in rows):
                last = rows
    return last


def _is_row(line: str) -> bool:
    return bool(_ROW.fullmatch(line.strip()))
