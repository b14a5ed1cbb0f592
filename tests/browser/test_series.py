"""An editor's series as the public meets it, on a site with its own name, logo and accent."""

import re
from datetime import timedelta
from html import unescape

import pytest
from playwright.sync_api import expect

from lampwright.bank import open_bank
from lampwright.bank.schedule.plans import WEEKDAYS
from lampwright.settings import Settings
from tests.browser.player import NOON, PHONE, TODAY, small_server
from tests.support.databases import sqlite_url

TITLE = 'The <b>"Gazette"</b> & Co'
CREDIT = {"title": "<i>Lanterns</i>", "author": "<script>A & B</script>"}
KEPT = """caches.keys().then(async (names) => {
    const files = await caches.open(names.find((name) => name.startsWith("files")));
    return (await files.keys()).map((request) => request.url);
})"""
LOGO = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 3"><path fill="#c03" d="M0 0h9v3H0z"/></svg>'  # noqa: E501


def ago(count):
    return TODAY - timedelta(count)


def noon(count):
    return NOON - timedelta(count)


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    return sqlite_url(tmp_path_factory.mktemp("paper"))


@pytest.fixture
def bank(server, database):
    with open_bank(Settings(database_url=database)) as bank:
        yield bank


@pytest.fixture(scope="module")
def server(tmp_path_factory, database):
    """The series `gazette` ran 14, 10, 7 and 3 days ago, and runs today."""
    folder = tmp_path_factory.mktemp("paper")
    (folder / "logo.svg").write_text(LOGO)
    site = {
        "SITE_NAME": "Morning <Post>",
        "SITE_LOGO": folder / "logo.svg",
        "SITE_ACCENT": "#ffee00",
    }
    with small_server(folder, DATABASE_URL=database, FIRST_DAY=str(ago(20)), **site) as running:
        with open_bank(Settings(database_url=database)) as bank:
            plan = {WEEKDAYS[ago(n).weekday()]: {"size": "7x7", "stars": 1} for n in (0, 3)}
            wanted = {"name": "gazette", "title": TITLE, "first_day": str(ago(14)), "days": plan}
            series, _ = bank.series.apply(wanted)
            bank.desk.edit(series, TODAY, **CREDIT)
        yield running


def tag(response, name):
    found = re.search(rf'property="og:{name}" content="(.*?)"', response.text)
    return found and unescape(found[1])


def test_days_off_do_not_break_a_streak_and_a_missed_puzzle_does(browsing):
    profile = browsing(now=noon(14))
    player = profile.open(f"/s/gazette?date={ago(14)}")
    player.solve()
    profile.context.clock.set_system_time(noon(10))
    # An embed's clock starts when the pointer enters it.
    player.go("/s/gazette?embed=1").page.get_by_role("grid").hover()
    player.solve()
    player.shows("That makes a streak of 2 days")
    profile.context.clock.set_system_time(noon(7))
    player.go("/s/gazette").reads({"Day streak": 2, "Solved": 2})
    profile.context.clock.set_system_time(noon(6))
    player.reload().reads({"Day streak": 0, "Longest": 2})
    profile.context.clock.set_system_time(noon(3))
    player.go(f"/s/gazette?date={ago(3)}").solve()
    player.go("/s/gazette").reads({"Day streak": 1, "Longest": 2})
    player.go("/").reads({"Day streak": 0})


def test_a_reader_east_of_the_series_gets_its_latest_day_and_a_streak(browsing, bank):
    """At 05:00 UTC it is still yesterday in Pago Pago, and already evening in Kiritimati."""
    plan = {weekday: {"size": "6x6", "stars": 1} for weekday in WEEKDAYS}
    wanted = {"name": "west", "timezone": "Pacific/Pago_Pago", "first_day": str(ago(9))}
    bank.series.apply(wanted | {"days": plan})
    then = noon(3) - timedelta(hours=7)
    profile = browsing(now=then, timezone_id="Pacific/Kiritimati")
    player = profile.open("/s/west")
    player.shows("No. 6")
    player.follow(player.region("Latest puzzle").get_by_role("listitem"))
    player.solve()
    player.go("/s/west").reads({"Day streak": 1})
    profile.context.clock.set_system_time(then + timedelta(1))
    player.reload().shows("No. 7")
    player.reads({"Day streak": 1})


def test_a_reader_keeps_their_streak_through_a_rename_and_is_told_of_the_end(browsing, bank):
    plan = {weekday: {"size": "6x6", "stars": 1} for weekday in WEEKDAYS}
    wanted = {"name": "old", "title": "Ours", "first_day": str(ago(9)), "days": plan}
    bank.series.apply(wanted)
    bank.series.apply({"name": "idle", "title": "Idle", "days": {}})
    profile = browsing(now=noon(5))
    # Routing turns the browser's cache off, which stands in for a wait of some minutes.
    profile.context.route("**/v1/series**", lambda route: route.continue_())
    player = profile.open(f"/s/old?date={ago(5)}")
    player.solve()

    bank.series.rename("old", "new")
    profile.context.clock.set_system_time(noon(4))
    bank.desk.edit(bank.series.get("new"), ago(4), title="Corrected")
    player.go(f"/s/old?date={ago(4)}").shows("Corrected")
    player.solve()
    assert "/s/new?" in player.page.url
    player.go("/s/new").reads({"Day streak": 2, "Solved": 2})

    bank.series.apply(wanted | {"name": "new", "last_day": str(ago(4))})
    profile.context.clock.set_system_time(noon(0))
    player.reload().shows("has ended")
    expect(player.region("Latest puzzle")).to_contain_text("No. 6")
    profile.failures_expected = True
    player.go(f"/s/new?date={ago(-3)}").shows("There is no puzzle for that day.")
    player.go(f"/s/weekly?date={ago(-3)}").shows("not open yet")
    player.go("/s/idle").shows("is paused")
    expect(player.region("Latest puzzle")).to_have_count(0)
    expect(player.go("/").region("The Weekly Climb")).to_be_visible()
    expect(player.page.get_by_text(re.compile("Ours|Idle"))).to_have_count(0)


def test_the_page_leads_to_each_puzzle_the_feed_and_the_sheet_and_titles_stay_text(
    browsing, server
):
    player = browsing().open("/")
    expect(player.region("The Weekly Climb")).to_be_visible()
    player.follow(player.link(f"{TITLE}: archive"))
    assert player.page.title() == f"{TITLE} · Morning <Post>"
    links = player.region("Archive").get_by_role("link")
    days = [str(ago(n)) for n in (14, 10, 7, 3, 0) if ago(n).month == TODAY.month]
    assert links.evaluate_all("links => links.map(link => link.href.slice(-10))") == days
    for name, kind in (("Print it", "application/pdf"), ("Follow the feed", "application/atom")):
        path = player.link(name).get_attribute("href").removeprefix(server.url)
        assert server.get(path).headers["Content-Type"].startswith(kind)
    line = player.page.locator("code").text_content()
    assert unescape(re.search(r'title="([^"<]*)" width', line)[1]) == TITLE
    player.follow(player.region("Today").get_by_role("listitem"))
    player.shows(f"{CREDIT['title']} · by {CREDIT['author']}")
    expect(player.page.get_by_role("heading", level=1)).to_have_text(TITLE)
    player.shows("No. 5")


def test_an_unfinished_puzzle_is_listed_under_the_title_of_its_series(browsing):
    player = browsing().open(f"/s/gazette?date={ago(3)}")
    player.press(player.solution()[0])
    expect(player.go("/akari").region("Unfinished").get_by_role("link")).to_contain_text(TITLE)


def test_the_days_before_a_series_began_are_not_shown_as_missed(browsing):
    player = browsing(now=noon(14)).open("/s/gazette")
    expect(player.page.get_by_role("img", name="not solved")).to_have_count(1)
    expect(player.page.get_by_role("img", name="no puzzle")).to_have_count(6)


def test_the_link_of_an_old_daily_opens_it_as_that_daily(browsing, server):
    player = browsing().open("/learn")
    for route, number, series in (
        ("series/gazette/daily?", 2, "gazette"),
        ("akari/daily?level=easy&", 11, "akari/easy"),
    ):
        daily = server.get(f"/v1/{route}date={ago(10)}").json()
        player.go(f"/p/{daily['id']}").shows(f"No. {number}")
        player.solve()
        assert series in player.saved("dailies")["days"][str(ago(10))]


def test_a_shared_link_has_a_picture_of_its_puzzle_but_never_of_a_coming_one(server):
    for page, route in (
        ("/s/gazette", "series/gazette/daily"),
        (f"/s/gazette?date={ago(3)}", f"series/gazette/daily?date={ago(3)}"),
        (f"/akari?level=easy&date={ago(2)}", f"akari/daily?level=easy&date={ago(2)}"),
    ):
        picture = f"/v1/puzzles/{server.get(f'/v1/{route}').json()['id']}/preview.png"
        assert tag(server.get(page), "image") == server.url + picture
    assert server.get(picture).headers["Content-Type"] == "image/png"
    assert tag(server.get("/s/gazette"), "title").startswith(f"{CREDIT['title']} · {TITLE} · ")
    for date in (ago(-7), ago(1), "never"):
        page = server.get(f"/s/gazette?date={date}")
        assert (page.status_code, tag(page, "image")) == (200, None)


def test_other_addresses_of_a_series(server):
    assert server.get("/s/nothing").status_code == 404
    assert server.get("/s/Gazette/").url == f"{server.url}/s/gazette"
    assert server.get(f"/s/akari-hard?date={TODAY}").url.endswith(f"/akari?date={TODAY}&level=hard")


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_sites_own_name_logo_and_accent_are_readable(browsing, theme):
    player = browsing(now=None, newcomer=True, color_scheme=theme, **PHONE).open("/")
    accent = player.page.locator(".eyebrow").evaluate("each => getComputedStyle(each).color")
    red, green, blue = map(int, re.findall(r"\d+", accent))
    assert (blue, round(green / red, 1), red == 255) == (0, 0.9, theme == "dark")
    for path in ("/", "/s/gazette", f"/s/gazette?date={TODAY}"):
        player.go(path)
        expect(player.link("Morning <Post>").locator("img")).to_have_js_property(
            "naturalWidth", 300
        )
        assert player.axe_violations() == [], path
        assert player.page.evaluate("document.documentElement.scrollWidth") == 360, path


def test_a_series_plays_offline_in_the_players_language(browsing):
    profile = browsing(service_workers="allow", locale="de-AT")
    drawn = []
    profile.context.on("request", lambda each: "/next" in each.url and drawn.append(each.headers))
    player = profile.open("/")
    player.shows("auch offline spielbar")
    assert len(drawn) == 12
    assert all(headers["purpose"] == "prefetch" for headers in drawn)
    kept = player.page.evaluate(KEPT)
    assert {found[1] for url in kept if (found := re.search(r"/languages/(\w+)", url))} == {"de"}
    profile.failures_expected = True
    profile.context.set_offline(True)

    player.reload().follow(player.link(f"{TITLE}: Archiv"))
    player.follow(player.region("Heute").get_by_role("listitem"))
    expect(player.page.locator(".brand img")).to_have_js_property("naturalWidth", 300)
    for name in ("Gleich spielen", "Tipp", "Warum?"):
        player.button(name).press("Enter")
    expect(player.page.locator(".notices")).to_contain_text(re.compile("Lampe|Feld"))
