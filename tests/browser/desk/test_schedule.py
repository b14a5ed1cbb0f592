"""The desk's views of many days: the coming weeks, and the figures of past ones."""

import re
from datetime import timedelta

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.desk.gazette import (
    MONDAY,
    SMALL,
    TUESDAY,
    WEEKDAYS,
    box,
    card,
)
from tests.browser.player import NOON, TODAY
from tests.support.banks import FEW


def test_the_schedule_approves_and_swaps_by_dragging(sit, gazette):
    desk = sit()
    expect(card(desk, MONDAY).get_by_role("img", name="1 star of 5")).to_be_visible()

    def ids():
        return [gazette.day(date)["id"] for date in (MONDAY, TUESDAY)]

    before = ids()
    card(desk, MONDAY).drag_to(card(desk, TUESDAY))
    desk.shows("Swapped Monday")
    desk.shows("Neither is approved now")
    assert ids() == before[::-1]
    desk.button("Undo").click()
    expect(card(desk, TUESDAY)).not_to_contain_text("Set by hand")
    assert ids() == before

    gazette.colleague().call("PUT", f"/days/{MONDAY}", title="<b>Theirs</b>")
    week = desk.page.get_by_role("region").last
    week.get_by_role("button", name="Approve Monday").press("Enter")
    desk.shows("Somebody else has changed that day")
    expect(card(desk, MONDAY)).to_contain_text("<b>Theirs</b>")
    expect(week.get_by_role("button", name="Approve Monday")).to_be_focused()
    assert not gazette.day(MONDAY)["approved"]
    week.get_by_role("button", name="Approve 2 days").click()
    withdraw = week.get_by_role("button", name="Withdraw approval")
    expect(withdraw).to_be_focused()
    assert all(gazette.day(date)["approved"] for date in (MONDAY, TUESDAY))
    withdraw.click()
    expect(week).to_contain_text("Approve 2 days")
    assert not any(gazette.day(date)["approved"] for date in (MONDAY, TUESDAY))


def test_a_day_leads_back_to_the_weeks_on_which_the_schedule_opens(sit, gazette):
    desk = sit(f"day/{TUESDAY}", now=NOON)
    desk.link("Back to the schedule").click()
    expect(card(desk, TUESDAY)).to_be_visible()
    assert desk.page.url.endswith(f"/weeks/{MONDAY - timedelta(14)}")


def test_a_slow_schedule_does_not_hold_up_the_next(sit, gazette):
    desk = sit("plan")
    held = []
    desk.page.route("**/akari-easy/days?*", lambda route: held.append(route))
    box(desk, "Series").select_option("akari-easy")
    desk.until(lambda: held)
    box(desk, "Series").select_option(gazette.name)
    expect(card(desk, MONDAY)).to_contain_text("6×6")
    held[0].abort()


def test_a_schedule_that_is_left_at_once_says_nothing_on_the_next_view(sit):
    desk = sit("plan", now=NOON)
    held = []
    desk.page.route("**/days?*", lambda route: held.append(route))
    desk.link("Schedule").click()
    desk.until(lambda: held)
    desk.link("New series").click()
    desk.shows("Start the series")
    desk.spend(1)
    assert desk.page.locator(".notices").text_content() == ""
    held[0].continue_()


def test_a_week_is_printed_on_the_chosen_paper_and_a_past_day_is_corrected(sit, gazette):
    past = MONDAY - timedelta(21)
    gazette.replan(days={"monday": SMALL, "tuesday": SMALL}, first_day=str(past))
    desk = sit(f"weeks/{past}")
    desk.page.get_by_label("Paper").select_option("letter")
    with desk.page.expect_download() as download:
        desk.page.locator(f"#print-{past}").click()
    assert [page.mediabox.width for page in PdfReader(download.value.path()).pages] == [612, 612]
    desk.shows("not approved. The first is")
    card(desk, past).click()
    box(desk, "Title").fill("Corrected")
    desk.button("Save credits").click()
    desk.shows("has its credits")
    assert gazette.day(past)["title"] == "Corrected"


def test_a_day_that_could_not_be_made_is_shown_as_a_gap(sit, gazette):
    gazette.name += "-few"
    gazette.call("PUT", game="lightsout", days=FEW["days"])
    desk = sit(f"weeks/{MONDAY}")
    desk.page.get_by_role("link", name="Gap: no puzzle could be made").last.click()
    desk.shows("is in the bank already")
    desk.shows("Paste a puzzle")


def play_past_days(gazette):
    """Ten days of one and two stars, on which the harder always took longer."""
    gazette.name += "-past"
    first = TODAY - timedelta(10)
    plan = {weekday: SMALL | {"stars": 1 + index % 2} for index, weekday in enumerate(WEEKDAYS)}
    gazette.call("PUT", days=plan, first_day=str(first))
    for offset in range(10):
        day = gazette.day(first + timedelta(offset))
        solve = {"answer": day["solution"], "time_ms": 60_000 * day["stars"]}
        for attempt in range(5):
            gazette.server.post(
                f"/v1/puzzles/{day['id']}/solves", solve | {"attempt": f"{attempt}"}
            )


def test_past_days_are_plotted_and_fixed(sit, gazette):
    play_past_days(gazette)
    desk = sit("figures")
    plot = desk.region("Median time against stars")
    expect(plot).to_contain_text("The ramp holds. The rank correlation is 1.00, over 10 days.")
    expect(desk.region("Median time against difficulty").locator("circle")).to_have_count(10)
    easy, hard = (plot.locator(f"a:has-text(': {n}:00,') circle").first for n in (1, 2))
    assert easy.bounding_box()["x"] < hard.bounding_box()["x"]
    assert easy.bounding_box()["y"] > hard.bounding_box()["y"]
    expect(desk.page.get_by_role("row").last).to_contain_text(re.compile(r"5[12]:00$"))

    desk.link("Four weeks").click()
    expect(desk.link("Four weeks")).to_have_attribute("aria-current", "page")
    desk.page.get_by_role("row").last.get_by_role("link").click()
    desk.reads({"Solves": 5})
    expect(desk.button("Redraw")).to_have_count(0)
