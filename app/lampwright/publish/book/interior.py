"""The inside of a book, from its title page to its last answer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from lampwright.publish.book import front
from lampwright.publish.book.boards import (
    SMALLEST_TO_WRITE_IN,
    Boards,
    Numbered,
    Page,
    smallest_square,
)
from lampwright.publish.book.design import FEWEST_PAGES, MAX_TITLE, MOST_PAGES, Design
from lampwright.publish.book.flow import Flow, Layout
from lampwright.publish.book.lessons import Teacher, Worked, hint_for
from lampwright.publish.book.sections import (
    Section,
    default_subtitle,
    default_title,
    games_of,
    sections_of,
)
from lampwright.publish.paper import MM, Area
from lampwright.publish.pdf import Pdf
from lampwright_solver.values import Puzzle, PuzzleError
from lampwright_solver.wording import counted

# One for each width of gutter, and a few more for the contents to settle.
_MOST_DRAFTS = 10


@dataclass(frozen=True)
class Book:
    pdf: bytes
    pages: int
    title: str
    subtitle: str
    sections: Sequence[Section]
    tutorial: Worked
    warnings: Sequence[str]

    @property
    def puzzles(self) -> list[Puzzle]:
        """In the order in which they are numbered."""
        return [puzzle for section in self.sections for puzzle in section.puzzles]


def make_book(puzzles: Sequence[Puzzle], design: Design) -> Book:
    """Set the book in draft until nothing moves, and then in earnest.

    The contents and the pointers to answers need page numbers, which depend on the gutter, which
    depends on the number of pages. So each draft starts from what the one before found. The gutter
    never narrows again, or a book on the edge of two widths could go back and forth.
    """
    typesetter = _Typesetter(puzzles, design)
    title, layout, gutter = typesetter.title, Layout(), design.gutter(0)
    for _ in range(_MOST_DRAFTS):
        draft = Flow(
            _Draft(design.paper, design.lettering, design.language, title), design, title, gutter
        )
        typesetter.set(draft, layout)
        if draft.layout == layout and design.gutter(layout.pages) <= gutter:
            break
        layout, gutter = draft.layout, max(gutter, design.gutter(draft.layout.pages))
    flow = Flow(
        Pdf(design.paper, design.lettering, design.language, title, design.author),
        design,
        title,
        gutter,
    )
    warnings = typesetter.set(flow, layout)
    return Book(
        flow.pdf.finish(),
        flow.layout.pages,
        title,
        typesetter.subtitle,
        typesetter.sections,
        typesetter.tutorials[0],
        warnings,
    )


class _Draft(Pdf):
    """Measures as a PDF does, and skips the slow work of drawing."""

    def text(self, *arguments: Any, **named: Any) -> None:
        pass

    board = drawing = text


class _Typesetter:
    def __init__(self, puzzles: Sequence[Puzzle], design: Design) -> None:
        self.design, language = design, design.language
        self.say = language.say
        self.sections = sections_of(puzzles, keep_order=design.keep_order)
        ordered = [puzzle for section in self.sections for puzzle in section.puzzles]
        self.numbered = [Numbered(n, self._checked(n, p)) for n, p in enumerate(ordered, 1)]
        self.games = games_of(ordered)
        self.title = design.title or default_title(ordered, language)
        self.subtitle = (
            default_subtitle(ordered, language) if design.subtitle is None else design.subtitle
        )
        teacher = Teacher(ordered, language)
        self.tutorials = [teacher.tutorial(game) for game in self.games]
        self.lessons = [teacher.lessons(section) for section in self.sections]
        self.hints = [hint_for(puzzle, language) for puzzle in ordered] if design.hints else []

    def set(self, flow: Flow, known: Layout) -> list[str]:
        """Set every page, taking page numbers from the `known` layout. Returns warnings."""
        self._front(flow, known)
        warnings, roomier = [], 0
        for index, section in enumerate(self.sections):
            part = index + 1 if self.sections[1:] else None
            front.section_opening(flow, section, self._name(section), part, self.lessons[index])
            boards = Boards(flow, solved=False, name_games=len(games_of(section.puzzles)) > 1)
            for page in boards.pages(self.numbered[section.first - 1 :][: len(section.puzzles)]):
                warnings += self._check_size(page, boards.squares(page)[0])
                roomier += page.slots < (self.design.per_page or 0)
                boards.set(page)
                flow.end_page(self._pointer(flow, page, known))
        if self.hints:
            self._hints(flow)
        self._answers(flow)
        if flow.layout.pages % 2:
            self._notes(flow)
        if roomier:
            warnings.append(
                f"large boards left room for fewer than {self.design.per_page} puzzles "
                f"on {counted(roomier, 'page')}"
            )
        if not FEWEST_PAGES <= flow.layout.pages <= MOST_PAGES:
            warnings.append(
                f"it has {flow.layout.pages} pages, and print-on-demand services bind "
                f"{FEWEST_PAGES} to {MOST_PAGES}; change -n or --per-page"
            )
        return warnings

    def _checked(self, number: int, puzzle: Puzzle) -> Puzzle:
        def printable(text: str | None, what: str) -> str:
            text = self.design.lettering.checked(text or "", f"the {what} of puzzle {number}")
            return text if len(text) <= MAX_TITLE else f"{text[: MAX_TITLE - 1]}…"

        title, author = printable(puzzle.title, "title"), printable(puzzle.author, "author")
        return replace(puzzle, title=title, author=author)

    def _front(self, flow: Flow, known: Layout) -> None:
        design = self.design
        front.title_page(flow, self.title, self.subtitle, self.tutorials[0].puzzle)
        has_credits = any(puzzle.author for _, puzzle in self.numbered)
        front.copyright_page(flow, self.title, has_credits=has_credits)
        front.contents_page(flow, known.contents)
        if design.introduction:
            front.authors_chapter(flow, self.say("book.introduction"), design.introduction)
            flow.end_page()
        for index, tutorial in enumerate(self.tutorials):
            front.how_to_play(flow, tutorial, () if index else design.rules)

    def _name(self, section: Section) -> str:
        if section.rank is None:
            return self.say("book.puzzles")
        rank = self.say(f"rank.{section.rank}")
        game = self.design.language.title(section.puzzles[0].board.game)
        return self.say("rank.in_game", game=game, rank=rank) if self.games[1:] else rank

    def _check_size(self, page: Page, square: float) -> list[str]:
        """Only a board that has a page to itself can be too small."""
        number, board = page.members[0].number, page.members[0].puzzle.board
        if square < max(smallest_square(self.design), 0.5):
            raise PuzzleError(
                f"puzzle {number} is {board.width}×{board.height}, too large for "
                f"{'large print on ' * self.design.large_print}this paper; "
                "choose a larger --paper, or smaller puzzles"
            )
        if square < SMALLEST_TO_WRITE_IN:
            return [f"puzzle {number} has squares of only {square / MM:.1f} mm on this paper"]
        return []

    def _pointer(self, flow: Flow, page: Page, known: Layout) -> str:
        first, last = (known.answer_pages.get(page.members[end].number, 0) for end in (0, -1))
        key = "book.answer_on_page" if first == last else "book.answers_on_pages"
        text, small = (
            self.say(key, count=len(page.members), first=first, last=last),
            self.design.small,
        )
        fits = flow.lettering.width(text, small) < flow.body.width - 3.5 * small.size
        return text if fits else self.say("book.answers_in_brief", first=first)

    def _hints(self, flow: Flow) -> None:
        flow.chapter(self.say("book.hints"))
        flow.title(self.say("book.hints"))
        flow.paragraph(self.say("book.key_to_hints"), self.design.text._replace(face="italic"))
        indent = 0.6 * len(str(len(self.hints))) + 0.8
        for number, hint in enumerate(self.hints, 1):
            flow.paragraph(hint, self.design.type(9.5), str(number), indent)
        flow.end_page()

    def _answers(self, flow: Flow) -> None:
        flow.chapter(self.say("book.answers"), opening=False)
        boards = Boards(flow, solved=True)
        for page in boards.pages(self.numbered):
            boards.set(page)
            flow.layout.answer_pages |= {number: flow.page for number, _ in page.members}
            flow.end_page()

    def _notes(self, flow: Flow) -> None:
        """A ruled page, which makes the number of pages even."""
        flow.chapter(self.say("book.notes"), listed=False)
        flow.title(self.say("book.notes"))
        body, spacing = flow.body, 2.4 * self.design.text.size
        for line in range(1, int((body.bottom - flow.y) // spacing) + 1):
            flow.pdf.box(Area(body.x, flow.y + line * spacing, body.width, 0.3), "#999999")
        flow.end_page()
