"""IDs, links and the files of other tools."""

import pytest

from lampwright_solver.formats.reading import Refusal, read_text
from lampwright_solver.values import Board

SMALL = Board("akari", (".3.", "..#"))
PLUS = Board("lightsout", ("010", "111", "010"))
FLIP = "3x3:d074191345d1644c17058,5d0"
TATHAM_SITE = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js"
PZPRV3 = "pzprv3\nlightup\n2\n3\n. 3 . \n. . - \n"
SAVED = (
    "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nVERSION :1:1\nGAME    :8:Light Up\n"
    "CPARAMS :3:3x2\nSEED    :3:123\nDESC    :4:a3cB\nMOVE    :4:L0,0\n"
)
JANKO = "begin\npuzzle akari\nrows 2\ncols 3\nproblem\n- 3 -\n- - x\nsolution\no - o\n- o -\nend\n"


@pytest.mark.parametrize(
    "text",
    [
        "  3x2:a3cB  ",
        '"3x2:a3cB",easy',
        "Monday: 3x2:a3cB.",
        f"{TATHAM_SITE}/lightup.html#3x2:a3cB",
        f"{TATHAM_SITE}/lightup.html#3x2%3Aa3cB",
        "akari/3/2/gdg.",
        "pzprxs.vercel.app/p?lightup/3/2/gdg.//",
        "http://pzv.jp/p.html?bijutsukan_edit/3/2/gdg.",
        "https://puzz.link/p?type=editor&akari_play/3/2/gdg./",
        "https://puzz.link/p?akari/b/3/2/gdg.",
        "https://puzz.link/p?akari/3/2/g3i.",
        "https://puzz.link/p?akari/3/2/gdg.=&fbclid=1a2b",
        "https://puzz.link/p?akari%2F3%2F2%2Fgdg.",
        "Try [this](https://puzz.link/p?akari/3/2/gdg./)!",
        "See https://puzz.link/p?akari/3/2/gdg./.",
        "pzprv3/lightup/2/3/+ 3 # /. . - /",
        "pzprv3.1\r\nlightup\r\n2\r\n3\r\n. 3 .\r\n. . -\r\n",
        PZPRV3 + 'history:{\n "type": "pzpr",\n "datas": [\n  ["CA,0,0,1"]\n ]\n}\n',
        PZPRV3 + "\n" + 'history:{\n "type": "pzpr",\n "datas": [\n  ["CA,0,0,1"]\n ]\n}\n',
        "https://puzz.link/p?pzprv3%2Flightup%2F2%2F3%2F%23%203%20.%20%2F.%20.%20-%20%2F",
        SAVED,
        "3x2\n.3.\n..#\n# b3b\n# .b#",
        "- 3 -\n- - x\n\n// Solution:\n// * 3 *\n// - * x",
        JANKO,
        JANKO.replace("puzzle akari\n", "author Ann\nsource https://example.org/1\n"),
        JANKO.replace("end", "moves\naa;ac;bb\nend"),
    ],
)
def test_akari_in_each_notation(text):
    assert [getattr(item, "board", item) for item in read_text(text)] == [SMALL]


@pytest.mark.parametrize("text", [FLIP, FLIP.replace(":", "c:"), f"{TATHAM_SITE}/flip.html#{FLIP}"])
def test_flip(text):
    assert [entry.board for entry in read_text(text)] == [PLUS]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("3x2:a3cBa", "covers 7 of 6"),
        ("3x2:a5cB", "'5' is not valid"),
        ("3x2:A3CB", "'A' is not valid"),
        ("3x2de:a3cB", "de is no option of Light Up or Flip"),
        (SAVED.replace("8:Light Up", "5:Range"), "'Range' is not a supported game"),
        (SAVED[: SAVED.index("DESC")], "the save file is cut short"),
        ("https://puzz.link/p?type=editor&pzprv3/nurikabe/2/3/.", "'nurikabe' is not a supported"),
        ("3x2a3cB", "not a game ID"),
        ("0x2:a", "has no squares"),
        ("9" * 5000 + "x2:a", "over the size limit"),
        (f"{TATHAM_SITE}/range.html#3x2:a3d", "the link is to range"),
        (f"{TATHAM_SITE}/lightup.html#7x7b20s4d0%231", "a seed is not a board"),
        (FLIP.replace("d07", "f07"), "not the plus shape"),
        (FLIP[:-1], "3 digits of lights, not 2"),
        ("51x51:0,0", "over the size limit of 50×50"),
        ("https://puzz.link/p?akari/3/2", "ends before its squares"),
        ("https://puzz.link/p?akari/3/2/gdg.1", "more than the 6 squares"),
        ("https://puzz.link/p?akari/3/2/gfg.", "'f' is not valid"),
        ("https://puzz.link/p?akari/3/2/gd/g.", "goes on after its squares"),
        ("https://puzz.link/p?akari/3/2/gd\ng./", "go on in the next line"),
        ("https://puzz.link/p?", "holds no board"),
        (PZPRV3 + ". . . \n", "but the board has 3 rows"),
        (PZPRV3[:-7], "the size says 2 rows of 3"),
        (PZPRV3.replace("2\n3", "3\n2"), "the size says 3 rows of 2"),
        (PZPRV3.replace("2\n3", "99999\n99999"), "over the size limit"),
        (PZPRV3.replace("lightup", "nurikabe"), "'nurikabe' is not a supported game"),
        ("pzprv3\nlightup\n2", "ends before its size"),
        (JANKO.replace("akari", "nurikabe"), "'nurikabe' is not a supported game"),
        (JANKO.replace("rows 2\ncols 3", "size 3"), "the size says 3 rows of 3"),
        (JANKO.replace("rows 2\n", ""), "has no size"),
        (JANKO.replace("problem\n", ""), "no `problem` line"),
        (JANKO[:50], "cut short"),
        ("c from elsewhere\np cnf 2 2\n1 2 0\n2 1 0\n", "a formula is not a board"),
    ],
    ids=lambda value: value[-40:],
)
def test_refusals_name_their_cause(text, reason):
    [refusal] = read_text(text)
    assert isinstance(refusal, Refusal)
    assert reason in refusal.reason


def test_a_short_link_is_read_with_a_warning():
    [entry] = read_text("https://puzz.link/p?akari/3/2/gd")
    assert "covers 4 of 6 squares" in entry.warnings[0]


def test_another_games_link_beside_a_good_one_is_reported():
    good, other = read_text("https://puzz.link/p?akari/3/2/gdg./ https://puzz.link/p?lits/3/2/g3j")
    assert (good.board, other.reason[:11]) == (SMALL, "lits is not")


def test_formats_mix_in_one_input():
    text = f"3x2:a3cB {FLIP}\n{PZPRV3}{PZPRV3}{JANKO}.3.\n..#\n" + '{"rows": [".3.", "..#"]}'
    assert [entry.board for entry in read_text(text)] == [SMALL, PLUS, *[SMALL] * 5]


def test_a_damaged_id_in_a_list_is_refused_and_words_are_a_title():
    _, bad, titled = read_text("3x2:a3cB\nx2:a3cB\nTuesday\n3x2:a3cB")
    assert (type(bad), bad.line, titled.title) == (Refusal, 2, "Tuesday")


def test_a_table_ends_where_another_format_begins():
    text = f"title,link\nMonday,3x2:a3cB\n\nTuesday\n.3.\n..#\n{JANKO}"
    assert [entry.title for entry in read_text(text)] == ["Monday", "Tuesday", None]
