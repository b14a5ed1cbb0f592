"""JSON and arrays that other programs wrote."""

import json

import numpy as np
import pandas as pd
import pytest

from lampwright_solver.formats.reading import read_text
from lampwright_solver.formats.reading.records import read_record
from lampwright_solver.values import Board

SMALL = Board("akari", (".3.", "..#"))
PLUS = Board("lightsout", ("010", "111", "010"))
ID, LINK = "3x2:a3cB", "https://puzz.link/p?akari/3/2/gdg./"
CELLS = [["-", "3", "-"], ["-", "-", "x"]]
LIGHTS = [[0, 1, 0], [1, 1, 1], [0, 1, 0]]


def boards(text):
    return [getattr(item, "board", item) for item in read_text(text)]


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ([ID, LINK], [SMALL, SMALL]),
        ({"2027-01-01": ID, "2027-01-02": LIGHTS}, [SMALL, PLUS]),
        ([{"u": LINK, "dates": ["2027-01-01", "2027-01-02"]}, {"u": ID}], [SMALL, SMALL]),
        ({"problem": "2 3\n- 3 -\n- - x", "solution": "2 3\no 3 o\n- o x", "url": LINK}, [SMALL]),
        ({"grid": CELLS, "lamps": [[0, 0], [0, 2]], "notes": "Two\nlines"}, [SMALL]),
        ({"board": LIGHTS, "best_solution": [[0, 0, 0]] * 3}, [PLUS]),
        ({"board": LIGHTS, "url": "https://example.org/levels/1"}, [PLUS]),
        ({"rows": 2, "cols": 3, "grid": ".3...#"}, [SMALL]),
        ({"rows": "2", "cols": "3", "grid": CELLS}, [SMALL]),
        ({"rows": CELLS}, [SMALL]),
        ({"puzzle": ".3./..#"}, [SMALL]),
        ({"puzzle": [[None, 3, None], ["", " ", "#"]]}, [SMALL]),
        ({"type": "lights_out", "grid": ["-x-", "xxx", "-x-"]}, [PLUS]),
        ({"solved": [{"grid": CELLS}], "unsolved": [{"grid": LIGHTS}]}, [SMALL, PLUS]),
        ({"week": [".3./..#/.../.../.../..."]}, [Board("akari", (".3.", "..#", *["..."] * 4))]),
        ({"answer": CELLS}, [SMALL]),
        ({"levels": [LIGHTS, LIGHTS]}, [PLUS, PLUS]),
        ({"body": json.dumps({"link": LINK})}, [SMALL]),
        ([".3.", "..#"], [SMALL]),
        (["010", "111", "010"], [PLUS]),
        ([LIGHTS, LIGHTS], [PLUS, PLUS]),
        (CELLS, [SMALL]),
        ([[bool(tile) for tile in row] for row in LIGHTS], [PLUS]),
    ],
)
def test_puzzles_are_found_wherever_they_are(value, expected, indent):
    assert boards(json.dumps(value, indent=indent)) == expected


@pytest.mark.parametrize(
    "text",
    [
        str(np.array(LIGHTS)),
        str(np.array(LIGHTS, dtype=float)),
        repr(np.array(LIGHTS)),
        "[0, 1, 0]\n[1, 1, 1]\n[0, 1, 0]",
        "board = [\n    [0, 1, 0],\n    [1, 1, 1],\n    [0, 1, 0],\n]",
        "[['0', '1', '0'], ['1', '1', '1'], ['0', '1', '0']]",
        "int board[2][3] = {\n  {-1, 3, -1},\n  {-1, -1, 5}\n};",
        "black(1, 2).\nblack(3, 4).",
    ],
)
def test_source_code_is_refused_whole(text):
    [refusal] = read_text(text)
    assert "source code" in refusal.reason


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("[[0, 1, 0],\n [1, 1, 1],", "cut short"),
        ("[[0, 1, 0], [1, 1], [0, 1, 0]]", "row 2 has 2 squares"),
        (json.dumps({"width": 2, "height": 3, "grid": CELLS}), "the size says 3 rows of 2"),
        (json.dumps({"game": "nurikabe", "grid": CELLS}), "'nurikabe' is not a game"),
        ('{"clues": [[0, 1, 3], [2, 2, 0]]}', "a list of coordinates is not read"),
        ('{"link": "https://puzz.link/p?nurikabe/3/2/g3j"}', "nurikabe is not a supported game"),
        ('{"a": {"b": 1}}', "holds no link, ID or grid"),
    ],
)
def test_refusals_name_their_cause(text, reason):
    [refusal] = read_text(text)
    assert reason in refusal.reason


def test_a_bad_puzzle_among_good_ones_is_reported():
    good, bad = read_text(json.dumps({"mon": CELLS, "tue": [["-", "7"], ["x", "-"], ["-"]]}))
    assert (good.board, "7 is not a valid number" in bad.reason) == (SMALL, True)


def test_a_second_grid_beside_a_puzzle_is_not_passed_over():
    good, other = read_text(json.dumps({"board": LIGHTS, "mask": [[1, 1, 1]] * 3}))
    assert (good.board, "'mask' may be a second puzzle" in other.reason) == (PLUS, True)


def test_broken_json_gives_its_links_and_says_if_it_holds_more():
    entry, refusal = read_text(f'{{"link": "{LINK}", "grid": [".3.", "..#",]}}')
    assert (entry.board, "the JSON is broken" in refusal.reason) == (SMALL, True)


def test_a_row_of_pandas_is_a_record():
    frame = pd.DataFrame([{"rows": np.array(SMALL.rows), "seed": 7}, {"rows": PLUS.rows}])
    first, second = (read_record(row) for _, row in frame.iterrows())
    assert (first.board, first.record, second.board) == (SMALL, {"seed": 7}, PLUS)
