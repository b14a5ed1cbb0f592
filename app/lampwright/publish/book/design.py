"""What the publisher chose, and the margins and type that follow from it. Lengths are in points."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from lampwright.publish.book.manuscript import Block
from lampwright.publish.fonts import Face
from lampwright.publish.lettering import Lettering, Type
from lampwright.publish.paper import INCH, Area, Paper
from lampwright_solver.wording import ENGLISH, Language

MAX_PUZZLES = 2000
MAX_TITLE = 120
PER_PAGE = (1, 2, 4, 6)
LARGE_PRINT = 16

# Amazon KDP's rules for a paperback: its length, and the least gutter up to each number of pages.
FEWEST_PAGES, MOST_PAGES = 24, 828
_GUTTERS = {150: 0.375 * INCH, 300: 0.5 * INCH, 500: 0.625 * INCH, 700: 0.75 * INCH}
_THICKEST_GUTTER = 0.875 * INCH


@dataclass(frozen=True)
class Design:
    """Texts have been checked by `lettering`. None stands for a choice that is left to us."""

    paper: Paper
    year: int
    lettering: Lettering = field(default_factory=Lettering)
    language: Language = ENGLISH
    title: str | None = None
    subtitle: str | None = None
    author: str = ""
    copyright: Sequence[Block] = ()
    introduction: Sequence[Block] = ()
    rules: Sequence[Block] = ()
    per_page: int | None = None
    large_print: bool = False
    hints: bool = False
    keep_order: bool = False
    cream: bool = False

    @property
    def smallest_type(self) -> float:
        return LARGE_PRINT if self.large_print else 0

    @property
    def puzzles_per_page(self) -> int:
        """Unless it was chosen, as many as leave a 10×10 squares of about 7 mm."""
        short, long = sorted(side / INCH for side in self.paper)
        if short >= 7.5 and long >= 9:
            fitting = 2 if self.large_print else 6 if long >= 11.5 else 4
        else:
            fitting = 2 if long >= 8 and not self.large_print else 1
        return self.per_page or fitting

    def type(self, size: float, face: Face = "regular", colour: str = "#000000") -> Type:
        """`size` suits a page 6 inches wide. It grows slowly with the page."""
        zoom = (min(self.paper) / (6 * INCH)) ** 0.3
        return Type(max(size * zoom, self.smallest_type), face, colour)

    def heading(self, size: float) -> Type:
        return self.type(size * (1.25 if self.large_print else 1), "bold")

    @property
    def text(self) -> Type:
        return self.type(10.5)

    @property
    def small(self) -> Type:
        return self.type(8.5)

    @property
    def margin(self) -> float:
        """The blank edge at the top, the bottom and the outer side."""
        return min(max(0.085 * min(self.paper), 0.375 * INCH), 0.625 * INCH)

    def gutter(self, pages: int) -> float:
        """The margin at the spine: what binding takes, and some room to write."""
        least = next((g for most, g in _GUTTERS.items() if pages <= most), _THICKEST_GUTTER)
        return least + self.margin - 0.25 * INCH

    def body(self, page: int, gutter: float) -> Area:
        """The room between the running head and the foot. Odd pages lie right of the spine."""
        top = self.margin + 2.4 * self.small.size
        width, height = self.paper.width - gutter - self.margin, self.paper.height - 2 * top
        return Area(gutter if page % 2 else self.margin, top, width, height)
