"""Hints in two stages, and messages that are true and can be seen."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import PHONE, publish

FREE = "/akari?level=easy&free=1"


@pytest.fixture
def known(database):
    return publish(database, "akari", "...1.", "#....", "..4..", "....#", ".1...")


def test_a_hint_nudges_then_explains_with_letters_and_counts_once(visit, known):
    player = visit(known)
    expect(player.page.get_by_role("img", name="1 star of 5")).to_be_visible()
    player.button("Hint").click()
    for _ in range(2):
        player.shows("Look at the 4")
        assert player.marked("hint: look here") == {(2, 2)}
        assert player.marked("hint: put a bulb here") == set()
        player.reload()

    player.button("Hint").click()
    player.shows("The 4 at A")
    assert player.marked("labelled A") == {(2, 2)}
    assert player.square(2, 2).evaluate("e => getComputedStyle(e, '::after').content") == '"A"'
    lesson = player.link("Lesson: A full number")
    assert lesson.get_attribute("href").endswith("/learn/akari/full_number")
    player.button("Close").click()
    player.explain_hint()

    sides = player.marked("hint: put a bulb here")
    assert sides == {(1, 2), (2, 1), (2, 3), (3, 2)}
    player.button("Copy link").click()
    player.shows("/p/")
    player.press(sides.pop())
    expect(player.button("Apply hint")).to_be_visible()
    player.press(*sides)
    expect(player.button("Apply hint")).to_be_hidden()
    assert player.marked("labelled A") == set()
    player.reads({"Hints": 1})


def test_a_hint_about_mistakes_goes_when_one_is_corrected(visit, known):
    player = visit(known)
    player.square(1, 2).click(button="right")
    player.press((1, 1))
    player.explain_hint()
    assert player.marked("hint: this is wrong") == {(1, 1), (1, 2)}
    player.square(1, 2).press("Space")
    expect(player.button("Apply hint")).to_be_hidden()
    assert player.marked("hint: this is wrong") == set()
    player.explain_hint()
    player.button("Apply hint").press("Enter")
    assert player.marked("bulb") == {(1, 2)}


def test_hints_alone_finish_but_set_no_best(visit):
    player = visit(FREE)
    board = player.board()
    player.spend(40)
    player.press(*player.solution()[2:])
    for _ in range(49):
        if player.region("Result").is_visible():
            break
        for name in ("Hint", "Show why", "Apply hint"):
            player.button(name).press("Enter")
    player.shows("doesn’t count as a best")
    player.reads({"Best": "–"})
    player.until(lambda: player.stats(board)["solves"] == 1)
    assert player.stats(board)["best_ms"] is None


def test_a_wait_and_a_failure_are_seen_cost_nothing_and_pass(visit, known):
    player = visit(known, **PHONE)
    player.profile.failures_expected = True
    held = []
    player.page.route("**/hint", lambda route: held.append(route))
    player.button("Hint").tap()
    player.until(lambda: held)
    player.spend(0.5)
    expect(player.page.get_by_text("Looking for a hint…")).to_be_in_viewport(ratio=1)
    held[0].fulfill(status=503, content_type="application/problem+json", body='{"detail": "SQL"}')
    expect(player.page.get_by_text("The server is having trouble")).to_be_in_viewport(ratio=1)
    player.reads({"Hints": 0})
    player.press((0, 0))
    expect(player.page.locator(".note")).to_have_count(0)


def test_a_long_hint_leaves_its_squares_in_sight(visit):
    player = visit("/akari?level=hard", **PHONE)
    corners = [[0, 0], [9, 9]]
    hint = {"technique": "what_if", "nudge": "Look.", "labelled_text": "Suppose so. " * 80}
    hint |= {"look": [], "labels": [], "place": [], "close": [], "mistakes": [], "because": corners}
    player.page.route("**/hint", lambda route: route.fulfill(json=hint))
    player.explain_hint()
    expect(player.button("Apply hint")).to_be_in_viewport(ratio=1)
    expect(player.square(0, 0)).to_be_in_viewport(ratio=1)
    box = player.square(9, 9).bounding_box()
    assert box["y"] + box["height"] <= player.page.locator(".note").bounding_box()["y"]
