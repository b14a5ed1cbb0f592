"""The editor's desk at /editor."""

import re
from datetime import timedelta
from uuid import uuid4

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from lampwright.bank import open_bank
from lampwright.settings import Settings
from tests.browser.player import AXE, FIRST_DAY, PHONE, TODAY
from tests.publish.printed import text_of
from tests.support.banks import FEW
from tests.support.databases import sqlite_url
from tests.support.server import running_server

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
SMALL = {"size": "6x6", "stars": 1}
MONDAY = TODAY + timedelta(14 - TODAY.weekday())
"""In the last week on show, and never open yet."""
TUESDAY, WEDNESDAY = MONDAY + timedelta(1), MONDAY + timedelta(2)


class Gazette:
    """A series of the test's own, as its editor sees it through the API."""

    def __init__(self, server, key, name, other_key=None):
        self.server, self.key, self.name, self.other_key = server, key, name, other_key

    def colleague(self):
        return Gazette(self.server, self.other_key, self.name)

    def call(self, method, path="", **body):
        headers = {"Authorization": f"Bearer {self.key}"}
        path = f"/v1/editor/series/{self.name}{path}"
        reply = self.server.request(method, path, headers, json=body or None)
        assert reply.ok, reply.text
        return reply.json()

    def replan(self, **plan):
        self.call("PUT", **plan, version=self.call("GET")["version"])

    def day(self, date):
        return self.call("GET", f"/days/{date}")


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    """Not the other tests' bank, whose home page would list every series that is made here."""
    return sqlite_url(tmp_path_factory.mktemp("bank"))


@pytest.fixture(scope="module")
def server(tmp_path_factory, database):
    folder = tmp_path_factory.mktemp("desk")
    with running_server(folder, DATABASE_URL=database, FIRST_DAY=str(FIRST_DAY)) as running:
        yield running


@pytest.fixture
def keys(server, database):
    with open_bank(Settings(database_url=database)) as bank:
        yield bank.keys


@pytest.fixture
def gazette(server, keys):
    name = f"g{uuid4().hex[:8]}"
    series = Gazette(server, keys.create(name), name, keys.create(f"not {name}"))
    series.call("PUT", title="The Gazette", days={"monday": SMALL, "tuesday": SMALL})
    return series


@pytest.fixture
def sit(visit, gazette):
    """Opens a view of the series, by signing in."""

    def open_desk(view="weeks", key=None, **options):
        desk = visit(f"/editor#{gazette.name}/{view}", now=None, **options)
        desk.profile.failures_expected = True
        box(desk, "Key").fill(key or gazette.key)
        desk.page.keyboard.press("Enter")
        expect(box(desk, "Key")).to_have_count(0)
        return desk

    return open_desk


def box(desk, label):
    return desk.page.get_by_label(label, exact=True)


def card(desk, date):
    return desk.page.locator(f"a[href$='/day/{date}']:not(.log *)")


def test_the_key_opens_the_desk_until_it_is_revoked(visit, gazette, keys):
    desk = visit(f"/editor#{gazette.name}/plan", now=None)
    desk.profile.failures_expected = True
    addresses = []
    desk.page.on("request", lambda request: addresses.append(request.url))
    for given, answer in {
        "ключ": "not a key",
        "guess": "is wrong",
        gazette.key: "The week",
    }.items():
        box(desk, "Key").fill(given)
        desk.button("Open the desk").click()
        desk.shows(answer)
    desk.reload().shows("The week")
    assert gazette.key not in str([desk.page.url, addresses, desk.storage()])

    desk.button("Sign out").click()
    box(desk.reload(), "Key").fill(gazette.key)
    box(desk, "Remember it on this device").check()
    desk.button("Open the desk").click()
    desk.shows("The week")
    other_tab = desk.profile.open(f"/editor#{gazette.name}/plan")
    keys.revoke(gazette.name)
    other_tab.button("Save the plan").click()
    other_tab.shows("has been revoked")
    assert gazette.key not in str(desk.storage())


def test_signing_out_ends_every_tab(sit, gazette):
    def sign_in(tab):
        box(tab, "Key").fill(gazette.key)
        tab.button("Open the desk").click()
        tab.shows("The week")
        return tab

    desk, address = sit("plan"), f"/editor#{gazette.name}/plan"
    watching, away = (sign_in(desk.profile.open(address)) for _ in range(2))
    away.go("/create")
    desk.button("Sign out").click()
    watching.shows("You signed out in another tab")
    away.page.go_back()
    for tab in desk, watching, away:
        expect(box(tab, "Key")).to_be_visible()
        assert gazette.key not in tab.page.evaluate("JSON.stringify(sessionStorage)")
    sign_in(watching).reload().shows("The week")


def test_the_desk_cannot_be_framed_and_players_do_not_download_it(server):
    for path in ("/editor", "/editor?embed=1", "/Editor/?embed=1"):
        assert "frame-ancestors 'none'" in server.get(path).headers["Content-Security-Policy"]
    for path in ("/", "/worker.js"):
        assert not re.search(r'["/]tools/\w', server.get(path).text)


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


def test_the_schedule_approves_and_swaps_by_dragging(sit, gazette):
    desk = sit()
    expect(card(desk, MONDAY).get_by_role("img", name="1 star of 5")).to_be_visible()

    def ids():
        return [gazette.day(date)["id"] for date in (MONDAY, TUESDAY)]

    before = ids()
    card(desk, MONDAY).drag_to(card(desk, TUESDAY))
    desk.shows("Swapped Monday")
    assert ids() == before[::-1]
    desk.button("Undo").click()
    expect(card(desk, TUESDAY)).not_to_contain_text("Set by hand")
    assert ids() == before

    gazette.colleague().call("PUT", f"/days/{MONDAY}", title="<b>Theirs</b>")
    week = desk.page.get_by_role("region").last
    week.get_by_role("button", name="Approve Monday").press("Enter")
    desk.shows("Somebody else has just changed that day")
    expect(card(desk, MONDAY)).to_contain_text("<b>Theirs</b>")
    expect(week.get_by_role("button", name="Approve Monday")).to_be_focused()
    assert not gazette.day(MONDAY)["approved"]
    week.get_by_role("button", name="Approve 2 days").click()
    expect(week).to_contain_text("All approved")
    assert all(gazette.day(date)["approved"] for date in (MONDAY, TUESDAY))


def test_a_slow_schedule_does_not_hold_up_the_next(sit, gazette):
    desk = sit("plan")
    held = []
    desk.page.route("**/akari-easy/days?*", lambda route: held.append(route))
    box(desk, "Series").select_option("akari-easy")
    desk.until(lambda: held)
    box(desk, "Series").select_option(gazette.name)
    expect(card(desk, MONDAY)).to_contain_text("6×6")
    held[0].abort()


def test_a_schedule_that_is_left_at_once_says_nothing_on_the_next_view(browsing, gazette):
    desk = browsing().open(f"/editor#{gazette.name}/plan")
    box(desk, "Key").fill(gazette.key)
    desk.button("Open the desk").click()
    held = []
    desk.page.route("**/days?*", lambda route: held.append(route))
    desk.link("Schedule").click()
    desk.until(lambda: held)
    desk.link("New series").click()
    desk.shows("Start the series")
    desk.spend(1)
    assert desk.page.locator(".notices").text_content() == ""
    held[0].continue_()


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
    before = desk.storage()
    desk.button("Hint").click()
    desk.shows("Press Hint again")
    desk.press(*day["solution"])
    desk.shows("Nothing was recorded")
    assert (desk.profile.solves, desk.storage(), gazette.day(MONDAY)) == ([], before, day)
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

    desk.go(f"/editor#{gazette.name}/plan").button("Delete the series").click()
    desk.button("Delete it for good").click()
    desk.shows("The Gazette has been deleted")
    assert gazette.server.get(f"/s/{gazette.name}").status_code == 404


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
    desk.button("Sign out").click()
    assert desk.page.evaluate("Object.keys(sessionStorage)") == ["lampwright-tap"]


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

    desk.page.get_by_role("row").last.get_by_role("link").click()
    desk.reads({"Solves": 5})
    expect(desk.button("Redraw")).to_have_count(0)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_and_nothing_scrolls_sideways(sit, gazette, theme):
    if not AXE.exists():
        pytest.skip("axe-core is missing; run `npm ci`")
    gazette.call("PUT", f"/days/{MONDAY}", title="W" * 200, approved=True)
    desk = sit(color_scheme=theme, **PHONE)
    desk.page.evaluate(AXE.read_text())

    def check(text):
        desk.shows(text)
        report = desk.page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")
        assert [(v["id"], n["html"]) for v in report["violations"] for n in v["nodes"]] == [], text
        assert desk.page.evaluate("document.documentElement.scrollWidth") == 360, text

    check("WWW")
    desk.link("Plan").tap()
    check("Save the plan")
    desk.link("Schedule").tap()
    card(desk, MONDAY).tap()
    check("Swap with")
    desk.page.get_by_role("button", name="Open the setter").tap()
    check("One solution")
