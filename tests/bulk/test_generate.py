import csv
import gzip
import os
import pty
import re
from collections import Counter
from contextlib import suppress

import pandas
import pytest
from click.testing import CliRunner

from lampwright.cli import main
from lampwright.files.output import FORMATS
from lampwright_solver import generate
from lampwright_solver.grid import canonical
from tests.support.commands import lampwright, records, started

EASY = ("generate", "--level", "easy", "--seed", 7)
# So few boards that most runs meet repeats.
CROWDED = (*EASY, "--game", "lightsout")


@pytest.fixture
def run(tmp_path, monkeypatch):
    """In this process, which saves starting Python each time."""
    monkeypatch.chdir(tmp_path)
    return lambda *words: CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


@pytest.mark.parametrize(
    ("request_", "count"), [(EASY, 150), (CROWDED, 150), ((*EASY, "--level=mixed", "--steps"), 45)]
)
def test_any_number_of_jobs_gives_the_same_bytes_and_less_is_a_prefix(request_, count):
    alone = lampwright(*request_, "-n", count, "--jobs", 1).stdout
    assert len(records(alone)) == count
    assert lampwright(*request_, "-n", count, "--jobs", 3).stdout == alone
    shorter = lampwright(*request_, "-n", 20, "--jobs", 2).stdout
    assert shorter.splitlines() == alone.splitlines()[:20]


def test_the_command_and_the_library_make_the_same_puzzles():
    expected = [puzzle.record() for puzzle in generate("lightsout", "easy", 600, seed=7)]
    assert records(lampwright(*CROWDED, "-n", 600).stdout) == expected


def test_no_board_comes_twice_even_turned_or_mirrored():
    made = records(lampwright(*EASY, "--size", "4x4", "--symmetry", "none", "-n", 300).stdout)
    assert len({canonical(record["rows"]) for record in made}) == 300


def test_a_record_s_seed_remakes_it():
    last = records(lampwright("generate", "-n", 3).stdout)[-1]
    assert last["level"] == "medium"
    assert records(lampwright("generate", "--seed", last["seed"]).stdout) == [last]


def test_without_a_seed_each_run_is_new():
    assert lampwright("generate").stdout != lampwright("generate").stdout


def test_the_shape_flags_reach_the_generator():
    flags = "--size", "12x5", "--black", 30, "--symmetry", "mirror"
    [record] = records(lampwright(*EASY, *flags).stdout)
    black = [[square != "." for square in row] for row in record["rows"]]
    assert (record["width"], record["height"]) == (12, 5)
    assert abs(sum(map(sum, black)) - 18) <= 1
    assert all(row == row[::-1] for row in black)
    assert records(lampwright(*CROWDED, "--stage", 4).stdout)[0]["stage"] == 4


def test_a_mixed_run_goes_on_when_one_level_runs_dry():
    made = records(lampwright(*CROWDED, "--level", "mixed", "-n", 15_000).stdout)
    assert [record["level"] for record in made[:4]] == ["easy", "medium", "hard", "easy"]
    assert len({record["id"] for record in made}) == 15_000
    assert Counter(record["level"] for record in made)["easy"] <= 1927


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_is_written(run, format, tmp_path):
    assert run(*EASY, "--format", format, "-o", "one.out").exit_code == 0
    assert (tmp_path / "one.out").read_bytes() == run(*EASY, "--format", format).stdout_bytes != b""


def test_the_extension_chooses_the_format_and_gzip(tmp_path):
    lampwright(*EASY, "-n", 5, "-o", tmp_path / "five.CSV.gz")
    text = gzip.decompress((tmp_path / "five.CSV.gz").read_bytes()).decode()
    assert [row["level"] for row in csv.DictReader(text.splitlines())] == ["easy"] * 5


@pytest.mark.parametrize("name", ["set.jsonl.gz", "set.csv"])
def test_pandas_loads_a_dataset_with_steps_and_splits(name, tmp_path):
    path = tmp_path / name
    lampwright(*EASY, "-n", 200, "--steps", "--split", "80/10/10", "-o", path)
    frame = pandas.read_csv(path) if "csv" in name else pandas.read_json(path, lines=True)
    assert len(frame) == 200
    assert set(frame["split"]) == {"train", "validation", "test"}
    assert frame["steps"].map(len).min() > 0


def test_pictures_take_a_file_each(tmp_path):
    ids = [record["id"] for record in records(lampwright(*EASY, "-n", 3).stdout)]
    lampwright(*EASY, "-n", 3, "--format", "svg", "-o", tmp_path / "folder")
    lampwright(*EASY, "-n", 3, "--solution", "-o", tmp_path / "solved.svg")
    assert {path.name for path in (tmp_path / "folder").iterdir()} == {f"{i}.svg" for i in ids}
    named = {path.name: path.read_bytes() for path in tmp_path.glob("*.svg")}
    assert set(named) == {"solved.svg", "solved-2.svg", "solved-3.svg"}
    assert named["solved.svg"] != (tmp_path / "folder" / f"{ids[0]}.svg").read_bytes()


@pytest.mark.parametrize("name", ["mine.jsonl", "mine.jsonl.gz", "mine.png"])
def test_a_file_is_replaced_only_when_asked_and_only_by_something(name, tmp_path):
    path, fresh = tmp_path / name, tmp_path / f"fresh-{name}"
    path.write_bytes(b"mine" * 50_000)
    assert "--force" in lampwright(*EASY, "-o", path, status=2).stderr
    lampwright(*CROWDED, "--size", "2x2", "--stage", 0, "-o", path, "--force", status=2)
    assert path.read_bytes() == b"mine" * 50_000
    lampwright(*EASY, "-o", path, "--force")
    lampwright(*EASY, "-o", fresh)
    assert path.read_bytes() == fresh.read_bytes()


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--level hard --size 2x2", "2×2"),
        ("--black 100", "black"),
        ("--black nan", "black"),
        ("--size 9x7 --symmetry quarter-turn", "square"),
        ("--symmetry spiral", "spiral"),
        ("--size 101x101", "100"),
        ("--size big", "not a size"),
        ("--stage 2", "stage"),
        ("-n 0", "--count"),
        ("--seed -1", "--seed"),
        ("--jobs 0", "--jobs"),
        ("--jobs 2 --scheduler tcp://127.0.0.1:1", "not both"),
        ("--split 80/10", "adding up to 100"),
        ("--split 80/10/11", "adding up to 100"),
        ("--steps --format tatham", "--steps"),
        ("--solution", "--solution"),
        ("--game lightsout --format puzzlink", "no puzzlink format"),
        ("--resume --force", "--resume"),
        ("-o missing/out.csv", "No such file"),
        ("-o .", "directory"),
        ("-n 2 --format png -o -", "FOLDER"),
    ],
)
def test_a_bad_request_names_its_cause_and_leaves_no_file(run, flags, cause, tmp_path):
    result = run("generate", "-o", "out.csv", *flags.split())
    assert result.exit_code == 2 and cause in result.stderr
    assert not list(tmp_path.iterdir())


def test_asking_for_more_than_exist_ends_alike_for_any_jobs():
    first, second = (lampwright(*CROWDED, "-n", 5000, "-j", jobs, status=2) for jobs in (1, 2))
    assert "not find 5,000 distinct puzzles" in first.stderr
    assert (first.stdout, first.stderr) == (second.stdout, second.stderr)
    assert records(first.stdout)


def test_progress_shows_on_a_terminal_only(tmp_path):
    assert lampwright(*EASY, "-n", 300, "-o", tmp_path / "quiet.jsonl").stderr == ""
    screen, terminal = pty.openpty()
    shown = b""
    env = {**os.environ, "TERM": "xterm", "COLUMNS": "100"}
    with started(*EASY, "-n", 10**6, "-o", tmp_path / "loud.jsonl", stderr=terminal, env=env):
        os.close(terminal)
        with suppress(OSError):
            while not re.search(rb"Generating.*/1000000.* [\d,.]+/s .*\d:\d\d:\d\d", shown):
                shown += os.read(screen, 4096)
    os.close(screen)
    assert re.search(rb"\d:\d\d:\d\d", shown)


@pytest.mark.parametrize(("name", "can_resume"), [("a.jsonl.gz", True), ("a.json", False)])
def test_the_advice_on_a_file_that_exists_names_resume_where_it_works(run, name, can_resume):
    assert run(*EASY, "-o", name).exit_code == 0
    again = run(*EASY, "-o", name)
    assert again.exit_code == 2 and "already exists; give --force" in again.stderr
    assert ("--resume" in again.stderr) == can_resume
