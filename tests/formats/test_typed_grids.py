"""Grids as people type them and as spreadsheets export them."""

import pytest

from lampwright_solver.formats.reading import Entry, Refusal, read_text

SMALL = ("akari", ".3.", "..#")
PLUS = ("lightsout", "010", "111", "010")
SEVEN = ("akari", ".2.....", "2.2....", "......0", "2..#..0", "1......", "....0.1", ".....1.")
TEN = ("akari", "1........1", "...#......", ".#...2..#.")
GRID, SEVEN_GRID, TEN_GRID = ("\n".join(board[1:]) + "\n" for board in (SMALL, SEVEN, TEN))


def boards(text):
    return [
        (item.board.game, *item.board.rows) if isinstance(item, Entry) else item
        for item in read_text(text)
    ]


@pytest.mark.parametrize(
    "text",
    [
        ".3.\r..#\r",
        ".3.\r\r\n..#\r\r\n",
        ".3.\n..#\n\x1a",
        "\t.3.\n\t..#",
        ".3.  \n ..#\t\n \t \n",
        "_3_\n__*",
        "-\xa03\xa0-\n-\xa0-\xa0B",
        "\uff0e\uff13\uff0e\n\uff0e\uff0e\uff03",
        ".,3,.\n.,.,#",
        ". ; 3 ; .\n. ; . ; x",
        "\t3\t\n\t\tX",
        '"","3",""\r\n"","","X"\r\n',
        "sep=;\n;3;\n;;X",
        "Monday,,\n,3,\n,,X",
        "Monday, by Ann, easy\n,3,\n,,X",
        "Monday\n\n,3,\n,,X\n",
        "Monday,,,,\n,,,,\n,.,3,.,\n,.,.,#,\n,,,,\n,,,,",
        ",Monday,,\n,.,3,.\n,.,.,#",
        ",3.0,\n,,X",
        ",,,,\n,.,3,.,\n,.,,x,\n,,,,",
        '".3."\n"..#"',
        ".3.,,\n..#,,\n,,\n",
        "0,1,2\n,3,\n,,X",
        ",0,1,2\n0,,3,\n1,,,X",
        "A,B,C\n.,3,.\n.,.,#",
        "  1 2 3\n1 . 3 .\n2 . . #",
        "2 3\n\n- 3 -\n- - x",
        "3x2\n.3.\n..#",
        "3 2\n- 3 -\n- - x",
        "Monday 3x2\nAuthor: Ann\n.3.\n..#",
        ". | 3 | .\n--|--|--\n. | . | #",
        "3×2\n.3.\n..#",
        "Akari (2 x 3)\n.3.\n..#",
        "#1\n\n.3.\n..#",
        "10\n\n.3.\n..#",
        "# Puzzle 12\n.3.\n..#",
        "Puzzle #12\n.3.\n..#",
        "Mon\n.3.\n..#\nby Ann",
        "*** Easy ***\n.3.\n..#",
        "Monday\n------\n.3.\n..#",
        "Monday\n======\n\n.3.\n..#\n\n-----\n",
        "```\n.3.\n..#\n```",
        "2026-12-25\n.3.\n..#",
        "Rätsel für März\n.3.\n..#",
        "美術館\n.3.\n..#",
        "[Easy]\n.3.\n..#",
        "Source: https://example.org/puzzles/2026/12/25/\n.3.\n..#",
        ".3.\n..#\nSolution\no3o\n.o#",
        ".3.\n..#\n\nAnswer:\n\n*3*\n.*#",
    ],
)
def test_the_same_board_however_it_is_written(text):
    assert boards(text) == [SMALL]


@pytest.mark.parametrize(
    "title",
    ["Tuesday", "Bob", "A", "No. 100", "Day 101", "1.", "#12", "7x7", "Akari 7x7: 2024", "-" * 20],
)
def test_a_title_as_wide_as_the_board_or_made_of_its_symbols(title):
    assert boards(f"{title}\n{SEVEN_GRID}") == [SEVEN]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0 1 0\n1 1 1\n0 1 0", [PLUS]),
        ("0,1,0,,\n1,1,1,,\n0,1,0,,\n,,,,", [PLUS]),
        ("0,1,2\n0,1,0\n1,1,1\n0,1,0", [PLUS]),
        ("3 3\n0 1 0\n1 1 1\n0 1 0", [PLUS]),
        ("1 1\n0 1", [("lightsout", "11", "01")]),
        ("010\n111\n010\nSolution\n000\n010\n000", [PLUS]),
        ("Akari 2x2\n00\n00", [("akari", "00", "00")]),
        ("010\n111\n010\n\nAnswer to puzzle 1:\n000\n010\n000", [PLUS]),
        (f"X\n\n{SEVEN_GRID}\n* * *\n\n2/2\n{SEVEN_GRID}\n- 3 -\n\n--\nAnn", [SEVEN, SEVEN]),
        (",,\n,1,\n,,", [("akari", "...", ".1.", "...")]),
        ("\t\t\n\t4\t\n\t\t\n", [("akari", "...", ".4.", "...")]),
        (",3,\n,,\n,,X", [("akari", ".3.", "...", "..#")]),
        (".,,.,\n,,,\n.,3,.,\n,,,", [("akari", "...", "...", ".3.")]),
        ("Mine 3x3,,\n,,\n,3,\n,,X", [("akari", "...", ".3.", "..#")]),
        ("…\n.3.", [("akari", "...", ".3.")]),
        ("---\n-3-", [("akari", "...", ".3.")]),
        ("###\n.1.", [("akari", "###", ".1.")]),
        ("#1\n..", [("akari", "#1", "..")]),
        ("3x1\n..1", [("akari", "..1")]),
        ("1 1\n-", [("akari", ".")]),
        ("2 2\n- -\n- 2", [("akari", "..", ".2")]),
        (f"2024-01-01\n{TEN_GRID}", [TEN]),
        (f"{GRID}\n\n010\n111\n010\n\n{GRID}", [SMALL, PLUS, SMALL]),
        (f"{GRID}\nThe Answer\n.2.\n..#", [SMALL, ("akari", ".2.", "..#")]),
        ("010\n111\n010\n\nAnswer\n010\n111\n010", [PLUS, PLUS]),
        (f"{GRID}\n010\n111\n010\n\nAnswer 1\no3o\n.o#", [SMALL, PLUS]),
        (f"Puzzle 1\n{GRID}Puzzle 2\n{GRID}", [SMALL, SMALL]),
        (f"1.\n\n{GRID}\n2.\n\n{GRID}", [SMALL, SMALL]),
        (f"{GRID}----------\n{GRID}", [SMALL, SMALL]),
        (f"{GRID}3x2:a3cB\n{GRID}", [SMALL, SMALL, SMALL]),
        ("2 3\n- 3 -\n- - x\n2 3\n- 3 -\n- - x", [SMALL, SMALL]),
        (".,3,.\n.,.,#\n,,\n0,1,0\n1,1,1\n0,1,0", [SMALL, PLUS]),
        ("One,,\n,3,\n,,X\nTwo,,\n,3,\n,,X", [SMALL, SMALL]),
    ],
)
def test_lookalikes_are_told_apart(text, expected):
    assert boards(text) == expected


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (".e.\n..#\n...", "row 1, column 2, 'e'"),
        (".3.\n..#\n.o.", "row 3, column 2, 'o'"),
        (".3.\n.?#\n...", "row 2, column 2, '?'"),
        ("ooo\n.3.\n..#", "row 1, column 1, 'o'"),
        ("OlO\n111\n010", "row 1, column 1, 'O'"),
        ("·3·\n..#\n...", "row 1, column 1, '·'"),
        (f"..ab..1\n{SEVEN_GRID}", "row 1, column 3, 'a'"),
        (f"{SEVEN_GRID}..ab..1", "row 8, column 3, 'a'"),
        (f"{SEVEN_GRID}1.", "row 8 has 2 squares, the others 7"),
        ("-2-----\n2-2----\n---", "row 3 has 3 squares"),
        (".3\n..#\n...", "row 1 has 2 squares, the others 3"),
        ("#1\n.3.\n..#", "row 1 has 2 squares"),
        ("Monday: .3.\n..#\n...", "may be a row"),
        (".3. start here\n..#\n...", "may be a row"),
        ("- 3 - (top)\n- - x\n- - -", "row 1"),
        (".3. ..#\n..# .3.", "row 1, column 1, '.3.'"),
        (",3,\n,,X\n,one,", "'one' may be a row"),
        ("inf,1,0\n1,1,1\n0,1,0", "may be a row"),
        (",12,\n,3,\n,,X", "'12' in row 1 is not one square"),
        (",3\n,,X\n1,,", "row 1 has 2 squares"),
        ("Unnamed: 0,3,Unnamed: 2\n,,X\n1,,", "may be a row"),
        ("Monday,,\n,,\n,3,\n,,X", "padding or white squares"),
        (",3,\n,,X\n,,\nby Ann,,", "padding or white squares"),
        (f"Tuesday\n-------\n{SEVEN_GRID.replace('.', '-')}", "row or part of a title"),
        ("---\n.3.\n..#", "two signs for white"),
        (f"01.02.2024\n{TEN_GRID}", "row or part of a title"),
        ("0,1,0\n1,,1\n0,1,0", "look like Lights Out, but some are empty"),
        (" 3 \n#  ", "the white squares are spaces"),
        (".3.\n\n..#", "cuts one row off"),
        (".3.\n...\n\n..#", "cuts one row off"),
        ("X,,\n\n,,\n0,,1", "cuts one row off"),
        (".3.\n\n...\n..#", "cuts one row off"),
        ("Lights Out\n.#.\n#2#\n.#.", "says that this is Lights Out"),
        ("Puzzle (3x3)\n.3.\n..#", "the size says 3 rows of 3"),
        ("3 3\n- 3 -\n- - x", "the size says 3 rows of 3"),
        ("3 2\n- -\n- 2", "the size says 3 rows of 2"),
        ("1 3\n- 3 -\n- - x", "the size says 1 row of 3"),
        ("Akari 3×2\n", "no board follows"),
        ("99999 99999\n- 1\n- -", "over the size limit"),
        ("." * 201 + "\n" + "." * 201, "201×2 is over the size limit of 200×200"),
        ("..\n" * 5000, "over the size limit"),
        ("01\n" * 51, "2×51 is over the size limit of 50×50"),
        (SEVEN_GRID.replace("0\n2", "0\n\n2"), "cuts some rows off"),
        (".,1,.,,.,.,.\n.,.,.,,.,2,.\n#,.,.,,.,.,.", "some cells are empty"),
        ("wwbww\nwwwww\nbwwwb", "w and b are unknown squares"),
        ("Monday #.....#0.........22.....#", "the words may hold a board"),
        ("Dear Ann,\nthank you.", "no puzzle found"),
    ],
    ids=lambda value: value[:40],
)
def test_what_could_be_misread_is_refused_whole(text, reason):
    [refusal] = read_text(text)
    assert isinstance(refusal, Refusal)
    assert reason in refusal.reason


def test_a_bad_grid_is_reported_with_its_line_and_the_rest_are_read():
    first, bad, last = read_text(f"One\n{GRID}\nTwo\n.3.\n..\n...\n\nThree\n{GRID}")
    assert (first.line, bad.line, last.line) == (2, 6, 11)
    assert isinstance(bad, Refusal)
    assert first.board == last.board


def sheet(*rows, width=0):
    return "".join(",".join(row.ljust(width, ".")).replace(".", "") + "\n" for row in rows)


def test_square_boards_on_one_sheet_are_not_read_as_one():
    rows, small = SEVEN[1:], ["1...#..", ".......", "..2....", ".......", "#...1.."]
    beside = [f"{row}.{row}" for row in rows]
    for text in sheet(*rows, "." * 7, *rows), sheet(*beside), sheet(*rows, "." * 7, *small):
        [refusal] = boards(text)
        assert "may be white squares, or part two boards" in refusal.reason
    assert boards("7x15\n" + sheet(*rows, "." * 7, *rows)) == [(*SEVEN, "." * 7, *rows)]


@pytest.mark.parametrize(
    "text",
    [
        sheet(*SEVEN[1:], width=9),
        sheet(*SEVEN[1:], "", "", width=7),
        sheet(*SEVEN[1:], "", width=8),
        sheet("", *SEVEN[1:], width=7),
    ],
)
def test_an_empty_edge_is_refused_until_a_size_says_that_it_is_padding(text):
    [refusal] = boards(f"Monday,,\n{text}")
    assert "may be padding or white squares" in refusal.reason
    assert boards(f"Monday 7x7,,\n{text}") == [SEVEN]


def test_an_empty_edge_of_a_square_sheet_is_refused_until_a_size_says_that_it_is_white():
    rows = [*SEVEN[1:-1], "." * 7]
    [refusal] = boards(sheet(*rows))
    assert "may be padding or white squares" in refusal.reason
    assert boards("7x7\n" + sheet(*rows)) == [("akari", *rows)]


def test_a_size_does_not_settle_whether_an_empty_row_is_a_spacer():
    """The sheet may have lost a white last row, which spreadsheets do not save."""
    [refusal] = boards("Monday 7x7,,\n" + sheet("", *SEVEN[1:-1], width=7))
    assert "more than one place; type . in" in refusal.reason
    [refusal] = boards("Monday 7x7,,\n" + sheet(*SEVEN[1:-1]))
    assert "the cells end before a board of that size does; type . in" in refusal.reason


def test_a_box_may_have_narrow_cells():
    rule = "+-+-+-+\n"
    assert boards(f"{rule}| |3| |\n{rule}| | |#|\n{rule}") == [("akari", ".3.", "..#")]


def test_a_square_sheet_that_lost_its_white_edge_is_refused():
    [refusal] = boards(sheet(*SEVEN[1:-1]))
    assert "whose white edge was not saved" in refusal.reason


def test_a_size_in_the_title_finds_the_board_among_empty_cells():
    text = f"Monday 7x7,,\n{sheet(*SEVEN[1:], '', width=10)}Tuesday 10x3,,\n{sheet(*TEN[1:])}"
    assert boards(text) == [SEVEN, TEN]
    assert not any(entry.warnings for entry in read_text(text))
    [refusal] = boards("Monday 7x7,,\n" + sheet("", *SEVEN[2:], "", width=7))
    assert "more than one place" in refusal.reason
