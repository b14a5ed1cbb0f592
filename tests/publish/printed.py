"""Runs `lampwright book`, and reads boards, type and ink back off the PDF's pages."""

import re
import shutil
import subprocess
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from pathlib import Path

import pdfplumber
import pytest
from click.testing import CliRunner
from PIL import Image
from pypdf import PdfReader

from lampwright.cli import main
from lampwright.publish.drawing import FRAME
from lampwright_solver.values import Board

BOOK = Path("book.pdf")
SMALL, FLIP = "3x2:a3cB", "3x3:d074191345d1644c17058,5d0"

needs_poppler = pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs poppler-utils")
needs_noto = pytest.mark.skipif(
    not all(
        Path("/usr/share/doc", name).exists() for name in ("fonts-noto-cjk", "fonts-noto-core")
    ),
    reason="needs Debian's fonts-noto-cjk and fonts-noto-core",
)
BLACK = (0, 0, 0, 1)


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def book(*arguments):
    result = run("book", "-o", BOOK, "--force", *arguments)
    assert result.exit_code == 0, result.stderr
    return PdfReader(BOOK).pages


def text_of(*pages):
    return " ".join(word for page in pages for word in page.extract_text().split())


def chapters():
    """Each name in the contents, with its page's number."""
    lines = PdfReader(BOOK).pages[2].extract_text().splitlines()[1:]
    entries = (re.fullmatch(r"(.+?)\s*(Puzzles? \d+( to \d+)?)? (\d+)", line) for line in lines)
    return {entry[1]: int(entry[4]) for entry in entries}


def rendered(path, dots_per_inch=72):
    for old in Path().glob("page-*"):
        old.unlink()
    subprocess.run(["pdftoppm", "-r", str(dots_per_inch), path, "page"], check=True)
    return [Image.open(page).convert("RGB") for page in sorted(Path().glob("page-*"))]


@lru_cache(maxsize=2)
def _opened(pdf):
    return pdfplumber.open(BytesIO(pdf))


def marks_on(page):
    """The page with the place of each character and line, measured from its top left corner."""
    return _opened(page.pdf.stream.getvalue()).pages[page.page_number]


def operands_of(page, *operators):
    return [given for given, name in page.get_contents().operations if name.decode() in operators]


def type_sizes(page):
    return [float(size) for _, size in operands_of(page, "Tf")]


@dataclass
class Printed:
    """An Akari board as a page draws it. `left` and `top` are inside its frame."""

    marks: object
    left: float
    top: float
    side: float
    width: int
    height: int

    @property
    def right(self):
        return self.left + self.width * self.side

    @property
    def bottom(self):
        return self.top + self.height * self.side

    def inside(self, things):
        """Each that lies on the board, with the square of its middle."""
        for thing in things:
            x, y = (thing["x0"] + thing["x1"]) / 2, (thing["top"] + thing["bottom"]) / 2
            if self.left < x < self.right and self.top < y < self.bottom:
                yield thing, (int((y - self.top) // self.side), int((x - self.left) // self.side))

    def strokes(self, share):
        """Those on the board that are this share of a square thick."""
        thick = [s for s in self.marks.lines if abs(s["linewidth"] / self.side - share) < 0.01]
        return self.inside(thick)

    def above(self, things):
        return [
            thing
            for thing in things
            if -4 < self.top - thing["bottom"] < 16 and self.left - 40 < thing["x0"] < self.right
        ]

    @property
    def caption(self):
        words = self.above(self.marks.extract_words())
        return min(words, key=lambda word: abs(word["x0"] - self.left))["text"]

    @property
    def stars(self):
        stars = [star for star in self.above(self.marks.curves) if star["x0"] > self.left]
        return sum(star["non_stroking_color"] == BLACK for star in stars)

    @property
    def board(self):
        grid = [["."] * self.width for _ in range(self.height)]
        for wall, (row, _) in self.strokes(1):
            start, end = (round((wall[edge] - self.left) / self.side) for edge in ("x0", "x1"))
            if wall["stroking_color"][3] > 0.5:
                grid[row][start:end] = "#" * (end - start)
        for character, (row, column) in self.inside(self.marks.chars):
            if character["text"].isdigit():
                grid[row][column] = character["text"]
        return Board("akari", tuple(map("".join, grid)))

    @property
    def bulbs(self):
        return tuple(sorted(square for _, square in self.strokes(0.6)))

    @property
    def decided(self):
        """The squares with a cross or a bulb with rays."""
        return {square for _, square in self.inside(self.marks.curves)}


def printed_on(page):
    """A board is found by its frame: two strokes across, and then two down between their ends."""
    marks, boards = marks_on(page), []
    lines = marks.lines
    for top, bottom, left, right in zip(lines, lines[1:], lines[2:], lines[3:], strict=False):
        overhang = left["x0"] - top["x0"]
        if top["height"] or bottom["height"] or left["width"] or right["width"] or overhang <= 0:
            continue
        if abs(top["top"] - left["top"] - overhang) < 0.01 < right["x0"] - left["x0"]:
            side = overhang / (FRAME / 2)
            width, height = (round(n / side - 2 * FRAME) for n in (top["width"], left["height"]))
            side = top["width"] / (width + 2 * FRAME)
            corner = top["x0"] + FRAME * side, left["top"] + FRAME * side
            boards.append(Printed(marks, *corner, side, width, height))
    return boards


def puzzle_pages(pages):
    return [page for page in pages if "Answers on page" in text_of(page)]


def puzzles_in(pages):
    """Without the pictures of any lesson that shares a page with them."""
    boards = (board for page in puzzle_pages(pages) for board in printed_on(page))
    return [board for board in boards if not board.decided]


def answers_in(pages):
    return [board for page in pages[chapters()["Answers"] - 1 :] for board in printed_on(page)]
