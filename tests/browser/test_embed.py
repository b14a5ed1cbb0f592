"""The daily in another site's page."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.browser.player import PHONE, Player

HOST = """<!doctype html><meta name="viewport" content="width=device-width">
<script>
  const heard = [];
  addEventListener("message", ({ data }) => {
    heard.push(data);
    if (data.type === "height") document.querySelector("iframe").height = data.height;
  });
</script>"""


@pytest.fixture
def other_site(tmp_path):
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        threading.Thread(target=site.serve_forever).start()
        yield f"http://127.0.0.1:{site.server_port}/"
        site.shutdown()


@pytest.fixture
def embed(visit, other_site, tmp_path):
    """The line that the menu offers, in a page on a phone."""
    host = visit("/akari", newcomer=True, **PHONE)
    host.page.get_by_text("on your own site").click()
    (tmp_path / "index.html").write_text(HOST + host.page.locator("code").inner_text())
    (tmp_path / "favicon.ico").touch()
    host.page.goto(other_site)
    player = Player(host.profile, host.page, host.page.frames[1]).ready()
    player.button("Just play").press("Enter")
    return player


def test_the_offered_line_fits_a_phone_and_its_clock_waits_for_the_reader(embed):
    embed.shows("No. 70")
    embed.shows("The server gets an anonymous time")
    expect(embed.view.get_by_role("navigation", name="Games")).to_have_count(0)
    assert embed.page.evaluate("document.documentElement.scrollWidth") == 360
    embed.page.reload()
    player = Player(embed.profile, embed.page, embed.page.frames[1]).ready()
    player.spend(300)
    player.reads({"Time": "0:00"})


def test_the_host_hears_the_height_the_start_and_the_solve(embed):
    def fits():
        return embed.view.evaluate(
            "Math.ceil(document.body.getBoundingClientRect().height) === innerHeight"
        )

    embed.follow(embed.link("Easy"))
    embed.until(fits)
    board = embed.board()
    embed.square(0, 0).hover()
    embed.solve()
    embed.shows("Solved in 0:30")
    embed.until(fits)
    started, solved = embed.page.evaluate("heard.filter(({ type }) => type !== 'height')")
    assert (started["type"], started["id"], started["level"]) == ("started", board.id, "easy")
    assert solved == started | {"type": "solved", "time_ms": 30_000, "hints": 0}


def test_free_play_has_a_way_back_to_the_daily(embed):
    embed.follow(embed.button("New puzzle"))
    embed.shows("Free play")
    embed.follow(embed.link("Daily"))
    embed.shows("No. 70")
