"""Titles and authors, from every input that has them to every output that can."""

import csv
import json

import pytest

from lampwright_solver.formats.reading import read_text

GRID, ID = ".3.\n..#\n", "3x2:a3cB"
BOTH, TITLE = {"title": "Monday", "author": "Ann"}, {"title": "Monday"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"My puzzles\n\nMonday\n======\n\n{GRID}", TITLE),
        (f"## Monday (3x2)\n{GRID}", TITLE),
        (f"Monday\nAuthor: Ann\n2 3\n{GRID}", BOTH),
        (f"Monday\n{GRID}Author: Ann\n", BOTH),
        ("Monday,,\nAuthor,Ann,\n,3,\n,,X", BOTH),
        (f"Monday\nby Ann\n{GRID}", TITLE),
        (f"The Answer\n{GRID}", {"title": "The Answer"}),
        (f"Title: Lights Out at 9x9\n{GRID}", {"title": "Lights Out at 9x9"}),
        (f"Dawn № 5½\n{GRID}", {"title": "Dawn № 5½"}),
        (f"Cafe\u0301\n{GRID}", {"title": "Café"}),
        (f"| Title | Author | Link |\n|---|---|---|\n| Monday | Ann | {ID} |", BOTH),
        ('Name;Author;Grid\nMonday;Ann;".3.\n..#"', BOTH),
        (f"From the archive\nTitle: Monday\nAuthor: Ann\n{GRID}", BOTH),
        (f"Stand by Me\n{GRID}", {"title": "Stand by Me"}),
        (f"Monday\n{ID}", TITLE),
        (f"Monday: {ID}", TITLE),
        (f"Title,Setter,Link\nMonday,Ann,{ID}", BOTH),
        (f"Name,Set by,Where to play\nMonday,Ann,{ID}", BOTH),
        (json.dumps({"rows": [".3."], "name": "Monday", "Creator": "Ann"}), BOTH),
        (f"Monday\nSetter: Ann\n{GRID}", BOTH),
        (f"link,title,author\n{ID},Monday,Ann", BOTH),
        ("begin\ntitle Monday\nauthor Ann\nrows 2\ncols 3\nproblem\n- 3 -\n- - x\nend", BOTH),
        ('pzprv3.1\nlightup\n1\n1\n.\ninfo:{\n "metadata": {"author": "Ann"}}', {"author": "Ann"}),
        (json.dumps({"name": "Monday", "meta": {"author": "Ann"}, "link": ID}), BOTH),
        (json.dumps({"rows": [".3."], "title": " Mon\nday\0\ud800"}), {"title": "Mon day ?"}),
        (f"Monday\n{ID}\nAuthor: Ann\n", BOTH),
        (f"## Monday\n\n{GRID}\nAuthor: Ann\n\n\n", BOTH),
        (f"## Monday\n**Author:** Ann\n\n{GRID}", BOTH),
        (f"## Monday\n\n- **Author**: Ann\n\n{GRID}", BOTH),
        (f"- Monday: {ID}", TITLE),
        (f"* **Monday:** {ID}", TITLE),
        ("1. [Monday](https://puzz.link/p?akari/3/2/gdg./)", TITLE),
        (f"|**Title**|**Author**|**Link**|\n|-|-|-|\n|**Monday**|Ann|[play]({ID})|", BOTH),
        (f"Akari 3x2\n{GRID}", {}),
        (f"Source: https://example.org/\n{GRID}", {}),
        (f"```text\n{GRID}```", {}),
        (f"day,link\n1,{ID}", {}),
        (f"Here is one that I made last night.\n\n{GRID}", {}),
    ],
)
def test_credits_are_read(text, expected):
    assert [entry.credits for entry in read_text(text)] == [expected]


def test_one_puzzles_credits_do_not_pass_to_the_next(run):
    entries = read_text(f"Monday\n{GRID}Author: Ann\n\n{GRID}# a note\n\n{GRID}")
    assert [entry.credits for entry in entries] == [BOTH, {}, {}]
    shown = run("solve", "--explain", f"Monday\n{GRID}", ID).stdout
    assert [entry.credits for entry in read_text(shown)] == [TITLE, {}]


@pytest.mark.parametrize("puzzle", [GRID, f"{ID}\n"])
@pytest.mark.parametrize(
    ("layout", "gap"),
    [
        ("{title}\n{puzzle}Author: {author}\n", "\n"),
        *[("{title}\nAuthor: {author}\n{puzzle}", gap) for gap in ("", "\n")],
        *[("Author: {author}\n{title}\n{puzzle}", gap) for gap in ("", "\n")],
    ],
)
def test_each_puzzle_keeps_its_own_author(layout, gap, puzzle):
    credits = [BOTH, {"title": "Tuesday", "author": "Bob"}]
    text = gap.join(layout.format(puzzle=puzzle, **each) for each in credits)
    assert [entry.credits for entry in read_text(text)] == credits


@pytest.mark.parametrize("puzzle", [GRID, f"{ID}\n"])
@pytest.mark.parametrize(
    "between", ["Author: Ann\n", "Author: Ann\nTuesday\n", "\nAuthor: Ann\n\nTuesday\n"]
)
def test_an_author_who_may_be_either_puzzles_is_refused(between, puzzle):
    first, refusal, second = read_text(f"Monday\n{puzzle}{between}{puzzle}")
    assert "may belong to the puzzle above or to the one below" in refusal.reason
    assert (first.author, second.author) == (None, None)


def test_a_blank_line_ends_a_markdown_table():
    table = f"| Title | Link |\n|---|---|\n| Monday | {ID} |\n"
    text = f"{table}\nAnd one more.\n\n## Tuesday\n\n| . | 3 | . |\n|---|---|---|\n| . | . | # |\n"
    assert [entry.title for entry in read_text(text)] == ["Monday", "Tuesday"]


def test_a_long_title_is_cut_with_a_warning():
    [entry] = read_text(json.dumps({"rows": [".3."], "title": "a" * 999}))
    assert (len(entry.title), entry.warnings) == (200, ("the title is cut to 200 characters",))


RISKY = ["=1+1", "+1", "-x", "@SUM(A1)", "'=1", "1/2", "007", "NA", "True"]
PLAIN = ['A "b" , c', "'Tis", "美術館 …", "Lights Out 7x7", ID, 'x", author "y', "id,rows", "a\\"]


@pytest.mark.parametrize("format", ["jsonl", "csv", "text"])
def test_any_title_comes_back_as_it_was(run, format):
    given = [{}, *[{"title": text, "author": text} for text in RISKY + PLAIN]]
    lines = [json.dumps({"rows": [".3.", "..#"], "style": "crafted"} | each) for each in given]
    written = run("convert", "--format", format, input="\n".join(lines)).stdout
    entries = list(read_text(written))
    assert [entry.credits for entry in entries] == given
    if format == "csv":
        rows = list(csv.DictReader(written.splitlines()))
        assert [row["title"] for row in rows] == ["", *[f"'{text}" for text in RISKY], *PLAIN]
        assert {(row["stars"], row["style"]) for row in rows} == {("1", "crafted")}
    if format != "text":
        assert {entry.record["style"] for entry in entries} == {"crafted"}


def test_solve_carries_them(run):
    verdict = json.loads(run("solve", "--json", input=f"Monday\nAuthor: Ann\n{GRID}").stdout)
    assert verdict.items() >= BOTH.items()


@pytest.mark.parametrize(
    "rest",
    [
        "Tuesday\nAuthor: Bob\n",
        "Author: Bob\n3x2:a3\n",
        "Author: Bob\nhttps://puzz.link/p?\n",
        f"Author: Bob\ntitle,link\nTuesday,{ID}\n",
    ],
)
def test_the_author_of_what_follows_is_not_given_to_the_puzzle_before(rest):
    assert next(read_text(f"{GRID}\n{rest}")).author is None


@pytest.mark.parametrize("rest", ["", "Source: a book\n", '\n{"rows": [".3.", "..#"]}\n'])
def test_an_author_who_stands_apart_below_the_last_grid_is_its_own(rest):
    assert next(read_text(f"{GRID}\nAuthor: Ann\n{rest}")).author == "Ann"
