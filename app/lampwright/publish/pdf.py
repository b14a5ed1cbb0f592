"""Text and drawings on the pages of a PDF, as vectors, with the fonts embedded."""

import unicodedata
from functools import cache
from io import BytesIO
from typing import Literal

from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from lampwright.publish.drawing import (
    CAPITAL_HEIGHT,
    FRAME,
    LABEL_SIZE,
    Box,
    Disc,
    Drawing,
    Polygon,
    lightness,
)
from lampwright.publish.fonts import font_file
from lampwright.publish.pages import Paper
from lampwright_solver.values import PuzzleError

# Presses lose lines that are thinner than this many points.
_HAIRLINE = 0.3


class Pdf:
    """Positions count from the top left corner of the page."""

    def __init__(self, paper: Paper, title: str, author: str) -> None:
        self._file = BytesIO()
        self._height = paper.height
        # Without a font of ours to start in, every page would name an unembedded Helvetica.
        self._canvas = Canvas(
            self._file,
            (paper.width, paper.height),
            invariant=True,
            initialFontName=_font(bold=False).fontName,  # type: ignore[arg-type]
            lang="en",
        )
        self._canvas.setTitle(title)
        self._canvas.setAuthor(author)
        self._canvas.setSubject("Puzzles")
        self._canvas.setCreator("Lampwright")

    @property
    def page(self) -> int:
        return self._canvas.getPageNumber()

    def bookmark(self, name: str) -> None:
        key = f"page {self.page}"
        self._canvas.bookmarkPage(key)
        self._canvas.addOutlineEntry(name, key)

    def text(
        self,
        x: float,
        baseline: float,
        text: str,
        size: float,
        *,
        bold: bool = False,
        align: Literal["left", "centre", "right"] = "left",
    ) -> None:
        start = x - width_of(text, size, bold=bold) * {"left": 0, "centre": 0.5, "right": 1}[align]
        self._canvas.setFillGray(0)
        self._canvas.setFont(_font(bold=bold).fontName, size)
        self._canvas.drawString(start, self._height - baseline, text)

    def rule(self, x: float, y: float, length: float, weight: float) -> None:
        self._canvas.setFillGray(0)
        self._canvas.rect(x, self._height - y, length, weight, stroke=0, fill=1)

    def drawing(self, drawing: Drawing, x: float, y: float, square: float) -> None:
        """`x` and `y` are the outer corner of the frame."""
        canvas = self._canvas
        left, top = x + FRAME * square, self._height - y - FRAME * square
        canvas.setFont(_font(bold=True).fontName, LABEL_SIZE * square)
        colour = None
        for shape in drawing.shapes:
            if shape.colour != colour:
                colour = shape.colour
                canvas.setFillGray(lightness(colour))
            assert not isinstance(shape, Polygon)
            x, y = left + shape.x * square, top - shape.y * square
            if isinstance(shape, Box):
                across, down = (max(side * square, _HAIRLINE) for side in shape[2:4])
                canvas.rect(x, y - down, across, down, stroke=0, fill=1)
            elif isinstance(shape, Disc):
                canvas.circle(x, y, shape.radius * square, stroke=0, fill=1)
            else:
                canvas.drawCentredString(
                    x, y - CAPITAL_HEIGHT * shape.size * square / 2, shape.text
                )

    def end_page(self) -> None:
        self._canvas.showPage()

    def finish(self) -> bytes:
        self._canvas.save()
        return self._file.getvalue()


def printable(text: str, what: str) -> str:
    """The text with its accents joined to their letters, or a refusal naming the character."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    known = _font(bold=True).face.charToGlyph
    for character in text:
        # A loose accent needs positioning rules that ReportLab does not apply.
        if ord(character) not in known or unicodedata.category(character)[0] in "CM":
            shown = f"{character!r} (U+{ord(character):04X} {unicodedata.name(character, '')}"
            raise PuzzleError(
                f"the {what} has {shown.rstrip()}), which the book's font cannot print; "
                "it covers Latin, Greek and Cyrillic"
            )
    return text


def width_of(text: str, size: float, *, bold: bool = False) -> float:
    return _font(bold=bold).stringWidth(text, size)


def wrap(text: str, size: float, width: float, *, bold: bool = False) -> list[str]:
    return list(simpleSplit(text, _font(bold=bold).fontName, size, width))


@cache
def _font(*, bold: bool) -> TTFont:
    font = TTFont("NotoSans-Bold" if bold else "NotoSans", font_file(bold=bold))
    pdfmetrics.registerFont(font)
    return font
