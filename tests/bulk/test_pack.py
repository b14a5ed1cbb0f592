import json
import re

import pytest

from lampwright_solver import pack, parse
from tests.support.commands import lampwright, records

RUN = ("pack", "-n", 10, "--size", "5x5-7x6", "--stars", "1-2")


@pytest.fixture(scope="module")
def expected():
    puzzles = pack(10, size=((5, 5), (7, 6)), stars="1-2", seed=7, language="de")
    return json.loads(json.dumps([puzzle.record() for puzzle in puzzles]))


@pytest.mark.parametrize("jobs", [1, 3])
def test_any_number_of_jobs_gives_what_python_does(expected, jobs):
    assert all(record["steps"] and "teaches" in record for record in expected)
    assert records(lampwright(*RUN, "--seed", 7, "--language", "de", "-j", jobs).stdout) == expected


@pytest.mark.parametrize("name", ["pack.csv", "pack.parquet"])
def test_a_file_keeps_what_each_puzzle_teaches(expected, name, tmp_path):
    lampwright(*RUN, "--seed", 7, "-j", 1, "-o", tmp_path / name)
    read = records(lampwright("convert", tmp_path / name).stdout)
    assert [record.get("teaches") for record in read] == [record["teaches"] for record in expected]


def test_text_names_each_lesson_and_a_random_seed_is_told():
    result = lampwright(*RUN, "-j", 1, "--format", "text")
    assert b"teaches full_number" in result.stdout and b"Steps:" in result.stdout
    [seed] = re.findall(r"The seed was (\d+)", result.stderr)
    again = lampwright(*RUN, "-j", 1, "--format", "tatham", "--seed", seed)
    assert parse(again.stdout.decode()) == parse(result.stdout.decode())


def test_a_refusal_leaves_no_file(tmp_path):
    result = lampwright("pack", "-n", 5, "-o", tmp_path / "pack.json", status=2)
    assert "6 or more" in result.stderr and not list(tmp_path.iterdir())
