from collections import Counter
from itertools import product

import pytest

from lampwright_solver import Board, PuzzleError, check, explain, generate, solve
from lampwright_solver.games import GAMES, prove_and_grade
from lampwright_solver.lightsout.rules import play

game = GAMES["lightsout"]


def filled(symbol, width, height):
    return Board("lightsout", (symbol * width,) * height)


def pars_by_search(width, height):
    """Breadth-first search from the dark board: no algebra."""
    frontier, pars = [filled("0", width, height)], {filled("0", width, height): 0}
    for board in frontier:
        for press in product(range(height), range(width)):
            if (after := play(board, (press,))) not in pars:
                pars[after] = pars[board] + 1
                frontier.append(after)
    return pars


@pytest.mark.parametrize(("width", "height"), [(1, 1), (1, 5), (2, 3), (3, 2), (3, 3), (5, 2)])
def test_every_small_board_has_the_par_that_a_search_finds(width, height):
    pars = pars_by_search(width, height)
    for rows in product(map("".join, product("01", repeat=width)), repeat=height):
        verdict = solve(Board("lightsout", rows))
        assert verdict.facts["par"] == pars.get(verdict.board)
        assert verdict.status == ("solvable" if verdict.board in pars else "unsolvable")


def test_the_pars_of_all_4x4_boards():
    pars = Counter(solve(board).facts["par"] for board in pars_by_search(4, 4))
    assert [pars[par] for par in range(8)] == [1, 16, 120, 560, 1387, 1440, 540, 32]


def test_the_pars_of_all_lit_boards():
    """OEIS A075464."""
    pars = [solve(filled("1", n, n)).facts["par"] for n in range(1, 11)]
    assert pars == [1, 4, 5, 4, 15, 28, 33, 40, 25, 44]


@pytest.mark.parametrize(("side", "known"), [(50, True), (30, True), (39, False)])
def test_par_is_unknown_only_where_the_null_space_is_too_large(side, known):
    verdict = solve(filled("1", side, side))
    assert not check(verdict.board, verdict.solution)
    assert verdict.facts["par"] == (len(verdict.solution) if known else None)


@pytest.mark.parametrize(
    ("level", "stage", "side", "scramble", "limit"),
    [
        ("easy", 1, 4, 8, 22),
        ("easy", 2, 4, 9, 24),
        ("medium", 1, 5, 12, 26),
        ("medium", 3, 5, 16, 30),
        ("hard", 1, 6, 18, 30),
        ("hard", 4, 6, 24, 36),
    ],
)
def test_levels_and_stages(level, stage, side, scramble, limit):
    for puzzle in generate("lightsout", level, 100, stage=stage, seed=1):
        par = solve(puzzle).facts["par"]
        assert puzzle.facts == {"par": par, "stage": stage, "move_limit": limit}
        assert puzzle.board.width == puzzle.board.height == side
        assert 3 <= par <= scramble
        assert par % 2 == scramble % 2
        assert not check(puzzle, puzzle.solution)
        adopted = prove_and_grade(puzzle.board, stage)
        assert (adopted.level, adopted.facts) == (level, puzzle.facts)


def test_the_first_easy_stage_has_the_boards_of_par_4_and_6():
    assert len(generate("lightsout", "easy", 1387 + 540, seed=1)) == 1927
    with pytest.raises(PuzzleError, match="after 1,927"):
        generate("lightsout", "easy", 1928, seed=1)


def test_any_presses_that_clear_the_board_are_right():
    board = play(filled("0", 4, 4), ((0, 0),))
    quiet = [(0, 1), (0, 2), (1, 0), (1, 3), (2, 0), (2, 3), (3, 1), (3, 2)]
    assert not check(board, [(2, 2), *quiet, (0, 0), (2, 2)])
    assert [violation.square for violation in check(board, [])] == [(0, 0), (0, 1), (1, 0)]


def test_the_score_and_the_move_limit():
    [puzzle] = generate("lightsout", "medium", stage=2, seed=1)
    assert game.runs.score(puzzle, ((0, 0),) * 10, 12_999) == 280 + 72 + 140 - 24 - 80
    assert game.runs.score(puzzle, ((0, 0),) * 28, 600_000) == 60
    with pytest.raises(PuzzleError, match="29 moves are over the limit of 28"):
        game.runs.score(puzzle, ((0, 0),) * 29, 1000)


def test_steps_set_the_top_row_and_then_chase_the_first_light():
    used = set()
    for puzzle in generate("lightsout", "medium", 100, seed=1):
        board = puzzle.board
        for step in explain(puzzle):
            [(row, column)] = step.place
            if step.technique == "chase":
                assert divmod("".join(board.rows).index("1"), 5) == (row - 1, column)
                assert f"The tile at row {row}, column {column + 1} is the first" in step.text
            else:
                chased, presses = board, 0
                while (first := "".join(chased.rows).find("1", 0, 20)) >= 0:
                    chased, presses = play(chased, (divmod(first + 5, 5),)), presses + 1
                left = chased.rows[-1].count("1")
                key, arguments = step.messages[0]
                assert row == 0
                assert arguments == ({"count": left} if left else {"presses": presses})
                used.add(key)
            board = play(board, step.place)
    assert used == {"top_row.stuck", "top_row.longer"}


def test_hints_and_steps_clear_the_board_in_par():
    [puzzle] = generate("lightsout", "hard", seed=1)
    presses = ()
    for _ in range(puzzle.facts["par"]):
        presses += game.hint(puzzle, presses, ()).place
    assert game.hint(puzzle, presses, ()).technique == "solved"
    assert not check(puzzle, [square for step in explain(puzzle) for square in step.place])


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ({"black": 20}, "Lights Out takes no black"),
        ({"stage": 0}, "from 1 to 999"),
        ({"size": (51, 5)}, "to 50×50"),
        ({"size": (39, 39)}, "too many solutions"),
        ({"size": (2, 3)}, "choose a larger size"),
    ],
)
def test_a_request_that_cannot_be_met_ends_with_the_reason(request_, cause):
    with pytest.raises(PuzzleError, match=cause):
        generate("lightsout", seed=1, **request_)
