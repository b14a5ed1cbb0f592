"""Small inputs as people paste them, through the command and through the library."""

import json
import re
from pathlib import Path

import pytest

import lampwright_solver

FIELDS = ("game", "rows", "status", "par", "title", "author")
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
    expected = {key: case[key] for key in FIELDS if key in case}
    assert {key: verdict.get(key) for key in expected} == expected
    assert result.exit_code == (0 if case["status"] in ("unique", "solvable") else 1)


def options(case):
    flags = case.get("flags", [])
    return {flag[2:]: value for flag, value in zip(flags[::2], flags[1::2], strict=True)}


@pytest.mark.parametrize("case", REFUSED)
@pytest.mark.parametrize("command", [["solve", "--json"], ["convert"]], ids=" ".join)
def test_a_command_gives_the_reason(run, case, command):
    result = run(*command, *case.get("flags", []), "-", input=case["text"])
    boards = [json.loads(line)["rows"] for line in result.stdout.splitlines()]
    assert (result.exit_code, boards) == (2, [case["read_first"]] if "read_first" in case else [])
    assert result.stderr.startswith("Error: standard input, line ")
    assert case["refused_because"].removeprefix("it ") in result.stderr


@pytest.mark.parametrize("case", READABLE)
@pytest.mark.filterwarnings("ignore")
def test_parse_gives_the_board(case):
    [board] = lampwright_solver.parse(case["text"], **options(case))
    assert (board.game, list(board.rows)) == (case["game"], case["rows"])


@pytest.mark.parametrize("case", REFUSED)
def test_parse_gives_the_reason_and_names_its_own_options(case):
    with pytest.raises(lampwright_solver.PuzzleError) as refusal:
        lampwright_solver.parse(case["text"], **options(case))
    reason = re.sub("--(game|symbols)", r"parse(\1=…)", case["refused_because"])
    assert reason.removeprefix("it ") in str(refusal.value)
