"""A book and its cover, measured against what a print-on-demand service demands."""

import json
import re
from itertools import combinations
from pathlib import Path

import pytest
from PIL import Image, ImageChops
from pypdf import PdfReader

from lampwright.publish.book import kdp
from lampwright.publish.book.design import Design
from lampwright.publish.paper import paper_named
from tests.publish.printed import (
    BOOK,
    FLIP,
    SMALL,
    book,
    marks_on,
    needs_poppler,
    operands_of,
    printed_on,
    puzzle_pages,
    puzzles_in,
    rendered,
    run,
    text_of,
    type_sizes,
)

LONG = "Très " * 23
WORDY = ["--title", LONG, "--subtitle", LONG[:40], "--author", LONG[:40], "--hints"]
TINY = ["--game", "lightsout", "--level", "hard", "--per-page", 1, "--seed", 1]


def ink_of(image, ground="white"):
    return ImageChops.difference(image, Image.new("RGB", image.size, ground)).getbbox()


def assert_meets_the_rules(pages):
    for path in (BOOK, "cover.pdf"):
        reader = PdfReader(path)
        assert reader.outline == []
        for page in reader.pages:
            assert not page.images and not page.get("/Annots")
            assert min(type_sizes(page)) >= 7
            assert all(width >= 0.75 for (width,) in operands_of(page, "w"))
            assert all(min(box["width"], box["height"]) >= 0.75 for box in marks_on(page).rects)
            for font in page["/Resources"]["/Font"].values():
                (face,) = font.get_object()["/DescendantFonts"]
                assert "/FontFile2" in face.get_object()["/FontDescriptor"]
    for page in pages:
        assert not operands_of(page, "rg", "RG", "scn", "SCN", "sc", "SC")
        assert {tuple(ink[:3]) for ink in operands_of(page, "k", "K")} == {(0, 0, 0)}


@pytest.fixture(scope="module")
def twelve(tmp_path_factory):
    """Gentle puzzles of up to 10×10, with credits."""
    path = tmp_path_factory.mktemp("puzzles") / "twelve.jsonl"
    made = run("generate", "--level", "easy", "--size", 10, "-n", 12, "--seed", 1).stdout
    credit = {"title": "A title of some length", "author": "Ann Lee"}
    path.write_text("\n".join(json.dumps(json.loads(line) | credit) for line in made.splitlines()))
    return path


@pytest.mark.parametrize(
    ("paper", "size", "per_page"),
    [
        (["a4"], (595, 842), 6),
        (["Letter"], (612, 792), 4),
        (["6x9"], (432, 648), 2),
        (["6x9", "--per-page", 6], (432, 648), 6),
        (["8x10", "--per-page", 1], (576, 720), 1),
        (["8.25 × 6", "--per-page", 2], (594, 432), 2),
        (["170x240mm", "--per-page", 4], (482, 680), 4),
    ],
)
def test_each_layout_has_its_size_and_keeps_its_boards_apart(twelve, paper, size, per_page):
    pages = book(twelve, "--paper", *paper)
    assert {(round(p.mediabox.width), round(p.mediabox.height)) for p in pages} == {size}
    assert len(pages) % 2 == 0
    counts = [len(puzzles_in([page])) for page in puzzle_pages(pages)]
    assert (sum(counts), max(counts)) == (12, per_page)
    for page in puzzle_pages(pages):
        for one, other in combinations(printed_on(page), 2):
            assert one.right < other.left or one.bottom < other.top


def test_a_default_book_and_its_cover_meet_every_rule():
    result = run("book", "--seed", 1, "-o", BOOK, "--cover", "cover.pdf")
    assert "Warning" not in result.stderr
    pages = PdfReader(BOOK).pages
    assert 24 <= len(pages) <= 780 and len(pages) % 2 == 0
    assert_meets_the_rules(pages)


@pytest.mark.parametrize("options", [["4x6"], ["6x9", "--per-page", 6], ["8.5x11.69"]])
def test_each_trim_meets_the_rules(twelve, options):
    assert_meets_the_rules(book(FLIP, twelve, *WORDY, "--cover", "cover.pdf", "--paper", *options))


@needs_poppler
@pytest.mark.parametrize(
    "options", [["4x6"], ["4x6", "--large-print"], ["8.25x6", "--large-print"], ["8.5x11.69"]]
)
def test_ink_keeps_out_of_the_margins(twelve, options):
    book(FLIP, twelve, "-n", 4, *WORDY, "--paper", *options)
    for number, image in enumerate(rendered(BOOK), 1):
        left, top, right, bottom = ink_of(image)
        sides = (left, image.width - right)
        spine, outer = sides if number % 2 else reversed(sides)
        assert spine >= 0.375 * 72
        assert min(outer, top, image.height - bottom) >= 0.25 * 72


@pytest.mark.parametrize("paper", ["4x6", "6x9", "letter"])
def test_large_print_has_nothing_under_16_points(twelve, paper):
    pages = book(FLIP, twelve, "-n", 5, "--large-print", "--paper", paper, *WORDY)
    assert min(size for page in pages for size in type_sizes(page)) >= 16
    assert min(board.side for page in pages for board in printed_on(page)) > 19


@pytest.mark.parametrize(
    ("pages", "inches"),
    [(24, 0.375), (151, 0.5), (301, 0.625), (501, 0.75), (701, 0.875), (828, 0.875)],
)
def test_the_gutter_is_wide_enough_for_each_length(pages, inches):
    for paper in ("4x6", "letter"):
        assert inches < Design(paper_named(paper), 2027).gutter(pages) / 72 <= inches + 0.375


def test_a_thicker_book_gets_a_wider_gutter():
    def gutter(pages):
        page = next(page for page in puzzle_pages(pages[:24]) if page.page_number % 2 == 0)
        return min(character["x0"] for character in marks_on(page).chars)

    thin, thick = (book(*TINY, "--paper", "4x6", "-n", count) for count in (20, 150))
    assert gutter(thick) - gutter(thin) == pytest.approx(0.125 * 72)


def test_a_length_that_cannot_be_bound_gets_a_warning():
    thin = run("book", SMALL, "-o", "thin.pdf").stderr
    assert re.search(r"KDP would refuse it: it has \d+ pages, .* takes 24 to 780", thin)
    assert "Warning" not in run("book", *TINY, "-n", 20, "-o", BOOK).stderr


@pytest.mark.parametrize(
    ("paper", "cream", "most"),
    [
        ("6x9", False, 828),
        ("6x9", True, 776),
        ("8.25x6", False, 800),
        ("a4", False, 780),
        ("a4", True, 730),
        ("letter", False, 590),
        ("letter", True, 550),
    ],
)
def test_each_paper_has_its_range_of_pages(paper, cream, most):
    counts = (23, 24, most, most + 1)
    refused = [any(kdp.refusals(paper_named(paper), pages, cream=cream)) for pages in counts]
    assert refused == [True, False, False, True]


@pytest.mark.parametrize("paper", ["9x12", "5x5", "11x8.5"])
def test_a_trim_that_the_service_lacks_is_named(paper):
    assert "refuse it: its pages are" in run("book", SMALL, "--paper", paper, "-o", BOOK).stderr


def test_a_board_too_fine_for_legible_digits_is_named():
    result = run("book", "--level", "easy", "--size", 30, "-n", 1, "--paper", "4x6", "-o", BOOK)
    assert re.search(r"refuse it: puzzle 1 .* too small for type of 7 pt", result.stderr)


def test_a_large_board_gets_more_room():
    run("generate", "--level", "easy", "--size", "30x30", "-n", 2, "--seed", 1, "-o", "large.jsonl")
    result = run("book", "large.jsonl", "--per-page", 6, "--paper", "letter", "-o", BOOK)
    assert "fewer than 6 puzzles" in result.stderr
    assert [board.side > 11 for board in puzzles_in(PdfReader(BOOK).pages)] == [True, True]


@needs_poppler
@pytest.mark.parametrize(
    ("trim", "options", "inches_a_page"),
    [
        ((4, 6), ["-n", 3, "--large-print", *WORDY], 0.002252),
        ((6, 9), ["-n", 68, "--title", "Lamps", "--author", "Ann Lee"], 0.002252),
        ((6, 9), ["-n", 80, "--title", "Lamps", "--author", "Ann Lee"], 0.002252),
        ((8.5, 11), ["-n", 110, "--title", "Émile’s Quay", "--cream"], 0.0025),
    ],
)
def test_the_cover_has_its_spine_its_bleed_and_room_for_the_barcode(trim, options, inches_a_page):
    width, height = trim
    pages = len(book(*TINY, "--paper", f"{width}x{height}", "--cover", "cover.pdf", *options))
    spine, (cover,) = pages * inches_a_page, PdfReader("cover.pdf").pages
    assert cover.mediabox.width / 72 == pytest.approx(2 * width + spine + 0.25, abs=1e-4)
    assert cover.mediabox.height / 72 == pytest.approx(height + 0.25)
    assert ("Très" if options[1] == 3 else f"{options[1]} hard puzzles") in text_of(cover)

    (image,) = rendered("cover.pdf", 200)
    ground = image.getpixel((0, 0))

    def part(*inches):
        """Between these distances from the back's top left corner, once it is trimmed."""
        return image.crop([round(200 * (side + 0.125)) for side in inches])

    assert ground != (255, 255, 255)
    assert ink_of(part(width - 2.24, height - 1.44, width - 0.26, height - 0.26)) is None
    for fold in (width, width + spine):
        assert ink_of(part(fold - 0.055, 0, fold + 0.055, height), ground) is None
    # The service allows text from 79 pages, but type of 7 pt needs a few more.
    assert (pages >= 79) == (options[1] > 3)
    assert bool(ink_of(part(width, 0, width + spine + 0.01, height), ground)) == (pages >= 90)
    assert min(type_sizes(cover)) >= 7


@needs_poppler
def test_volumes_differ_in_colour_and_say_what_they_are():
    Path("blurb.txt").write_text("# Long evenings\n\nNo guessing.")
    named = ["--title", "Lamps", "--series", "Winter", "--paper", "4x6", "--cover", "cover.pdf"]
    grounds = []
    for options in (["--volume", 1], ["--volume", 2], ["--accent", "teal"], ["--accent", "ffd700"]):
        book(SMALL, *named, *options)
        grounds.append(rendered("cover.pdf", 20)[0].getpixel((1, 1)))
    assert len(set(grounds)) == 4
    assert grounds[2:] == [(0, 128, 128), (255, 215, 0)]

    many = ["--level", "easy", "-n", 90, "--seed", 1]
    title_page = book(*many, *named, "--volume", 2, "--blurb", "blurb.txt")[0]
    (cover,) = PdfReader("cover.pdf").pages
    spine = "".join(c["text"] for c in marks_on(cover).chars if abs(c["matrix"][0]) < 0.01)
    assert spine == "AKARI · LIGHT UPLAMPS 2"
    assert re.match("Akari · Light Up Lamps .* Winter · Volume 2", text_of(title_page))
    assert re.search("AKARI · LIGHT UP Lamps .* Winter · Volume 2", text_of(cover))
    assert text_of(cover).startswith("Long evenings No guessing.")


def test_a_blurbs_own_list_takes_the_place_of_ours():
    for blurb, has_ours in (("No guessing.", True), ("Inside:\n- No guessing", False)):
        Path("blurb.txt").write_text(blurb)
        book(SMALL, "--blurb", "blurb.txt", "--cover", "cover.pdf")
        assert ("A tutorial in pictures" in text_of(*PdfReader("cover.pdf").pages)) == has_ours
