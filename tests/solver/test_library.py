import subprocess
import sys

import pytest

from lampwright_solver import Board, PuzzleError, check, generate, parse, solve


def test_the_library_imports_no_web_or_database_code():
    script = (
        "import sys, lampwright_solver as s; s.explain(s.generate(seed=1)[0]);"
        "print(*{'flask', 'sqlalchemy', 'lampwright'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""


@pytest.mark.parametrize("game", ["akari", "lightsout"])
def test_a_seed_fixes_the_run_and_its_neighbour_shares_nothing(game):
    run = generate(game, count=20, seed=100)
    assert generate(game, count=5, seed=100) == run[:5]
    assert not {p.board for p in run} & {p.board for p in generate(game, count=20, seed=101)}


@pytest.mark.parametrize("game", ["akari", "lightsout"])
def test_a_records_seed_remakes_it(game):
    puzzle = generate(game, count=3, seed=1)[-1]
    assert generate(game, seed=puzzle.seed) == [puzzle]


def test_a_board_may_be_text_a_board_a_record_or_a_puzzle():
    [puzzle] = generate(seed=1)
    by_hand = Board("akari", list(puzzle.board.rows))
    assert solve("\n".join(puzzle.board.rows)) == solve(by_hand) == solve(puzzle)
    assert solve(puzzle.record()) == solve({"rows": list(puzzle.board.rows)}) == solve(puzzle)


def test_a_doubt_names_the_functions_own_option():
    with pytest.raises(PuzzleError, match=r"may be Lights Out; parse\(game=…\) settles it"):
        solve("---\n-x-\n---")
    assert parse("---\n-x-\n---", game="akari") == [Board("akari", ("...", ".#.", "..."))]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: generate("chess", seed=1), "'chess' is not a game"),
        (lambda: generate(level="brutal", seed=1), "'brutal' is not a level"),
        (lambda: generate(seed=-1), "seed must be from 0"),
        (lambda: generate(seed="1"), "seed must be a whole number"),
        (lambda: generate(count=-1, seed=1), "count cannot be negative"),
        (lambda: generate(size=7.5, seed=1), r"\(width, height\)"),
        (lambda: generate(black="20", seed=1), "black must be a percentage"),
        (lambda: solve(b"..."), "not bytes"),
        (lambda: solve("3x2:a3cB\n3x2:a3cB"), "holds 2 puzzles"),
        (lambda: solve(Board("akari", ())), "has no squares"),
        (lambda: solve(Board("akari", "...")), "sequence of strings"),
        (lambda: solve(Board("akari", ("..", "..", "."))), "row 3 has 1 square"),
        (lambda: solve(Board("lightsout", ("0.",))), "not a valid square"),
        (lambda: solve(Board("lightsout", ("0" * 51,))), "over the size limit"),
        (lambda: check("..\n..", [0, 0]), r"\(row, column\)"),
        (lambda: check("..\n..", None), "list of squares"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(PuzzleError, match=cause):
        call()
