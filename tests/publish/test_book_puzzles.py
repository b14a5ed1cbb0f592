"""Which puzzles a book takes, and how volumes keep apart."""

import json
from pathlib import Path

import pytest
from pypdf import PdfReader

from lampwright.bank import open_bank
from lampwright.settings import read_settings
from tests.publish.printed import BOOK, SMALL, book, puzzles_in, run


def rows_in(pages):
    return {printed.board.rows for printed in puzzles_in(pages)}


@pytest.fixture
def stored():
    run("generate", "--level", "mixed", "-n", 12, "--seed", 1, "-o", "all.jsonl")
    assert run("bank", "import", "all.jsonl").exit_code == 0
    return {tuple(json.loads(line)["rows"]) for line in Path("all.jsonl").read_text().splitlines()}


def test_a_publishers_file_loses_only_its_unsound_and_repeated_puzzles():
    Path("mine.txt").write_text(f"{SMALL}\n2x2:d\n3x2:a3aBb\n4x1:b1B\n")
    result = run("book", "mine.txt", "-o", BOOK)
    assert result.exit_code == 1
    assert "line 2: left out: it has more than one solution" in result.stderr
    assert "line 3: left out: it repeats mine.txt, line 1" in result.stderr
    assert rows_in(PdfReader(BOOK).pages) == {(".3.", "..#"), ("..1#",)}


def test_an_input_may_have_symbols_of_its_own():
    Path("mine.txt").write_text("-1 3 -1\n-1 -1 5\n")
    pages = book("mine.txt", "--game", "akari", "--symbols", "white=-1,black=5")
    assert rows_in(pages) == {(".3.", "..#")}


def test_the_bank_gives_a_sample_of_each_level_or_of_the_stars_asked_for(stored):
    boards = puzzles_in(book("--bank", "-n", 6, "--seed", 1))
    assert [printed.board.width for printed in boards] == [7, 7, 9, 9, 10, 10]
    assert {printed.board.rows for printed in boards} < stored
    assert rows_in(book("--bank", "-n", 6, "--seed", 2)) != {p.board.rows for p in boards}
    assert [p.stars for p in puzzles_in(book("--bank", "-n", 4, "--stars", "1-2"))] == [1, 1, 2, 2]


@pytest.mark.parametrize(
    ("source", "saved"),
    [
        (["--bank", "--seed", 1], "one.jsonl"),
        (["all.jsonl"], "one.csv"),
        (["--seed", 1], "one.txt"),
    ],
)
def test_a_second_volume_shares_no_puzzle_with_the_first(stored, source, saved):
    first = rows_in(book(*source, "-n", 6, "--save-puzzles", saved))
    second = rows_in(book(*source, "-n", 6, "--exclude", saved))
    assert (len(first), len(second), first & second) == (6, 6, set())


def test_a_mirrored_puzzle_is_excluded_too():
    assert rows_in(book(SMALL, "4x1:b1B", "--exclude", "3x2:a3aBb")) == {("..1#",)}


def test_reserving_takes_a_books_puzzles_out_of_stock_and_a_warning_suggests_it(stored):
    def stock():
        with open_bank(read_settings()) as bank:
            return {puzzle.board.rows for puzzle in bank.puzzles.stream(unserved=True)}

    assert "give --reserve" in run("book", "--bank", "-n", 6, "-o", "warned.pdf").stderr
    assert stock() == stored
    result = run("book", "--bank", "-n", 6, "--reserve", "-o", BOOK)
    assert "--reserve" not in result.stderr
    left = stored - rows_in(PdfReader(BOOK).pages)
    assert (len(left), stock()) == (6, left)
    assert rows_in(book("--bank", "-n", 6, "--reserve")) == left
