"""Published puzzles through the `solve` and `convert` commands."""

import json
import subprocess
import sys
from itertools import product

import pytest

from lampwright_solver.formats.reading import Refusal, read_text


def lampwright(*arguments):
    command = [sys.executable, "-m", "lampwright", *arguments]
    return subprocess.check_output(command, encoding="utf-8")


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


ROW_AS = {
    "typed": str,
    "spaced": lambda row: " ".join(row).replace(".", "-").replace("#", "x"),
    "sheet": lambda row: ",".join(row).replace(".", ""),
}


@pytest.mark.parametrize("form", ["puzzlink", "pzprv3", "typed", "spaced"])
def test_every_janko_puzzle_is_read_back(janko, form):
    boards = [puzzle["rows"] for puzzle in records(janko.read_text(encoding="utf-8"))]
    if form in ROW_AS:
        text = "\n\n".join("\n".join(map(ROW_AS[form], rows)) for rows in boards)
    else:
        text = lampwright("convert", janko, "--format", form)
    assert [list(entry.board.rows) for entry in read_text(text)] == boards


@pytest.mark.parametrize("name", ["janko", "puzzlink"])
def test_a_sheet_with_empty_whites_is_read_rightly_or_once_it_has_a_title_and_corners(
    shared_data, name
):
    refused = []
    for puzzle in records((shared_data / f"{name}.jsonl").read_text(encoding="utf-8")):
        rows = tuple(puzzle["rows"])
        text = "\n".join(map(ROW_AS["sheet"], rows))
        [item] = read_text(text)
        refused.append(isinstance(item, Refusal))
        if refused[-1]:
            title = f"Akari {len(rows[0])}x{len(rows)}\n"
            [titled] = read_text(title + text)
            assert isinstance(titled, Refusal) or titled.board.rows == rows
            cells = [line.split(",") for line in text.split("\n")]
            for row, column in product((0, -1), repeat=2):
                cells[row][column] = rows[row][column]
            [item] = read_text(title + "\n".join(map(",".join, cells)))
        assert item.board.rows == rows
    assert sum(refused) < 0.1 * len(refused)
