"""Books, covers, sheets and previews in other languages and scripts."""

import re
from dataclasses import replace
from datetime import date
from io import BytesIO
from pathlib import Path

import pytest
from pypdf import PdfReader

from lampwright.publish import fonts
from lampwright.publish.preview import link_preview
from lampwright.publish.sheet import print_sheets
from lampwright_solver.games import make_puzzle, make_spec
from lampwright_solver.values import PuzzleError
from lampwright_solver.wording import LANGUAGES, catalogues, language_named
from tests.publish.printed import BOOK, FLIP, SMALL, book, marks_on, needs_noto, run, text_of

pytestmark = needs_noto
NOTO = Path("/usr/share/fonts/truetype/noto")
DAY = date(2027, 3, 2)
PUZZLE = make_puzzle(make_spec("akari", "easy"), 1)


def letters_of(*pages):
    return "".join(word for page in pages for word in page.extract_text().split())


@pytest.mark.parametrize(("code", "answers"), [("de", "Lösungen"), ("ja", "解答")])
def test_a_book_and_its_cover_have_no_english(code, answers):
    pages = book(SMALL, FLIP, "--language", code, "--hints", "--cover", "cover.pdf")
    cover, language = PdfReader("cover.pdf").pages[0], language_named(code)
    assert answers in letters_of(pages[2])
    assert PdfReader(BOOK).root_object["/Lang"] == code
    for rule in (*language.rules("akari"), *language.rules("lightsout")):
        assert rule.replace(" ", "") in letters_of(*pages)
    assert language.rules("akari")[0].replace(" ", "") in letters_of(cover)
    for page in (*pages, cover):
        assert not re.search(r"(?i)\b(the|puzzles?|bulb|answers?|step)\b", page.extract_text())


def sheet(puzzle=PUZZLE, previous=None, language="en"):
    pdf = print_sheets([(puzzle, DAY, 1, previous)], language, site="", series="", paper="a4")
    return PdfReader(BytesIO(pdf)).pages[0]


@pytest.fixture
def bare_system(monkeypatch):
    """A machine without a font."""
    fonts_in = fonts.fonts_in
    monkeypatch.setattr(fonts, "fonts_in", lambda folder: fonts_in(folder) if folder else [])


def test_a_japanese_title_needs_no_flag():
    assert "冬の灯り" in letters_of(book(SMALL, "--title", "冬の灯り")[0])
    assert "冬の灯り" in letters_of(sheet(replace(PUZZLE, title="冬の灯り")))
    winter, summer = (link_preview(replace(PUZZLE, title=text), "", None, "en") for text in "冬夏")
    assert winter != summer


def test_a_japanese_heading_breaks_between_phrases():
    page = book(SMALL, "--title", "今日は天気がとても良いです", "--paper", "6x9")[0]
    assert "今日は天気が\nとても良いです" in page.extract_text().replace(" ", "")


def test_a_sheet_has_its_languages_dates_and_rules():
    german = language_named("de")
    text = letters_of(sheet(previous=(PUZZLE, date(2027, 3, 1)), language="de"))
    for words in ("Dienstag, 2. März 2027", "Lösung von Montag, 1. März", *german.rules("akari")):
        assert words.replace(" ", "") in text


@pytest.mark.parametrize("code", LANGUAGES)
def test_one_font_besides_ours_has_every_character_of_a_catalogue(code):
    text = (Path(catalogues.__file__).parent / f"{code}.py").read_text("utf-8")
    assert len(fonts.fonts_for(text, "the catalogue")) <= 2


def test_arabic_and_hindi_credits_are_shaped():
    marks = marks_on(sheet(replace(PUZZLE, title="कि", author="ببب نور"))).chars
    arabic, hindi = (
        sorted((c for c in marks if script in c["fontname"]), key=lambda c: c["x0"])
        for script in ("Arabic", "Devanagari")
    )
    letters = [character for character in arabic if character["text"].strip() and character["adv"]]
    assert "".join(character["text"] for character in letters) == "ببب نور"[::-1].replace(" ", "")
    # The same letter has a form for the start, the middle and the end of a word.
    assert len({character["adv"] for character in letters[-3:]}) == 3
    # The vowel is typed after its consonant, and is the narrower glyph before it.
    assert hindi[0]["adv"] < hindi[1]["adv"]


def test_european_scripts_need_no_font_of_the_systems(bare_system):
    pages = book(SMALL, "--title", "Żółć Ελλάς Ёлка", "--author", "Zoe\u0308 Nguyễn")
    assert "Żółć Ελλάς Ёлка" in text_of(pages[0])
    assert "Zoë Nguyễn" in text_of(pages[0])


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["--title", "แสง"], r"the title has 'แ' \(U\+0E41.*install Noto Sans Thai"),
        (["--language", "ja"], "--language ja has .* install Noto Sans CJK JP"),
        (["--intro", "intro.txt"], "intro.txt, line 2, has .* install Noto Sans Hebrew"),
        (["credited.json"], "the author of puzzle 1 has .* install Noto Sans Devanagari"),
        (["--author", "Ann 🙂"], "the author has '🙂' .* leave it out"),
    ],
)
def test_a_character_that_no_font_has_is_refused_with_a_font(bare_system, arguments, reason):
    Path("intro.txt").write_text("Light\n\u05d0", "utf-8")
    Path("credited.json").write_text('{"rows": [".3.", "..#"], "author": "प्रिया"}', "utf-8")
    result = run("book", *arguments, "-o", BOOK)
    assert (result.exit_code, BOOK.exists()) == (2, False)
    assert re.search(reason, " ".join(result.stderr.split()))


def test_a_sheet_leaves_out_a_missing_symbol_but_never_a_letter(bare_system):
    assert "Night Harbour" in text_of(sheet(replace(PUZZLE, title="Night 🚢 Harbour")))
    with pytest.raises(PuzzleError, match="install Noto Sans CJK JP"):
        sheet(replace(PUZZLE, title="冬"))


def test_a_font_adds_a_script(bare_system):
    font = NOTO / "NotoSerifGeorgian-Regular.ttf"
    page = book(SMALL, "--title", "ნათურა 2", "--font", font)[0]
    assert "ნათურა 2" in text_of(page)
    assert any("NotoSerifGeorgian" in character["fontname"] for character in marks_on(page).chars)
