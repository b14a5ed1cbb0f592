"""Pages of puzzles and of answers: which board goes where, and its caption."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from lampwright.publish.book.design import Design
from lampwright.publish.book.flow import Flow
from lampwright.publish.difficulty import difficulty_of
from lampwright.publish.drawing import FRAME, LABEL_SIZE, square_to_fit
from lampwright.publish.lettering import Type
from lampwright.publish.paper import MM, Area
from lampwright_solver.values import Puzzle

SMALLEST_TO_WRITE_IN = 4 * MM
_SMALLEST_TO_READ = 3.2 * MM
_LARGEST_SQUARE = 20 * MM
# In large print a digit may grow to this share of its square, which lets more boards fit.
_LARGEST_DIGIT = 0.84
_COUNTS = (12, 9, 6, 4, 2, 1)


class Numbered(NamedTuple):
    number: int
    puzzle: Puzzle


class Page(NamedTuple):
    slots: int
    members: Sequence[Numbered]


@dataclass(frozen=True)
class Boards:
    """Lays out puzzles, or if `solved` their answers. `name_games` where games share pages."""

    flow: Flow
    solved: bool
    name_games: bool = False

    def pages(self, puzzles: Sequence[Numbered]) -> Iterator[Page]:
        """Each page takes as many as it may, or fewer where their squares would be too small."""
        design = self.flow.design
        most = _COUNTS[0] if self.solved else design.puzzles_per_page
        counts = [n for n in _COUNTS if n <= most]
        start = 0
        while start < len(puzzles):
            pages = (Page(count, puzzles[start : start + count]) for count in counts)
            page = next(page for page in pages if page.slots == 1 or self._fits(page))
            yield page
            start += page.slots

    def squares(self, page: Page) -> list[float]:
        """The side of each board's squares."""
        slot = self._slots(page.slots)[0]
        height = slot.height - self._caption_height - self._credit_height(page, slot)
        boards = (puzzle.board for _, puzzle in page.members)
        return [min(square_to_fit(b, slot.width, height), _LARGEST_SQUARE) for b in boards]

    def set(self, page: Page) -> None:
        pdf, design = self.flow.pdf, self.flow.design
        slots, squares = self._slots(page.slots), self.squares(page)
        tallest = max(
            square * (puzzle.board.height + 2 * FRAME)
            for square, (_, puzzle) in zip(squares, page.members, strict=True)
        )
        used = tallest + self._caption_height + self._credit_height(page, slots[0])
        for (number, puzzle), slot, square in zip(page.members, slots, squares, strict=False):
            board = puzzle.board
            width = square * (board.width + 2 * FRAME)
            y = slot.y + (slot.height - used) / 3 + self._caption_height
            # A narrow board's caption is wider than the board.
            span = max(width, self._caption_width(number, puzzle))
            left, baseline = slot.middle - span / 2, y - 0.4 * self._number_type.size
            pdf.text(left, baseline, str(number), self._number_type)
            pdf.text(left + span, baseline, self._details(puzzle), self._detail_type, "right")
            x = slot.middle - width / 2
            pdf.board(puzzle, x, y, square, solved=self.solved, smallest_type=design.smallest_type)
            y += square * (board.height + 2 * FRAME) + 0.4 * design.small.size
            for lines, type in self._credit(puzzle, slot):
                y = pdf.lines(slot.middle, y, lines, type, "centre")

    def _fits(self, page: Page) -> bool:
        design, width = self.flow.design, self._slots(page.slots)[0].width
        if self.solved:
            least = max(_SMALLEST_TO_READ, smallest_square(design))
        else:
            least = max(SMALLEST_TO_WRITE_IN, design.smallest_type / LABEL_SIZE)
        captions_fit = all(self._caption_width(*member) <= width for member in page.members)
        return captions_fit and min(self.squares(page)) >= least

    def _slots(self, count: int) -> list[Area]:
        """Room for each board with its caption, in the columns and rows that give the most."""
        body, gap = self.flow.body, 1.4 * self.flow.design.small.size if self.solved else 7 * MM

        def room(columns: int) -> tuple[float, float]:
            rows = count // columns
            return (body.width + gap) / columns - gap, (body.height + gap) / rows - gap

        columns = max(
            (columns for columns in range(1, count + 1) if count % columns == 0),
            key=lambda columns: min(room(columns)[0], room(columns)[1] - self._caption_height),
        )
        width, height = room(columns)
        return [
            Area(body.x + column * (width + gap), body.y + row * (height + gap), width, height)
            for row in range(count // columns)
            for column in range(columns)
        ]

    @property
    def _number_type(self) -> Type:
        return self.flow.design.type(9.5 if self.solved else 13, "bold")

    @property
    def _detail_type(self) -> Type:
        return self.flow.design.type(7.5 if self.solved else 10)

    @property
    def _caption_height(self) -> float:
        return 1.4 * self._number_type.size

    def _caption_width(self, number: int, puzzle: Puzzle) -> float:
        width = self.flow.lettering.width
        details = width(self._details(puzzle), self._detail_type)
        return width(f"{number}  ", self._number_type) + details

    def _details(self, puzzle: Puzzle) -> str:
        language = self.flow.design.language
        game = language.title(puzzle.board.game) if self.name_games else ""
        return " · ".join(filter(None, (game, difficulty_of(puzzle, language))))

    def _credit(self, puzzle: Puzzle, slot: Area) -> list[tuple[list[str], Type]]:
        """The lines of the title and of the author's name, which go under the board."""
        design = self.flow.design
        author = puzzle.author and self.flow.say("credit", author=puzzle.author)
        texts = (puzzle.title, design.type(9.5, "bold")), (author, design.type(9, "italic"))
        wrap = design.lettering.wrap
        return [(wrap(text, t, slot.width), t) for text, t in texts if text and not self.solved]

    def _credit_height(self, page: Page, slot: Area) -> float:
        tallest = max(
            sum(1.2 * type.size * len(lines) for lines, type in self._credit(puzzle, slot))
            for _, puzzle in page.members
        )
        return tallest and tallest + 0.4 * self.flow.design.small.size


def smallest_square(design: Design) -> float:
    """The smallest that can hold a digit of the book's smallest type."""
    return design.smallest_type / _LARGEST_DIGIT
