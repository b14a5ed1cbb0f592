"""Every screen: accessibility, fit, weight, the embed and what is shown when things go wrong."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.player import PHONE, TODAY


def screens(player):
    """Leads a player through every screen, and names each on arrival."""
    player.profile.failures_expected = True
    yield "learn"
    player.go("/akari?level=hard")
    board, solution = player.board(), player.solution()
    whites = [(r, c) for r in range(10) for c in range(10) if board.rows[r][c] == "."]
    player.press(*whites[:14:2], whites[-1], whites[-1])
    yield "clashes"
    player.button("Clear").click()
    player.press(*solution[:5])
    player.explain_hint()
    yield "hint"
    player.button("Close").click()
    player.button("Pause").click()
    yield "paused"
    player.button("Resume").click()
    player.press(*solution[5:])
    player.button("Share").click()
    player.shows("Lampwright Akari")
    yield "solved"
    player.go("/lightsout?level=medium&free=1")
    yield "run"
    player.press(*[(0, 0)] * 26)
    yield "lost"
    for name, path in {
        "home": "/",
        "akari": "/akari",
        "lightsout": "/lightsout",
        "embed": "/akari?embed=1",
        "unknown": "/p/nothing",
        "lesson": "/learn/akari/diagonal_pair",
    }.items():
        player.go(path)
        yield name


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_and_nothing_scrolls_sideways(visit, theme):
    player = visit("/learn", color_scheme=theme, now=None, **PHONE)
    for screen in screens(player):
        assert player.axe_violations() == [], screen
        assert player.page.evaluate("document.documentElement.scrollWidth") == 360, screen


def test_a_visit_asks_no_other_host(browsing, server):
    """The policy blocks most such requests, but not one that a page makes by navigating."""
    profile, hosts = browsing(service_workers="allow"), set()
    profile.context.on("request", lambda request: hosts.add(urlsplit(request.url).netloc))
    player = profile.open("/")
    player.shows("ready to play offline")
    player.go("/akari?level=easy").explain_hint()
    player.solve()
    player.until(lambda: not player.waiting())
    for path in "/s/weekly", "/me", "/create":
        player.go(path)
    assert hosts == {urlsplit(server.url).netloc}


@pytest.mark.parametrize("path", ["/", "/akari?level=hard", "/lightsout?level=easy&free=1"])
def test_a_first_visit_transfers_under_100_kb(visit, path):
    page = visit(path, now=None).page
    page.wait_for_load_state("networkidle")
    sizes = page.evaluate("performance.getEntries().map(entry => entry.transferSize ?? 0)")
    assert 10_000 < sum(sizes) < 100_000


def test_no_move_asks_the_server(visit):
    player = visit("/akari?level=easy&free=1")
    asked = []
    player.page.on("request", lambda request: "/v1/" in request.url and asked.append(request))
    player.press(*player.solution()[1:])
    player.button("Undo").click()
    assert player.marked("bulb") and asked == []


def test_the_policy_is_strict_and_only_an_embed_may_be_framed(server):
    for path, framed in [("/", False), ("/akari", False), ("/akari?embed=1", True)]:
        policy = server.get(path).headers["Content-Security-Policy"]
        assert set(re.findall(r"'[^']+'|\*|\w+:", policy)) == {"'none'", "'self'"}
        assert policy.startswith("default-src 'none'")
        assert ("frame-ancestors" in policy) != framed


def test_files_are_kept_for_good_only_under_their_own_edition(server):
    get = server.get
    main = re.search(r'src="([^"]+main\.js)"', get("/").text)[1]
    assert "immutable" in get(main).headers["Cache-Control"]
    assert get("/player/other/main.js").headers["Cache-Control"] == "no-store"
    assert get(main.replace("main.js", "page.html")).status_code == 404


def test_a_puzzles_page_has_the_status_of_its_puzzle(server):
    known = server.get("/v1/akari/daily").json()["id"]
    assert [server.get(f"/p/{each}").status_code for each in (known, "a" * 16)] == [200, 404]
    picture = re.search(r'og:image" content="([^"]+)"', server.get(f"/p/{known}").text)[1]
    assert server.get(picture.removeprefix(server.url)).headers["Content-Type"] == "image/png"


def test_the_theme_follows_the_system_until_it_is_switched(visit):
    def is_dark():
        colour = player.page.evaluate("getComputedStyle(document.body).backgroundColor")
        return int(re.search(r"\d+", colour)[0]) < 128

    player = visit("/", color_scheme="dark")
    assert is_dark()
    player.page.get_by_role("button", name="themes").click()
    player.reload()
    assert not is_dark()
    player.go("/akari?embed=1&theme=dark")
    assert is_dark()


def test_reduced_motion_is_honoured(visit):
    player = visit("/akari?level=easy")
    square = player.square(*player.solution()[0])
    expect(square).to_have_css("transition-duration", "0s")
    player.page.emulate_media(reduced_motion="no-preference")
    expect(square).not_to_have_css("transition-duration", "0s")


def test_an_unknown_puzzle_gets_its_reason_and_a_way_on(browsing, server):
    profile = browsing()
    profile.failures_expected = True
    player = profile.open("/nope")
    player.shows("No page here")
    for path, reason in {
        "/p/aaaaaaaaaaaaaaaa": "No puzzle has this link",
        "/p/<b>bold": "No puzzle has this link",
        "/akari?level=brutal": "The levels are easy, medium, hard",
        "/akari?date=<b>soon": "not one in the calendar",
        "/learn/akari/nope": "No page here",
        f"/akari?date={TODAY.year + 2}-01-01": "not open yet",
    }.items():
        expect(player.link("Today’s puzzles")).to_have_attribute("href", f"{server.url}/")
        player.go(path).shows(reason)
    player.follow(player.link("Today’s puzzles")).shows("Day streak")


def test_an_unreachable_server_is_named_and_can_be_tried_again(browsing):
    profile = browsing()
    profile.cut("**/v1/**")
    player = profile.open("/")
    for path in ("/", "/akari", "/akari?level=easy"):
        player.go(path).shows("The server could not be reached")
    profile.mend()
    player.follow(player.button("Try again"))
    assert player.board().width == 7


def test_a_slow_page_says_that_it_is_loading(browsing):
    profile = browsing()
    profile.context.route("**/daily?*", lambda route: None)
    page = profile.context.new_page()
    page.goto(profile.url + "/akari?level=easy")
    expect(page.get_by_text("Loading…")).to_be_visible()


@pytest.mark.parametrize(
    ("path", "meant"),
    [
        ("/Akari?level=hard", "/akari?level=hard"),
        ("/akari/", "/akari"),
        ("/lights-out", "/lightsout"),
        ("/index.html", "/"),
        ("/learn/akari", "/learn"),
        ("/Learn/akari/what_if/", "/learn/akari/what_if"),
        ("/p/aaaaaaaaaaaaaaaa/", "/p/aaaaaaaaaaaaaaaa"),
        ("/p/AAAAAAAAAAAAAAAA).", "/p/aaaaaaaaaaaaaaaa"),
    ],
)
def test_a_near_miss_is_redirected(server, path, meant):
    reply = server.get(path, allow_redirects=False)
    assert (reply.status_code, reply.headers["Location"]) == (301, meant)


@pytest.mark.parametrize(
    ("accept", "kind"),
    [
        ("text/html,*/*;q=0.8,application/signed-exchange;v=b3;q=0.7", "text/html"),
        ("*/*", "application/problem+json"),
        ("application/json, text/html;q=0.5", "application/problem+json"),
    ],
)
def test_only_a_browser_gets_the_error_page(server, accept, kind):
    reply = server.get("/nope", headers={"Accept": accept})
    assert (reply.status_code, reply.headers["Content-Type"].split(";")[0]) == (404, kind)
