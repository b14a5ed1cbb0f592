"""Text and drawings on the pages of a PDF, as vectors, with the fonts embedded."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from threading import Lock
from typing import Literal

from reportlab.pdfgen.canvas import Canvas

from lampwright.publish.drawing import (
    CAPITAL_HEIGHT,
    FRAME,
    PRINT,
    Box,
    Disc,
    Drawing,
    Point,
    Polygon,
    blend,
    draw,
    lightness,
    star,
)
from lampwright.publish.lettering import Lettering, Type, built_in
from lampwright.publish.paper import Area, Paper
from lampwright_solver.values import Puzzle
from lampwright_solver.wording import Language

Align = Literal["left", "centre", "right"]
_SHIFT = {"left": 0, "centre": 0.5, "right": 1}
# Presses lose lines that are thinner than this many points.
_HAIRLINE = 0.3
# All documents share the fonts, and embedding one moves a read position inside it.
_EMBEDDING = Lock()


class Pdf:
    """Positions count from the top left corner of the page."""

    def __init__(
        self, paper: Paper, lettering: Lettering, language: Language, title: str, author: str = ""
    ) -> None:
        self.lettering = lettering
        self._file = BytesIO()
        self._height = paper.height
        self._colour: str | None = None
        # Without a font of ours to start in, every page would name an unembedded Helvetica.
        self._canvas = Canvas(
            self._file,
            paper,
            invariant=True,
            initialFontName=built_in("regular").fontName,  # type: ignore[arg-type]
            lang=language.code,
        )
        self._canvas.setTitle(title)
        self._canvas.setAuthor(author)
        self._canvas.setSubject(language.say("book.puzzles"))
        self._canvas.setCreator("Lampwright")

    def bookmark(self, name: str) -> None:
        key = f"{self._canvas.getPageNumber()} {name}"
        self._canvas.bookmarkPage(key)
        self._canvas.addOutlineEntry(name, key)

    def text(self, x: float, baseline: float, text: str, type: Type, align: Align = "left") -> None:
        if not text:
            return
        x -= self.lettering.width(text, type) * _SHIFT[align]
        for font, run in self.lettering.runs(text, type.face):
            if font:
                self._fill(type.colour)
                self._canvas.setFont(font.fontName, type.size)
                self._canvas.drawString(x, self._height - baseline, run)
            else:
                self._stars(x, baseline, run, type)
            x += self.lettering.width(run, type)

    def lines(
        self,
        x: float,
        top: float,
        lines: Sequence[str],
        type: Type,
        align: Align = "left",
        leading: float = 1.2,
    ) -> float:
        """Returns where the last line ends."""
        for line in lines:
            self.text(x, top + (leading + CAPITAL_HEIGHT) / 2 * type.size, line, type, align)
            top += leading * type.size
        return top

    def box(self, area: Area, colour: str = "#000000", rounding: float = 0) -> None:
        self._fill(colour)
        width, height = max(area.width, _HAIRLINE), max(area.height, _HAIRLINE)
        bottom = self._height - area.y - height
        if rounding:
            self._canvas.roundRect(area.x, bottom, width, height, rounding, stroke=0, fill=1)
        else:
            self._canvas.rect(area.x, bottom, width, height, stroke=0, fill=1)

    def drawing(
        self, drawing: Drawing, x: float, y: float, square: float, smallest_type: float = 0
    ) -> None:
        """`x` and `y` are the outer corner of the frame."""
        left, top = x + FRAME * square, y + FRAME * square
        for shape in drawing.shapes:
            if isinstance(shape, Polygon):
                corners = [(left + u * square, top + v * square) for u, v in shape.corners]
                self._polygon(corners, shape.colour)
                continue
            x, y = left + shape.x * square, top + shape.y * square
            if isinstance(shape, Box):
                self.box(Area(x, y, shape.width * square, shape.height * square), shape.colour)
            elif isinstance(shape, Disc):
                self._fill(shape.colour)
                self._canvas.circle(x, self._height - y, shape.radius * square, stroke=0, fill=1)
            else:
                type = Type(max(shape.size * square, smallest_type), "bold", shape.colour)
                self.text(x, y + CAPITAL_HEIGHT * type.size / 2, shape.text, type, "centre")

    def board(
        self,
        puzzle: Puzzle,
        x: float,
        y: float,
        square: float,
        *,
        solved: bool,
        smallest_type: float = 0,
    ) -> None:
        drawing = draw(puzzle.board, puzzle.solution if solved else None, PRINT)
        self.drawing(drawing, x, y, square, smallest_type)

    @contextmanager
    def turned(self, centre: Point, degrees: float, within: Area) -> Iterator[None]:
        """Turn what is drawn meanwhile clockwise, and show only the part `within` an area."""
        canvas, x, y = self._canvas, centre[0], self._height - centre[1]
        canvas.saveState()
        window = canvas.beginPath()
        window.rect(within.x, self._height - within.bottom, within.width, within.height)
        canvas.clipPath(window, stroke=0)
        canvas.translate(x, y)
        canvas.rotate(-degrees)
        canvas.translate(-x, -y)
        yield
        canvas.restoreState()
        self._colour = None

    def end_page(self) -> None:
        self._canvas.showPage()
        self._colour = None

    def finish(self) -> bytes:
        with _EMBEDDING:
            self._canvas.save()
        return self._file.getvalue()

    def _stars(self, x: float, baseline: float, stars: str, type: Type) -> None:
        """An empty star is a faint one."""
        faint = blend(type.colour, "#ffffff" if lightness(type.colour) < 0.5 else "#000000", 0.72)
        for index, character in enumerate(stars):
            centre = x + (index + 0.5) * type.size, baseline - 0.33 * type.size
            self._polygon(
                star(*centre, 0.48 * type.size), type.colour if character == "★" else faint
            )

    def _polygon(self, corners: Sequence[Point], colour: str) -> None:
        self._fill(colour)
        path = self._canvas.beginPath()
        path.moveTo(corners[0][0], self._height - corners[0][1])
        for x, y in corners[1:]:
            path.lineTo(x, self._height - y)
        path.close()
        self._canvas.drawPath(path, stroke=0, fill=1)

    def _fill(self, colour: str) -> None:
        """Greys are set as greys, so that a press makes them of black ink alone."""
        if colour == self._colour:
            return
        self._colour = colour
        red, green, blue = (part / 255 for part in bytes.fromhex(colour[1:]))
        if red == green == blue:
            self._canvas.setFillGray(red)
        else:
            self._canvas.setFillColorRGB(red, green, blue)
