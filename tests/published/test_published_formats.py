"""Published puzzles through the `solve` and `convert` commands."""

import json
import subprocess
import sys

import pytest


def lampwright(*arguments, input=None):
    command = [sys.executable, "-m", "lampwright", *arguments]
    return subprocess.check_output(command, input=input, encoding="utf-8")


def records(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.fixture
def janko(shared_data):
    return shared_data / "janko.jsonl"


def test_every_janko_puzzle_is_unique_with_its_published_solution(janko):
    published = records(janko.read_text(encoding="utf-8"))
    verdicts = records(lampwright("solve", "--json", "--no-grade", janko))
    assert len(verdicts) == 970
    assert [(v["rows"], v["status"], v["solution"]) for v in verdicts] == [
        (puzzle["rows"], "unique", sorted(puzzle["solution"])) for puzzle in published
    ]


@pytest.mark.parametrize("form", ["puzzlink", "pzprv3", "typed", "spaced", "sheet"])
def test_every_janko_puzzle_is_read_back(janko, form):
    boards = [puzzle["rows"] for puzzle in records(janko.read_text(encoding="utf-8"))]
    row_as = {
        "typed": str,
        "spaced": lambda row: " ".join(row).replace(".", "-").replace("#", "x"),
        "sheet": lambda row: ",".join(row).replace(".", ""),
    }.get(form)
    if row_as:
        text = "\n\n".join("\n".join(map(row_as, rows)) for rows in boards)
    else:
        text = lampwright("convert", janko, "--format", form)
    expected = lampwright("convert", janko, "--format", "tatham")
    assert lampwright("convert", "--format", "tatham", input=text) == expected
