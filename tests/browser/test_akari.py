import re

import pytest
from playwright.sync_api import expect

from tests.browser.player import PHONE, publish

FREE = "/akari?level=easy&free=1"
ROWS = ("...1.", "#....", "..4..", "....#", ".1...")


@pytest.fixture
def known(database):
    return publish(database, "akari", *ROWS)


def test_finished_by_mouse_and_counted_by_the_server(visit):
    player = visit("/akari")
    player.follow(player.region("Free play").get_by_role("link", name="Easy"))
    board = player.board()
    player.solve(seconds=83)
    player.shows("Solved in 1:23")
    player.shows("Your best yet at easy")
    player.until(lambda: player.stats(board)["solves"] == 1)
    assert player.stats(board)["best_ms"] == 83_000

    bulbs = player.marked("bulb")
    player.press(min(bulbs))
    player.page.keyboard.press("Control+z")
    player.spend(10)
    assert player.marked("bulb") == bulbs
    player.reads({"Time": "1:23"})


def test_finished_by_touch_on_a_small_phone(visit):
    player = visit("/akari?level=hard&free=1", **PHONE)
    assert player.square(0, 0).bounding_box()["width"] >= 32
    player.spend(60)
    for square in player.solution():
        player.page.touchscreen.tap(*player.centre(square))
    expect(player.page.get_by_role("heading", name="Solved in 1:00")).to_be_in_viewport()
    assert player.page.evaluate("visualViewport.scale") == 1


def test_finished_by_keyboard_alone(visit, known):
    player = visit(known)
    keyboard = player.page.keyboard
    player.spend(20)
    keyboard.press("ArrowDown")
    expect(player.square(0, 0)).to_be_focused()
    assert player.square(0, 0).evaluate("e => getComputedStyle(e).outlineStyle") == "solid"
    arrows = {"L": "ArrowLeft", "R": "ArrowRight", "U": "ArrowUp", "D": "ArrowDown", "*": "Space"}
    for key in "*RRD*RD*L*DR*":
        keyboard.press(arrows[key])
    assert player.marked("bulb") == {(0, 0), (1, 2), (2, 3), (2, 1), (3, 2)}
    for key in "DL*RRR*UUU*":
        keyboard.press(arrows[key])
    expect(player.page.get_by_role("heading", name="Solved in 0:20")).to_be_focused()


def test_arrows_jump_black_squares_and_stop_at_the_edge(visit, known):
    player = visit(known)
    for _ in range(5):
        player.page.keyboard.press("Tab")
    moves = [("Up", 0, 0), ("Left", 0, 0), ("Down", 2, 0), ("Right", 2, 1), ("Right", 2, 3)]
    moves += [("Down", 3, 3), ("Right", 3, 3), ("Down", 4, 3), ("Down", 4, 3)]
    for key, row, column in moves:
        player.page.keyboard.press(f"Arrow{key}")
        expect(player.square(row, column)).to_be_focused()


def test_keys_mark_clear_undo_and_redo(visit, known):
    player = visit(known)
    player.square(0, 0).focus()
    for key, description in [
        ("Space", "bulb"),
        ("Space", "unlit"),
        ("x", "dot"),
        ("Control+x", "dot"),
        ("Space", "bulb"),
        ("Backspace", "unlit"),
        ("Control+z", "bulb"),
        ("Meta+z", "dot"),
        ("Control+Shift+Z", "bulb"),
        ("Control+y", "unlit"),
    ]:
        player.page.keyboard.press(key)
        player.says((0, 0), description)


def test_shortcuts_work_on_a_russian_layout(visit, known):
    player = visit(known)
    player.square(0, 0).focus()
    keyboard = player.profile.context.new_cdp_session(player.page)
    control = 2
    for key, code, modifiers, description in [
        ("\N{CYRILLIC SMALL LETTER CHE}", "KeyX", 0, "dot"),
        ("\N{CYRILLIC SMALL LETTER YA}", "KeyZ", control, "unlit"),
        ("\N{CYRILLIC SMALL LETTER EN}", "KeyY", control, "dot"),
        ("z", "KeyY", control, "unlit"),  # A German layout swaps the two.
    ]:
        press = {"type": "keyDown", "key": key, "code": code, "modifiers": modifiers}
        keyboard.send("Input.dispatchKeyEvent", press)
        player.says((0, 0), description)


def test_a_tap_cycles_and_light_is_yellow(visit, known):
    player = visit(known)
    player.press((0, 0))
    assert (player.marked("bulb"), player.marked("lit")) == ({(0, 0)}, {(0, 1), (0, 2)})
    colour = player.square(0, 1).evaluate("e => getComputedStyle(e).backgroundColor")
    red, green, blue = map(int, re.findall(r"\d+", colour))
    assert red > 240 and green > 190 and blue < 120
    player.press((0, 0))
    player.says((0, 0), "dot")
    player.press((0, 0), (1, 0))
    player.says((0, 0), "unlit")
    player.says((1, 0), "black")


def test_undo_and_redo_buttons_and_clear(visit, known):
    player = visit(known)
    undo, redo = player.button("Undo"), player.button("Redo")
    expect(undo).to_be_disabled()
    player.press((0, 0), (4, 4))
    undo.click()
    assert player.marked("bulb") == {(0, 0)}
    redo.click()
    player.button("Clear").click()
    assert player.marked("bulb") == set()
    player.shows("The board is cleared")
    player.reload()
    undo.click()
    assert player.marked("bulb") == {(0, 0), (4, 4)}
    player.press((1, 2))
    expect(redo).to_be_disabled()


def test_right_click_and_drag_lay_and_lift_dots(visit, known):
    player = visit(known)
    mouse = player.page.mouse

    def drag(start, end, button="left"):
        mouse.move(*player.centre(start))
        mouse.down(button=button)
        mouse.move(*player.centre(end))
        mouse.up(button=button)

    for description in ("dot", "unlit"):
        player.square(4, 4).click(button="right")
        player.says((4, 4), description)
    player.press((2, 1))
    drag((2, 0), (2, 4))
    assert (player.marked("dot"), player.marked("bulb")) == ({(2, 0), (2, 3), (2, 4)}, {(2, 1)})
    drag((2, 4), (2, 3), button="right")
    assert player.marked("dot") == {(2, 0)}
    player.button("Undo").click()
    player.button("Undo").click()
    assert (player.marked("dot"), player.marked("bulb")) == (set(), {(2, 1)})


def test_clashes_show_by_default_and_the_switch_is_kept(visit, known):
    player = visit(known)
    player.press((0, 2))
    player.says((0, 3), "black, number 1, finished")
    player.press((0, 0), (0, 4), (3, 0), (4, 2), (4, 2))
    assert player.marked("sees another bulb") == {(0, 0), (0, 2)}
    look = "(e, part) => getComputedStyle(e, part).backgroundImage"
    assert "linear-gradient" in player.square(0, 0).evaluate(look, "::before")
    assert player.square(0, 3).evaluate(look) != player.square(4, 1).evaluate(look)
    player.shows("too many")
    player.says((0, 3), "black, number 1, too many bulbs")
    player.says((4, 1), "black, number 1, too few bulbs")
    player.says((2, 2), "black, number 4")

    other_tab = player.profile.open(known)
    player.page.get_by_label("Show clashes").uncheck()
    expect(other_tab.page.get_by_label("Show clashes")).not_to_be_checked()
    other_tab.page.close()
    for _ in range(2):
        player.says((0, 0), "bulb")
        player.says((0, 3), "black, number 1")
        player.reload()
    player.button("Clear").click()
    player.solve()
    player.shows("Solved in 0:30")


def test_only_a_faster_time_becomes_the_best(visit):
    player = visit(FREE)
    boards = set()
    for seconds, best in [(50, "0:50"), (70, "0:50"), (40, "0:40")]:
        player.reads({"Time": "0:00"})
        boards.add(player.board())
        player.solve(seconds)
        player.reads({"Best": best})
        player.button("New puzzle").click()
    assert len(boards) == 3
    player.follow(player.link("Menu"))
    player.shows("3 solved · best 0:40")


def test_new_puzzle_skips_a_board_that_this_player_has_had(visit):
    player = visit(FREE)
    had, record = player.board(), player.play()["puzzle"]
    player.page.route("**/next?*", lambda route: route.fulfill(json=record), times=2)
    player.spend(1)
    player.button("New puzzle").click()
    player.reads({"Time": "0:00"})
    assert player.board() != had

    player.page.route("**/next?*", lambda route: route.fulfill(json=record))
    player.button("New puzzle").click()
    player.shows("You have had every puzzle")


def test_pause_hides_the_board_and_stops_the_clock(visit, known):
    player = visit(known)
    player.press((0, 0))
    player.spend(12)
    player.button("Pause").click()
    player.spend(100)
    player.page.keyboard.press("Control+z")
    for _ in range(2):
        expect(player.square(0, 0)).to_be_hidden()
        player.reads({"Time": "0:12"})
        player.reload()
    player.button("Resume").click()
    player.spend(3)
    player.reads({"Time": "0:15"})
    player.says((0, 0), "bulb")


def test_a_hidden_tab_stops_the_clock(visit, known):
    player = visit(known)
    for hidden in (True, False):
        player.spend(600 if not hidden else 5)
        player.page.evaluate(
            """hidden => {
                Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )
    player.spend(2)
    player.reads({"Time": "0:07"})


def test_board_and_timer_survive_a_reload(visit):
    player = visit(FREE)
    board, (bulb, dot, *_) = player.board(), player.solution()
    player.press(bulb, dot, dot)
    player.spend(42)
    player.reload()
    assert (player.board(), player.marked("bulb"), player.marked("dot")) == (board, {bulb}, {dot})
    player.reads({"Time": "0:42"})
