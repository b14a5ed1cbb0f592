"""What must fit, stay still or be in sight, on a phone and on a desktop."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import PHONE, publish, stored

DESKTOP = {"viewport": {"width": 1280, "height": 760}}


def grid_box(player):
    return player.page.get_by_role("grid").bounding_box()


@pytest.mark.parametrize(("device", "scrolls"), [(PHONE, True), (DESKTOP, False)])
def test_a_wide_board_takes_the_room_there_is_and_says_if_it_scrolls(
    visit, database, device, scrolls
):
    player = visit(publish(database, "lightsout", *["1" * 30] * 3), **device)
    expect(player.page.locator(".frame.scrolls")).to_have_count(int(scrolls))
    expect(player.page.get_by_text("pinch to zoom")).to_be_visible(visible=scrolls)
    assert (
        grid_box(player)["width"] > player.page.locator(".frame").bounding_box()["width"] + 1
    ) == scrolls


def test_a_long_runs_figures_stay_on_one_line(visit):
    player = visit("/lightsout?level=easy&free=1", **PHONE)
    top = grid_box(player)["y"]
    saved = {
        f"game:{player.board().id}": player.play() | {"banked": 12_345, "ms": 600_000},
        "records": {"lightsout/easy": {"best_score": 23_456}},
    }
    storage = player.storage() | stored(saved)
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
        page.get_by_role("navigation", name="Games").evaluate(
            "e => e.append(e.lastElementChild.cloneNode(true))"
        )
        assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_board_has_a_size_without_styles_of_its_own(visit):
    player = visit("/akari?level=easy", **PHONE)
    before = grid_box(player)
    player.page.get_by_role("grid").evaluate("grid => grid.removeAttribute('class')")
    assert grid_box(player) == before


@pytest.mark.parametrize(("width", "height"), [(568, 320), (844, 340)])
def test_a_level_fits_a_phone_on_its_side(visit, width, height):
    player = visit(
        "/lightsout?level=hard", **PHONE | {"viewport": {"width": width, "height": height}}
    )
    for path in ("/lightsout?level=hard&free=1", "/akari?level=hard"):
        expect(player.go(path).page.get_by_role("grid")).to_be_in_viewport(ratio=1)
        expect(player.button("Fit to screen")).to_be_hidden()
        assert player.page.evaluate("document.documentElement.scrollWidth") == width


def test_text_at_twice_the_size_cuts_nothing_off(visit):
    player = visit("/", **PHONE)
    sticking_out = """[...document.querySelectorAll("a, button, dd, dt, h1, h2, select")]
        .filter((e) => e.getBoundingClientRect().right > 360 || e.scrollWidth > e.clientWidth + 1)
        .map((e) => e.textContent)"""
    for path in ("/", "/akari", "/akari?level=hard", "/lightsout?level=hard&free=1", "/learn"):
        player.go(path).page.evaluate("document.documentElement.style.fontSize = '200%'")
        assert player.page.evaluate(sticking_out) == [], path


@pytest.mark.parametrize(("locale", "text"), [("de", "100%"), ("ja", "100%"), ("en", "200%")])
def test_the_tools_stay_in_sight_and_a_long_hint_covers_none(visit, locale, text):
    small = PHONE | {"viewport": {"width": 320, "height": 568}}
    taught = stored({"preferences": {"akari/taught": True}})
    player = visit("/akari?size=14x14&stars=1&seed=1", locale=locale, storage=taught, **small)
    player.page.evaluate(f"document.documentElement.style.fontSize = '{text}'")
    long = {"nudge": "Look here. " * 60}
    player.page.route("**/hint*", lambda route: route.fulfill(json=route.fetch().json() | long))
    tools = player.page.locator(".tools button")
    unreachable = """(tools) => tools.filter((tool) => {
        const { x, y, right, bottom } = tool.getBoundingClientRect();
        const isHit = (...point) => tool.contains(document.elementFromPoint(...point));
        return !isHit(x + 9, y + 9) || !isHit(right - 9, bottom - 9)
            || tool.scrollWidth > tool.clientWidth;
    }).map((tool) => tool.textContent)"""
    expect(tools).to_have_count(6)
    assert tools.evaluate_all(unreachable) == []
    tools.nth(3).tap()
    player.shows("Look here.")
    assert tools.evaluate_all(unreachable) == []
