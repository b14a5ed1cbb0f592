"""The inside of a book, from its title page to its last answer, as data for book.typ."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lampwright.publish.book import kdp
from lampwright.publish.book.design import MAX_TITLE, Design
from lampwright.publish.book.lessons import Teacher
from lampwright.publish.book.manuscript import chapter
from lampwright.publish.book.rows import (
    LARGEST_DIGIT,
    SMALLEST_TO_WRITE_IN,
    BoardRow,
    Item,
    RowLayout,
    back_layout,
    puzzle_layout,
)
from lampwright.publish.book.sections import (
    Section,
    area_of,
    default_subtitle,
    games_of,
    sections_of,
)
from lampwright.publish.fonts import tidied
from lampwright.publish.paper import MM, Paper
from lampwright.publish.template_data import in_ink, par_of, stars_of
from lampwright.publish.typesetting import Data, breakable, pages_in
from lampwright_solver.values import Board, Puzzle, PuzzleError, Squares

_PAGES_WITHOUT_ROWS = 30
"""A generous guess at the front matter and the lessons."""
_MOST_PAGES_OF_NOTES = 4
_HEADINGS = ("contents", "a_puzzle", "its_answer", "tutorial", "hints", "answers", "notes")
_REFUSED = "Amazon KDP would refuse it"


@dataclass(frozen=True)
class Book:
    """`titles` and `sample` are what the cover shares with the inside."""

    pdf: bytes
    pages: int
    titles: Data
    sample: tuple[Board, Squares]
    sections: Sequence[Section]
    warnings: Sequence[str]

    @property
    def puzzles(self) -> list[Puzzle]:
        """In the order in which they are numbered."""
        return [puzzle for section in self.sections for puzzle in section.puzzles]


def make_book(puzzles: Sequence[Puzzle], design: Design) -> Book:
    """The gutter depends on the number of pages, so it is guessed, and widened if need be."""
    interior = _Interior(puzzles, design)
    gutter = design.gutter(interior.guess_pages())
    while True:  # There are five gutters.
        document = interior.document(gutter)
        warnings = list(interior.check_squares(design.body(gutter)))
        pdf, remarks = design.typesetter.typeset("book.typ", document)
        pages = pages_in(pdf)
        if design.gutter(pages) <= gutter:
            break
        gutter = design.gutter(pages)
    refusals = kdp.refusals(design.paper, pages, cream=design.cream)
    warnings += [*remarks, *(f"{_REFUSED}: {reason}" for reason in refusals)]
    return Book(pdf, pages, interior.titles, interior.sample, interior.sections, warnings)


class _Interior:
    def __init__(self, puzzles: Sequence[Puzzle], design: Design) -> None:
        self.design, self.language, self.say = design, design.language, design.language.say
        self.sections = sections_of(puzzles, keep_order=design.keep_order)
        self.puzzles = [puzzle for section in self.sections for puzzle in section.puzzles]
        self.games = games_of(self.puzzles)
        self.titles = self._titles()
        self.items = [self._puzzles_of(section) for section in self.sections]
        self.answers = [
            Item(n, in_ink(p.board, p.solution), detail=par_of(p, self.language))
            for n, p in enumerate(self.puzzles, 1)
        ]
        teacher = Teacher(self.puzzles, design)
        self.sample = teacher.sample(self.games[0])
        self.tutorials = [
            teacher.tutorial(game, () if index else design.rules)
            for index, game in enumerate(self.games)
        ]
        self.lessons = [teacher.lessons(section) for section in self.sections]
        self.hints = teacher.hints
        self.puzzle_layout = puzzle_layout(design)
        self.hint_layout = back_layout(design, 9, 3.6 * MM)
        self.answer_layout = back_layout(design, 12, 3.2 * MM)

    def guess_pages(self) -> int:
        body = self.design.body(self.design.gutter(0))
        shares = (row.columns / row.per_page for _, row in self._rows(body))
        return _PAGES_WITHOUT_ROWS + round(sum(shares))

    def document(self, gutter: float) -> Data:
        design, say, body = self.design, self.say, self.design.body(gutter)
        introduction = chapter(say("book.introduction"), design.introduction)
        words = {key: say(f"book.{key}") for key in (*_HEADINGS, "key_to_hints")}
        # The template puts in the pages' numbers.
        words["page"] = say("book.page", first="{first}")
        words["pages"] = say("book.pages", first="{first}", last="{last}")
        words["pointer"] = say("book.pointer", what="{what}", pages="{pages}")
        return self.titles | {
            "body": body._asdict(),
            "margin": design.margin,
            "gutter": gutter,
            "text_size": design.type_size(10.5),
            "small_size": design.small_type,
            "fewest_pages": kdp.FEWEST_PAGES,
            "most_pages_of_notes": _MOST_PAGES_OF_NOTES,
            "words": words,
            "copyright": self._copyright(),
            "introduction": introduction if design.introduction else None,
            "tutorials": self.tutorials,
            "sections": [
                self._opening(index) | lessons | self.puzzle_layout.data(items, body)
                for index, (lessons, items) in enumerate(zip(self.lessons, self.items, strict=True))
            ],
            "hints": self.hint_layout.data(self.hints, body) if self.hints else None,
            "answers": self.answer_layout.data(self.answers, body),
        }

    def check_squares(self, body: Paper) -> Iterator[str]:
        """Warns of squares that are smaller, or pages that are emptier, than was asked for."""
        design, roomier = self.design, False
        too_small: dict[int, float] = {}
        for layout, row in self._rows(body):
            roomier |= layout is self.puzzle_layout and row.per_page < (design.per_page or 0)
            if row.squares[0] < layout.least:  # It has a page to itself.
                too_small.setdefault(row.items[0].number, row.squares[0])
        for number, square in too_small.items():
            board = self.puzzles[number - 1].board
            digits_fit = LARGEST_DIGIT * square >= design.smallest_type
            if not digits_fit and (design.large_print or square < 0.5):
                raise PuzzleError(
                    f"puzzle {number} is {board.width}×{board.height}, too large for "
                    f"{'large print on ' * design.large_print}this paper; "
                    "choose a larger --paper, or smaller puzzles"
                )
            small = f"puzzle {number} has squares of only {square / MM:.1f} mm on this paper"
            if not digits_fit:
                yield f"{_REFUSED}: {small}, too small for type of {kdp.SMALLEST_TYPE} pt"
            elif square < SMALLEST_TO_WRITE_IN:
                yield small
        if roomier:
            yield f"large boards left room for fewer than {design.per_page} puzzles on some pages"

    def _rows(self, body: Paper) -> Iterator[tuple[RowLayout, BoardRow]]:
        parts = [(self.puzzle_layout, items) for items in self.items]
        parts += [(self.hint_layout, self.hints), (self.answer_layout, self.answers)]
        return ((layout, row) for layout, items in parts for row in layout.rows(items, body))

    def _titles(self) -> Data:
        design, language = self.design, self.language
        subtitle = design.subtitle
        if subtitle is None:
            subtitle = default_subtitle(self.puzzles, language)
        volume = self.say("book.volume", number=design.volume) if design.volume else ""
        first, *others = (language.title(game.name) for game in self.games)
        both = self.say("two_games", first=first, second=others[0]) if others else first
        title = design.title or both
        # Every name that a shopper may know them by, such as Akari and Light Up.
        games = dict.fromkeys(
            name
            for game in self.games
            for name in (language.title(game.name), game.title, *game.other_titles[:1])
        )
        return {
            "language": language.code,
            "paper": design.paper._asdict(),
            "smallest_size": design.smallest_type,
            "title": breakable(title),
            "subtitle": breakable(subtitle),
            "author": design.author,
            "series": " · ".join(filter(None, (design.series, volume))),
            "games": " · ".join(name for name in games if design.title or name not in title),
        }

    def _copyright(self) -> list[str]:
        design, say = self.design, self.say
        key = "book.copyright" if design.author else "book.copyright_without_author"
        ours = [
            say(key, year=design.year, author=design.author.rstrip(".")),
            say("book.permission"),
        ]
        notice = [block.text for block in design.copyright] or ours
        if any(puzzle.author for puzzle in self.puzzles):
            notice.append(say("book.credited_puzzles"))
        return [*notice, say("book.colophon")]

    def _opening(self, index: int) -> Data:
        section, say = self.sections[index], self.say
        puzzles, first = section.puzzles, section.first
        name = say("book.puzzles") if section.rank is None else say(f"rank.{section.rank}")
        if section.rank is not None and self.games[1:]:
            name = say("rank.in_game", game=self.language.title(puzzles[0].board.game), rank=name)
        ends = min(puzzles, key=area_of).board, max(puzzles, key=area_of).board
        smallest, largest = (f"{board.width}×{board.height}" for board in ends)
        sizes = say("book.sizes", smallest=smallest, largest=largest)
        key = "book.puzzle_numbers" if puzzles[1:] else "book.puzzle_number"
        return {
            "name": name,
            "part": say("book.part", number=index + 1) if self.sections[1:] else "",
            "stars": section.stars,
            "numbers": say(key, first=first, last=first + len(puzzles) - 1),
            "sizes": smallest if smallest == largest else sizes,
        }

    def _puzzles_of(self, section: Section) -> list[Item]:
        items, name_games = [], len(games_of(section.puzzles)) > 1
        for number, puzzle in enumerate(section.puzzles, section.first):
            game = self.language.title(puzzle.board.game) if name_games else ""
            detail = " · ".join(filter(None, (game, par_of(puzzle, self.language))))
            title = self._printable(puzzle.title, f"the title of puzzle {number}")
            author = self._printable(puzzle.author, f"the author of puzzle {number}")
            notes = title, author and self.say("credit", author=author)
            drawing = in_ink(puzzle.board)
            items.append(Item(number, drawing, stars_of(puzzle), detail, notes))
        return items

    def _printable(self, text: str | None, what: str) -> str:
        text = tidied(text or "")
        self.design.typesetter.fonts_for(text, what)
        return text if len(text) <= MAX_TITLE else f"{text[: MAX_TITLE - 1]}…"
