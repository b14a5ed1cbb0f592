"""Keeping progress on the server, and on several devices."""

import json
import random
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.people import (
    KEPT,
    MARKUP,
    accept,
    bearer,
    confirm,
    held,
    keep_progress,
    new_player,
    post_solve,
    scan,
    shows_rows,
    signed_in,
    submit,
)
from tests.browser.player import PHONE, TODAY, stored

EASY, MEDIUM = "/lightsout?level=easy", "/lightsout?level=medium"


def ago(days):
    return str(TODAY - timedelta(days=days))


def lose_replies(profile, pattern):
    """The server gets these requests, and the browser never hears of it."""

    def lose(route):
        route.fetch()
        route.abort()

    profile.failures_expected = True
    profile.context.route(pattern, lose)


def test_a_scanned_link_brings_everything_to_a_phone(visit, server):
    history = {
        "streak:daily": {"days": {ago(1): 0, ago(2): 0}, "longest": 9},
        "records": {"lightsout/hard": {"solved": 5, "best_score": 700}},
    }
    desk = visit(EASY, storage=stored(history), color_scheme="dark")
    sent = desk.profile.record_solves()
    asked = []
    desk.profile.context.on("request", lambda request: asked.append(request))
    desk.solve(41)
    desk.until(lambda: sent and not desk.waiting())
    desk.go("/").shows("The server gets an anonymous time")
    desk.follow(desk.link("Keep my progress"))
    assert not [r for r in asked if "/v1/me" in r.url or "authorization" in r.headers]
    token = keep_progress(desk, MARKUP)
    desk.shows(f"The server stores your times and progress under the name {MARKUP}.")
    expect(desk.page.get_by_role("heading", level=1)).to_have_text(MARKUP)
    export = held(server, token)
    assert [solve["time_ms"] for solve in export["solves"]] == [41_000]
    # The words on what is sent name each of these.
    assert set(export["progress"]) == {"bests", "counts", "streaks", "solved", "dailies"}

    link = scan(desk)
    assert link == f"/me#token={token}"
    phone = visit(link, **PHONE)
    phone.profile.context.on("request", lambda request: asked.append(request))
    phone.shows(f"Play here as {MARKUP}?")
    assert phone.page.url == f"{server.url}/me"
    assert token not in str(phone.storage())
    phone.button("Yes, this is me").tap()
    phone.shows(KEPT)
    phone.go("/").reads({"Day streak": 3, "Longest": 9, "Solved": 6})
    phone.go("/lightsout").shows("5 solved · best 700")
    phone.shows("1 solved")
    phone.go(EASY).shows("Solved in 0:41")
    assert not [r for r in asked if token in r.url + r.headers.get("referer", "")]
    assert desk.profile.context.cookies() == phone.profile.context.cookies() == []


def test_two_devices_that_played_offline_merge_without_loss(visit, server):
    ada = new_player(server, "Ada")
    first = visit(EASY, storage=signed_in(ada, **{"streak:daily": {"days": {ago(1): 0}}}))
    second = visit(MEDIUM, storage=signed_in(ada, **{"streak:daily": {"days": {ago(2): 60}}}))
    archive = second.profile.open(f"{EASY}&date={ago(5)}")
    for player, seconds in [(first, 50), (archive, 20), (second, 10)]:
        player.profile.failures_expected = True
        player.profile.context.set_offline(True)
        player.page.bring_to_front()
        player.solve(seconds)
        player.shows("will be sent later")
    assert held(server, ada["token"])["solves"] == []
    for player in (first, second):
        player.profile.context.set_offline(False)

    def merged():
        export = held(server, ada["token"])
        return len(export["solves"]) == 3 and len(export["progress"]["solved"]) == 3

    first.until(merged)
    for player in (first, second, first):
        player.go("/").reads({"Day streak": 3, "Longest": 3, "Solved": 3})
        expect(player.link("Solved in")).to_have_count(2)
        assert player.saved("records")["lightsout/easy"] == {"best_ms": 20_000, "solved": 2}
        assert player.saved("dailies")["days"][ago(5)] == {"lightsout/easy": 20_000}


def test_a_write_by_another_device_in_between_is_merged_too(browsing, server):
    ada = new_player(server, "Ada")
    profile = browsing(storage=signed_in(ada, dailies={"days": {ago(1): {"akari/easy": 1000}}}))
    theirs = {"dailies": {ago(2): {"akari/easy": 2000}}, "of_an_app": [1]}

    def interfere(route):
        if route.request.method == "PUT" and route.request.post_data_json["version"] == 0:
            body = {"version": 0, "progress": theirs}
            server.request("PUT", "/v1/me/progress", json=body, headers=bearer(ada["token"]))
        route.continue_()

    profile.failures_expected = True
    profile.context.route("**/v1/me/progress", interfere)
    profile.open("/me").shows(KEPT)
    progress = held(server, ada["token"])["progress"]
    assert (set(progress["dailies"]), progress["of_an_app"]) == ({ago(1), ago(2)}, [1])


def test_a_history_at_every_limit_fits_and_settles(visit, server):
    ada, chance = new_player(server, "Ada"), random.Random(1)

    def device():
        ids = [f"{chance.getrandbits(64):016x}" for _ in range(1000)]
        times = {f"series-number-{n}": chance.randrange(10**6) for n in range(12)}
        entries = {
            "streak:daily": {"days": {ago(n): chance.choice([0, 60]) for n in range(4000)}},
            "dailies": {"days": {ago(n): times for n in range(750)}},
            "puzzles": {"solved": ids},
        }
        player = visit("/me", storage=signed_in(ada, **entries))
        player.shows(KEPT)
        return player

    def version_after_visits():
        for player in devices:
            player.reload().shows(KEPT)
        return server.get("/v1/me/progress", headers=bearer(ada["token"])).json()["version"]

    devices = [device(), device()]
    assert version_after_visits() == version_after_visits()
    assert ago(0) in held(server, ada["token"])["progress"]["dailies"]
    assert [len(player.saved("dailies")["days"]) for player in devices] == [750, 750]


def test_times_are_shown_by_week(visit, server):
    ada, monday = new_player(server, "Ada"), TODAY - timedelta(days=TODAY.weekday() + 7)
    for day, seconds in enumerate([30, 80, 40]):
        post_solve(server, ada, seconds * 1000, day=monday + timedelta(days=day))
    post_solve(server, ada, 5000, day=monday)
    earlier = monday - timedelta(days=7)
    marks = {str(earlier): {"lightsout/easy": 125_000}, str(monday): {"lightsout/easy": 30_000}}
    player = visit("/me", storage=signed_in(ada, dailies={"days": marks}))
    player.shows("0:40")
    rows = player.page.get_by_role("row").all_inner_texts()
    assert [row.split("\t")[1:] for row in rows[1:]] == [
        ["0", "–", "–"],
        ["3", "0:30", "0:40"],
        ["1", "2:05", "2:05"],
    ]
    assert rows[2].startswith(f"{monday.day} {monday:%b}")
    player.page.get_by_role("combobox", name="Puzzle").select_option("Akari · Hard")
    player.shows("You have no times here")
    shows_rows(player, "over the weeks", [])


def test_a_slow_exchange_does_not_bring_back_the_old_name(visit, server):
    player, waiting = visit("/me", storage=signed_in(new_player(server, "Ada"))), []
    player.shows(KEPT)
    player.page.route("**/me/progress", lambda route: waiting.append(route), times=1)
    player.reload().until(lambda: waiting)
    submit(player, "Nickname", "Grace")
    player.shows("under the name Grace")
    player.page.evaluate("""() => {
        window.names = new Set();
        addEventListener("storage", () =>
            names.add(JSON.parse(localStorage["lampwright:player"]).name));
    }""")
    waiting[0].continue_()
    player.shows(KEPT)
    assert "Ada" not in player.page.evaluate("[...names]")


def test_rename_export_and_delete(visit, server):
    player = visit(EASY)
    player.profile.failures_expected = True
    board = player.board()
    submit(player.go("/me"), "Nickname", "   ")
    player.shows("A name needs a visible character")
    token = keep_progress(player, "Ada")
    player.go(EASY).solve()
    player.until(lambda: held(server, token)["solves"])
    submit(player.go("/me"), "Nickname", "Grace")
    player.shows("under the name Grace")
    with player.page.expect_download() as download:
        player.button("Export").click()
    export = json.loads(download.value.path().read_text())
    assert export == held(server, token)
    assert export["player"]["name"] == "Grace"

    solves = player.stats(board)["solves"]
    player.button("Delete my player").click()
    player.page.keyboard.press("Enter")
    assert server.get("/v1/me", headers=bearer(token)).ok, "the safe choice has the focus"
    confirm(player, "Delete my player")
    player.shows("The server gets an anonymous time")
    assert server.get("/v1/me", headers=bearer(token)).status_code == 401
    assert token not in str(player.storage())
    assert player.stats(board)["solves"] == solves
    player.go("/").reads({"Day streak": 1, "Solved": 1})


def test_a_replaced_link_shuts_out_a_device_whose_solves_count_once_it_is_back(visit, server):
    ada = new_player(server, "Ada")
    desk, phone = (visit(path, storage=signed_in(ada)) for path in ("/me", EASY))
    phone.profile.failures_expected = desk.profile.failures_expected = True
    confirm(desk, "Replace the link")
    desk.shows("The old link has stopped working")
    link = scan(desk)
    phone.solve()
    phone.shows("The server gets an anonymous time")
    phone.until(lambda: not phone.waiting())
    phone.go("/").shows("Your private link has stopped working")
    submit(phone.go("/me"), "Private link", f"{server.url}/me#token={ada['token']}")
    phone.shows("This private link has been replaced")
    submit(phone, "Private link", (server.url + link)[:-1])
    phone.shows("not a whole private link")
    submit(phone, "Private link", f"Here: {server.url}{link}.")
    accept(phone)
    assert len(held(server, link.partition("=")[2])["solves"]) == 1
    desk.go("/").reads({"Solved": 1})


def test_lost_replies_lock_nobody_out(visit, server):
    player = visit("/me")
    lose_replies(player.profile, "**/v1/players")
    submit(player, "Nickname", "Ada")
    player.shows("could not be reached")
    made = held(server, player.saved("player")["next"])["player"]["id"]
    player.profile.mend()
    old = keep_progress(player, "Ada")

    lose_replies(player.profile, "**/v1/me/token")
    player.button("Replace the link").click()
    player.page.get_by_role("dialog").get_by_role("button").first.click()
    player.shows("could not be reached")
    player.reload().shows(KEPT)
    new = player.saved("player")["token"]
    assert new != old
    assert held(server, new)["player"]["id"] == made


def test_with_nothing_waiting_a_silent_server_is_not_said_to_lack_progress(visit, server):
    player = visit("/me", storage=signed_in(new_player(server, "Ada")))
    player.shows(KEPT)
    player.profile.cut("**/v1/me/progress")
    player.reload().shows("The server could not confirm your progress")


def test_two_players_on_one_device_never_mix(visit, server):
    ada, bob = new_player(server, "Ada"), new_player(server, "Bob")
    player = visit(EASY, storage=signed_in(ada))
    player.profile.cut("**/solves")
    player.solve()
    player.go(f"/me#token={bob['token']}").shows("Bob takes the place of Ada")
    player.button("Yes, this is me").click()
    player.shows("Some progress has not reached the server yet")
    player.profile.mend()
    accept(player).go("/").reads({"Day streak": 0, "Solved": 0})
    assert [len(held(server, each["token"])["solves"]) for each in (ada, bob)] == [1, 0]
    assert held(server, bob["token"])["progress"]["dailies"] == {}
    confirm(player.go("/me"), "Leave this device")
    player.shows("The server gets an anonymous time")
    assert "lwp_" not in str(player.storage())


@pytest.mark.parametrize("path", ["/me", "/groups", "/groups/aaaaaaaaaaaaaaaa"])
def test_no_site_may_frame_a_players_pages(server, path):
    policy = server.get(f"{path}?embed=1").headers["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in policy


@pytest.mark.parametrize("link", [None, 7, "", "x" * 301, "é"])
def test_a_code_is_made_only_of_a_short_link(server, link):
    reply = server.post("/me/code", {"link": link})
    assert reply.status_code == 422
    assert "300 ASCII characters" in reply.text
