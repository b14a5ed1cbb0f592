"""What a book says, judged by reading its pages."""

import json
import re
from pathlib import Path

import pytest

from lampwright_solver.games import GAMES, prove_and_grade
from lampwright_solver.values import Board
from lampwright_solver.wording import ENGLISH
from tests.publish.printed import (
    BOOK,
    FLIP,
    SMALL,
    answers_in,
    book,
    chapters,
    marks_on,
    printed_on,
    puzzle_pages,
    puzzles_in,
    run,
    text_of,
)

AKARI = GAMES["akari"]
RANKS = ["Gentle", "Steady", "Tricky", "Tough", "Fiendish"]


def steps_of(board):
    return AKARI.explain(AKARI.solve(board))


def test_sections_climb_in_stars_and_size_and_the_answers_match():
    pages = book("-n", 10, "--seed", 5, "--stars", "1-5", "--save-puzzles", "saved.jsonl")
    puzzles, answers = puzzles_in(pages), answers_in(pages)
    saved = list(map(json.loads, Path("saved.jsonl").read_text().splitlines()))
    assert "10 puzzles, from gentle to fiendish" in text_of(pages[0])
    assert [p.stars for p in puzzles] == sorted([1, 2, 3, 4, 5] * 2)
    widths = [p.board.width for p in puzzles]
    assert (widths[0], widths[-1]) == (6, 14)
    assert all(first < second for first, second in zip(widths[::2], widths[1::2], strict=True))
    for number, (record, puzzle, answer) in enumerate(zip(saved, puzzles, answers, strict=True), 1):
        graded = prove_and_grade(puzzle.board)
        assert puzzle.caption == answer.caption == str(number)
        assert puzzle.board == answer.board == Board("akari", tuple(record["rows"]))
        assert (puzzle.bulbs, answer.bulbs) == ((), graded.solution)
        assert (puzzle.stars, record["style"]) == (graded.facts["stars"], "crafted")
    assert [name for name in chapters() if name in RANKS] == RANKS


@pytest.mark.parametrize("stars", ["1-5", "4"])
def test_every_technique_is_taught_once_and_before_a_puzzle_needs_it(stars):
    pages = book("-n", 10, "--seed", 2, "--stars", stars)
    texts, used = [text_of(page).replace(" ", "") for page in pages], set()
    for page in puzzle_pages(pages):
        so_far = "".join(texts[: page.page_number + 1])
        for puzzle in puzzles_in([page]):
            used |= {step.technique for step in steps_of(puzzle.board)}
        for name in used:
            assert so_far.count(AKARI.techniques[name].idea.replace(" ", "") + "Inthepicture") == 1
    for name, technique in AKARI.techniques.items():
        assert (technique.idea.replace(" ", "") in so_far) == (name in used)


def test_the_tutorial_has_every_step_of_a_puzzle_that_is_not_in_the_book():
    def tutorial(pages):
        first = chapters()["How to play Akari"] - 1
        return printed_on(pages[first])[0].board, pages[first : list(chapters().values())[2] - 1]

    board, pages = tutorial(book(SMALL))
    text, steps = text_of(*pages), steps_of(board)
    assert all(rule in text for rule in ENGLISH.rules("akari"))
    for number, step in enumerate(steps, 1):
        # The digits and letters of its picture may come between.
        assert re.search(rf"Step {number}[\dA-Z ]+{re.escape(step.labelled_text)}", text)
    Path("same.json").write_text(json.dumps({"game": "akari", "rows": board.rows}))
    assert AKARI.fingerprint(tutorial(book("same.json"))[0]) != AKARI.fingerprint(board)


def test_the_contents_and_the_pointers_to_answers_give_the_right_pages():
    pages = book("-n", 14, "--seed", 1, "--per-page", 1, "--hints", "--author", "Ann Lee")
    assert re.search(r"Copyright © 2\d\d\d Ann Lee\.", text_of(pages[1]))
    assert list(chapters())[:2] == ["How to play Akari", "Gentle"]
    for name, number in chapters().items():
        assert name in text_of(pages[number - 1])
    for number, page in enumerate(pages[3:], 4):
        assert str(number) in page.extract_text().splitlines()[-1].split()
    for page in puzzle_pages(pages)[-3:]:
        targets = re.search(r"Hints on page (\d+) · Answers on page (\d+)", text_of(page)).groups()
        (puzzle,) = puzzles_in([page])
        for target in targets:
            there = printed_on(pages[int(target) - 1])
            assert (puzzle.caption, puzzle.board) in [(b.caption, b.board) for b in there]


def test_a_hint_is_a_picture_of_the_first_key_step_with_its_conclusion():
    pages = book("-n", 8, "--seed", 1, "--stars", "1-4", "--hints")
    hint_pages = pages[chapters()["Hints"] - 1 : chapters()["Answers"] - 1]
    hints = [hint for page in hint_pages for hint in printed_on(page)]
    notes = re.findall(
        r"(\d+) ?page (\d+)[\d ]+(.+?) (Place the bulb|No bulb goes on)", text_of(*hint_pages)
    )
    for puzzle, hint, note in zip(puzzles_in(pages), hints, notes, strict=True):
        steps = steps_of(puzzle.board)
        key_steps = [s for s in steps if s.stars == puzzle.stars]
        step = next(s for s in key_steps if puzzle.stars > 1 or s.place)
        number, lesson, title, conclusion = note
        assert (number, hint.board) == (puzzle.caption, puzzle.board)
        assert hint.decided == {*step.place, *step.close}
        assert title == AKARI.techniques[step.technique].title
        assert title in text_of(pages[int(lesson) - 1])
        assert conclusion.startswith("Place") == bool(step.place)
    book(SMALL)
    assert "Hints" not in chapters()


@pytest.mark.parametrize("paper", ["a4", "letter", "6x9", "a5"])
def test_no_page_that_teaches_is_half_empty(paper):
    pages = book("-n", 18, "--seed", 1, "--stars", "1-3", "--paper", paper)
    teaching = [page for page in pages if re.search(r"Step \d|In the picture", text_of(page))]
    assert len(teaching) > 3
    for marks in map(marks_on, teaching):
        folio = max(character["top"] for character in marks.chars)
        things = [thing for thing in (*marks.chars, *marks.lines) if thing["bottom"] < folio]
        assert max(thing["bottom"] for thing in things) > 0.6 * marks.height


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_authors_own_text_is_printed(encoding):
    wrapped = "This line is as long as those of an editor that wraps them, Ann\r\nLee’s café."
    texts = {
        "intro": f"# Welcome\r\n\r\n{wrapped}\r\n- <b>One</b> #panic() $x$",
        "rules": "Light it all.",
    }
    texts["copyright"] = "© Lamp Press\r\nISBN 000"
    for name, text in texts.items():
        Path(name).write_bytes(text.encode(encoding))
    pages = book(SMALL, *[word for name in texts for word in (f"--{name}", name)])
    assert chapters()["Welcome"] == 4
    assert "wraps them, Ann Lee’s café. • <b>One</b> #panic() $x$" in text_of(pages[3])
    assert "© Lamp Press\nISBN 000" in pages[1].extract_text()
    assert "Light it all." in text_of(pages[4])
    assert ENGLISH.rules("akari")[0] not in text_of(*pages)


def test_titles_credits_and_the_inputs_order_are_kept():
    made = run("generate", "--level", "mixed", "-n", 3, "--seed", 1).stdout.splitlines()
    records = [json.loads(line) for line in reversed(made)]
    records[0] |= {"title": "The Long Corridor", "author": "Zoë"}
    Path("mine.jsonl").write_text("\n".join(map(json.dumps, records)))
    rows = [tuple(record["rows"]) for record in records]
    pages = book("mine.jsonl", "--keep-order")
    assert [puzzle.board.rows for puzzle in puzzles_in(pages)] == rows
    assert "The Long Corridor by Zoë" in text_of(*puzzle_pages(pages))
    assert [puzzle.board.rows for puzzle in puzzles_in(book("mine.jsonl"))] == rows[::-1]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["--author", "Ann \U0010fffd"], "the author has '\\U0010fffd' (U+10FFFD), which no font"),
        (["--accent", "reddish", "--cover", "cover.pdf"], "'reddish' is not a colour"),
        (["--accent", "red"], "go with --cover"),
        (["--volume", 0], "not in the range"),
        ([SMALL, "--paper", "4x6", "--blurb", __file__, "--cover", "book2.pdf"], "does not fit"),
        (["--title", "a" * 121], "over the limit of 120"),
        (["--per-page", 3], "'3' is not one of"),
        (["--paper", "folio"], "not a size of paper"),
        (["--paper", "148x210"], "in inches unless it ends in mm"),
        (["--paper", "0x9"], "from 4 to 18 inches"),
        (["--font", __file__], "must be a .ttf, .otf or .ttc file"),
        (["--intro", "missing.txt"], "does not exist"),
        (["--stars", "4-2"], "not 1 to 5 stars"),
        (["--stars", 2, "--level", "easy"], "not both"),
        (["--stars", 2, "--game", "lightsout"], "Lights Out has no stars"),
        (["--reserve"], "goes with --bank"),
        (["--cover", BOOK], "a file of their own"),
        (["--cover", "cover.png"], "a cover is a PDF"),
        (["--cover", "missing/cover.pdf"], "cannot write"),
        (["--exclude", "missing.jsonl"], "no such file"),
        (["--exclude", "earlier.pdf"], "give the file that its --save-puzzles wrote"),
        (
            ["--level", "easy", "--size", 25, "-n", 1, "--paper", "6x9", "--large-print"],
            "too large",
        ),
        (["--exclude", __file__, "--save-puzzles", __file__], "is also an input"),
        (["-o", "book.txt"], "a book is a PDF"),
        (["-o", "missing/book.pdf", "-n", 1], "cannot write"),
        (["puzles.txt"], "no such file"),
        ([SMALL, "-n", 2], "the input has 1 puzzle for this book, not 2"),
        ([SMALL, "--bank"], "takes no --bank"),
        (["--bank"], "there is no bank at"),
    ],
)
def test_a_bad_request_is_refused_and_leaves_no_book(arguments, reason):
    result = run("book", "-o", BOOK, *arguments)
    assert (result.exit_code, list(Path().glob("book*"))) == (2, [])
    assert reason in result.stderr


def test_a_file_is_replaced_only_when_asked_and_a_seed_fixes_the_bytes():
    book("-n", 2, "--seed", 1)
    first = BOOK.read_bytes()
    assert "already exists" in run("book", "-n", 1, "-o", BOOK).stderr
    assert "already exists" in run("book", "-n", 1, "-o", "new.pdf", "--cover", BOOK).stderr
    assert BOOK.read_bytes() == first
    book("-n", 1)
    assert BOOK.read_bytes() != first
    book("-n", 2, "--seed", 1)
    assert BOOK.read_bytes() == first


def test_both_games_share_a_book_unless_one_is_chosen():
    text = text_of(*book(FLIP, SMALL, "--hints"))
    assert all(words in text for words in ("play Akari", "play Lights Out", "Par 1"))
    assert "Akari" not in text_of(*book(FLIP, SMALL, "--game", "lightsout"))
