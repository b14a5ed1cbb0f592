"""Steps, hints and broken rules in each language, and as data."""

import json
import re
from datetime import date

import pytest
from click.testing import CliRunner

from lampwright.cli import main
from lampwright_solver import PuzzleError, check, explain, generate, hint, prompt
from lampwright_solver.values import Line, NamedClue, Sides, message
from lampwright_solver.wording import LANGUAGES, language_named

SMALL = "3x2:a3cB"
WORDS = {"text", "nudge", "labels", "labelled_text"}


@pytest.fixture(scope="module")
def steps():
    puzzles = [generate(stars=stars, size=(8, 8), seed=1)[0] for stars in (2, 3, 4, 5)]
    puzzles += generate("lightsout", "hard", seed=1)
    return [step for puzzle in puzzles for step in explain(puzzle)]


@pytest.mark.parametrize("code", LANGUAGES[1:])
def test_only_the_words_of_a_step_change(steps, code):
    for step in steps:
        other = language_named(code).step(step)
        ours, theirs = (each.record() for each in (step, other))
        assert {name for name in ours if ours[name] != theirs[name]} | {"labels"} == WORDS
        assert {square for _, square in other.labels} == {square for _, square in step.labels}
        named = re.findall(r"(?<![A-Za-z])[A-Z]+(?![A-Za-zäöü])", other.labelled_text)
        assert list(dict.fromkeys(named)) == [letter for letter, _ in other.labels]
        assert not re.search(r"[{}\[\]]|\brow\b|  ", other.text + other.nudge)


def test_an_app_can_word_a_step_from_its_json(steps):
    def argument(value):
        match value:
            case {"square": square, "number": number}:
                return NamedClue(tuple(square), number)
            case {"start": start, "end": end}:
                return Line(tuple(start), tuple(end))
            case {"around": around, "squares": squares}:
                return Sides(tuple(around), tuple(map(tuple, squares)))
            case [int(), int()]:
                return tuple(value)
            case list():
                return list(map(argument, value))
        assert isinstance(value, int)
        return value

    def told(*messages):
        return language_named("en").tell(
            *[(m["key"], {k: argument(v) for k, v in m["arguments"].items()}) for m in messages]
        )

    for step in steps:
        record = step.record()
        assert json.loads(json.dumps(record)) == record
        assert (told(*record["messages"]), told(record["nudge_message"])) == (step.text, step.nudge)


@pytest.mark.parametrize(
    ("code", "one", "three", "day"),
    [
        (
            "en",
            "The 3 at row 1, column 2 has 1 bulb beside it.",
            "A bulb at row 1, column 1; row 2, column 2; or row 3, column 3 would",
            "Monday, 1 March 2027",
        ),
        (
            "de",
            "Neben der 3 in Zeile 1, Spalte 2 steht 1 Lampe.",
            "Eine Lampe in Zeile 1, Spalte 1; in Zeile 2, Spalte 2 oder in Zeile 3, Spalte 3 ließe",
            "Montag, 1. März 2027",
        ),
        (
            "ja",
            "1行2列の「3」の隣の照明が1個になっています。",
            "1行1列、2行2列または3行3列に照明を置くと",
            "2027年3月1日月曜日",
        ),
    ],
)
def test_plurals_lists_and_dates(code, one, three, day):
    language = language_named(code)
    assert one in [broken.text for broken in check(SMALL, [(0, 0)], language=code)]
    assert language.tell(message("blocked_number", close=[(0, 0), (1, 1), (2, 2)])).startswith(
        three
    )
    assert language.date(date(2027, 3, 1)) == day


@pytest.mark.parametrize(
    ("count", "others", "english", "german"),
    [
        (2, 0, "two lines (row 1) to", "zwei Linien (Zeile 1)."),
        (1, 1, "one line (row 1) and one other place to", "Linie (Zeile 1) und einen weiteren"),
        (2, 3, "two lines (row 1) and three other places to", "und drei weitere Plätze."),
    ],
)
def test_a_count_names_its_other_places(count, others, english, german):
    said = {"clues": [NamedClue((1, 1), 2)], "bulbs": 3, "lines": [Line((0, 0), (0, 2))]}
    told = message("counting.full_lines", count=count, others=others, **said)
    assert english in language_named("en").tell(told)
    assert german in language_named("de").tell(told)


def test_hints_of_every_kind_are_translated():
    wrong = hint(SMALL, [(1, 0)], [(0, 0), (0, 2)], language="de")
    assert wrong.text.endswith("ist falsch, ebenso 2 weitere Markierungen.")
    assert wrong.mistakes == hint(SMALL, [(1, 0)], [(0, 0), (0, 2)]).mistakes
    assert hint(SMALL, language="de").nudge == "Sehen Sie sich die 3 in Zeile 1, Spalte 2 an."
    assert "完成" in hint(SMALL, [(0, 0), (0, 2), (1, 1)], language="ja").text


def test_a_prompt_is_translated():
    assert "2 Zeilen und 3 Spalten" in prompt(SMALL, language="de")


@pytest.mark.parametrize("code", ["fr", "", None, ["de"], "../en"])
def test_another_language_is_refused(code):
    with pytest.raises(PuzzleError, match="choose from en, de, ja"):
        explain(SMALL, language=code)


@pytest.mark.parametrize(
    "command",
    [
        ["solve", "--explain", "--json", SMALL],
        ["convert", "--steps", SMALL],
        ["generate", "--steps", "--level", "easy", "--seed", "1", "-j", "1"],
    ],
)
def test_commands_speak_english_unless_asked(command):
    for flags, word in (([], "bulb"), (["--language", "de"], "Lampe"), (["--language=JA"], "照明")):
        result = CliRunner().invoke(main, [*command, *flags])
        assert word in json.loads(result.stdout)["steps"][0]["text"]


def test_the_reason_that_steps_stop_is_translated():
    result = CliRunner().invoke(main, ["solve", "--explain", "2x2:d", "--language", "de"])
    assert "weil das Rätsel mehrere Lösungen hat" in result.stdout
