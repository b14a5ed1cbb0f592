"""What could mean two things is refused, until a flag or a title settles it."""

from random import Random

import pytest

import lampwright_solver
from lampwright_solver import PuzzleError
from lampwright_solver.formats.reading import Legend, read_text

SMALL = ("akari", ".3.", "..#")
PLUS = ("lightsout", "010", "111", "010")
CODES = {"symbols": "white=-1,black=5"}


def read(text, **legend):
    return list(read_text(text, Legend.of(**legend)))


def board(entry):
    return (entry.board.game, *entry.board.rows)


@pytest.mark.parametrize(
    ("text", "doubt", "title", "size"),
    [
        ("-x-\nxxx\n-x-", "may be Lights Out", "Akari", (3, 3)),
        (",X,\nX,X,X\n,X,", "may be Lights Out", "Light Up", (3, 3)),
        (",1,\n1,1,1\n,1,", "look like Lights Out", "Lights Out", (3, 3)),
        ("0 2 0\n1 0 0\n0 0 1", "if some are codes", "Akari 3x3", (3, 3)),
        ("010111010", "may be a 3×3 board on one line", "9x1", (9, 1)),
        ("010111010\n110000011", "each line may be a 3×3 board", "9x2", (9, 2)),
        (".3...#", "a board of one row", "6x1", (6, 1)),
        (".\n1\n.\n#", "a board of one row or column", "1x4", (1, 4)),
        ("4,,,\n,1,,\n,,,X\nX,,,\n,,2,", "may be a square board", "4x5", (4, 5)),
        (",3,,\n,,X,\n,,,", "may be padding", "4x3", (4, 3)),
        (".3..\n..#.\n\n.3..\n..#.", "cuts some rows off", "4x4", (4, 4)),
        ("-3-\n--x\n\n---", "cuts one row off", "3x3", (3, 3)),
    ],
)
def test_a_doubt_is_refused_until_a_title_settles_it(text, doubt, title, size):
    [refusal], [entry] = read(text), read(f"{title}\n{text}")
    assert doubt in refusal.reason
    assert (entry.board.width, entry.board.height) == size


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("4\n.3..\n..#.\n1...", "the line above says 4, and there are 3 rows"),
        ("3\n\n.3.\n..#", "the line above says 3"),
        ("...\n\n.3.\n..#", "cuts one row off"),
        ("X,,\n,,1\n# exported today\n,2,", "cuts one row off"),
        (",2,\n# exported today\nX,,\n,,1", "cuts one row off"),
        ("Akari\n010\n111\n010", "the title says Akari"),
        ('{"rows": ["-x-", "xxx"]}', "may be Lights Out"),
        ('{"rows": ["*3*", ".*#"], "game": "akari"}', "two signs for black"),
        ('{"grid": [["-", "x"], ["x", "x"]]}', "may be Lights Out"),
    ],
)
def test_other_doubts(text, doubt):
    [refusal] = read(text)
    assert doubt in refusal.reason


def test_titles_tell_two_grids_from_the_halves_of_one():
    half = ".3..\n..#.\n"
    assert [entry.title for entry in read(f"One\n{half}\nTwo\n{half}")] == ["One", "Two"]


@pytest.mark.parametrize(
    "text",
    ["..\n..", "3\n.3.\n..#\n...", "7\n\n.3.\n..#", "3x2:aBcB", '{"game":"akari","rows":[".#"]}'],
)
def test_what_is_plain_is_not_doubted(text):
    assert [entry.warnings for entry in read(text)] == [()]


@pytest.mark.parametrize(
    ("text", "legend", "expected"),
    [
        ("Lights Out\n.#.\n###\n.#.", {}, PLUS),
        ("Lights Out\n3\n-x-\nxxx\n-x-", {}, PLUS),
        ("3x3\n010111010", {}, PLUS),
        (",1,\n1,1,1\n,1,", {"game": "lightsout"}, PLUS),
        ("oXo\nXXX\noXo", {"symbols": "lit=X,dark=o"}, PLUS),
        ("off on off\non on on\noff on off", {"symbols": {"lit": "on", "dark": "off"}}, PLUS),
        ("101\n000\n101", {"symbols": "lit=0, dark=1"}, PLUS),
        ("00\n00", {"game": "akari"}, ("akari", "00", "00")),
        ("Monday\nW3W\nWWK\nSolution\no3o\nWoK", {"symbols": "white=W,black=K"}, SMALL),
        ("\u22121,3,\u22121\n\u22121,\u22121,5", CODES, SMALL),
        ("2 3\n-1 3 -1\n-1 -1 5", CODES, SMALL),
        ("5 5\n-1 3", CODES, ("akari", "##", ".3")),
        (",0,1,2\n0,-1.0,3.0,-1.0\n1,-1.0,-1.0,5.0", CODES, SMALL),
        ("0,1,2,3,4,5\n5,-1,-1,-1,1,5\n5,5,5,5,5,5", CODES, ("akari", "#...1#", "######")),
        ("0 d 0\n0 0 9", {"symbols": {"white": 0, "black": 9, "3": "d"}}, SMALL),
        ("[[-1, 3, -1], [-1, -1, 5]]", CODES, SMALL),
        ('{"a": {"board": [[-1, 3, -1], [-1, -1, 5]]}}', CODES, SMALL),
        ('{"width": 3, "height": 2, "cells": [-1, 3, -1, -1, -1, 5]}', CODES, SMALL),
        ('{"rows": ["636", "665"]}', {"symbols": "white=6,black=5"}, SMALL),
        ("*3*\n.*#", {"symbols": "white=*"}, SMALL),
        ("3x2:a3cB", {"symbols": "white=3"}, SMALL),
    ],
)
def test_what_is_said_replaces_the_guess(text, legend, expected):
    [entry] = read(text, **legend)
    assert board(entry) == expected


@pytest.mark.parametrize(
    ("text", "legend", "reason"),
    [
        ("3x2:a3cB", {"game": "lightsout"}, "this is Akari, and not Lights Out"),
        (".3.\n..#", {"game": "lightsout"}, "'.' is not a valid square"),
        ("0,1,0\n1,,1\n0,1,0", {"game": "lightsout"}, "row 2, column 2"),
        ("-1,3,-1\n-1,7,5", CODES, "7 is not a valid number"),
        ("-1 3 -1\n-1 -1 5", {}, "-1 and 5 are unknown squares; --symbols names them"),
        ("{6, 3, 6},\n{6, 6, 5},", {}, "source code"),
        ("WWK\nKWW", {}, "--symbols names"),
        ('<?xml version="1.0"?>\n<cell x="1" y="2"/>', {}, "markup is not read. Lampwright reads"),
        ("black: (0, 1), (2, 3)", {}, "lists of coordinates are not read. Lampwright reads"),
        ("0 1 3\n3 4 1\n2 2 0\n4 0 3", {}, "a list of coordinates is not read"),
        ("a3b1", {}, "an ID needs WxH: in front"),
    ],
)
def test_a_refusal_says_what_would_help(text, legend, reason):
    [refusal] = read(text, **legend)
    assert reason in refusal.reason


def test_in_a_mixed_input_the_game_settles_only_doubts():
    entries = read(".3.\n..#\n\n-x-\nxxx\n-x-\n3x2:a3cB", game="lightsout", mixed=True)
    assert list(map(board, entries)) == [SMALL, PLUS, SMALL]


@pytest.mark.parametrize(
    ("legend", "reason"),
    [
        ({"symbols": "white"}, "write symbols as"),
        ({"symbols": "white=1,black=1"}, "two meanings"),
        ({"symbols": "white=1,lit=2"}, "Lights Out has lit, dark"),
        ({"symbols": "lit=x", "game": "akari"}, "Akari has white, black"),
        ({"symbols": "white=a b"}, "cannot be a square's code"),
        ({"symbols": "white=a," * 99}, "over 50 codes"),
        ({"game": "sudoku"}, "not a game"),
    ],
)
def test_a_bad_legend_is_refused(legend, reason):
    with pytest.raises(PuzzleError, match=reason):
        Legend.of(**legend)


def test_drawn_squares_do_not_say_which_tiles_are_lit():
    text = "⬛⬜⬛\n⬜⬜⬜\n⬛⬜⬛"
    assert "may be Lights Out" in read(text)[0].reason
    assert "--symbols names them" in read(text, game="lightsout")[0].reason
    assert board(read(text, symbols="lit=⬜,dark=⬛")[0]) == PLUS


def test_boxes_keep_their_titles_and_lines_and_a_title_checks_the_size():
    box = "+--+--+--+\n|  | 3|  |\n+--+--+--+\n|  |  | #|\n+--+--+--+\n"
    first, second, third = read(f"Monday\n{box}\n{box}\nFriday, 3x3\n{box}")
    assert (board(first), first.line, first.credits) == (SMALL, 3, {"title": "Monday"})
    assert (board(second), second.line) == (SMALL, 9)
    assert "the size says 3 rows" in third.reason


def test_a_drawn_table_has_the_size_limit():
    [refusal] = read("| . | 1 |\n" * 1000)
    assert "over the size limit" in refusal.reason


@pytest.mark.parametrize("said", [{"symbols": "lit=x,dark=-"}, {"game": "lightsout"}])
def test_a_dark_row_of_dashes_is_no_ruled_line(said):
    assert lampwright_solver.parse("xx-\nx--\n---", **said)[0].rows == ("110", "100", "000")


@pytest.mark.filterwarnings("ignore")
def test_any_grid_in_any_codes_gives_boards_or_a_reason():
    random, outcomes = Random(1), set()
    signs = [*"-x.#*=_o~+015B", "-1", "10", "■"]
    for _ in range(6000):
        one, other, stray = random.sample(signs, 3)
        said = random.choice(
            [
                {"symbols": f"lit={one},dark={other}"},
                {"symbols": f"white={one},black={other}"},
                {"game": "lightsout"},
                {"game": "akari"},
                {},
            ]
        )
        gap, width = random.choice(["", "", " ", ",", "\t"]), random.randint(1, 4)
        kinds = [one], [other], [one, other], [one, other, stray, ""]
        rows = [random.choices(random.choice(kinds), k=width) for _ in range(random.randint(1, 4))]
        title = random.choice(["", "", "Mine\n", "Lights Out\n", "3x3\n"])
        try:
            outcomes.add(
                bool(lampwright_solver.parse(title + "\n".join(map(gap.join, rows)), **said))
            )
        except lampwright_solver.PuzzleError:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}
