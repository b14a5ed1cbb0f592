"""Our first three grades against the three levels of Simon Tatham's Light Up."""

import shutil
import subprocess

import pytest

from lampwright_solver import parse, solve

LIGHTUP = shutil.which("sgt-lightup") or shutil.which("sgt-lightup", path="/usr/games")


@pytest.mark.skipif(not LIGHTUP, reason="needs sgt-lightup, from Debian's sgt-puzzles")
@pytest.mark.parametrize(
    ("options", "grade"),
    [("7x7b20s2d0", "basic"), ("9x9b20s2d1", "overlap"), ("10x10b20s2d2", "lookahead")],
)
def test_grades_agree_on_300_puzzles(options, grade):
    ids = subprocess.check_output([LIGHTUP, "--generate", "300", f"{options}#1"], text=True)
    boards = set(parse(ids))
    assert len(boards) == 300
    assert [board.rows for board in boards if solve(board).facts["grade"] != grade] == []
