"""The desk's view of one day."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.desk.gazette import MONDAY, TUESDAY, WEDNESDAY, box, card
from tests.browser.player import PHONE
from tests.publish.printed import text_of


def test_another_games_days_are_shown_without_the_setters_board(sit, gazette):
    gazette.name += "-lights"
    gazette.call("PUT", game="lightsout", days={"monday": {"level": "medium"}})
    desk = sit()
    tile = card(desk, MONDAY).locator("button").first.bounding_box()
    assert tile["width"] == pytest.approx(tile["height"], abs=1)
    card(desk, MONDAY).click()
    desk.shows("Paste a puzzle")
    expect(desk.page.get_by_role("button", name="Open the setter")).to_have_count(0)
    desk.press(*gazette.day(MONDAY)["solution"])
    desk.shows("Nothing was recorded")


def test_a_preview_records_nothing(sit, gazette):
    desk = sit(f"day/{MONDAY}")
    day = gazette.day(MONDAY)
    assert list(desk.board().rows) == day["rows"]
    before, sent = desk.storage(), desk.profile.record_solves()
    desk.button("Hint").click()
    desk.shows("Press Hint again")
    desk.press(*day["solution"])
    desk.shows("Nothing was recorded")
    assert (sent, desk.storage(), gazette.day(MONDAY)) == ([], before, day)
    assert gazette.server.get(f"/v1/puzzles/{day['id']}").status_code == 404


def test_a_day_is_redrawn_swapped_credited_and_printed(sit, gazette):
    desk = sit(f"day/{MONDAY}", **PHONE)
    first, second = gazette.day(MONDAY), gazette.day(TUESDAY + timedelta(21))
    desk.button("Redraw").tap()
    desk.shows("has been redrawn")
    assert list(desk.board().rows) == gazette.day(MONDAY)["rows"] != first["rows"]
    desk.button("Undo edit").tap()
    desk.shows("is as it was before")
    assert list(desk.board().rows) == first["rows"]
    desk.page.get_by_label("Swap with").fill(str(TUESDAY + timedelta(21)))
    desk.button("Swap").tap()
    desk.shows("has been swapped with Tuesday")
    assert list(desk.board().rows) == second["rows"]

    box(desk, "Title").fill("Harbour Lights")
    desk.link("The day after").tap()
    desk.shows("are not saved")
    desk.link("Back to them").tap()
    expect(box(desk, "Title")).to_have_value("Harbour Lights")
    desk.button("Approve").tap()
    desk.shows("is approved")
    expect(desk.region("Log")).to_contain_text(f"{gazette.name} approved it.")
    assert gazette.day(MONDAY).items() >= {"title": "Harbour Lights", "approved": True}.items()
    with desk.page.expect_download() as download:
        desk.button("PDF sheet").tap()
    (sheet,) = PdfReader(download.value.path()).pages
    assert f"The Gazette, No. {gazette.day(MONDAY)['number']}" in text_of(sheet)


def test_a_puzzle_is_pasted_or_drawn_for_a_day_off(sit, gazette):
    desk = sit()
    card(desk, WEDNESDAY).click()
    desk.page.get_by_text("Paste a puzzle").click()
    box(desk, "Puzzle").fill("...\n.#.\n...")
    desk.button("Use this puzzle").click()
    desk.button("Open it on the setter’s board").click()
    desk.shows("solutions")
    expect(desk.button("Repair the draft")).to_be_visible()
    desk.button("Discard the draft").click()
    box(desk, "Puzzle").fill("https://puzz.link/p?akari/5/1/g2g../")
    desk.button("Use this puzzle").click()
    desk.shows("has your puzzle")
    assert gazette.day(WEDNESDAY)["rows"] == [".2.##"]

    desk.page.get_by_role("button", name="Open the setter").click()
    desk.square(0, 4).press("0")
    desk.button("Use it for this day").click()
    desk.shows("has your puzzle")
    assert gazette.day(WEDNESDAY)["rows"] == list(desk.board().rows) == [".2.#0"]
    assert desk.page.url.endswith(f"/day/{WEDNESDAY}")

    desk.button("Remove the puzzle").click()
    desk.shows("has no puzzle now")
    desk.button("Undo edit").click()
    desk.shows("is as it was before")
    assert gazette.day(WEDNESDAY)["rows"] == [".2.#0"]


def test_a_puzzle_that_is_changed_on_the_setters_board_keeps_its_credits(sit, gazette):
    credits = {"title": "Harbour Lights", "author": "Ann"}
    gazette.call("PUT", f"/days/{WEDNESDAY}", puzzle="6x1:a2aBBB", **credits)
    desk = sit(f"day/{WEDNESDAY}")
    desk.button("Open the setter’s board").click()
    desk.square(0, 5).press("0")
    desk.button("Use it for this day").click()
    desk.shows("has your puzzle")
    assert gazette.day(WEDNESDAY).items() >= (credits | {"rows": [".2.##0"]}).items()

    desk.button("Open the setter’s board").click()
    desk.page.get_by_text("Start from a puzzle").click()
    box(desk, "Puzzle").fill('{"rows": [".2.###0"], "author": "Ben"}')
    desk.button("Open it").click()
    expect(box(desk, "Author")).to_have_value("Ben")
    desk.button("Undo").click()
    expect(box(desk, "Author")).to_have_value("Ann")
    desk.button("Redo").click()
    gazette.colleague().call("PUT", f"/days/{WEDNESDAY}", title="Theirs")
    for outcome in "Somebody else has changed", "has your puzzle":
        desk.button("Use it for this day").click()
        desk.shows(outcome)
    assert gazette.day(WEDNESDAY).items() >= {"title": None, "author": "Ben", "width": 7}.items()


def test_a_retry_after_a_lost_reply_blames_nobody_and_redraws_once(sit, gazette):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    desk = sit(f"day/{MONDAY}")
    desk.page.route("**/redraw", lose_the_reply, times=1)
    desk.button("Redraw").click()
    desk.button("Try again").click()
    desk.shows("Your own key has already changed this day: now it has another puzzle.")
    expect(desk.region("Log").get_by_role("listitem")).to_have_count(1)


def test_typed_credits_and_a_drawing_outlast_back_and_a_reload(sit, gazette):
    desk = sit()
    card(desk, MONDAY).click()
    box(desk, "Title").fill("Harbour Lights")
    desk.button("Open the setter’s board").click()
    desk.button("Clear").click()
    desk.page.go_back()
    card(desk, MONDAY).click()
    expect(box(desk, "Title")).to_have_value("Harbour Lights")
    desk.reload().button("Go on with your draft").click()
    desk.shows("A blank board")
    desk.button("Discard the draft").click()
    expect(desk.button("Open the setter’s board")).to_be_visible()

    gazette.call("PUT", f"/days/{MONDAY}", title="Theirs", version=gazette.day(MONDAY)["version"])
    expect(box(desk.reload(), "Title")).to_have_value("Theirs")
    box(desk, "Author").fill("Ann")
    desk.page.go_back()
    assert "Ann" in desk.page.evaluate("JSON.stringify(sessionStorage)")
    desk.button("Sign out").click()
    assert "Ann" not in desk.page.evaluate("JSON.stringify(sessionStorage)")


def test_two_editors_cannot_overwrite_each_other_unawares(sit, gazette):
    ann, ben = sit(f"day/{MONDAY}"), sit(f"day/{MONDAY}", gazette.other_key)
    box(ann, "Title").fill("Dawn")
    box(ann, "Author").fill("Ann")
    box(ben, "Title").fill("Dusk")
    ann.button("Save credits").click()
    ann.shows("has its credits")
    ben.button("Approve").click()
    ben.shows("now the title is “Dawn” and the author is “Ann”. Your change was not made.")
    assert gazette.day(MONDAY).items() >= {"title": "Dawn", "approved": False}.items()
    expect(box(ben, "Title")).to_have_value("Dusk")
    ben.button("Approve").click()
    ben.shows("is approved")
    assert gazette.day(MONDAY).items() >= {"title": "Dusk", "author": "Ann"}.items()
