"""Text and figures that run from page to page, under a running head and over a page number."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from lampwright.publish.book.design import Design
from lampwright.publish.book.manuscript import Block
from lampwright.publish.drawing import FRAME, LABEL_SIZE, Drawing, Label
from lampwright.publish.lettering import Type
from lampwright.publish.paper import Area
from lampwright.publish.pdf import Pdf

LEADING = 1.42
# In ems: the narrowest column of text that reads well, and the widest.
_NARROWEST_TEXT, _WIDEST_TEXT = 10.5, 40
# A letter that is raised to large print still fits a square of this share of its proper size.
_SNUG = 0.86


class Entry(NamedTuple):
    """A line of the contents."""

    name: str
    detail: str
    page: int


@dataclass
class Layout:
    """Where everything fell when the book was set."""

    pages: int = 0
    contents: list[Entry] = field(default_factory=list)
    answer_pages: dict[int, int] = field(default_factory=dict)


class Figure(NamedTuple):
    drawing: Drawing | None
    heading: str
    paragraphs: Sequence[str]


class Flow:
    """`y` is how far down the current page is filled."""

    def __init__(self, pdf: Pdf, design: Design, title: str, gutter: float) -> None:
        self.pdf, self.design, self.lettering = pdf, design, design.lettering
        self.say = design.language.say
        self.layout = Layout()
        self._title, self._gutter = title, gutter
        self._chapter = ""
        self._is_opening = False
        self.y = self.body.y

    @property
    def page(self) -> int:
        return self.layout.pages + 1

    @property
    def body(self) -> Area:
        return self.design.body(self.page, self._gutter)

    def chapter(
        self, name: str, detail: str = "", *, opening: bool = True, listed: bool = True
    ) -> None:
        """Start a chapter on this page. An `opening` page has no running head."""
        self._chapter, self._is_opening = name, opening
        if listed:
            self.layout.contents.append(Entry(name, detail, self.page))
            self.pdf.bookmark(name)

    def end_page(self, note: str = "") -> None:
        """Pages before the first chapter have neither a head nor a number."""
        body, small = self.body, self.design.small
        if self._chapter and not self._is_opening:
            self._across(body.y - 1.6 * small.size, self._chapter, self._title)
            self.pdf.box(Area(body.x, body.y - small.size, body.width, 0.4))
        if self._chapter:
            self._across(body.bottom + 2.1 * small.size, str(self.page), note)
        self.pdf.end_page()
        self.layout.pages += 1
        self._is_opening = False
        self.y = self.body.y

    def need(self, height: float) -> None:
        """Turn the page unless it has that much room left."""
        if self.y + height > self.body.bottom and self.y > self.body.y:
            self.end_page()

    def title(self, text: str) -> None:
        body, design = self.body, self.design
        heading = self.lettering.fit(
            text, design.heading(22), body.width, body.height / 4, design.text.size
        )
        self.y = self.pdf.lines(body.x, self.y, *heading) + 0.5 * design.text.size
        self.pdf.box(Area(body.x, self.y, 4 * design.text.size, 2))
        self.y += 1.5 * design.text.size

    def heading(self, text: str, keep_with: float = 0) -> None:
        type = self.design.heading(14)
        self.need(2.4 * type.size + max(keep_with, 3 * LEADING * self.design.text.size))
        self.y += 0.6 * type.size * (self.y > self.body.y)
        self.paragraph(text, type)

    def paragraph(
        self, text: str, type: Type | None = None, marker: str = "", ems: float = 1.7
    ) -> None:
        """A `marker` hangs `ems` to the left. No page gets just one line of several."""
        type = type or self.design.text
        indent = ems * type.size * bool(marker)
        width = min(self.body.width, _WIDEST_TEXT * type.size) - indent
        lines = self.lettering.wrap(text, type, width)
        # How many lines must fit on the page, by the first of them. Three cannot be parted at all.
        kept_together = {0: len(lines)} if len(lines) < 4 else {0: 2, len(lines) - 2: 2}
        for index, line in enumerate(lines):
            self.need(kept_together.get(index, 1) * LEADING * type.size)
            if index == 0:
                bold = type._replace(face="bold")
                self.pdf.lines(self.body.x, self.y, [marker], bold, leading=LEADING)
            self.y = self.pdf.lines(self.body.x + indent, self.y, [line], type, leading=LEADING)
        self.y += 0.55 * self.design.text.size

    def height_of(self, text: str, type: Type) -> float:
        """Of a paragraph, with the space after it."""
        lines = self.lettering.wrap(text, type, min(self.body.width, _WIDEST_TEXT * type.size))
        return len(lines) * LEADING * type.size + 0.55 * self.design.text.size

    def blocks(self, blocks: Sequence[Block]) -> None:
        for block in blocks:
            if block.kind == "heading":
                self.heading(block.text)
            else:
                self.paragraph(block.text, marker=block.marker)

    def figures(self, figures: Sequence[Figure], square: float, most_columns: int = 2) -> None:
        """Each has its words beside its picture, or below it where the page is too narrow."""
        em = self.design.text.size
        drawings = [figure.drawing for figure in figures if figure.drawing]
        square = max([square, *map(self.least_square, drawings)])
        side = square * (max((drawing.width for drawing in drawings), default=0) + 2 * FRAME)
        if self.body.width - side - 1.3 * em < _NARROWEST_TEXT * em:
            for figure in figures:
                self._stacked(figure, square)
            return
        fitting = int(self.body.width // (side + _NARROWEST_TEXT * em))
        columns = min(fitting, most_columns)
        for start in range(0, len(figures), columns):
            self._side_by_side(figures[start : start + columns], columns, square, side)

    def least_square(self, drawing: Drawing) -> float:
        """The smallest squares at which a drawing's letters are large enough."""
        sizes = [shape.size for shape in drawing.shapes if isinstance(shape, Label)]
        return _SNUG * self.design.smallest_type / min(sizes, default=LABEL_SIZE)

    def _side_by_side(
        self, figures: Sequence[Figure], columns: int, square: float, side: float
    ) -> None:
        type, bold = self.design.text, self.design.type(11.5, "bold")
        em = type.size
        across = (self.body.width + 1.3 * em) / columns
        width = across - side - 2.4 * em
        texts = [
            [(self.lettering.wrap(figure.heading, bold, width), bold)]
            + [(self.lettering.wrap(text, type, width), type) for text in figure.paragraphs]
            for figure in figures
        ]
        height = max(
            side, *(sum(len(lines) * LEADING * t.size + 0.4 * em for lines, t in x) for x in texts)
        )
        if height > self.body.height:
            for figure in figures:
                self._stacked(figure, square)
            return
        self.need(height + 0.5 * em)
        self.y += 0.5 * em
        for column, (figure, text) in enumerate(zip(figures, texts, strict=True)):
            x, y = self.body.x + column * across, self.y - 0.3 * em
            if figure.drawing:
                self.pdf.drawing(figure.drawing, x, self.y, square, self.design.smallest_type)
                x += side + 1.1 * em
            for lines, style in text:
                y = self.pdf.lines(x, y, lines, style, leading=LEADING) + 0.4 * em
        self.y += height + 0.8 * em

    def _stacked(self, figure: Figure, square: float) -> None:
        """On one page if it can be. A heading always stays with its picture."""
        type, bold, drawing = self.design.text, self.design.type(11.5, "bold"), figure.drawing
        heading = self.height_of(figure.heading, bold)
        text = sum(self.height_of(paragraph, type) for paragraph in figure.paragraphs)
        height = 0.0
        if drawing:
            room = min(self.body.width, self.body.height - heading)
            square = min(square, room / (max(drawing.width, drawing.height) + 2 * FRAME))
            height = square * (drawing.height + 2 * FRAME) + 0.5 * type.size
        self.need(heading + height + text - type.size)
        self.paragraph(figure.heading, bold)
        if drawing:
            x = self.body.middle - square * (drawing.width / 2 + FRAME)
            self.pdf.drawing(drawing, x, self.y, square, self.design.smallest_type)
        self.y += height
        for paragraph in figure.paragraphs:
            self.paragraph(paragraph)
        self.y += 0.6 * type.size

    def _across(self, baseline: float, outer: str, inner: str) -> None:
        """A running line, whose outer end lies away from the spine."""
        body, small = self.body, self.design.small
        bold = small._replace(face="bold")
        outer = self.lettering.shortened(outer, bold, body.width)
        room = body.width - self.lettering.width(outer, bold) - 1.5 * small.size
        inner = self.lettering.shortened(inner, small, room) if room > 5 * small.size else ""
        left, right = (inner, small), (outer, bold)
        if self.page % 2 == 0:
            left, right = right, left
        self.pdf.text(body.x, baseline, *left)
        self.pdf.text(body.right, baseline, *right, "right")
