"""The desk's view of a series' plan."""

import re
from datetime import timedelta

from playwright.sync_api import expect

from tests.browser.desk.gazette import (
    MONDAY,
    SMALL,
    WEEKDAYS,
    Gazette,
    box,
    card,
)
from tests.browser.people import confirm
from tests.browser.player import TODAY


def test_a_series_is_started_and_its_plan_changed(sit, gazette):
    desk = sit("plan")
    desk.link("New series").click()
    desk.shows("Start the series")
    box(desk, "Title").fill(f"Café {gazette.name}")
    for weekday in WEEKDAYS[1:]:
        box(desk, weekday.title()).get_by_role("checkbox").uncheck()
    monday = desk.page.get_by_role("group", name="Monday")
    monday.get_by_label("Size").fill("900x9")
    desk.button("Start the series").click()
    expect(desk.page.locator(".failure")).to_contain_text("Monday:")
    monday.get_by_label("Size").fill("6×6")
    monday.get_by_role("textbox", name="Options").fill("numbers=12 symmetry = mirror")
    desk.button("Start the series").click()
    expect(card(desk, MONDAY)).to_contain_text("6×6")
    cafe = Gazette(gazette.server, gazette.other_key, f"cafe-{gazette.name}")
    spec = SMALL | {"numbers": "12", "symmetry": "mirror"}
    assert cafe.call("GET")["days"] == {"monday": spec}
    assert gazette.server.get(f"/s/{cafe.name}").status_code == 404
    desk.shows("Publishing opens any puzzle for today at once")
    desk.button("Publish").click()
    desk.shows("is published")
    assert gazette.server.get(f"/s/{cafe.name}").ok

    desk.link("Plan").click()
    monday.get_by_label("Size").fill("7x6")
    cafe.replan(title="Theirs", days={"friday": SMALL})
    desk.button("Save the plan").click()
    desk.shows("Somebody else has changed this plan")
    assert cafe.call("GET")["title"] == "Theirs"
    desk.button("Replace it with mine").click()
    expect(card(desk, MONDAY)).to_contain_text("7×6")
    assert cafe.call("GET")["days"] == {"monday": spec | {"size": "7x6"}}


def test_a_plan_keeps_unsaved_changes_and_a_series_is_paused_renamed_and_deleted(sit, gazette):
    gazette.day(MONDAY)
    desk = sit("plan")
    for weekday in "Monday", "Tuesday":
        box(desk, weekday).get_by_role("checkbox").uncheck()
    desk.link("Figures").click()
    desk.link("Back to the plan").click()
    box(desk, "Name, for its address").fill(f"{gazette.name}-new")
    desk.button("Rename").click()
    desk.shows("Its old address, embed and feed still work")
    expect(box(desk, "Monday").get_by_role("checkbox")).not_to_be_checked()
    box(desk, "First day").fill(str(TODAY - timedelta(365)))
    desk.button("Save the plan").click()
    desk.button("Yes, that is the first day").click()
    expect(desk.page.locator(".notices")).to_contain_text(
        re.compile(r"paused\. \d+ days? w\w+ removed")
    )

    desk.go(f"/editor#{gazette.name}/plan")
    gateway = {"content_type": "text/html", "body": "<h1>Sign in to the network</h1>"}
    desk.page.route("**/*?version=*", lambda route: route.fulfill(**gateway), times=1)
    desk.button("Delete the series").click()
    desk.page.get_by_role("dialog").get_by_role("button").first.click()
    desk.shows("could not be reached")
    desk.button("Cancel").click()
    confirm(desk, "Delete the series")
    desk.shows("The Gazette has been deleted")
    assert gazette.server.get(f"/s/{gazette.name}").status_code == 404
