"""The geometry of a book: paper, margins, and which board goes where. Lengths are in points."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from lampwright.publish.drawing import FRAME
from lampwright_solver.values import Board

INCH = 72
MM = INCH / 25.4

# Print-on-demand services ask for this much at the spine of their thickest books.
BINDING_MARGIN = 0.875 * INCH
OUTER_MARGIN = 0.625 * INCH
TOP_MARGIN = BOTTOM_MARGIN = 0.9 * INCH
GUTTER = 7 * MM
CAPTION = 6.5 * MM

LARGEST_SQUARE = 20 * MM
SMALLEST_TO_WRITE_IN = 4 * MM
SMALLEST_TO_READ = 2.2 * MM

_COLUMNS_AND_ROWS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3), 12: (3, 4)}
PER_PAGE = (1, 2, 4, 6)


class Area(NamedTuple):
    """Measured from the top left corner of the page."""

    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Paper:
    width: float
    height: float
    puzzles_per_page: int
    answers_per_page: int

    def body(self, page: int) -> Area:
        """Odd pages lie to the right of the spine."""
        return Area(
            BINDING_MARGIN if page % 2 else OUTER_MARGIN,
            TOP_MARGIN,
            self.width - BINDING_MARGIN - OUTER_MARGIN,
            self.height - TOP_MARGIN - BOTTOM_MARGIN,
        )

    def slots(self, page: int, per_page: int) -> list[Area]:
        """Room for each board, below its caption, in reading order."""
        body, (columns, rows) = self.body(page), _COLUMNS_AND_ROWS[per_page]
        across, down = (body.width + GUTTER) / columns, (body.height + GUTTER) / rows
        return [
            Area(
                body.x + column * across,
                body.y + row * down + CAPTION,
                across - GUTTER,
                down - GUTTER - CAPTION,
            )
            for row in range(rows)
            for column in range(columns)
        ]


PAPERS = {
    "a4": Paper(210 * MM, 297 * MM, puzzles_per_page=6, answers_per_page=12),
    "letter": Paper(8.5 * INCH, 11 * INCH, puzzles_per_page=4, answers_per_page=12),
    "6x9": Paper(6 * INCH, 9 * INCH, puzzles_per_page=2, answers_per_page=12),
}


class Page(NamedTuple):
    per_page: int
    indexes: list[int]
    """Of its boards, among all the book's."""


def square_in(area: Area, board: Board) -> float:
    """The side of the board's squares when it fills the area."""
    fitting = min(area.width / (board.width + 2 * FRAME), area.height / (board.height + 2 * FRAME))
    return min(fitting, LARGEST_SQUARE)


def paginate(boards: Sequence[Board], paper: Paper, per_page: int, least: float) -> Iterator[Page]:
    """A page holds fewer than `per_page` where its squares would be smaller than `least`."""
    slots = {count: paper.slots(1, count)[0] for count in _COLUMNS_AND_ROWS if count <= per_page}
    start = 0
    while start < len(boards):
        count = max(
            count
            for count, slot in slots.items()
            if count == 1 or all(square_in(slot, b) >= least for b in boards[start : start + count])
        )
        yield Page(count, list(range(start, min(start + count, len(boards)))))
        start += count
