import errno
import json
import re
import shlex
import signal
import subprocess
import sys
from collections import Counter
from importlib.metadata import requires, version
from pathlib import Path

import pyarrow.parquet as pq
import pytest

import lampwright_solver as lw
from lampwright.files import sinks
from lampwright_solver.formats.writing import with_arguments
from tests.support.commands import finish, records, started
from tests.support.processes import eventually


def files_in(folder):
    paths = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def counted_from_0(text):
    """Lowers each number that follows "row" or "column", and the second of "rows 1 and 3"."""

    def lowered(place):
        return re.sub(r"\d+", lambda number: str(int(number[0]) - 1), place[0])

    return re.sub(r"(?i)(row|column)(s \d+ and)? \d+", lowered, text)


def card_of(folder):
    return Path(folder, "README.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(("game", "rating"), [("akari", "stars"), ("lightsout", "difficulty")])
def test_datasets_loads_generates_puzzles_and_the_card_counts_them(run, load_dataset, game, rating):
    flags = ["--game", game, "--level=mixed", "-n30", "--seed=1", "-j1", "--split=50/25/25"]
    assert run("dataset", "made", *flags, "--steps").exit_code == 0
    generated = records(run("generate", *flags, "--steps").stdout_bytes)
    loaded, card = load_dataset("made"), card_of("made")

    assert list(loaded) == ["train", "validation", "test"]
    for split, rows in loaded.items():
        expected = [record for record in generated if record["split"] == split]
        for row, record in zip(rows, expected, strict=True):
            for step in record["steps"]:
                step |= {name: counted_from_0(step[name]) for name in ("text", "nudge")}
            assert record.items() <= with_arguments(row, json.loads).items()
            assert row["prompt"] == lw.prompt(row)
            assert row[rating] == lw.solve(row).record()[rating]
            assert lw.reward(row, json.dumps(row["solution"])) == 1

    counts = [Counter(rows[rating]) for rows in loaded.values()]
    for value, total in sum(counts, Counter()).items():
        assert f"| {value} | {' | '.join(str(c[value]) for c in counts)} | {total} |" in card
    assert re.findall(r"(?m)^\| `(\w+)`", card) == [
        *loaded["train"].column_names,
        *loaded["train"][0]["steps"][0],
    ]
    assert f"| Lampwright | {version('lampwright')} |" in card


def test_a_held_out_set_has_only_boards_that_every_dataset_tests_on(run):
    flags = ["--game=lightsout", "--level=easy", "-j1"]
    run("dataset", "usual", *flags, "-n400", "--seed=1")
    assert run("dataset", "held", *flags, "-n40", "--seed=2", "--split=test").exit_code == 0
    assert sorted(files_in("held")) == ["README.md", "data/test.parquet"]
    held = set(pq.read_table("held/data").to_pydict()["id"])
    usual = pq.read_table("usual/data").to_pylist()
    assert len(held) == 40 and {row["split"] for row in usual if row["id"] in held} == {"test"}

    [command] = re.findall(r"(?m)^lampwright (.*)", card_of("held"))
    run(*shlex.split(command), "-j2")
    assert files_in("FOLDER") == files_in("held")


@pytest.mark.parametrize("language", ["en", "de", "ja"])
def test_steps_may_count_from_0_in_every_language(language):
    usual, ours = (lw.explain("3x2:a3cB", language=language, count_from=n)[0] for n in (1, 0))
    assert ours.text == usual.text.replace("1", "0").replace("2", "1") != usual.text
    assert (ours.place, ours.messages) == (usual.place, usual.messages)
    with pytest.raises(lw.PuzzleError, match="0 or 1"):
        lw.explain("3x2:a3cB", count_from=2)


def test_the_cards_command_makes_the_same_files(run):
    flags = ["--stars", "1-2", "--size", "8 x 7", "--seed=1", "-j1"]
    run("generate", *flags, "-o", "seen.csv")
    run("dataset", "first", *flags, "-n12", "--exclude=seen.csv", "--exclude=3x2:a3cB")
    made = pq.read_table("first/data").to_pydict()
    assert len(made["id"]) == 12 and {*made["stars"]} == {1, 2} and {*made["width"]} == {8}
    assert not any(id in Path("seen.csv").read_text() for id in made["id"])

    [command] = re.findall(r"(?m)^lampwright (.*)", card_of("first"))
    assert "--jobs" not in command
    run(*shlex.split(command), "-j2")
    assert files_in("FOLDER") == files_in("first")


def test_force_replaces_the_whole_dataset_and_nothing_else(run, load_dataset):
    run("dataset", "made", "--level=easy", "-n40", "--seed=1", "-j1")
    Path("made/notes.txt").write_text("mine")
    before = files_in("made")
    assert "already exists" in run("dataset", "made", "-n1").stderr
    assert run("dataset", "made", "--force", "--size=4x4", "--black=95", "-j1").exit_code == 2
    assert files_in("made") == before and len(before) == 5

    run("dataset", "made", "--force", "-n1", "--split=0/0/100")
    assert sorted(files_in("made")) == ["README.md", "data/test.parquet", "notes.txt"]
    assert load_dataset("made").num_rows == {"test": 1}


def test_a_readme_that_is_no_card_is_never_replaced(run):
    Path("README.md").write_text("mine")
    assert "would replace README.md" in run("dataset", ".", "--force", "-n1").stderr
    assert files_in(".") == {"README.md": b"mine"}


def test_a_full_disk_leaves_the_earlier_dataset(run, monkeypatch):
    def no_room(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    run("dataset", "made", "-n2", "-j1")
    before = files_in("made")
    monkeypatch.setattr(sinks.Sink, "_write_all", no_room)
    for folder in ("made", "new"):
        assert "No space left" in run("dataset", folder, "-n2", "-j1", "--force").stderr
    assert files_in("made") == before and not Path("new").exists()


def test_a_stopped_run_leaves_a_whole_smaller_dataset(tmp_path):
    with started("dataset", tmp_path, "--level=easy", "-n1000000", "-j1") as process:
        eventually(lambda: list(tmp_path.glob(".*/validation.parquet")))
        process.send_signal(signal.SIGINT)
        assert finish(process)[0] == 130
    rows = sum(pq.read_table(path).num_rows for path in tmp_path.glob("data/*"))
    assert rows and f"--count {rows} " in card_of(tmp_path)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["README.md", "data"]


def test_neither_extra_is_installed_or_imported_unless_asked_for():
    lines = [line for line in requires("lampwright") if re.match("pyarrow|gymnasium", line)]
    assert len(lines) == 2 and all("extra ==" in line for line in lines)
    script = """
import sys, lampwright_solver as lw
from lampwright.cli import main
lw.reward("3x2:a3cB", lw.prompt("3x2:a3cB"))
for words in ["--help"], ["generate"], ["convert", "3x2:a3cB"]:
    main(words, standalone_mode=False)
assert not {"pyarrow", "gymnasium", "numpy"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True, stdout=subprocess.DEVNULL)


def test_a_datasets_folder_is_an_input(run):
    flags = ["--level=easy", "--seed=1", "-j1"]
    assert run("dataset", "made", *flags, "-n12", "--split=50/25/25").exit_code == 0
    ids = [record["id"] for record in records(run("generate", *flags, "-n13").stdout_bytes)]
    assert sorted(r["id"] for r in records(run("convert", "made").stdout_bytes)) == sorted(ids[:12])
    assert records(run("generate", *flags, "--exclude=made").stdout_bytes)[0]["id"] == ids[12]

    before = files_in("made")
    assert "also an input" in run("convert", "made", "-omade/data/train.parquet", "--force").stderr
    assert files_in("made") == before
    assert "also an input" in run("dataset", "made", "-n3", "--exclude=made", "--force").stderr
    assert files_in("made") == before
