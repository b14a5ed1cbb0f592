"""Every screen: accessibility, fit, weight, the embed and what is shown when things go wrong."""

import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.player import PHONE, TODAY, Player

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"


def screens(player):
    """Leads a player through every screen, and names each on arrival."""
    player.profile.failures_expected = True
    player.go("/akari?level=hard")
    board, solution = player.board(), player.solution()
    whites = [(r, c) for r in range(10) for c in range(10) if board.rows[r][c] == "."]
    player.press(*whites[:14:2], whites[-1], whites[-1])
    yield "clashes"
    player.button("Clear").click()
    player.press(*solution[:5])
    player.button("Hint").click()
    expect(player.button("Apply hint")).to_be_visible()
    yield "hint"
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
    }.items():
        player.go(path)
        yield name


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_and_nothing_scrolls_sideways(visit, theme):
    if not AXE.exists():
        pytest.skip("axe-core is missing; run `npm ci`")
    # axe needs timers that run.
    player = visit("/", color_scheme=theme, now=None, **PHONE)
    for screen in screens(player):
        if not player.page.evaluate("'axe' in window"):
            player.page.evaluate(AXE.read_text())
        report = player.page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")
        found = [(v["id"], node["html"]) for v in report["violations"] for node in v["nodes"]]
        assert found == [], screen
        assert player.page.evaluate("document.documentElement.scrollWidth") == 360, screen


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


@pytest.fixture
def other_site(tmp_path):
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        threading.Thread(target=site.serve_forever).start()
        yield f"http://127.0.0.1:{site.server_port}/"
        site.shutdown()


def test_the_offered_line_embeds_the_daily_in_another_site(visit, other_site, tmp_path):
    host = visit("/akari")
    host.page.get_by_text("on your own site").click()
    (tmp_path / "index.html").write_text(host.page.locator("code").inner_text())
    (tmp_path / "favicon.ico").touch()
    host.page.goto(other_site)
    player = Player(host.profile, host.page, host.page.frames[1]).ready()
    player.shows("No. 70")
    player.shows("The server gets an anonymous time")
    player.spend(300)
    player.reads({"Time": "0:00"})

    player.follow(player.link("Easy"))
    expect(player.view.get_by_role("navigation", name="Games")).to_have_count(0)
    assert player.view.evaluate("document.documentElement.scrollHeight <= innerHeight")
    player.square(0, 0).hover()
    player.solve()
    player.shows("Solved in 0:30")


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


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_reduced_motion_is_honoured(visit, motion, moves):
    player = visit("/akari?level=easy", reduced_motion=motion)
    square = player.square(*player.solution()[0])
    assert (square.evaluate("e => getComputedStyle(e).transitionDuration") != "0s") == moves


@pytest.mark.parametrize(
    ("path", "reason"),
    [
        ("/p/aaaaaaaaaaaaaaaa", "No puzzle has this link"),
        ("/p/<b>bold", "No puzzle has this link"),
        ("/akari?level=brutal", "The levels are easy, medium, hard"),
        ("/akari?date=<b>soon", "<b>soon"),
        (f"/akari?date={TODAY.year + 2}-01-01", "not open yet"),
    ],
)
def test_an_unknown_puzzle_gets_its_reason_and_a_way_on(browsing, path, reason):
    profile = browsing()
    profile.failures_expected = True
    player = profile.open(path)
    player.shows(reason)
    player.follow(player.link("Today’s puzzles"))
    player.shows("Day streak")


def test_an_unreachable_server_is_named_and_can_be_tried_again(browsing):
    profile = browsing()
    profile.cut("**/v1/**")
    player = profile.open("/")
    for path in ("/", "/akari", "/akari?level=easy"):
        player.go(path).shows("The server could not be reached")
    profile.mend()
    player.follow(player.button("Try again"))
    assert player.board().width == 7
