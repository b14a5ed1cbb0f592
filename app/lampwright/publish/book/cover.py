"""The wrap-around cover: back, spine and front on one page, to Amazon KDP's measurements."""

import cmath
from collections.abc import Iterator
from dataclasses import replace
from math import radians

from lampwright.publish.book.artwork import AMBER, CREAM, NIGHT, night_scene
from lampwright.publish.book.design import Design
from lampwright.publish.book.interior import Book
from lampwright.publish.book.lessons import mark_of
from lampwright.publish.drawing import (
    CAPITAL_HEIGHT,
    FRAME,
    PRINT,
    SCREEN,
    Disc,
    Drawing,
    Label,
    Shape,
    draw,
    square_to_fit,
)
from lampwright.publish.fonts import Face
from lampwright.publish.lettering import Type
from lampwright.publish.paper import INCH, Area, Paper
from lampwright.publish.pdf import Pdf
from lampwright_solver.games import GAMES

BLEED = 0.125 * INCH
_WHITE_PAGE, _CREAM_PAGE = 0.002252 * INCH, 0.0025 * INCH
_FEWEST_PAGES_FOR_SPINE_TEXT = 79
_CLEAR_OF_FOLD = 0.0625 * INCH
_BARCODE_WIDTH, _BARCODE_HEIGHT, _BARCODE_MARGIN = 2 * INCH, 1.2 * INCH, 0.25 * INCH

_TILT = -9
_PALE, _WHITE = "#cfd9f5", "#ffffff"


def spine_width(pages: int, *, cream: bool) -> float:
    return pages * (_CREAM_PAGE if cream else _WHITE_PAGE)


def make_cover(book: Book, design: Design) -> bytes:
    width, height = design.paper
    back = Area(BLEED, BLEED, width, height)
    spine = Area(back.right, BLEED, spine_width(book.pages, cream=design.cream), height)
    front = Area(spine.right, BLEED, width, height)
    sheet = Paper(front.right + BLEED, height + 2 * BLEED)
    pdf = Pdf(sheet, design.lettering, design.language, book.title, design.author)
    # One colour runs over both folds, since binding may move them by up to _CLEAR_OF_FOLD.
    pdf.box(Area(0, 0, *sheet), NIGHT)
    cover = _Cover(pdf, book, design)
    cover.back(back)
    if book.pages >= _FEWEST_PAGES_FOR_SPINE_TEXT:
        cover.spine(spine)
    cover.front(front)
    pdf.end_page()
    return pdf.finish()


class _Cover:
    """Sizes are those of a 6×9 inch cover, times `zoom`."""

    def __init__(self, pdf: Pdf, book: Book, design: Design) -> None:
        self.pdf, self.book, self.design = pdf, book, design
        self.say = design.language.say
        self.game = GAMES[book.puzzles[0].board.game]
        self.zoom = min(design.paper.width / (6 * INCH), design.paper.height / (8 * INCH))
        self.margin = max(0.4 * INCH, 36 * self.zoom)

    def front(self, area: Area) -> None:
        pdf, book, zoom, safe = self.pdf, self.book, self.zoom, area.inset(self.margin)
        texts = [
            self._fitted(self._kicker(), 15, "bold", AMBER, safe.width, 20 * zoom),
            self._fitted(book.title, 74, "bold", CREAM, safe.width, 0.26 * area.height),
            self._fitted(book.subtitle, 18, "regular", _PALE, safe.width, 46 * zoom),
        ]
        heights = sum(1.2 * type.size * len(lines) for lines, type in texts)
        y = safe.y + max(0, 0.3 * area.height - heights) / 2
        for lines, type in texts:
            y = pdf.lines(area.middle, y, lines, type, "centre", leading=1.12) + 7 * zoom
        names = self._fitted(self.design.author, 21, "bold", CREAM, safe.width, 40 * zoom)
        band = 1.2 * names[1].size * len(names[0])
        top = max(y + 14 * zoom, area.y + 0.38 * area.height)
        bottom = safe.bottom - band - 8 * zoom if band else area.bottom + BLEED
        left = area.x + _CLEAR_OF_FOLD
        if bottom > top:
            self._scene(Area(left, top, area.right + BLEED - left, bottom - top))
        pdf.lines(area.middle, safe.bottom - band + 12 * zoom, *names, "centre")
        self._badge(Area(safe.x, top + 16 * zoom, safe.width + 6 * zoom, bottom - top))

    def spine(self, area: Area) -> None:
        """It reads from top to bottom, in capitals, which stay legible on the thinnest spines."""
        pdf, lettering = self.pdf, self.design.lettering
        title, author = self.book.title.upper(), self.design.author.upper()
        # Accents and tails reach further from the middle of a line than plain capitals do.
        is_plain = all(c.isascii() and (c.isalnum() or c in " .-") for c in title + author)
        extent = 0.76 if is_plain and not {"J", "Q"} & {*title, *author} else 1.3
        length = area.height - 2 * self.margin
        size = min(
            (area.width - 2 * _CLEAR_OF_FOLD) / extent,
            20 * self.zoom,
            length / lettering.width(f"{title}      {author}", Type(1, "bold")),
        )
        x, y = area.middle, area.y + area.height / 2
        baseline = y + CAPITAL_HEIGHT * size / 2
        with pdf.turned((x, y), 90, area):
            if author:
                pdf.text(x - length / 2, baseline, title, Type(size, "bold", CREAM))
                pdf.text(x + length / 2, baseline, author, Type(size, "bold", AMBER), "right")
            else:
                pdf.text(x, baseline, title, Type(size, "bold", CREAM), "centre")

    def back(self, area: Area) -> None:
        pdf, zoom, safe = self.pdf, self.zoom, area.inset(self.margin)
        barcode = Area(
            area.right - _BARCODE_MARGIN - _BARCODE_WIDTH,
            area.bottom - _BARCODE_MARGIN - _BARCODE_HEIGHT,
            _BARCODE_WIDTH,
            _BARCODE_HEIGHT,
        )
        pdf.box(barcode, _WHITE)
        heading = self._fitted(
            self.say("cover.back_heading"), 27, "bold", AMBER, safe.width, 70 * zoom
        )
        y = pdf.lines(safe.x, safe.y + 6 * zoom, *heading) + 12 * zoom
        type, floor = self._type(12, "regular", CREAM), barcode.y - 14 * zoom
        rules = [("", rule) for rule in self.design.language.rules(self.game.name)[:-1]]
        points = [("★", point) for point in self._selling_points()]
        # A small cover in large print leaves out the rules first, and then the last points.
        for blocks in (rules + points, *(points[:count] for count in range(len(points), -1, -1))):
            wrapped = [
                (mark, pdf.lettering.wrap(text, type, safe.width - 1.5 * type.size * bool(mark)))
                for mark, text in blocks
            ]
            if y + sum(1.35 * len(lines) + 0.5 for _, lines in wrapped) * type.size <= floor:
                break
        for mark, lines in wrapped:
            pdf.lines(safe.x, y, [mark], type._replace(colour=AMBER), leading=1.35)
            x = safe.x + 1.5 * type.size * bool(mark)
            y = pdf.lines(x, y, lines, type, leading=1.35) + 0.5 * type.size
        self._sample(Area(safe.x, y + 10 * zoom, safe.width, floor - y - 10 * zoom))

    def _selling_points(self) -> Iterator[str]:
        if self.design.large_print:
            yield self.say("cover.point.large_print")
        yield self.say("cover.point.tutorial")
        if self.book.sections[1:]:
            yield self.say("cover.point.sections", count=len(self.book.sections))
        yield self.say("cover.point.hints" if self.design.hints else "cover.point.answers")

    def _kicker(self) -> str:
        """What a shopper must know, and the title may not say."""
        game = self.design.language.title(self.game.name)
        parts = [game.upper()] * (game.lower() not in self.book.title.lower())
        return " · ".join(parts + [self.say("cover.large_print")] * self.design.large_print)

    def _scene(self, window: Area) -> None:
        scene = night_scene(self.game, self.book.title + self.book.subtitle)
        square = 1.36 * max(window.width, window.height) / scene.width
        x, y = window.middle, window.y + window.height / 2
        half = square * (scene.width / 2 + FRAME)

        def is_safe(shape: Shape) -> bool:
            """Printers refuse a cover with text near its edges, so numbers there are left out."""
            if not isinstance(shape, Label):
                return True
            offset = complex(shape.x, shape.y) - (1 + 1j) * scene.width / 2
            offset *= cmath.rect(square, radians(_TILT))
            across, down = window.width / 2 - self.margin, window.height / 2 - 0.3 * square
            return abs(offset.real) < across - 0.2 * square and abs(offset.imag) < down - BLEED

        scene = replace(scene, shapes=list(filter(is_safe, scene.shapes)))
        with self.pdf.turned((x, y), _TILT, window):
            self.pdf.drawing(scene, x - half, y - half, square, self.design.smallest_type)
        for edge in (window.y, window.bottom):
            self.pdf.box(Area(window.x, edge, window.width, 3 * self.zoom), AMBER)

    def _badge(self, room: Area) -> None:
        """The number of puzzles, in the top right corner, unless it would hide the picture."""
        count = len(self.book.puzzles)
        noun = self._type(12, "bold", NIGHT)
        number, radius = noun._replace(size=2.5 * noun.size), 3.6 * noun.size
        if radius > room.height / 4:
            return
        x, y = room.right - radius, room.y + radius
        discs = [Disc(-FRAME, -FRAME, *ring) for ring in ((1.08, NIGHT), (1, CREAM))]
        self.pdf.drawing(Drawing(0, 0, discs), x, y, radius)
        self.pdf.text(x, y + 0.12 * number.size, str(count), number, "centre")
        baseline = y + 0.12 * number.size + 1.3 * noun.size
        self.pdf.text(x, baseline, self.say("cover.badge", count=count), noun, "centre")

    def _sample(self, room: Area) -> None:
        """The tutorial's puzzle beside its answer, on a card, if there is room for one."""
        puzzle, type = self.book.tutorial.puzzle, self._type(12, "bold", NIGHT)
        pad, caption = 12 * self.zoom, 1.6 * type.size
        side = min((room.width - 4 * pad) / 2, room.height - 2 * pad - caption)
        if side < 6.5 * type.size:
            return
        card = Area(room.x, room.y, room.width, side + 2 * pad + caption)
        self.pdf.box(card, CREAM, rounding=8 * self.zoom)
        square, gap = square_to_fit(puzzle.board, side, side), (card.width - 2 * side) / 3
        for x, key, solution in (
            (card.x + gap, "book.a_puzzle", None),
            (card.right - gap - side, "book.its_answer", puzzle.solution),
        ):
            self.pdf.lines(x + side / 2, card.y + 0.8 * pad, [self.say(key)], type, "centre")
            drawing = draw(puzzle.board, solution, SCREEN if mark_of(puzzle) == "disc" else PRINT)
            self.pdf.drawing(drawing, x, card.y + pad + caption, square, self.design.smallest_type)

    def _type(self, size: float, face: Face, colour: str) -> Type:
        return Type(max(size * self.zoom, self.design.smallest_type), face, colour)

    def _fitted(
        self, text: str, size: float, face: Face, colour: str, width: float, height: float
    ) -> tuple[list[str], Type]:
        type, smallest = self._type(size, face, colour), max(self.design.smallest_type, 7)
        return self.design.lettering.fit(text, type, width, height, smallest)
