"""What must fit, stay still or be in sight, on a phone and on a desktop."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.player import PHONE, publish

DESKTOP = {"viewport": {"width": 1280, "height": 760}}


def grid_box(player):
    return player.page.get_by_role("grid").bounding_box()


def test_the_squares_that_a_hint_names_are_tagged_while_it_stands(visit, database):
    def tags():
        drawn = player.page.get_by_role("gridcell").evaluate_all(
            "cells => cells.map(cell => getComputedStyle(cell, '::after').content)"
        )
        return {index: text for index, text in enumerate(drawn) if text != "none"}

    player = visit(publish(database, "akari", "#.3.#.", "##.###"))
    player.button("Hint").click()
    player.shows("3 at row 1, column 3")
    assert tags()[2] == '"1,3"'
    player.button("Apply hint").click()
    assert tags() == {}


@pytest.mark.parametrize(("device", "scrolls"), [(PHONE, True), (DESKTOP, False)])
def test_a_wide_board_takes_the_room_there_is_and_says_if_it_scrolls(
    visit, database, device, scrolls
):
    player = visit(publish(database, "lightsout", *["1" * 30] * 3), **device)
    expect(player.page.locator(".frame.scrolls")).to_have_count(int(scrolls))
    expect(player.page.get_by_text("Scroll the board")).to_be_visible(visible=scrolls)
    assert (
        grid_box(player)["width"] > player.page.locator(".frame").bounding_box()["width"] + 1
    ) == scrolls


def test_a_long_runs_figures_stay_on_one_line(visit):
    player = visit("/lightsout?level=easy&free=1", **PHONE)
    top = grid_box(player)["y"]
    saved = {
        "lampwright:play:free/lightsout/easy": player.saved("play:free/lightsout/easy")
        | {"banked": 12_345, "ms": 600_000},
        "lampwright:records": {"version": 1, "lightsout/easy": {"best_score": 23_456}},
    }
    storage = {name: json.dumps(entry) for name, entry in saved.items()}
    player = visit("/lightsout?level=easy&free=1", storage=storage, **PHONE)
    player.reads({"Score": 12_345, "Best": 23_456, "Time": "10:00"})
    assert grid_box(player)["y"] == top
    assert player.page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_line_to_share_comes_into_sight(visit):
    player = visit("/akari?level=easy&free=1", **PHONE)
    player.solve()
    player.button("Share").click()
    expect(player.page.locator(".copyable")).to_be_in_viewport(ratio=1)


def test_a_wide_embed_fills_its_height_without_scrolling(visit):
    player = visit("/akari?embed=1", viewport={"width": 900, "height": 600})
    assert grid_box(player)["height"] > 480
    assert player.page.evaluate("document.documentElement.scrollHeight") == 600


def test_more_games_fit_a_phones_masthead(visit):
    page = visit("/", **PHONE).page
    for _ in range(3):
        page.get_by_role("navigation").evaluate("e => e.append(e.lastElementChild.cloneNode(true))")
        assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_board_has_a_size_without_styles_of_its_own(visit):
    player = visit("/akari?level=easy", **PHONE)
    before = grid_box(player)
    player.page.get_by_role("grid").evaluate("grid => grid.removeAttribute('class')")
    assert grid_box(player) == before
