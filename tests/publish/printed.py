"""Runs `lampwright book`, and reads boards, type and ink back off the PDF's pages."""

import re
import shutil
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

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


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def book(*arguments):
    result = run("book", "-o", BOOK, "--force", *arguments)
    assert result.exit_code == 0, result.stderr
    return PdfReader(BOOK).pages


def text_of(*pages):
    return " ".join(word for page in pages for word in page.extract_text().split())


def chapters():
    """Each bookmark's name, with its page's number."""
    reader = PdfReader(BOOK)
    return {mark.title: reader.get_destination_page_number(mark) + 1 for mark in reader.outline}


def rendered(path, dots_per_inch=72):
    for old in Path().glob("page-*"):
        old.unlink()
    subprocess.run(["pdftoppm", "-r", str(dots_per_inch), path, "page"], check=True)
    return [Image.open(page).convert("RGB") for page in sorted(Path().glob("page-*"))]


def type_sizes(page):
    size = None
    for operands, operator in page.get_contents().operations:
        if operator == b"Tf":
            size = float(operands[1])
        elif operator == b"Tj":
            yield size


@dataclass
class Printed:
    """An Akari board as a page draws it. Its first box is the paper, its last four the frame."""

    caption: str
    stars: int
    boxes: list = field(default_factory=list)
    circles: list = field(default_factory=list)
    labels: list = field(default_factory=list)

    def square_at(self, x, y):
        left, bottom, _, height = self.boxes[0][1:]
        return int((bottom + height - y) // self.side), int((x - left) // self.side)

    @property
    def side(self):
        return (self.boxes[-1][4] - self.boxes[0][4]) / (2 * FRAME)

    @property
    def board(self):
        width, height = (round(length / self.side) for length in self.boxes[0][3:])
        grid = [["."] * width for _ in range(height)]
        for grey, x, y, across, _ in self.boxes[1:-4]:
            for step in range(round(across / self.side) if grey == 0 else 0):
                row, column = self.square_at(x + (step + 0.5) * self.side, y + self.side / 2)
                grid[row][column] = "#"
        for x, y, text in self.labels:
            row, column = self.square_at(x, y)
            grid[row][column] = text
        return Board("akari", tuple(map("".join, grid)))

    @property
    def bulbs(self):
        return tuple(sorted({self.square_at(x, y) for x, y in self.circles}))


def printed_on(page):
    """A board starts with a white box, and ends at the next black text."""
    boards, grey, stars, is_open, at, text, last = [], 0, 0, False, None, "", None
    for operands, operator in page.get_contents().operations:
        if operator == b"g":
            grey = float(operands[0])
        elif operator in (b"Tm", b"m"):
            at = [float(value) for value in operands[-2:]]
        elif operator == b"Tj" and grey == 1:
            boards[-1].labels.append((*at, str(operands[0])))
            is_open = False
        elif operator == b"Tj":
            text, stars, is_open = str(operands[0]), 0, False
        elif (last, operator) == (b"m", b"l"):
            stars += grey == 0
        elif (last, operator) == (b"m", b"c"):
            boards[-1].circles.append(at)
        elif operator == b"re":
            if grey == 1:
                boards.append(Printed(text, stars))
            if is_open := is_open or grey == 1:
                boards[-1].boxes.append((grey, *map(float, operands)))
        last = operator
    return boards


def puzzle_pages(pages):
    return [page for page in pages if re.search(r"Answers?( on page|:)", page.extract_text())]


def puzzles_in(pages):
    return [board for page in puzzle_pages(pages) for board in printed_on(page)]


def answers_in(pages):
    return [board for page in pages[chapters()["Answers"] - 1 :] for board in printed_on(page)]
