"""The flags that order a puzzle, through the command."""

import csv
import io
import json

import pytest
from click.testing import CliRunner
from PIL import Image, ImageDraw

from lampwright.cli import main
from lampwright_solver import generate


def run(*arguments, jobs=1):
    return CliRunner().invoke(main, ["generate", "--jobs", str(jobs), *map(str, arguments)])


def records(*arguments):
    result = run(*arguments)
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


def walls_of(record):
    return ["".join(".#"[s != "."] for s in row) for row in record["rows"]]


def test_the_command_makes_what_the_function_does():
    flags = "--stars 2-3 --size 8x6 --numbers 123 --difficulty 10-90 -n 4 --seed 1"
    same = generate(stars=(2, 3), size=(8, 6), numbers="123", difficulty=(10, 90), count=4, seed=1)
    assert records(*flags.split()) == [puzzle.record() for puzzle in same]


def test_a_csv_has_columns_for_stars_and_style():
    [row] = csv.DictReader(io.StringIO(run("--stars", 2, "--format", "csv").stdout))
    assert (row["stars"], row["style"], row["level"]) == ("2", "crafted", "")


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv", "out.txt"])
def test_a_run_with_exclusions_resumes_to_the_same_bytes(tmp_path, name):
    flags = ["--stars", "1-2", "--size", 6, "--seed", 2]
    old, whole, resumed = tmp_path / "old.jsonl", tmp_path / f"whole.{name}", tmp_path / name
    first = records(*flags, "-n", 8)
    old.write_text("".join(json.dumps(first[at]) + "\n" for at in (0, 2, 5)))
    flags += ["--exclude", old]
    assert records(*flags, "-n", 5) == [first[at] for at in (1, 3, 4, 6, 7)]
    assert run(*flags, "-n", 9, "-o", whole, jobs=2).exit_code == 0
    assert run(*flags, "-n", 4, "-o", resumed).exit_code == 0
    assert run(*flags, "-n", 9, "-o", resumed, "--resume").exit_code == 0
    assert resumed.read_bytes() == whole.read_bytes()


def test_an_unreadable_exclusion_stops_the_run(tmp_path):
    result = run("--exclude", tmp_path / "missing.jsonl")
    assert result.exit_code == 2
    assert "cannot exclude" in result.output
    assert "no such file" in result.output


@pytest.mark.parametrize(("encoding", "gap"), [("utf-8", ""), ("utf-8-sig", ","), ("utf-16", "\t")])
def test_a_typed_shape_is_read_as_people_save_it(tmp_path, encoding, gap):
    shape = ["??????", "?#..#?", "??????", "??##??", "??????"]
    path = tmp_path / "shape.txt"
    path.write_bytes("".join(gap.join(row) + "\r\n" for row in shape).encode(encoding))
    assert records("--walls", path, "--seed", 3) == [generate(walls=shape, seed=3)[0].record()]


@pytest.mark.parametrize("format", ["jsonl", "text", "puzzlink"])
def test_any_puzzle_lends_its_walls(tmp_path, format):
    path = tmp_path / "model"
    assert run("--stars", 2, "--seed", 4, "--format", format, "-o", path).exit_code == 0
    [model], [made] = records("--stars", 2, "--seed", 4), records("--walls", path, "--stars", 1)
    assert walls_of(made) == walls_of(model)


@pytest.mark.parametrize(
    ("name", "mode", "ground"), [("t.png", "RGBA", (0, 0, 0, 0)), ("t.jpg", "RGB", "white")]
)
def test_a_pictures_shape_becomes_walls(tmp_path, name, mode, ground):
    picture = Image.new(mode, (220, 220), ground)
    ImageDraw.Draw(picture).rectangle((40, 40, 179, 79), fill="green")
    ImageDraw.Draw(picture).rectangle((100, 80, 119, 179), fill="gold")
    picture.save(tmp_path / name)
    [made] = records("--walls", tmp_path / name, "--size", 11, "--stars", 2, "--seed", 5)
    walls = walls_of(made)
    assert walls[2][2:9] == walls[3][2:9] == "#######"
    assert [row[5] for row in walls[4:9]] == ["#"] * 5
    assert "".join(walls).count("#") < 19 + 16


def test_a_picture_that_cannot_be_used_says_why(tmp_path):
    blank, cut = tmp_path / "blank.png", tmp_path / "cut.png"
    Image.new("RGB", (50, 50), "white").save(blank)
    cut.write_bytes(blank.read_bytes()[:60])
    for arguments, cause in [
        ([blank], "say with --size"),
        ([blank, "--size", 9], "shows no shape"),
        ([blank, "--size", 99999], "from 4×4 to 100×100"),
        ([cut, "--size", 9], "damaged or cut short"),
        ([tmp_path / "missing.png"], "no such file"),
    ]:
        result = run("--walls", *arguments)
        assert (result.exit_code, cause in result.output) == (2, True), result.output


@pytest.mark.parametrize(
    "text",
    [
        "Which tree?\n??.??\n?x.x?\n??.??\n??.??\n",
        "5x4\n?,?,,?,?\n?,#,,#,?\n?,?,,?,?\n?,?,,?,?\n",
        "5x4\n?\t?\t\t?\t?\n?\t#\t\t#\t?\n?\t?\t\t?\t?\n?\t?\t\t?\t?\n",
    ],
    ids=["title", "csv", "pasted sheet"],
)
def test_a_shape_is_read_as_a_typed_grid_is(tmp_path, text):
    (tmp_path / "shape").write_text(text)
    [expected] = generate(walls=["??.??", "?#.#?", "??.??", "??.??"], seed=3)
    assert records("--walls", tmp_path / "shape", "--seed", 3) == [expected.record()]


@pytest.mark.parametrize("flag", ["--exclude", "--walls"])
@pytest.mark.parametrize("how", ["--force", "--resume"])
def test_the_output_never_replaces_a_file_that_a_flag_read(tmp_path, flag, how):
    path = tmp_path / "old.jsonl"
    path.write_text(before := json.dumps(generate(level="easy", seed=1)[0].record()) + "\n")
    result = run(flag, path, "-o", path, how)
    assert (result.exit_code, path.read_text()) == (2, before)
    assert "is also an input" in result.output
