"""The day's print sheet, and the preview of a shared link."""

from dataclasses import replace
from datetime import date
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image, ImageChops
from pypdf import PdfReader

from lampwright.publish.preview import link_preview
from lampwright.publish.sheet import print_sheets
from lampwright_solver.games import make_puzzle, make_spec
from lampwright_solver.values import Board
from lampwright_solver.wording import ENGLISH, LANGUAGES
from tests.publish.printed import needs_noto, needs_poppler, printed_on, rendered, text_of

TODAY, BEFORE = (make_puzzle(make_spec("akari", "easy"), seed) for seed in (1, 2))
DAY = date(2027, 1, 9)


def test_the_sheet_has_todays_puzzle_and_only_the_previous_answer():
    credited = replace(TODAY, title="<b>Lamps</b>", author="Zoë")
    previous = BEFORE, date(2027, 1, 8)
    pdf = print_sheets(
        [(credited, DAY, 5, previous)], "en", site="The Gazette", series="Weekly", paper="a4"
    )
    (page,) = PdfReader(BytesIO(pdf)).pages
    shown = [(printed.board, printed.bulbs) for printed in printed_on(page)]
    assert shown == [(TODAY.board, ()), (BEFORE.board, BEFORE.solution)]
    for words in ("Gazette", "Weekly, No. 5", "Saturday, 9 January 2027", "<b>Lamps</b> by Zoë"):
        assert words in text_of(page)
    assert all(
        words in text_of(page) for words in (*ENGLISH.rules("akari"), "for Friday, 8 January")
    )


def test_several_days_make_one_pdf_on_the_chosen_paper():
    days = [(BEFORE, date(2027, 1, 8), 1, None), (TODAY, DAY, 2, None)]
    pdf, again = (
        print_sheets(days, "en", site="", series="Weekly", paper="letter") for _ in range(2)
    )
    assert pdf == again
    for page, (puzzle, _, number, _) in zip(PdfReader(BytesIO(pdf)).pages, days, strict=True):
        assert (page.mediabox.width, page.mediabox.height) == (612, 792)
        assert [printed.board for printed in printed_on(page)] == [puzzle.board]
        assert f"Weekly, No. {number}" in text_of(page)


@needs_noto
@needs_poppler
@pytest.mark.parametrize("paper", ["a4", "letter", "4x6"])
@pytest.mark.parametrize("code", LANGUAGES)
def test_the_sheet_takes_any_text_and_stays_on_its_page(paper, code):
    odd = "灯🙂\0" + "W" * 500
    puzzle = replace(make_puzzle(make_spec("lightsout"), 1), title=odd, author=odd)
    details = {"site": odd, "series": odd, "paper": paper, "language": code}
    Path("sheet.pdf").write_bytes(print_sheets([(puzzle, DAY, 1, (puzzle, DAY))], **details))
    (image,) = rendered("sheet.pdf")
    left, top, right, bottom = ImageChops.invert(image).getbbox()
    assert min(left, top, image.width - right, image.height - bottom) >= 18


@needs_noto
@pytest.mark.parametrize("board", [TODAY.board, Board("akari", (".1" * 100,) * 3)])
def test_a_preview_has_its_size_and_keeps_the_words_off_the_board(board):
    def preview(board, text="", accent=None, **facts):
        puzzle = replace(TODAY, board=board, title=text, author=text, facts=facts)
        return Image.open(BytesIO(link_preview(puzzle, text, accent, "en")))

    plain, wordy = preview(board), preview(board, "灯 " + "W" * 500, "#000000", stars=3)
    assert plain.size == wordy.size == (1200, 630)
    _, top, right, bottom = ImageChops.difference(plain, wordy).getbbox(alpha_only=False)
    assert (top > 40, right < 600, bottom < 600) == (True, True, True)
    other = preview(Board("akari", tuple(row.replace(".", "#", 1) for row in board.rows)))
    assert ImageChops.difference(plain, other).getbbox(alpha_only=False)[0] > 600
