import gzip
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from lampwright.batch import Candidates
from lampwright.cli import main

AKARI = "--level easy --seed 5"
# Many repeats, so that a record's place in the file is not the number of its draw.
LIGHTS = "--game lightsout --level easy --seed 5"


def generate(flags, count, path, status=0):
    arguments = ["generate", "--jobs", "1", *flags.split(), "-n", str(count), "-o", str(path)]
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


@pytest.mark.parametrize(
    ("flags", "count", "name"),
    [
        (LIGHTS, 300, "a.jsonl"),
        (f"{LIGHTS} --split 80/10/10 --steps", 200, "a.csv"),
        (LIGHTS, 1500, "a.jsonl.gz"),
        (LIGHTS, 1500, "a.csv.gz"),
        (f"{LIGHTS} --steps", 200, "a.txt"),
        (LIGHTS, 300, "a.tatham"),
        (AKARI, 20, "a.puzzlink"),
        (AKARI, 20, "a.pzprv3"),
        (f"{AKARI} --level mixed", 10, "a.jsonl"),
    ],
)
def test_a_file_cut_anywhere_is_finished_to_the_same_bytes(flags, count, name, tmp_path):
    path = tmp_path / name
    generate(flags, count, path)
    whole = path.read_bytes()
    cuts = [0, 1, 30, 200, *range(len(whole) // 5, len(whole), len(whole) // 5), -2, -1, None]
    for cut in cuts:
        path.write_bytes(whole[:cut])
        generate(f"{flags} --resume", count, path)
        assert path.read_bytes() == whole, cut


@pytest.mark.parametrize("name", ["a.jsonl", "a.csv", "a.jsonl.gz"])
def test_a_finished_file_grows_and_tells_its_own_seed(name, tmp_path):
    path, unbroken = tmp_path / name, tmp_path / f"unbroken-{name}"
    seeded = "--game lightsout --seed 281474976710655"
    generate(seeded, 1200, unbroken)
    generate(f"{seeded} --resume", 1, path)
    for count in (2, 700, 1200):
        generate("--game lightsout --resume", count, path)
    assert path.read_bytes() == unbroken.read_bytes()


@pytest.mark.parametrize("name", ["a.jsonl", "a.csv"])
def test_seeds_tell_the_place_so_that_no_repeat_is_made_again(name, tmp_path, monkeypatch):
    generate(LIGHTS, 1000, tmp_path / name)
    made, make = [], Candidates.puzzle
    monkeypatch.setattr(Candidates, "puzzle", lambda run, n: made.append(n) or make(run, n))
    generate(f"{LIGHTS} --resume", 1000, tmp_path / name)
    *beginning, last = made
    assert beginning == [0, 1] and last > 1000


def test_a_folder_of_pictures_is_finished(tmp_path):
    generate(f"{AKARI} --format svg", 2, tmp_path)
    generate(f"{AKARI} --format svg --resume", 5, tmp_path)
    assert len(list(tmp_path.iterdir())) == 5


@pytest.mark.parametrize(
    "other",
    [
        "--seed 6",
        "--level hard",
        "--level mixed",
        "--size 8x8",
        "--black 30",
        "--symmetry none",
        "--steps",
        "--split 70/20/10",
        "--format csv",
        "--game lightsout",
    ],
)
def test_other_arguments_are_refused(other, tmp_path):
    path, flags = tmp_path / "a.jsonl", f"{AKARI} --split 80/10/10"
    generate(flags, 100, path)
    before = path.read_bytes()
    assert "cannot resume" in generate(f"{flags} {other} --resume", 200, path, status=2)
    assert path.read_bytes() == before


@pytest.mark.parametrize("name", ["a.jsonl", "a.csv"])
@pytest.mark.parametrize("flag", ["--steps", "--split 80/10/10"])
def test_a_forgotten_flag_is_named(name, flag, tmp_path):
    generate(f"{AKARI} {flag}", 2, tmp_path / name)
    refusal = generate(f"{AKARI} --resume", 3, tmp_path / name, status=2)
    assert f"made with {flag.split()[0]}; resume it that way" in refusal


def test_another_generator_version_is_refused(tmp_path):
    path = tmp_path / "a.jsonl"
    generate(AKARI, 3, path)
    path.write_bytes(path.read_bytes().replace(b'"generator":', b'"generator":9'))
    assert "generator 9" in generate(f"{AKARI} --resume", 5, path, status=2)


@pytest.mark.parametrize("name", ["export.jsonl.gz", "export.csv"])
def test_an_older_release_s_file_is_told_how_to_go_on(name, tmp_path):
    old = Path(shutil.copy(Path(__file__).parents[1] / "fixtures" / "v1" / name, tmp_path))
    before = old.read_bytes()
    assert f"--exclude {old} in place" in generate(f"{AKARI} --resume", 25, old, status=2)
    assert old.read_bytes() == before
    generate(f"{AKARI} --exclude {old}", 5, tmp_path / "rest.jsonl")
    assert len((tmp_path / "rest.jsonl").read_text().splitlines()) == 5


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", b"my notes, with no line end"),
        ("a.txt", b"my\nnotes\n\n"),
        ("a.jsonl.gz", b"not gzip"),
        ("a.jsonl.gz", gzip.compress(b"my notes\n")),
        ("a.jsonl.gz", gzip.compress(b"my notes\n" * 99)[:-12]),
    ],
)
@pytest.mark.parametrize("flags", ["", AKARI])
def test_a_stranger_s_file_is_left_alone(flags, name, content, tmp_path):
    path = tmp_path / name
    path.write_bytes(content)
    assert "cannot resume" in generate(f"{flags} --resume", 5, path, status=2)
    assert path.read_bytes() == content


@pytest.mark.parametrize("name", ["a.jsonl", "a.tatham"])
def test_two_runs_joined_together_are_refused(name, tmp_path):
    path, other = tmp_path / name, tmp_path / f"other-{name}"
    generate(AKARI, 5, path)
    generate("--level easy --seed 6", 5, other)
    path.write_bytes(path.read_bytes() + other.read_bytes())
    assert "edited" in generate(f"{AKARI} --resume", 20, path, status=2)


def test_a_file_that_is_already_longer_is_not_cut(tmp_path):
    generate(AKARI, 5, tmp_path / "a.csv")
    assert "already holds 5" in generate(f"{AKARI} --resume", 3, tmp_path / "a.csv", status=2)
