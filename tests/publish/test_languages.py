"""Books, covers, sheets and previews in German and Japanese."""
# ruff: noqa: RUF001

import re
from dataclasses import replace
from datetime import date
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFont, ImageStat
from pypdf import PdfReader

from lampwright.publish.book.manuscript import read_manuscript
from lampwright.publish.fonts import japanese_font_path
from lampwright.publish.lettering import Lettering, Type
from lampwright.publish.paper import Paper
from lampwright.publish.pdf import Pdf
from lampwright.publish.preview import link_preview
from lampwright.publish.sheet import print_sheet
from lampwright_solver.games import make_puzzle, make_spec
from lampwright_solver.wording import ENGLISH, LANGUAGES, catalogues, language_named
from tests.publish.printed import BOOK, FLIP, SMALL, book, chapters, needs_poppler, rendered

PUZZLE = make_puzzle(make_spec("akari", "easy"), 1)


def letters_of(*pages):
    return "".join(word for page in pages for word in page.extract_text().split())


@pytest.mark.parametrize(("code", "answers"), [("de", "Lösungen"), ("ja", "解答")])
def test_a_book_and_its_cover_have_no_english(code, answers):
    pages = book(SMALL, FLIP, "--language", code, "--hints", "--cover", "cover.pdf")
    cover, language = PdfReader("cover.pdf").pages[0], language_named(code)
    assert answers in chapters()
    assert PdfReader(BOOK).root_object["/Lang"] == code
    for rule in (*language.rules("akari"), *language.rules("lightsout")):
        assert rule.replace(" ", "") in letters_of(*pages)
    assert language.rules("akari")[0].replace(" ", "") in letters_of(cover)
    for page in (*pages, cover):
        assert not re.search(r"(?i)\b(the|puzzles?|bulb|answers?|step)\b", page.extract_text())
        for font in page["/Resources"]["/Font"].values():
            assert "/FontFile2" in font.get_object()["/FontDescriptor"]


def test_a_japanese_title_needs_no_flag():
    assert "冬の灯り" in letters_of(book(SMALL, "--title", "冬の灯り")[0])
    titled = replace(PUZZLE, title="冬の灯り")
    sheet = print_sheet(titled, date(2027, 1, 9), site="", series="")
    assert "冬の灯り" in letters_of(*PdfReader(BytesIO(sheet)).pages)
    winter, summer = (link_preview(PUZZLE.board, site="", heading=text) for text in "冬夏")
    assert winter != summer


def test_a_sheet_has_its_languages_dates_and_rules():
    days, german = (date(2027, 3, 2), date(2027, 3, 1)), language_named("de")
    sheet = print_sheet(
        PUZZLE, days[0], site="", series="", previous=(PUZZLE, days[1]), language=german
    )
    text = letters_of(*PdfReader(BytesIO(sheet)).pages)
    for words in ("Dienstag, 2. März 2027", "Lösung von Montag, 1. März", *german.rules("akari")):
        assert words.replace(" ", "") in text


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_fonts_have_every_character_of_a_catalogue(code):
    text = (Path(catalogues.__file__).parent / f"{code}.py").read_text("utf-8")
    assert Lettering().lenient(text) == " ".join(text.split())


@needs_poppler
def test_converted_glyphs_look_as_the_font_draws_them():
    pdf = Pdf(Paper(300, 120), Lettering(), ENGLISH, "")
    pdf.text(0, 100, "美術館", Type(100, "bold"))
    pdf.end_page()
    Path("glyphs.pdf").write_bytes(pdf.finish())
    expected = Image.new("RGB", (300, 120), "white")
    font = ImageFont.truetype(japanese_font_path("bold"), 100)
    ImageDraw.Draw(expected).text((0, 100), "美術館", "black", font, anchor="ls")
    (page,) = rendered("glyphs.pdf")
    assert ImageStat.Stat(ImageChops.difference(page, expected)).mean[0] < 20


@pytest.mark.parametrize("ems", range(6, 16))
def test_japanese_lines_keep_to_their_rules(ems):
    text = "「3」は、ちょっと待って（コンピューター）、12行10列の「2」に注目しましょう。"
    lines = Lettering().wrap(text, Type(10), 10 * ems)
    assert "".join(lines) == text
    assert not any(line[0] in "、。」）ょっュー" or line[-1] in "「（" for line in lines)
    assert any("12行10列" in line for line in lines)


def test_a_japanese_heading_breaks_between_phrases():
    lines, _ = Lettering().fit("今日は天気がとても良いです。", Type(10), 90, 100)
    assert lines == ["今日は天気が", "とても良いです。"]


def test_wrapped_japanese_is_joined_without_a_space():
    line = "あ" * 35
    blocks = read_manuscript(f"{line}\n{line}。\n次の段落。", "intro", Lettering())
    assert [block.text for block in blocks] == [f"{line}{line}。", "次の段落。"]
