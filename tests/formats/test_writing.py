"""Every way of writing a record follows the one table of its fields."""

import csv
import json
import signal
from pathlib import Path

import pytest

import lampwright_solver as lw
from lampwright_solver.records import COLUMNS, STEP
from tests.support.commands import finish, records, size_of, started
from tests.support.processes import eventually

ID, FLIP = "3x2:a3cB", '{"game": "lightsout", "rows": ["010", "111", "010"]}'
FIELDS = {
    "akari": "grade stars style",
    "lightsout": "par stage move_limit",
}


@pytest.mark.parametrize(("game", "given"), [("akari", ID), ("lightsout", FLIP)])
def test_every_record_of_a_game_has_every_field(run, game, given):
    names = f"id game level width height rows {FIELDS[game]} difficulty solution generator seed"
    made = run("generate", "--game", game, "--level", "mixed", "-n", 3, "-j1").stdout_bytes
    found = records(made + run("convert", input=f"Title: Dawn\n{given}").stdout_bytes)
    assert [list(record) for record in found] == [[*names.split(), "title", "author"]] * 4


def test_a_csv_has_one_header_and_loses_no_late_field(run):
    late = {"rows": [".3.", "..#"], "title": "Dusk", "author": "Zoë", "split": "test"}
    given = f"{FLIP}\n" * 1001 + json.dumps(late) + "\n2x2:d"
    lines = run("convert", "--format", "csv", input=given).stdout.splitlines()
    *_, titled, draft = csv.DictReader(lines)
    assert (titled["title"], titled["author"], titled["split"]) == ("Dusk", "Zoë", "test")
    assert draft["status"] == "multiple"
    assert run("generate", "--format", "csv").stdout.splitlines()[0] == lines[0]
    assert lines[0].split(",") == list(COLUMNS)


@pytest.mark.parametrize("count", [1, 3])
def test_json_is_one_array_of_the_records(run, count):
    flags = "generate", "-n", count, "--seed", 1, "-j1", "--steps"
    expected = records(run(*flags).stdout_bytes)
    run(*flags, "-o", "a.json")
    assert json.loads(Path("a.json").read_text()) == expected
    assert json.loads(run("convert", "a.json", "--format", "json").stdout) == expected
    assert "resume a jsonl file" in run(*flags, "-o", "a.json", "--resume").stderr


def test_a_stopped_run_leaves_valid_json(tmp_path):
    path = tmp_path / "a.json"
    with started("generate", "--level=easy", "-n1000000", "-j1", "-o", path) as process:
        eventually(lambda: size_of(path))
        process.send_signal(signal.SIGINT)
        status, messages = finish(process)
    assert status == 130 and "--resume" not in messages
    assert {record["level"] for record in json.loads(path.read_text())} == {"easy"}


def test_steps_are_the_same_from_python_and_every_command(run):
    steps = [step.record() for step in lw.explain(ID, language="de")]
    assert {tuple(step) for step in steps} == {tuple(STEP)}
    assert all(step["nudge"] and step["labels"] for step in steps)
    for words in ("convert", "--steps"), ("solve", "--explain", "--json"):
        assert json.loads(run(*words, "--language=de", ID).stdout)["steps"] == steps


@pytest.mark.parametrize("outdated", [{"effort": 10**6}, {"effort": None}, None])
def test_convert_works_out_another_releases_steps_again(run, outdated):
    record = json.loads(run("convert", "--steps", ID).stdout)
    steps = [step | outdated if outdated else {"text": step["text"]} for step in record["steps"]]
    assert json.loads(run("convert", input=json.dumps(record | {"steps": steps})).stdout) == record
