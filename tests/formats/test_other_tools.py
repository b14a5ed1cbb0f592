"""The programs that these formats belong to read what we write, and we read what they write."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from pysat.formula import CNF
from pysat.solvers import Solver

from lampwright_solver.formats.reading import read_text
from lampwright_solver.formats.writing import render
from lampwright_solver.games import GAMES, make_spec
from lampwright_solver.values import Board

HERE = Path(__file__).parent
SIZES = [(7, 7), (5, 9), (12, 4), (30, 6)]


def made(game, level):
    specs = [make_spec(game, level, size=size) for size in SIZES]
    return [GAMES[game].generate(spec, seed) for spec in specs for seed in range(3)]


def write(board, format):
    return render({"game": board.game, "rows": board.rows}, format)


def tatham(name, *arguments, input=None):
    program = shutil.which(f"sgt-{name}") or shutil.which(f"/usr/games/sgt-{name}")
    if not program:
        pytest.skip("needs Debian's sgt-puzzles")
    return subprocess.run([program, *arguments], input=input, capture_output=True, text=True)


@pytest.mark.parametrize("format", ["puzzlink", "pzprv3"])
def test_pzpr_opens_our_boards_and_accepts_our_solutions(format):
    if not shutil.which("node") or not (HERE.parents[1] / "node_modules" / "pzpr").is_dir():
        pytest.skip("needs Node.js and `npm ci`")
    sparse = Board("akari", ("." * 45 + "1",))
    puzzles = [(p.board, p.solution) for p in made("akari", "hard")]
    puzzles.append((sparse, GAMES["akari"].solve(sparse).solution))
    cases = [{"text": write(board, format).strip(), "bulbs": bulbs} for board, bulbs in puzzles]
    command = ["node", HERE / "pzpr_check.cjs"]
    output = subprocess.check_output(command, input=json.dumps(cases), text=True)
    for (board, _), seen in zip(puzzles, json.loads(output), strict=True):
        assert (seen["width"], seen["squares"]) == (board.width, "".join(board.rows))
        assert (seen["bare"], seen["solved"]) == (False, True)
        assert [entry.board for entry in read_text(seen["link"])] == [board]
        assert [entry.board for entry in read_text(seen["file"])] == [board]


@pytest.mark.parametrize(("name", "game"), [("lightup", "akari"), ("flip", "lightsout")])
def test_tatham_opens_our_ids(name, game):
    for puzzle in made(game, "medium"):
        ours = write(puzzle.board, "tatham").strip()
        result = tatham(name, "--generate", "1", ours)
        assert (result.returncode, result.stdout.strip()) == (0, ours)
    assert tatham(name, "--generate", "1", ours[:-3]).returncode != 0


@pytest.mark.parametrize(
    ("name", "options", "status"),
    [
        ("lightup", "9x5b20s2d1", "unique"),
        ("flip", "4x7c", "solvable"),
        ("flip", "5x3c", "solvable"),
    ],
)
def test_we_solve_and_rewrite_tathams_ids(name, options, status):
    ids = tatham(name, "--generate", "10", f"{options}#1").stdout
    boards = [entry.board for entry in read_text(ids)]
    assert "".join(write(board, "tatham") for board in boards) == ids
    assert [GAMES[board.game].solve(board).status for board in boards] == [status] * 10


def test_flip_with_random_presses_is_refused():
    [refusal] = read_text(tatham("flip", "--generate", "1", "4x4r#1").stdout)
    assert "not the plus shape" in refusal.reason


def answers(board):
    """Every answer that a SAT solver finds in the board's dimacs."""
    text = write(board, "dimacs")
    formula = CNF(from_string=text)
    assert f"p cnf {board.width * board.height} {len(formula.clauses)}\n" in text
    with Solver("cadical153", bootstrap_with=formula.clauses) as solver:
        models = list(solver.enum_models())
    return {tuple(divmod(v - 1, board.width) for v in model if v > 0) for model in models}


def test_the_formula_of_a_puzzle_has_its_solution_and_no_other():
    for puzzle in made("akari", "medium"):
        assert answers(puzzle.board) == {puzzle.solution}


@pytest.mark.parametrize(
    ("game", "rows", "count"),
    [
        ("akari", ("..", ".."), 2),
        ("akari", (".2.", "..#"), 0),
        ("akari", ("4.", ".."), 0),
        ("lightsout", ("1111",) * 4, 16),
        ("lightsout", ("0100", "1110", "0100"), 1),
        ("lightsout", ("10000", *["00000"] * 4), 0),
    ],
)
def test_the_formula_has_exactly_the_answers_that_the_rules_allow(game, rows, count):
    board = Board(game, rows)
    found = answers(board)
    assert len(found) == count
    assert not any(GAMES[game].check(board, answer) for answer in found)
