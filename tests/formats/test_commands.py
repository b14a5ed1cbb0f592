"""`solve` and `convert`, with files as people save them."""

import gzip
import json
import subprocess
import sys
from pathlib import Path

import drup
import pytest

ID, FLIP = "3x2:a3cB", "3x3:d074191345d1644c17058,5d0"
ROWS = [".3.", "..#"]
TEXT = "Rätsel für März\r\n.3.\r\n..#\r\n"
COMMAND = [sys.executable, "-m", "lampwright"]


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize(
    "content",
    [
        *[TEXT.encode(name) for name in ("utf-8", "utf-8-sig", "cp1252", "mac-roman", "utf-32")],
        *[(mark + TEXT).encode(f"utf-16-{end}") for mark in ("", "\ufeff") for end in ("le", "be")],
        "Задача\n.3.\n..#".encode("cp1251"),
        "Три\n.3.\n..#".encode("cp1251"),
        "美術館\n.3.\n..#".encode("shift-jis"),
        "美術館のパズル、月曜日の問題\n.3.\n..#".encode("utf-16-le"),
    ],
)
def test_any_encoding_in_a_file_or_a_pipe(run, content, pack):
    Path("puzzles").write_bytes(pack(content))
    result = run("solve", "--json", "puzzles", "-", input=pack(content))
    assert [record["rows"] for record in records(result)] == [ROWS, ROWS]
    assert (result.exit_code, result.stderr) == (0, "")


@pytest.mark.parametrize(
    ("title", "encoding"),
    [("Пятница", "cp1251"), ("Rätsel für März", "cp1252"), ("月曜日の問題", "cp932")],
)
@pytest.mark.parametrize("before", [0, 200_000])
def test_a_title_keeps_its_letters_however_late_it_comes(run, title, encoding, before):
    text = f"{' ' * 999}\n" * (before // 1000) + f"{title}\n.3.\n..#\n"
    [verdict] = records(run("solve", "--json", input=text.encode(encoding)))
    assert verdict["title"] == title


TITLES = {
    "cp1252": ["Mañana", "José Núñez", "Noël à Paris", "Così è", "Nº 5", "Café", "“Été”"],
    "cp1250": ["Łódź", "Poniedziałek", "Gdańsk", "Żółw", "Dvořák", "Pondělí", "Čtvrtek"],
    "cp1251": ["Пятница", "Три"],
    "cp932": ["美術館", "あかり"],
    "cp949": ["김철수"],
    "gb18030": ["星期一的谜题"],
}


@pytest.mark.parametrize("encoding", TITLES)
@pytest.mark.parametrize("others", [0, 9])
def test_a_short_title_keeps_its_letters_alone_or_among_english_ones(run, encoding, others):
    for title in TITLES[encoding]:
        text = f"title,link\n{title},{ID}\n" + f"The puzzle for another day,{ID}\n" * others
        assert records(run("solve", "--json", input=text.encode(encoding)))[0]["title"] == title


@pytest.mark.parametrize("title", ["Ève", "Sœur", "Lunedì", "Irène", "Tromsø", "£5 for 1 m³"])
def test_western_letters_that_polish_or_czech_could_explain_stay_western(run, title):
    [verdict] = records(run("solve", "--json", input=f"{title}\n{ID}".encode("cp1252")))
    assert verdict["title"] == title


def test_dots_that_a_word_processor_joined_are_read_in_its_encoding_too(run):
    [verdict] = records(run("solve", "--json", input="…\n.3.\n…".encode("cp1252")))
    assert verdict["rows"] == ["...", ".3.", "..."]


@pytest.mark.parametrize("name", ["puzles.txt", "x", "1", "out/7x7:easy.txt", "books/2026/12/x"])
def test_a_mistyped_name_is_no_such_file(run, name):
    result = run("solve", name)
    assert (result.exit_code, result.stderr) == (2, f"Error: {name}: no such file\n")


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"{\\rtf1\\ansi\n.3.\\\n..#}", "save it as plain text"),
        (b"PK\x03\x04....", "no .xlsx or .ods workbook"),
        (b"\x7fELF\x02\x01\0\0\0\0\0\0", "not text"),
        (gzip.compress(b".3.\n..#\n...\n")[:-9], "damaged or cut short"),
        (("é" * 99 + "\n").encode() * 1000 + b"\xe9\n", "mixes encodings"),
        (b"", "no puzzle found"),
    ],
    ids=lambda value: value if isinstance(value, str) else "content",
)
def test_a_file_that_is_no_puzzle(run, content, reason):
    Path("file").write_bytes(content)
    result = run("solve", "file")
    assert (result.exit_code, result.stdout) == (2, "")
    assert reason in result.stderr


def test_a_folder_is_refused_and_the_rest_are_done(run):
    result = run("solve", "--json", ".", ID)
    assert "is a directory" in result.stderr
    assert (result.exit_code, len(records(result))) == (2, 1)


@pytest.mark.parametrize(
    ("inputs", "status"), [([ID, FLIP], 0), ([ID, "2x2:d"], 1), (["3x2:a", "2x2:d", ID], 2)]
)
def test_exit_status_is_that_of_the_worst_input(run, inputs, status):
    assert run("solve", *inputs).exit_code == status


def test_a_bad_puzzle_is_reported_with_its_file_and_line(run):
    Path("ids.txt").write_text(f"{ID}\n3x2:a3c\n{FLIP}\n")
    result = run("solve", "--json", "ids.txt")
    assert [record["status"] for record in records(result)] == ["unique", "solvable"]
    assert result.stderr == "Error: ids.txt, line 2: the ID covers 5 of 6 squares\n"


def test_explain_adds_steps_and_no_grade_drops_the_grade(run):
    [plain], [explained], [ungraded] = (
        records(run("solve", "--json", *flags, ID)) for flags in ([], ["--explain"], ["--no-grade"])
    )
    assert (plain["grade"], plain["solution"]) == ("basic", [[0, 0], [0, 2], [1, 1]])
    assert sorted(s for step in explained["steps"] for s in step["place"]) == plain["solution"]
    assert "steps" not in plain
    assert "grade" not in ungraded


def test_readable_output_shows_the_solution_and_can_be_read_back(run):
    shown = run("solve", "--explain", ID, "2x2:d", FLIP).stdout
    assert "Akari 3×2: unique, grade basic" in shown
    assert "  . 3 .\n  . . #\nSolution:\n  o 3 o\n  . o #\nSteps:\n  1. The 3 at row 1" in shown
    assert "Other solution:" in shown
    again = records(run("solve", "--json", input=shown))
    assert [record["rows"] for record in again] == [ROWS, ["..", ".."], ["010", "111", "010"]]


def test_the_largest_board_is_solved(run):
    rows = [".#" * 100, "#." * 100] * 100
    [verdict] = records(run("solve", "--json", "--no-grade", input="\n".join(rows)))
    assert (verdict["status"], len(verdict["solution"])) == ("unique", 20_000)


def test_a_closed_pipe_ends_quietly(tmp_path):
    (tmp_path / "ids").write_text(f"{ID}\n" * 20_000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "solve", tmp_path / "ids"], **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("tatham", f"{ID}\n"),
        ("puzzlink", "https://puzz.link/p?akari/3/2/gdg./\n"),
        ("pzprv3", "pzprv3\nlightup\n2\n3\n. 3 . \n. . - \n\n"),
    ],
)
def test_convert_writes_the_notation(run, format, text):
    assert run("convert", "--format", format, input=TEXT).stdout == text


@pytest.mark.parametrize(
    "request_",
    [
        ["--level", "mixed"],
        ["--level", "easy", "--size", "5x8", "--steps", "--split", "50/25/25"],
        ["--game", "lightsout", "--stage", "3"],
    ],
)
def test_jsonl_to_csv_and_back_changes_nothing(run, request_):
    made = run("generate", "-n", 6, "--seed", 1, "--jobs", 1, *request_)
    assert run("convert", "-o", "all.csv.gz", input=made.stdout).exit_code == 0
    back = records(run("convert", "all.csv.gz"))
    assert back == records(made)
    assert len(records(made)) == 6


def test_a_format_that_a_game_lacks_is_refused_and_the_rest_are_written(run):
    result = run("convert", FLIP, ID, "--format", "puzzlink")
    assert "Lights Out has no puzzlink format" in result.stderr
    assert (result.exit_code, result.stdout.count("puzz.link")) == (2, 1)


def test_an_unsound_board_is_converted_without_a_solution(run):
    result = run("convert", "2x2:d")
    [record] = records(result)
    assert (result.exit_code, record["status"], record["solution"]) == (0, "multiple", None)
    assert "more than one solution" in result.stderr


def test_pictures_show_the_solution_only_when_asked(run):
    assert "<circle" not in run("convert", ID, "--format", "svg").stdout
    assert "<circle" in run("convert", ID, "--format", "svg", "--solution").stdout
    run("convert", ID, FLIP, "--format", "png", "-o", "pictures")
    assert len(list(Path("pictures").glob("*.png"))) == 2


def test_convert_loses_no_file(run):
    file = Path("mine.txt")
    file.write_text(ID)
    assert "already exists" in run("convert", FLIP, "-o", file).stderr
    assert "also an input" in run("convert", file, "-o", "./mine.txt", "--force").stderr
    assert run("convert", "missing.txt", "-o", file, "--force").exit_code == 2
    assert file.read_text() == ID
    assert run("convert", FLIP, "-o", file, "--force").exit_code == 0
    assert file.read_text().startswith("Lights Out 3×3")


@pytest.mark.parametrize("name", ["made.jsonl", "made.csv"])
def test_convert_adds_the_steps_and_splits_that_generate_does(run, name):
    extras = "--steps", "--split", "50/25/25"
    run("generate", "-n", 5, "--seed", 1, "-o", "bare.jsonl")
    run("generate", "-n", 5, "--seed", 1, *extras, "-o", name)
    run("convert", "bare.jsonl", *extras, "-o", f"added-{name}")
    run("convert", name, "-o", f"kept-{name}")
    made, added, kept = (Path(start + name).read_text() for start in ("", "added-", "kept-"))
    assert "technique" in made and made == added == kept


def test_another_formats_extension_is_refused(run):
    result = run("generate", "-o", "puzzles.arrow")
    assert result.exit_code == 2 and ".arrow" in result.stderr
    assert not Path("puzzles.arrow").exists()


def test_a_draft_shows_its_count_its_ambiguous_squares_and_why_the_steps_stop(run):
    shown = run("solve", "--explain", "4x2:bB0bBa").stdout
    assert "Akari 4×2: unsolvable" in shown and "the board has no solution" in shown
    shown = run("solve", "--explain", "4x1:bBa", "5x5:y").stdout
    assert "multiple, 2 solutions" in shown and "multiple, 100 or more solutions" in shown
    assert "Ambiguous squares:\n  ? ? # .\n" in shown
    assert "The steps stop here because the board has several solutions" in shown
    again = run("solve", "--json", "--explain", input=shown)
    assert [record["solutions"] for record in records(again)] == [2, 100]
    assert "several solutions" in records(again)[0]["stopped"]
    assert "Error" not in again.stderr


def test_proofs_are_written_for_sound_akari_alone(run):
    [made] = records(run("generate", "--level", "hard", "--seed", 1, "-n", 1, "--jobs", 1))
    result = run("convert", "--format", "proof", "-o", "out", "-", "2x2:d", input=json.dumps(made))
    assert (result.exit_code, "more than one solution" in result.stderr) == (1, True)
    cnf, proof = sorted(Path("out").iterdir())
    assert (cnf.name, proof.name) == (f"{made['id']}.cnf", f"{made['id']}.drup")
    assert drup.check_proof_from_files(str(cnf), str(proof)).outcome == drup.Outcome.VALID
    assert "no proof format" in run("convert", "--format", "proof", "-o", "out", FLIP).stderr
    assert "give -o FOLDER" in run("convert", "--format", "proof", ID).stderr
