"""The setter's board at /create."""

import re
from itertools import cycle, pairwise
from xml.etree import ElementTree

from PIL import Image
from playwright.sync_api import expect

from lampwright_solver import parse
from lampwright_solver.games import GAMES
from lampwright_solver.values import Board
from tests.browser.player import PHONE, line

WALLS = ("..#....", ".......", "....#.#", "...#...", "#.#....", ".......", "....#..")
WALLS_ID = "7x7:bBoBaBcBcBaBoBb"
# Requests are timed by the page's own clock, which the machine's load does not move.
REFUSE_THE_FOURTH = """window.asked = [];
window.fetch = async () => {
    if (asked.push(performance.now()) !== 4) return Response.json({status: "unsolvable"});
    const headers = {"Content-Type": "application/problem+json", "Retry-After": "5"};
    return Response.json({detail: "the limit has been reached"}, {status: 429, headers});
}"""


def rows(setter):
    """The draft as it stands on the screen."""
    found = setter.view.locator(".canvas [role=row]").evaluate_all(
        """rows => rows.map(row => [...row.children].map(cell =>
            cell.textContent || (cell.ariaLabel.includes("wall") ? "#" : ".")).join(""))"""
    )
    return tuple(found)


def verdict_on(setter):
    return GAMES["akari"].solve(Board("akari", rows(setter)))


def drag(setter, start, end):
    mouse = setter.page.mouse
    mouse.move(*setter.centre(start))
    mouse.down()
    mouse.move(*setter.centre(end))
    mouse.up()


def test_the_verdict_follows_the_drawing(visit):
    setter = visit("/create#3x2:f", now=None)
    setter.shows("A blank board")
    setter.square(1, 2).click()
    verdict = verdict_on(setter)
    setter.shows(f"{verdict.solutions} solutions")
    assert setter.marked("ambiguous") == set(verdict.ambiguous)

    setter.page.get_by_role("radio", name="4").check()
    setter.square(0, 1).click()
    setter.shows("No solution")
    setter.says((0, 1), "wall, number 4, too few free sides")
    setter.page.keyboard.press("3")
    setter.shows("1 star, difficulty 2")
    assert setter.marked("ambiguous") == set()
    setter.button("Solution").click()
    assert setter.marked("bulb") == {(0, 0), (0, 2), (1, 1)}

    expect(setter.page).to_have_url(re.compile("#3x2:a3cB$"))
    assert rows(setter.reload()) == (".3.", "..#")


def test_strokes_keys_symmetry_and_size(visit):
    setter = visit("/create#4x4:p")
    symmetry, keyboard = setter.page.get_by_label("Symmetry"), setter.page.keyboard
    for name, drawn in {
        "Half turn": (".##.", "....", "....", ".##."),
        "Quarter turn": (".##.", "#..#", "#..#", ".##."),
        "Two mirrors": (".##.", "....", "....", ".##."),
        "None": (".##.", "....", "....", "...."),
    }.items():
        symmetry.select_option(label=name)
        drag(setter, (0, 1), (0, 2))
        assert rows(setter) == drawn
        keyboard.press("Control+z")
        assert rows(setter) == ("....",) * 4

    symmetry.select_option(label="Mirror")
    setter.square(0, 0).focus()
    for key in ("2", "ArrowDown", "Space", "ArrowDown", "Space", "Backspace"):
        keyboard.press(key)
    assert rows(setter) == ("2..#", "#..#", "....", "....")
    setter.square(1, 0).click(button="right")
    symmetry.select_option(label="Quarter turn")
    setter.page.get_by_label("Width").fill("5")
    keyboard.press("Enter")
    assert rows(setter) == ("2..#.", ".....", ".....", ".....")
    expect(symmetry).to_have_value("Half turn")


def test_a_finger_draws_and_on_a_large_board_pans(visit):
    setter = visit("/create#4x4:p", **PHONE)
    setter.touch(line(setter.centre((0, 1)), setter.centre((2, 1))))
    assert rows(setter) == (".#..", ".#..", ".#..", "....")
    setter.square(1, 1).tap()
    assert rows(setter) == (".#..", "....", ".#..", "....")

    setter.page.get_by_label("Width").fill("40")
    setter.page.keyboard.press("Enter")
    setter.square(3, 3).tap()
    drawn = rows(setter)
    assert drawn[3][3] == "#"
    setter.touch(line(setter.centre((1, 9)), setter.centre((1, 3))))
    assert rows(setter) == drawn
    assert setter.page.locator(".frame").evaluate("frame => frame.scrollLeft") > 0


def test_walls_are_numbered_to_the_stars_chosen_and_a_draft_is_repaired(visit):
    setter = visit(f"/create#{WALLS_ID}", now=None)
    setter.profile.failures_expected = True
    setter.page.get_by_label("Aim for").select_option("3")
    setter.button("Number my walls").click()
    setter.shows("3 stars, difficulty")
    assert tuple(re.sub(r"\d", "#", row) for row in rows(setter)) == WALLS

    setter.button("Undo").click()
    setter.button("Repair the draft").click()
    setter.shows("The repair changed")
    assert verdict_on(setter).status == "unique"
    changed = {(r, c) for r in range(7) for c in range(7) if rows(setter)[r][c] != WALLS[r][c]}
    assert setter.marked("changed by the repair") == changed

    setter.button("Clear").click()
    setter.square(0, 0).click()
    setter.page.get_by_label("Aim for").select_option("1")
    setter.button("Number my walls").click()
    setter.button("Add walls for me").click()
    setter.shows("1 star, difficulty")
    assert rows(setter)[0][0] != "."


def test_a_draft_is_taken_away_and_played_with_nothing_stored(visit, server):
    setter = visit("/create", now=None)
    drawn = ("." * 30, "0#1" + "." * 26 + "2")
    setter.page.get_by_text("Start from a puzzle").click()
    setter.page.get_by_label("Puzzle", exact=True).fill("\n".join(drawn))
    setter.button("Open it").click()
    setter.until(lambda: rows(setter) == drawn)
    copied = setter.page.locator(".copyable")
    for name, start in {"Text": r"\.", "Tatham ID": "30x2", "puzz.link": "https"}.items():
        setter.button(name).click()
        expect(copied).to_have_text(re.compile(f"^{start}"))
        assert [board.rows for board in parse(copied.text_content())] == [drawn]

    def saved(name):
        with setter.page.expect_download() as download:
            setter.button(name).click()
        return download.value.path()

    numbers = ElementTree.parse(saved("Save SVG")).findall(".//{*}text")
    assert [number.text for number in numbers] == ["0", "1", "2"]
    picture = Image.open(saved("Save PNG")).convert("L")
    x = picture.width * 1.5 / 30
    assert [picture.getpixel((x, picture.height * y)) for y in (0.25, 0.75)] == [255, 0]

    setter = visit("/create#3x2:a3cB", now=None)
    setter.button("Play it").click()
    setter.button("Hint").click()
    setter.shows("Press Hint again")
    setter.button("Link to play").click()
    link = setter.page.locator(".copyable").text_content()
    friend = visit(link.removeprefix(server.url) + ".")
    sent = friend.profile.record_solves()
    friend.solve()
    friend.shows("Solved in")
    friend.reload().shows("Solved in")
    assert sent == []
    assert not [name for name in friend.storage() if "game:" in name]
    friend.link("Open it on the setter").click()
    friend.says((0, 1), "wall, number 3")


def test_the_setter_and_the_friend_are_told_that_a_draft_has_no_solution(visit, server):
    setter = visit("/create#2x2:4c", now=None)
    setter.button("Link to play").click()
    setter.shows("This draft has no solution")
    link = setter.page.locator(".copyable").text_content()
    visit(link.removeprefix(server.url), now=None).shows("This board has no solution")


def test_drawing_keeps_within_the_rate_limit(visit):
    setter = visit("/create", script=REFUSE_THE_FOURTH)
    setter.square(0, 0).focus()
    keys = cycle(["ArrowDown", "1", "2", "3", "4"])

    def draw_on():
        setter.page.keyboard.press(next(keys))
        setter.page.clock.run_for(300)
        return setter.page.evaluate("asked.length") >= 6

    setter.until(draw_on)
    gaps = [later - earlier for earlier, later in pairwise(setter.page.evaluate("asked"))]
    assert min(gaps) >= 1000
    assert gaps[3] >= 5000


def test_a_link_that_was_cut_short_says_so(visit):
    visit(f"/create#{WALLS_ID[:-2]}").shows("This link holds no whole board")
