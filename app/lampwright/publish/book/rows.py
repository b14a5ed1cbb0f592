"""Puts puzzles, hints or answers in rows, which then flow from page to page.

A row takes its share of a page of as many boards as are wanted, or of fewer where its squares
would be too small.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple
from unicodedata import east_asian_width

from lampwright.publish.book.design import Design
from lampwright.publish.drawing import FRAME, LABEL_SIZE
from lampwright.publish.paper import MM, Paper
from lampwright.publish.typesetting import Data

SMALLEST_TO_WRITE_IN = 4 * MM
# In large print a digit may grow to this share of its square, which lets more boards fit.
LARGEST_DIGIT = 0.84
_LARGEST_SQUARE = 20 * MM
_COUNTS = (12, 9, 6, 4, 2, 1)


class Item(NamedTuple):
    """A board with a caption above it and `notes` below, of which the first is bold."""

    number: int
    picture: Data
    stars: int | None = None
    detail: str = ""
    notes: tuple[str, str] = ("", "")
    technique: str | None = None


class BoardRow(NamedTuple):
    columns: int
    per_page: int
    height: float
    items: Sequence[Item]
    squares: Sequence[float]
    """The side of each item's squares."""


@dataclass(frozen=True)
class RowLayout:
    """Plans for `most` boards to a page, with squares of at least `least`.

    A row that `is_tight` gives back the height that it does not need.
    """

    most: int
    least: float
    gap: float
    number_size: float
    note_size: float
    is_tight: bool = False

    def rows(self, items: Sequence[Item], body: Paper) -> Iterator[BoardRow]:
        start = 0
        while start < len(items):
            rows = (self._row(items, start, n, body) for n in _COUNTS if n <= self.most)
            row = next(row for row in rows if row.per_page == 1 or self._fits(row, body))
            yield row
            start += row.columns

    def data(self, items: Sequence[Item], body: Paper) -> Data:
        """For `boards` in book.typ."""
        rows = [
            {
                "columns": row.columns,
                "height": row.height,
                "items": [
                    item._asdict() | {"square": square, "caption_width": self._caption_width(item)}
                    for item, square in zip(row.items, row.squares, strict=True)
                ],
            }
            for row in self.rows(items, body)
        ]
        sizes = {"gap": self.gap, "number_size": self.number_size, "note_size": self.note_size}
        return sizes | {"rows": rows}

    def _row(self, items: Sequence[Item], start: int, count: int, body: Paper) -> BoardRow:
        """Of a page of `count`, in the columns that give each board the most room."""
        caption = 1.4 * self.number_size

        def room(columns: int) -> tuple[float, float]:
            height = self._share(body.height, count // columns)
            return self._share(body.width, columns), height - caption

        divisors = (n for n in range(1, count + 1) if count % n == 0)
        columns = max(divisors, key=lambda columns: min(room(columns)))
        (width, height), members = room(columns), items[start : start + columns]
        lines = max(sum(ceil(self._width(note) / width) for note in m.notes) for m in members)
        below = 1.25 * self.note_size * (lines + 0.25 * bool(lines))
        sizes = [[m.picture[side] + 2 * FRAME for side in ("width", "height")] for m in members]
        squares = [min(width / w, (height - below) / h, _LARGEST_SQUARE) for w, h in sizes]
        if self.is_tight:
            height = below + max(s * h for s, (_, h) in zip(squares, sizes, strict=True))
        return BoardRow(columns, count, caption + height, members, squares)

    def _fits(self, row: BoardRow, body: Paper) -> bool:
        widest = max(map(self._caption_width, row.items))
        return min(row.squares) >= self.least and widest <= self._share(body.width, row.columns)

    def _share(self, length: float, parts: int) -> float:
        return (length + self.gap) / parts - self.gap

    def _caption_width(self, item: Item) -> float:
        number = 0.6 * self.number_size * len(f"{item.number} ")
        stars_or_page = 5.5 * self.note_size if item.stars or item.technique else 0
        return number + self._width(item.detail) + stars_or_page

    def _width(self, text: str) -> float:
        """A generous guess, which allows for the room that is lost where a line breaks."""
        return self.note_size * sum(
            1.1 if east_asian_width(c) in "WF" or c in "MWmw" else 0.75 if c.isupper() else 0.55
            for c in text
        )


def puzzle_layout(design: Design) -> RowLayout:
    least = max(SMALLEST_TO_WRITE_IN, design.smallest_type / LABEL_SIZE)
    sizes = design.type_size(13), design.type_size(9)
    return RowLayout(design.puzzles_per_page, least, 7 * MM, *sizes)


def back_layout(design: Design, most: int, least: float) -> RowLayout:
    """For hints and answers, which are only read."""
    least, gap = max(least, design.smallest_type / LARGEST_DIGIT), 1.4 * design.small_type
    return RowLayout(most, least, gap, design.type_size(9.5), design.type_size(8), is_tight=True)
