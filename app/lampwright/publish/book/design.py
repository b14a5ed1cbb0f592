"""What the publisher chose, and the margins and type that follow from it. Lengths are in points."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from lampwright.publish.book import kdp
from lampwright.publish.book.manuscript import Paragraph
from lampwright.publish.paper import INCH, Paper
from lampwright.publish.typesetting import Typesetter
from lampwright_solver.wording import ENGLISH, Language

MAX_PUZZLES = 2000
MAX_TITLE = 120
PER_PAGE = (1, 2, 4, 6)
LARGE_PRINT = 16


@dataclass(frozen=True)
class Design:
    """None stands for a choice that is left to us."""

    paper: Paper
    year: int
    typesetter: Typesetter = field(default_factory=Typesetter)
    language: Language = ENGLISH
    title: str | None = None
    subtitle: str | None = None
    author: str = ""
    series: str = ""
    volume: int | None = None
    accent: str | None = None
    copyright: Sequence[Paragraph] = ()
    introduction: Sequence[Paragraph] = ()
    rules: Sequence[Paragraph] = ()
    blurb: Sequence[Paragraph] = ()
    per_page: int | None = None
    large_print: bool = False
    hints: bool = False
    keep_order: bool = False
    cream: bool = False

    @property
    def smallest_type(self) -> float:
        return LARGE_PRINT if self.large_print else kdp.SMALLEST_TYPE

    @property
    def puzzles_per_page(self) -> int:
        """Unless it was chosen, as many as leave a 10×10 squares of about 7 mm."""
        short, long = sorted(side / INCH for side in self.paper)
        if short >= 7.5 and long >= 9:
            fitting = 2 if self.large_print else 6 if long >= 11.5 else 4
        else:
            fitting = 2 if long >= 8 and not self.large_print else 1
        return self.per_page or fitting

    def type_size(self, size: float) -> float:
        """`size` suits a page 6 inches wide. It grows slowly with the page."""
        zoom: float = (min(self.paper) / (6 * INCH)) ** 0.3
        return max(size * zoom, self.smallest_type)

    @property
    def small_type(self) -> float:
        return self.type_size(8.5)

    @property
    def margin(self) -> float:
        """The blank edge at the top, the bottom and the outer side."""
        return min(max(0.085 * min(self.paper), 0.375 * INCH), 0.625 * INCH)

    def gutter(self, pages: int) -> float:
        """The margin at the spine: what binding takes, and some room to write."""
        return kdp.least_gutter(pages) + self.margin - 0.25 * INCH

    def body(self, gutter: float) -> Paper:
        """The room between the margins, the running head and the foot."""
        top = self.margin + 2.2 * self.small_type
        return Paper(self.paper.width - gutter - self.margin, self.paper.height - 2 * top)
