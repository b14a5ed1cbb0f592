"""The first visit's lesson, and the lesson of each technique."""

import json

import pytest
from playwright.sync_api import expect

from lampwright.api.pages import files
from lampwright_solver import explain
from lampwright_solver.games import GAMES, make_spec
from lampwright_solver.sampling import make_puzzle
from lampwright_solver.values import Board
from tests.browser.player import PHONE, stored


def lessons_of(game):
    module = files.contents()[f"languages/en/{game}/lessons.js"].decode()
    return json.loads(module.removeprefix("export default ").removesuffix(";\n"))


@pytest.mark.parametrize("game", GAMES)
def test_every_technique_has_boards_that_use_it(game):
    lessons = lessons_of(game)
    assert [lesson["name"] for lesson in lessons] == list(GAMES[game].techniques)
    for lesson in lessons:
        for board in lesson["boards"]:
            assert GAMES[game].solve(Board(game, tuple(board["rows"]))).sound
            assert {step["technique"] for step in board["steps"]} == {lesson["name"]}


def test_each_practice_board_needs_its_technique():
    # No puzzle that needs a search is ever made, so that lesson is followed by what-ifs.
    for lesson in lessons_of("akari"):
        wanted = "what_if" if lesson["name"] == "search" else lesson["name"]
        puzzle = make_puzzle(make_spec("akari", None, **lesson["practice"]), 1)
        assert wanted in {step.technique for step in explain(puzzle.board)}


def test_a_first_visit_offers_a_lesson_before_the_clock_runs(visit):
    player = visit("/akari?level=easy", newcomer=True, **PHONE)
    expect(player.square(0, 0)).to_be_hidden()
    player.spend(100)
    player.button("Learn it in a minute").tap()
    player.shows("Your aim is to light")
    player.spend(100)
    player.press((3, 3))
    player.shows("not about that square")
    player.press((0, 1), (1, 0), (2, 3), (2, 3), (3, 2), (3, 2), (3, 3))
    assert player.marked("bulb") == set(player.solution())
    player.button("Play the puzzle").tap()
    player.spend(2)
    player.reads({"Time": "0:02"})
    player.go("/akari?level=medium")
    expect(player.square(0, 0)).to_be_visible()


def test_the_rules_of_lights_out_end_on_a_dark_board(visit):
    player = visit("/learn/lightsout/rules")
    player.press((2, 3), (4, 1), (0, 0))
    player.shows("Lesson complete")
    assert set("".join(player.board().rows)) == {"0"}


@pytest.mark.parametrize(
    ("game", "name"), [("akari", "facing_sides"), ("akari", "counting"), ("lightsout", "chase")]
)
def test_a_lesson_shows_then_asks_then_leads_to_practice(visit, game, name):
    lesson = next(each for each in lessons_of(game) if each["name"] == name)
    player = visit("/learn")
    player.follow(player.link(lesson["title"]))
    for board, words in zip(lesson["boards"], ("labelled_text", "nudge"), strict=True):
        if words == "nudge":
            player.button("Your turn").click()
        for step in board["steps"]:
            player.shows(step[words])
            player.button("Show me").press("Enter")
            player.shows(step["labelled_text"])
            player.press(*step["place"], *step["close"], *step["close"])
    player.shows(lesson["moral"])
    player.follow(player.link("Practise"))
    assert name in {step.technique for step in explain(player.board())}
    expect(player.go("/learn").link(lesson["title"])).to_contain_text("Done")


def test_the_lines_of_a_count_run_through_their_squares(visit):
    lesson = next(each for each in lessons_of("akari") if each["name"] == "counting")
    [step] = lesson["boards"][0]["steps"]
    player = visit("/learn/akari/counting", **PHONE)
    bars = player.page.locator(".hint-lines i")
    expect(bars).to_have_count(len(step["lines"]))
    for bar, line in zip(bars.all(), step["lines"], strict=True):
        ends = [centre_of(player.square(*end)) for end in line.values()]
        assert centre_of(bar) == pytest.approx(sum(ends) / 2, abs=1)
        assert set(map(tuple, line.values())) <= player.marked("on a line of the hint")
    player.press(*step["place"], *step["close"], *step["close"])
    expect(bars).to_have_count(0)


def centre_of(element):
    box = element.bounding_box()
    return complex(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_the_first_lesson_is_not_offered_to_one_who_has_done_it(visit):
    done = stored({"preferences": {"akari/lesson/rules": True}})
    player = visit("/akari?level=Hard", storage=done, newcomer=True)
    expect(player.page.get_by_role("grid")).to_be_visible()
    expect(player.button("Just play")).to_have_count(0)
