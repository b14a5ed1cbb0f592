"""Real touch events: swipes, pinches, holds and double taps."""

import time
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.player import PHONE, line, publish

FREE = "/akari?level=easy&free=1"
# A corridor of 36 white squares between rows of zeros, and two squares that need a bulb.
WIDE = ["1" + "#" * 35, "." + "#" * 35, *["#" * 36] * 3, "0" * 35 + "#", "." * 36]
WIDE += [*["#" * 36] * 12, "#" * 35 + "."]


@pytest.fixture
def visit(visit):
    return partial(visit, double_taps=True)


@pytest.fixture
def wide(visit, database):
    return visit(publish(database, "akari", *WIDE), **PHONE)


def side(player):
    return player.square(0, 0).bounding_box()["width"]


def middle(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def double_tap(player, control):
    place = middle(control)
    for _ in range(2):
        player.page.touchscreen.tap(*place)


def test_a_swipe_pans_a_large_board_and_marks_nothing(wide):
    x, y = wide.centre((6, 12))
    wide.touch(line((x, y), (x - 200, y)))
    wide.until(lambda: wide.centre((6, 12))[0] < x - 150)
    assert wide.marked("dot") == wide.marked("bulb") == set()
    assert wide.page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_pinch_zooms_about_the_fingers_and_a_reload_keeps_the_place(wide):
    before, (x, y) = side(wide), wide.centre((6, 7))
    assert before >= 24
    wide.touch(line((x - 30, y), (x - 60, y)), line((x + 30, y), (x + 60, y)))
    wide.until(lambda: side(wide) == pytest.approx(2 * before, abs=1))
    assert wide.page.evaluate("visualViewport.scale") == 1
    for _ in range(2):
        assert wide.centre((6, 7)) == pytest.approx((x, y), abs=3)
        assert side(wide) == pytest.approx(2 * before, abs=1)
        wide.reload()
    wide.touch(line(wide.centre((6, 6)), wide.centre((6, 8))), rest=0.5)
    wide.says((6, 8), "dot")
    assert wide.marked("dot") == {(6, 6), (6, 7), (6, 8)}


def test_fit_shows_the_whole_board_and_a_hint_pans_to_its_squares(wide):
    wide.button("Fit to screen").tap()
    expect(wide.square(0, 0)).to_be_in_viewport(ratio=0.99)
    expect(wide.square(19, 35)).to_be_in_viewport(ratio=0.99)
    wide.reload()
    expect(wide.square(19, 35)).to_be_in_viewport(ratio=0.99)
    for _ in range(3):
        wide.button("Zoom in").tap()
    expect(wide.square(0, 0)).not_to_be_in_viewport()
    for square in [(6, 35), (19, 35)]:
        wide.square(*square).press("Space")
    wide.button("Hint").tap()
    wide.button("Show why").press("Enter")
    expect(wide.square(1, 0)).to_be_in_viewport(ratio=0.99)
    wide.spend(9)
    wide.square(1, 0).tap()
    wide.shows("Solved in 0:09")


def test_a_swipe_scrolls_the_page_and_only_a_held_finger_lays_dots(visit, database):
    player = visit(publish(database, "akari", "...1.", "#....", "..4..", "....#", ".1..."), **PHONE)
    player.touch(line(player.centre((0, 1)), player.centre((3, 1))), rest=0.5)
    player.says((3, 1), "dot")
    player.square(4, 4).tap()
    player.says((4, 4), "bulb")
    assert player.page.evaluate("scrollY") == 0
    player.touch(line(player.centre((3, 3)), player.centre((1, 3))))
    player.until(lambda: player.page.evaluate("scrollY") > 50)
    player.spend(1)
    assert player.marked("dot") == {(0, 1), (1, 1), (2, 1), (3, 1)}


def test_two_clicks_with_a_key_between_them_both_count(visit, database):
    player = visit(publish(database, "akari", "#0#0#", "#...#", "#...#", "#...0", "#####"))
    player.button("Pause").click()
    place = middle(player.button("Resume"))
    player.page.mouse.click(*place)
    player.page.keyboard.press("ArrowDown")
    player.page.mouse.click(*place)
    assert len(player.marked("bulb")) == 1


def test_the_second_tap_of_a_double_tap_presses_nothing_else(visit, database):
    player = visit(publish(database, "akari", "#0#0#", "#...#", "#...#", "#...0", "#####"), **PHONE)
    player.button("Pause").tap()
    double_tap(player, player.button("Resume"))
    expect(player.button("Resume")).to_be_hidden()
    assert player.marked("bulb") == set()

    # Its first hint is in the middle. One under the notice would scroll the page.
    player.go(publish(database, "akari", "...1.", "#....", "..4..", "....#", ".1..."))
    board, places = (
        player.board(),
        [player.button(name).bounding_box() for name in ("Hint", "New puzzle")],
    )
    player.page.touchscreen.tap(*middle(player.button("Hint")))
    player.spend(1)
    double_tap(player, player.button("Show why"))
    expect(player.button("Apply hint")).to_be_visible()
    assert [player.button(name).bounding_box() for name in ("Hint", "New puzzle")] == places
    marks = player.marked("hint: put a bulb here"), player.marked("hint: no bulb here")
    player.spend(1)
    double_tap(player, player.button("Apply hint"))
    expect(player.page.locator(".note")).to_have_count(0)
    expect(player.page.get_by_label("Show clashes")).to_be_checked()
    assert (player.board(), (player.marked("bulb"), player.marked("dot"))) == (board, marks)


class Fingers:
    """Touches that a test times itself."""

    def __init__(self, player):
        self._device = player.profile.context.new_cdp_session(player.page)

    def send(self, kind, *points, **when):
        fingers = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(points)]
        self._device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers} | when)

    def flick_and_catch(self, start, end, catch):
        """The touches carry their own times, so a busy machine makes them no slower."""
        moves = [("touchMove", point) for point in line(start, end)[1:]]
        touches = [("touchStart", start), *moves, ("touchEnd",), ("touchStart", catch)]
        began = time.time()
        for index, touch in enumerate(touches):
            self.send(*touch, timestamp=began + index * 0.016)

    def slide(self, start, end):
        for point in line(start, end)[1:]:
            self.send("touchMove", point)


def test_a_finger_that_catches_a_fling_and_rests_marks_nothing(visit, database):
    player = visit(publish(database, "akari", *WIDE), now=None, **PHONE)
    for _ in range(3):
        player.button("Zoom in").tap()
    frame = player.page.locator(".frame")
    frame.evaluate("frame => frame.scrollTo(0, 200)")
    y, fingers = player.centre((6, 0))[1], Fingers(player)
    fingers.flick_and_catch((330, y), (30, y), (300, y))
    player.page.wait_for_timeout(600)
    assert player.marked("dot") == set()
    before = frame.evaluate("frame => frame.scrollLeft")
    fingers.slide((300, y), (100, y))
    fingers.send("touchEnd")
    assert player.marked("dot") == player.marked("bulb") == set()
    player.until(lambda: frame.evaluate("frame => frame.scrollLeft") > before)


def test_a_slow_pinch_marks_nothing_and_a_hold_spares_a_bulb(wide):
    wide.square(6, 2).tap()
    before, fingers = side(wide), Fingers(wide)
    wide.touch([wide.centre((6, 2))], rest=0.5)
    x, y = wide.centre((6, 5))
    fingers.send("touchStart", (x, y))
    wide.spend(0.6)
    for span in range(60, 121, 10):
        fingers.send("touchStart" if span == 60 else "touchMove", (x, y), (x + span, y))
    fingers.send("touchEnd")
    wide.until(lambda: side(wide) > 1.5 * before)
    assert (wide.marked("dot"), wide.marked("bulb")) == (set(), {(6, 2)})
    wide.button("Undo").tap()
    expect(wide.button("Undo")).to_be_disabled()


def test_a_large_board_has_a_dot_mode_and_counts_its_unlit_squares(wide):
    wide.reads({"Unlit": 38})
    wide.square(6, 2).tap()
    wide.reads({"Unlit": 2})
    wide.button("Dots").tap()
    for square in (6, 2), (6, 5), (6, 8), (6, 5):
        wide.square(*square).tap()
    assert (wide.marked("dot"), wide.marked("bulb")) == ({(6, 8)}, {(6, 2)})
    expect(wide.go(FREE).button("Dots")).to_have_count(0)


def test_a_nudge_leaves_a_large_board_legible(wide):
    look = [[6, 0], [6, 33], [19, 35]]

    def spread_out(route):
        route.fulfill(json=route.fetch().json() | {"look": look})

    wide.page.route("**/hint", spread_out)
    wide.button("Hint").tap()
    expect(wide.square(6, 33)).to_be_in_viewport(ratio=0.99)
    assert side(wide) >= 20


def test_a_double_tap_skips_no_nudge_and_presses_nothing_on_the_next_page(visit):
    player = visit(FREE, **PHONE)
    # Playwright's own tap may scroll the page first, which moves the tools.
    place = middle(player.button("Hint"))
    player.page.touchscreen.tap(*place)
    expect(player.button("Show why")).to_be_visible()
    player.spend(0.3)
    player.page.touchscreen.tap(*place)
    expect(player.button("Show why")).to_be_visible()

    place = middle(player.go("/akari").region("Today").get_by_role("link", name="Hard"))
    player.spend(1)
    with player.page.expect_navigation():
        player.page.touchscreen.tap(*place)
    player.ready().page.evaluate("() => addEventListener('click', () => (window.pressed = true))")
    player.page.touchscreen.tap(*place)
    assert not player.page.evaluate("window.pressed")
    player.spend(1)
    player.page.touchscreen.tap(*place)
    player.until(lambda: player.page.evaluate("window.pressed"))
