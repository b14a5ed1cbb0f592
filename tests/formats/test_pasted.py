"""Small inputs as people paste them, through the command and through the library."""

import json
import warnings
from pathlib import Path

import pytest

import lampwright_solver

LINES = Path(__file__).with_name("pasted.jsonl").read_text(encoding="utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]
READABLE = [pytest.param(case, id=case["name"]) for case in CASES if "rows" in case]
REFUSED = [pytest.param(case, id=case["name"]) for case in CASES if "rows" not in case]


@pytest.mark.parametrize("case", READABLE)
@pytest.mark.parametrize("way", ["file", "pipe", "argument"])
def test_solve_gives_the_verdict(run, case, way):
    Path("puzzle").write_bytes(case["text"].encode())
    source = {"file": "puzzle", "pipe": "-", "argument": case["text"]}[way]
    result = run(
        "solve", "--json", *case.get("flags", []), "--", source, input=case["text"].encode()
    )
    verdict = json.loads(result.stdout)
    expected = {key: case[key] for key in ("game", "rows", "status", "par") if key in case}
    assert {key: verdict[key] for key in expected} == expected
    assert result.exit_code == (0 if case["status"] in ("unique", "solvable") else 1)
    if "warns_because" in case:
        assert case["warns_because"] in result.stderr


@pytest.mark.parametrize("case", REFUSED)
def test_solve_gives_the_reason(run, case):
    result = run("solve", "--json", "-", input=case["text"])
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith("Error: standard input, line 1: ")
    assert case["refused_because"].removeprefix("it ") in result.stderr


@pytest.mark.parametrize("case", READABLE)
def test_parse_gives_the_board(case):
    flags = case.get("flags", [])
    options = {flag[2:]: value for flag, value in zip(flags[::2], flags[1::2], strict=True)}
    with warnings.catch_warnings(record=True, action="always") as heard:
        [board] = lampwright_solver.parse(case["text"], **options)
    assert case.get("warns_because", "") in " ".join(str(each.message) for each in heard)
    assert (board.game, list(board.rows)) == (case["game"], case["rows"])


@pytest.mark.parametrize("case", REFUSED)
def test_parse_gives_the_reason(case):
    with pytest.raises(lampwright_solver.PuzzleError) as refusal:
        lampwright_solver.parse(case["text"])
    assert case["refused_because"].removeprefix("it ") in str(refusal.value)
