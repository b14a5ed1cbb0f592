"""`lampwright book`, judged by reading the boards back off the PDF's pages."""

import json
import re
import shutil
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from click.testing import CliRunner
from PIL import Image, ImageChops
from pypdf import PdfReader

from lampwright.cli import main
from lampwright.publish.drawing import FRAME
from lampwright_solver.games import GAMES, LEVELS
from lampwright_solver.values import Board

BOOK = Path("book.pdf")
SMALL, FLIP = "3x2:a3cB", "3x3:d074191345d1644c17058,5d0"


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LAMPWRIGHT_DATABASE_URL", f"sqlite:///{tmp_path}/bank.db")


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def book(*arguments):
    result = run("book", "-o", BOOK, *arguments)
    assert result.exit_code == 0, result.stderr
    return PdfReader(BOOK).pages


@dataclass
class Printed:
    """An Akari board as a page draws it. Its first box is the paper, its last four the frame."""

    caption: list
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
    boards, texts, grey, at = [], [], 0, None
    for operands, operator in page.get_contents().operations:
        if operator == b"g":
            grey = float(operands[0])
        elif operator == b"Tm":
            at = [float(value) for value in operands[4:]]
        elif operator == b"Tj" and grey == 1:
            boards[-1].labels.append((*at, str(operands[0])))
        elif operator == b"Tj":
            texts.append(str(operands[0]))
        elif operator == b"m":
            boards[-1].circles.append([float(value) for value in operands])
        elif operator == b"re":
            if grey == 1:
                boards.append(Printed(texts[-2:]))
            if boards and boards[-1].caption == texts[-2:]:
                boards[-1].boxes.append((grey, *map(float, operands)))
    return boards


def section(pages, name):
    return [p for p in pages[2:] if re.search(rf"\b{name}\b(?! on)", p.extract_text())]


def boards_in(pages, name="Puzzles"):
    return [board for page in section(pages, name) for board in printed_on(page)]


def test_puzzles_run_from_easiest_to_hardest_and_the_answers_match():
    pages = book("-n", 15, "--seed", 5)
    made = run("generate", "--level", "mixed", "-n", 15, "--seed", 5).stdout.splitlines()
    records = sorted(
        map(json.loads, made), key=lambda r: (LEVELS.index(r["level"]), r["difficulty"])
    )
    puzzles, answers = boards_in(pages), boards_in(pages, "Answers")
    assert "15 puzzles, from easy to hard" in pages[0].extract_text()
    assert GAMES["akari"].rules[0] in pages[1].extract_text()
    for number, (record, puzzle, answer) in enumerate(zip(records, puzzles, answers, strict=True)):
        assert puzzle.caption == answer.caption == [str(number + 1), record["level"].capitalize()]
        assert puzzle.board == answer.board == Board("akari", tuple(record["rows"]))
        assert (puzzle.bulbs, list(map(list, answer.bulbs))) == ((), record["solution"])


def test_pages_are_numbered_and_point_to_their_answers():
    pages = book("-n", 14, "--seed", 1, "--per-page", 1)
    for number, page in enumerate(pages[1:], 2):
        assert str(number) in " ".join(page.extract_text().splitlines()[-2:]).split()
    for page in section(pages, "Puzzles")[-3:]:
        target = int(re.search(r"Answer on page (\d+)", page.extract_text())[1])
        assert printed_on(page)[0].board in [b.board for b in printed_on(pages[target - 1])]


@pytest.mark.parametrize("per_page", [1, 2, 4, 6])
@pytest.mark.parametrize(
    ("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792)), ("6x9", (432, 648))]
)
def test_each_layout_keeps_its_boards_apart(paper, size, per_page):
    pages = book("-n", 12, "--seed", 1, "--paper", paper, "--per-page", per_page)
    assert {(round(p.mediabox.width), round(p.mediabox.height)) for p in pages} == {size}
    assert [len(printed_on(p)) for p in section(pages, "Puzzles")] == [per_page] * (12 // per_page)
    for page in pages[2:]:
        frames = [board.boxes[0][1:] for board in printed_on(page)]
        for index, (x, y, width, height) in enumerate(frames):
            assert all(x + width < u or v + down < y for u, v, _, down in frames[index + 1 :])
            assert 0 < y < y + height < size[1]


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs Debian's poppler-utils")
@pytest.mark.parametrize("game", GAMES)
def test_rendered_pages_keep_their_ink_out_of_the_margins(game):
    long = "Très " * 23
    book(
        "--game",
        game,
        "-n",
        9,
        "--paper",
        "6x9",
        "--per-page",
        6,
        "--title",
        long,
        "--author",
        long,
    )
    subprocess.run(["pdftoppm", "-r", "72", "-gray", BOOK, "page"], check=True)
    images = sorted(Path().glob("page-*.pgm"))
    assert len(images) == 5
    for number, path in enumerate(images, 1):
        left, top, right, bottom = ImageChops.invert(Image.open(path)).getbbox()
        spine, outer = (left, 432 - right) if number % 2 else (432 - right, left)
        assert spine >= 62
        assert min(outer, top, 648 - bottom) >= 27


def test_fonts_are_embedded_and_accents_print():
    pages = book("-n", 1, "--title", "Żółć Ελλάς Ёлка", "--author", "Zoe\u0308 Nguyễn")
    assert "Żółć Ελλάς Ёлка" in " ".join(pages[0].extract_text().split())
    assert "Zoë Nguyễn" in pages[0].extract_text()
    for page in pages:
        assert not page.images
        for font in page["/Resources"]["/Font"].values():
            assert "/FontFile2" in font.get_object()["/FontDescriptor"]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["--title", "灯り"], "the title has '灯' (U+706F"),
        (["--author", "Ann 🙂"], "the author has '🙂'"),
        (["--title", "a" * 121], "over the limit of 120"),
        (["--per-page", 3], "'3' is not one of"),
        (["-o", "book.txt"], "a book is a PDF"),
        (["-o", "missing/book.pdf", "-n", 1], "cannot write"),
        (["puzles.txt"], "no such file"),
        ([SMALL, "-n", 2], "the input has 1 puzzle for this book, not 2"),
        ([SMALL, "--bank"], "takes no --bank"),
        (["--bank"], "the bank has 0 puzzles"),
    ],
)
def test_a_bad_request_is_refused_and_leaves_no_book(arguments, reason):
    result = run("book", "-o", BOOK, *arguments)
    assert (result.exit_code, list(Path().glob("book*"))) == (2, [])
    assert reason in result.stderr


def test_a_file_is_replaced_only_when_asked_and_a_seed_fixes_the_bytes():
    book("-n", 2, "--seed", 1)
    first = BOOK.read_bytes()
    assert "already exists" in run("book", "-n", 1, "-o", BOOK).stderr
    assert BOOK.read_bytes() == first
    book("-n", 1, "--force")
    assert BOOK.read_bytes() != first
    book("-n", 2, "--seed", 1, "--force")
    assert BOOK.read_bytes() == first


def test_a_publishers_file_loses_only_its_unsound_and_repeated_puzzles():
    Path("mine.txt").write_text(f"{SMALL}\n2x2:d\n3x2:a3aBb\n4x1:b1B\n")
    result = run("book", "mine.txt", "-o", BOOK)
    assert result.exit_code == 1
    assert "line 2: left out: it has more than one solution" in result.stderr
    assert "line 3: left out: it repeats mine.txt, line 1" in result.stderr
    found = {printed.board.rows for printed in boards_in(PdfReader(BOOK).pages)}
    assert found == {(".3.", "..#"), ("..1#",)}


def test_both_games_share_a_book_unless_one_is_chosen():
    text = " ".join(page.extract_text() for page in book(FLIP, SMALL))
    assert all(words in text for words in ("play Akari", "play Lights Out", "Par 1"))
    only = book(FLIP, SMALL, "--game", "lightsout", "--force")
    assert "Akari" not in " ".join(page.extract_text() for page in only)


def test_a_large_board_gets_more_room():
    run("generate", "--level", "easy", "--size", "30x30", "-n", 2, "--seed", 1, "-o", "large.jsonl")
    result = run("book", "large.jsonl", "--per-page", 6, "--paper", "letter", "-o", BOOK)
    assert "fewer than 6 puzzles" in result.stderr
    assert [board.side > 11 for board in boards_in(PdfReader(BOOK).pages)] == [True, True]


def test_the_bank_gives_a_sample_of_each_level():
    run("generate", "--level", "mixed", "-n", 15, "--seed", 1, "-o", "all.jsonl")
    assert run("bank", "import", "all.jsonl").exit_code == 0
    stored = {tuple(json.loads(line)["rows"]) for line in Path("all.jsonl").read_text().split()}
    boards = boards_in(book("--bank", "-n", 6, "--seed", 1))
    assert [board.caption[1] for board in boards] == ["Easy"] * 2 + ["Medium"] * 2 + ["Hard"] * 2
    assert {printed.board.rows for printed in boards} < stored
    other = boards_in(book("--bank", "-n", 6, "--seed", 2, "--force"))
    assert [printed.board for printed in other] != [printed.board for printed in boards]
