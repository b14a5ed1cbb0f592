"""The installed app: with the server gone, and across a new release."""

import shutil
from datetime import timedelta
from io import BytesIO
from urllib.parse import urlsplit

from PIL import Image
from playwright.sync_api import expect

from lampwright.api.pages import files
from tests.browser.player import TODAY, small_server

SETTINGS = {"FIRST_DAY": str(TODAY - timedelta(days=9))}
NEW_WORKER = """navigator.serviceWorker.getRegistration()
    .then(({ installing, waiting }) => installing ? "installing" : waiting ? "waiting" : null)"""
KEPT_RELEASES = "caches.keys().then((names) => names.filter((name) => name.startsWith('files')))"


def has_taken_over(player):
    """Chromium may hold a new worker back until the old one has stopped, so stop that one."""
    state = player.page.evaluate(NEW_WORKER)
    if state == "waiting":
        tools = player.profile.context.new_cdp_session(player.page)
        tools.send("ServiceWorker.enable")
        tools.send("ServiceWorker.stopAllWorkers")
        tools.detach()
    return state is None


def test_a_browser_finds_the_site_installable(visit, server):
    page = visit("/", now=None).page
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    app = server.get("/manifest.webmanifest").json()
    assert (app["display"], app["start_url"]) == ("standalone", "/")
    for icon in app["icons"]:
        picture = Image.open(BytesIO(server.get(icon["src"]).content))
        assert f"{picture.width}x{picture.height}" == icon["sizes"]


def test_a_size_and_stars_that_was_played_is_stocked_with_its_hints(browsing):
    profile = browsing(service_workers="allow")
    player = profile.open("/akari?size=6x6&stars=2&free=1")
    first = player.board()
    player.until(lambda: "works-offline" in (player.page.get_attribute("html", "class") or ""))
    profile.context.set_offline(True)
    profile.failures_expected = True
    player.button("New puzzle").click()
    player.until(lambda: player.board() != first)
    assert player.board().width == 6
    player.explain_hint()


def test_one_visit_is_enough_for_play_offline_and_a_new_release_loses_nothing(browsing, tmp_path):
    with small_server(tmp_path, **SETTINGS) as server:
        profile = browsing(server.url, service_workers="allow")
        player = profile.open("/")
        player.shows("ready to play offline")
        (old_release,) = player.page.evaluate(KEPT_RELEASES)
        profile.context.set_offline(True)
    profile.failures_expected = True

    player.reload().shows("No. 10")
    player.go("/learn/akari/what_if").shows("Suppose")
    player.go("/lightsout?level=hard&free=1").solve()
    player.spend(0.8)
    player.reads({"Stage": 2})

    player.go("/akari?level=easy")
    daily, solution = player.board(), player.solution()
    player.square(*solution[0]).click(button="right")
    player.explain_hint()
    assert player.marked("hint: this is wrong") == {solution[0]}
    player.button("Apply hint").press("Enter")
    player.press(*solution[3:])
    player.spend(60)
    for _ in range(49):
        if player.region("Result").is_visible():
            break
        for name in ("Hint", "Show why", "Apply hint"):
            player.button(name).press("Enter")
    player.shows("It is saved, and will be sent later")

    player.go("/akari?level=hard&free=1")
    first = player.board()
    player.button("New puzzle").click()
    player.until(lambda: player.board() != first)
    player.explain_hint()
    assert player.marked("labelled A")
    board, bulb = player.board(), player.solution()[0]
    player.press(bulb)

    # The next release is a copy of the app in which one file differs.
    app = shutil.copytree(files.FOLDER.parent, tmp_path / "next" / "lampwright")
    with (app / "player" / "main.js").open("a") as script:
        script.write("window.release = 'next';\n")
    port = f"--port={urlsplit(server.url).port}"
    prefix = ("env", f"PYTHONPATH={app.parent}")
    with small_server(tmp_path, port, prefix=prefix, **SETTINGS):
        profile.context.set_offline(False)
        player.until(lambda: player.stats(daily)["solves"] == 1 and not player.waiting())
        player.reload()
        player.until(lambda: player.page.evaluate(KEPT_RELEASES) != [old_release])
        player.until(lambda: has_taken_over(player))
        profile.context.set_offline(True)
    player.reload()
    assert player.page.evaluate("window.release") == "next"
    assert (player.board(), player.marked("bulb")) == (board, {bulb})
    expect(player.go("/").link("Solved in 1:00")).to_be_visible()


def test_stocking_up_never_costs_the_player_a_request(browsing, tmp_path):
    with small_server(tmp_path, RATE_LIMIT="8/hour") as server:
        profile = browsing(server.url, service_workers="allow")
        profile.failures_expected = True
        for _ in range(4):
            server.get("/v1/akari/next", headers={"Purpose": "prefetch"}).raise_for_status()
        assert server.get("/v1/akari/next", headers={"Purpose": "prefetch"}).status_code == 429
        with profile.context.expect_event("response", lambda reply: reply.status == 429):
            player = profile.open("/learn")
        expect(player.go("/akari?level=easy&free=1").page.get_by_role("grid")).to_be_visible()
        assert [server.get("/v1/akari/next").status_code for _ in range(8)] == [200] * 7 + [429]
