"""Repairs, held against brute force."""

import json
from itertools import product
from random import Random

import pytest

from lampwright_solver import Board, PuzzleError, generate, parse, repair, solve
from tests.support.commands import lampwright
from tests.support.oracle import Plain


def changed(rows, square, symbol):
    row, column = square
    return (*rows[:row], rows[row][:column] + symbol + rows[row][column + 1 :], *rows[row + 1 :])


def squares_of(rows):
    return list(product(range(len(rows)), range(len(rows[0]))))


def one_change_is_enough(rows, *, of_walls):
    return any(
        len(Plain(changed(rows, (r, c), symbol)).solutions()) == 1
        for (r, c), symbol in product(squares_of(rows), ".#01234")
        if symbol != rows[r][c] and ("." in (symbol, rows[r][c])) == of_walls
    )


def numbers_are_enough(rows):
    blank = ["".join("." if symbol == "." else "#" for symbol in row) for row in rows]
    walls = [(r, c) for r, c in squares_of(rows) if rows[r][c] != "."]
    numberings = [
        [sum(abs(r - row) + abs(c - column) == 1 for row, column in bulbs) for r, c in walls]
        for bulbs in Plain(blank).solutions()
    ]
    return any(numberings.count(numbering) == 1 for numbering in numberings)


def test_small_drafts_get_the_least_change_of_the_mildest_kind():
    random, kinds = Random(1), set()
    for _ in range(400):
        white = random.choice([6, 14, 50])
        symbols = random.choices(".#01234", [white, 3, 1, 1, 1, 0.5, 0.2], k=16)
        rows = tuple("".join(symbols[start : start + 4]) for start in range(0, 16, 4))
        result = repair(Board("akari", rows))
        assert Plain(result.board.rows).solutions() == {frozenset(result.solution)}

        replayed = rows
        for square, before, after in result.changes:
            assert rows[square[0]][square[1]] == before != after
            replayed = changed(replayed, square, after)
        assert replayed == result.board.rows

        assert bool(result.changes) == (len(Plain(rows).solutions()) != 1)
        moves_a_wall = any("." in change[1:] for change in result.changes)
        assert moves_a_wall == (not numbers_are_enough(rows)), rows
        if len(result.changes) > 1:
            assert not one_change_is_enough(rows, of_walls=moves_a_wall), rows
        kinds.add((moves_a_wall, min(len(result.changes), 2)))
    assert kinds == {(False, 0), (False, 1), (False, 2), (True, 1), (True, 2)}


@pytest.mark.parametrize("side", [10, 25])
def test_one_slip_in_a_real_puzzle_takes_one_change(side):
    random = Random(side)
    for puzzle in generate("akari", "hard", 250 // side, size=(side, side), seed=1):
        rows = puzzle.board.rows
        r, c = random.choice([(r, c) for r, c in squares_of(rows) if rows[r][c].isdigit()])
        draft = Board("akari", changed(rows, (r, c), random.choice("#01234")))
        result = repair(draft)
        assert solve(result.board).status == "unique"
        assert len(result.changes) == (not solve(draft).sound)


def test_bare_walls_are_numbered_and_stay_where_they_are():
    [puzzle] = generate("akari", "hard", size=(17, 17), seed=1)
    bare = tuple(row.translate(str.maketrans("01234", "#####")) for row in puzzle.board.rows)
    result = repair(Board("akari", bare))
    assert solve(result.board).status == "unique"
    assert {change.before for change in result.changes} == {"#"}


def test_an_empty_board_is_given_walls():
    assert solve(repair(Board("akari", ("." * 10,) * 10)).board).status == "unique"


def test_a_draft_that_is_too_large_is_refused():
    with pytest.raises(PuzzleError, match="more than 2,500 squares"):
        repair(Board("akari", ("4" * 51,) * 50))


@pytest.mark.parametrize("rows", [("10000", *["00000"] * 4), ("1100", "0000", "0000", "0001")])
def test_lights_out_is_made_solvable(rows):
    board = Board("lightsout", rows)
    assert not solve(board).sound
    result = repair(board)
    assert solve(result.board).sound
    flips = (changed(rows, (r, c), "10"[int(rows[r][c])]) for r, c in squares_of(rows))
    assert (len(result.changes) == 1) == any(solve(Board("lightsout", r)).sound for r in flips)


def test_the_command_lists_the_changes_and_its_output_reads_back():
    record = json.loads(lampwright("repair", "--json", "3x3:dBd").stdout)
    assert record["changes"] == [{"square": [1, 1], "from": "#", "to": "4"}]
    assert (record["rows"], len(record["solution"])) == (["...", ".4.", "..."], 4)

    text = lampwright("repair", "3x3:dBd", "3x2:a3cB").stdout.decode()
    assert "row 2, column 2: from '#' to '4'" in text
    assert "sound, so left as it is" in text
    assert [board.rows for board in parse(text)] == [("...", ".4.", "..."), (".3.", "..#")]
