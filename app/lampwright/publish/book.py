"""A book of puzzles: title, rules, the puzzles from easiest to hardest, and their answers."""

from collections.abc import Sequence
from dataclasses import dataclass

from lampwright.publish.drawing import FRAME, PRINT, draw
from lampwright.publish.front import Cover, example_for, rules_page, title_page
from lampwright.publish.pages import (
    BOTTOM_MARGIN,
    MM,
    SMALLEST_TO_READ,
    SMALLEST_TO_WRITE_IN,
    Page,
    Paper,
    paginate,
    square_in,
)
from lampwright.publish.pdf import Pdf, width_of
from lampwright_solver.games import GAMES, LEVELS
from lampwright_solver.values import Puzzle
from lampwright_solver.wording import counted

MAX_PUZZLES = 2000
_SMALL_TYPE = 8.5


@dataclass(frozen=True)
class Book:
    pdf: bytes
    pages: int
    warnings: Sequence[str]


def make_book(puzzles: Sequence[Puzzle], cover: Cover, paper: Paper, per_page: int) -> Book:
    return _Typesetter(sorted(puzzles, key=_hardness), cover.checked(), paper, per_page).book()


def level_of(puzzle: Puzzle) -> str:
    return GAMES[puzzle.board.game].nearest_level(puzzle)


def _hardness(puzzle: Puzzle) -> tuple[int, int, int]:
    game = list(GAMES).index(puzzle.board.game)
    return game, LEVELS.index(level_of(puzzle)), puzzle.difficulty


class _Typesetter:
    def __init__(self, puzzles: list[Puzzle], cover: Cover, paper: Paper, per_page: int) -> None:
        self.puzzles, self.cover, self.paper, self.per_page = puzzles, cover, paper, per_page
        self.games = [GAMES[name] for name in dict.fromkeys(p.board.game for p in puzzles)]
        self.title = cover.title or " and ".join(game.title for game in self.games)
        self.pdf = Pdf(paper, self.title, cover.author or "")
        boards = [puzzle.board for puzzle in puzzles]
        self.questions = list(paginate(boards, paper, per_page, SMALLEST_TO_WRITE_IN))
        self.answers = list(paginate(boards, paper, paper.answers_per_page, SMALLEST_TO_READ))

    def book(self) -> Book:
        pdf = self.pdf
        self._front()
        first_answers = pdf.page + len(self.questions)
        answer_page = {
            index: number
            for number, page in enumerate(self.answers, first_answers)
            for index in page.indexes
        }
        pdf.bookmark("Puzzles")
        for page in self.questions:
            self._boards(page, solved=False)
            first, last = answer_page[page.indexes[0]], answer_page[page.indexes[-1]]
            found = f"page {first}" if first == last else f"pages {first}–{last}"
            self._end_page("Puzzles", f"{'Answers' if page.indexes[1:] else 'Answer'} on {found}")
        pdf.bookmark("Answers")
        for page in self.answers:
            self._boards(page, solved=True)
            self._end_page("Answers")
        pages = pdf.page - 1
        return Book(pdf.finish(), pages, self._warnings())

    def _front(self) -> None:
        pdf, cover = self.pdf, self.cover
        examples = [example_for(game, self.puzzles) for game in self.games]
        subtitle = self._contents() if cover.subtitle is None else cover.subtitle
        title_page(pdf, self.paper.body(1), self.title, subtitle, cover.author or "", examples[0])
        pdf.end_page()
        for game, example in zip(self.games, examples, strict=True):
            pdf.bookmark(f"How to play {game.title}")
            rules_page(pdf, self.paper.body(pdf.page), game, example)
            self._end_page(None)

    def _contents(self) -> str:
        levels = sorted(set(map(level_of, self.puzzles)), key=LEVELS.index)
        if len(levels) == 1:
            return counted(len(self.puzzles), f"{levels[0]} puzzle")
        return f"{len(self.puzzles)} puzzles, from {levels[0]} to {levels[-1]}"

    def _boards(self, page: Page, *, solved: bool) -> None:
        pdf = self.pdf
        slots = self.paper.slots(pdf.page, page.per_page)
        boards = [self.puzzles[index].board for index in page.indexes]
        tallest = max(square_in(slots[0], board) * (board.height + 2 * FRAME) for board in boards)
        for index, board, slot in zip(page.indexes, boards, slots, strict=False):
            puzzle, square = self.puzzles[index], square_in(slot, board)
            width = square * (board.width + 2 * FRAME)
            x, y = slot.x + (slot.width - width) / 2, slot.y + (slot.height - tallest) / 3
            number, size = str(index + 1), 10 if solved else 13
            pdf.text(x, y - 2 * MM, number, size, bold=True)
            details = self._details(puzzle, solved=solved)
            # A narrow board's caption runs past its right edge, and not into its number.
            end = x + width_of(f"{number}  ", size, bold=True) + width_of(details, 0.72 * size)
            pdf.text(max(x + width, end), y - 2 * MM, details, 0.72 * size, align="right")
            pdf.drawing(draw(board, puzzle.solution if solved else None, PRINT), x, y, square)

    def _details(self, puzzle: Puzzle, *, solved: bool) -> str:
        details = [level_of(puzzle).capitalize()]
        if len(self.games) > 1 and not solved:
            details.insert(0, GAMES[puzzle.board.game].title)
        if par := puzzle.facts.get("par"):
            details.append(f"Par {par}")
        return " · ".join(details)

    def _end_page(self, section: str | None, note: str = "") -> None:
        pdf = self.pdf
        body = self.paper.body(pdf.page)
        left, right = body.x, body.x + body.width
        if section:
            room = body.width - width_of(f"{section}      ", _SMALL_TYPE, bold=True)
            title = _shortened(self.title, room)
            self._across(body.y - 7 * MM, left, right, section, title)
            pdf.rule(left, body.y - 4.5 * MM, body.width, 0.4)
        self._across(body.y + body.height + 0.42 * BOTTOM_MARGIN, left, right, str(pdf.page), note)
        pdf.end_page()

    def _across(self, y: float, left: float, right: float, outer: str, inner: str) -> None:
        """A running line, whose outer end lies away from the spine."""
        is_right_page = self.pdf.page % 2 == 1
        first, last = (inner, outer) if is_right_page else (outer, inner)
        self.pdf.text(left, y, first, _SMALL_TYPE, bold=not is_right_page)
        self.pdf.text(right, y, last, _SMALL_TYPE, bold=is_right_page, align="right")

    def _warnings(self) -> list[str]:
        whole_page = self.paper.slots(1, 1)[0]
        squares = [square_in(whole_page, puzzle.board) for puzzle in self.puzzles]
        warnings = [
            f"puzzle {number} has squares of only {square / MM:.1f} mm on this paper"
            for number, square in enumerate(squares, 1)
            if square < SMALLEST_TO_WRITE_IN
        ]
        if roomier := sum(page.per_page < self.per_page for page in self.questions):
            warnings.append(
                f"large boards left room for fewer than {self.per_page} puzzles "
                f"on {counted(roomier, 'page')}"
            )
        return warnings


def _shortened(text: str, width: float) -> str:
    while width_of(text, _SMALL_TYPE) > width:
        text = text.removesuffix("…")[:-1].rstrip() + "…"
    return text
