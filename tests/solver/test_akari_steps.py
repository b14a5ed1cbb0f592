"""Steps and hints, replayed on the plain solver."""

import pytest

from lampwright_solver import Board, explain, generate, solve
from lampwright_solver.games import GAMES, prove_and_grade
from tests.support.oracle import Plain

BASIC = {"finished_number", "full_number", "one_source"}
OVERLAP = {"corner_of_three", "blocked_number", "blocked_square"}
# No single what-if settles anything on this board.
NEEDS_SEARCH = (
    "#.......0.",
    "...1......",
    ".........#",
    "..1#.2....",
    ".##.......",
    ".......#2.",
    "....2.#0..",
    "1.........",
    "......2...",
    ".1.......1",
)

hint = GAMES["akari"].hint


def sample():
    for level in ("easy", "medium", "hard"):
        yield from generate(level=level, count=15, seed=1)
    yield from generate(level="hard", count=2, size=(21, 16), seed=1)
    yield prove_and_grade(Board("akari", NEEDS_SEARCH))


@pytest.fixture(scope="module")
def puzzles():
    return list(sample())


def test_each_step_is_sound_and_the_simplest_there_is(puzzles):
    used = set()
    for puzzle in puzzles:
        plain = Plain(puzzle.board.rows)
        bulbs, open_ = set(), set(plain.white)
        for step in explain(puzzle):
            place, close = set(step.place), set(step.close)
            assert place | close
            assert place | close <= open_
            if step.technique in BASIC:
                forced, left = plain.basic(bulbs, open_)
                assert place <= forced
                assert not close & (left | forced)
            else:
                assert plain.basic(bulbs, open_) == (bulbs, open_)
                overlaps = plain.overlaps(bulbs, open_)
                assert close <= overlaps if step.technique in OVERLAP else not overlaps
            if step.technique == "what_if":
                assert plain.broken(*plain.basic(bulbs | close, open_ - place))
            if step.technique == "search":
                assert plain.what_if(bulbs, open_) is None
            bulbs |= place
            open_ = open_.difference(close, *(plain.sees[bulb] for bulb in place))
            used.add(step.technique)
        assert bulbs == set(puzzle.solution)
    assert used == BASIC | OVERLAP | {"what_if", "search"}


def test_the_difficulty_is_the_effort_of_the_steps(puzzles):
    for puzzle in puzzles:
        assert sum(step.effort for step in explain(puzzle)) == puzzle.difficulty


def test_following_hints_finishes_a_puzzle(puzzles):
    for puzzle in puzzles:
        bulbs, dots = (), ()
        for _ in range(puzzle.board.width * puzzle.board.height):
            step = hint(puzzle, bulbs, dots)
            if step.technique == "solved":
                break
            bulbs, dots = bulbs + step.place, dots + step.close
        assert step.technique == "solved"
        assert set(bulbs) == set(puzzle.solution)


def test_a_hint_points_out_wrong_marks_first():
    puzzle = prove_and_grade(Board("akari", (".3.", "..#")))
    given = hint(puzzle, ((0, 0), (1, 0)), ((0, 2),))
    assert given.mistakes == ((0, 2), (1, 0))
    assert given.text == "The dot at row 1, column 3 is wrong, and so is one other mark."
    assert not given.place


def test_a_hint_starts_from_the_players_position():
    step = hint(prove_and_grade(Board("akari", (".3.", "..#"))), ((0, 0), (1, 1)), ())
    assert step.place == ((0, 2),)
    assert step.text == (
        "The 3 at row 1, column 2 needs one more bulb and has only one open side, "
        "so a bulb goes there."
    )


def test_the_corners_of_a_three_are_named():
    [step] = explain(".....\n.....\n..3..\n.....\n.....")[:1]
    assert step.technique == "corner_of_three"
    assert step.close == ((1, 1), (1, 3), (3, 1), (3, 3))


def test_a_what_if_shows_its_chain(puzzles):
    steps = [step for puzzle in puzzles for step in explain(puzzle) if step.technique == "what_if"]
    for step in steps:
        supposition, *chain, contradiction, conclusion = step.text.split(". ")
        assert supposition.startswith("Suppose row")
        assert 1 <= len(chain) <= 12
        assert contradiction.startswith("But then")
        assert conclusion.startswith("So ")
        assert len(step.because) >= 2
    assert steps


def test_no_step_relies_on_uniqueness():
    board = Board("akari", ("..#.", "..#1"))
    assert solve(board).status == "multiple"
    assert [step.place for step in explain(board)] == [((0, 3),)]


def test_a_board_without_a_solution_has_no_steps():
    assert explain(".2.\n..#") == []
