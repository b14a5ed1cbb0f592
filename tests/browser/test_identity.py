"""Progress is never lost, and never passes from one player to another."""

from datetime import timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.people import (
    KEPT,
    accept,
    bearer,
    confirm,
    held,
    keep_progress,
    new_player,
    signed_in,
    submit,
)
from tests.browser.player import TODAY, stored

EASY = "/lightsout?level=easy"
STREAK = {"streak:daily": {"days": {str(TODAY - timedelta(n)): 0 for n in range(3)}}}
LIFE = (Path(__file__).parent / "identity.js").read_text()
STEPS = 20


def invitation(server, name="Family"):
    """Gives its path, and a function that changes it."""
    owner = bearer(new_player(server, "Owner")["token"])
    group = server.post("/v1/groups", {"name": name}, headers=owner).json()
    change = f"/v1/groups/{group['id']}/invite"
    return f"/groups#invite={group['invite']}", lambda: server.post(change, {}, headers=owner)


def lock_out(server, player):
    """Gives the new private link."""
    token = server.post("/v1/me/token", {}, headers=bearer(player["token"])).json()["token"]
    return f"/me#token={token}"


@pytest.fixture(scope="module")
def solved_puzzles(server):
    found = {}
    for back in range(2 * STEPS):
        daily = server.get(f"/v1/lightsout/daily?level=hard&date={TODAY - timedelta(back)}").json()
        found[back] = daily | server.get(f"/v1/puzzles/{daily['id']}/solution").json()
    return list(found.values())


@pytest.mark.parametrize("seed", [101, 20_202, 3_030_303])
def test_each_player_ends_with_just_their_own_solves(browsing, server, solved_puzzles, seed):
    """Two tabs solve, sign up, switch, leave and are locked out, while requests drop."""
    profile = browsing()
    profile.failures_expected = True
    profile.context.route("**/main.js", lambda route: route.fulfill(content_type="text/javascript"))
    page = profile.context.new_page()
    page.goto(f"{server.url}/learn")
    others = [new_player(server, name) for name in ("Bob", "Eve")]
    life = {"seed": seed, "steps": STEPS, "puzzles": solved_puzzles, "others": others}
    outcome = page.evaluate(LIFE, life)
    assert len(outcome["seen"]) > 5
    assert any(player["played"] for player in outcome["players"])
    for player in outcome["players"]:
        assert sorted(player["solves"]) == sorted(player["marks"]) == sorted(player["played"])
        assert player["count"] == len(player["played"])


def test_an_invitation_is_checked_before_a_player_is_made(visit, server):
    path, change = invitation(server)
    player = visit(path, storage=stored(STREAK))
    player.profile.failures_expected = True
    player.shows("You are invited to Family")
    change()
    for _ in range(2):
        submit(player, "Nickname", "Ada")
        player.shows("This invitation does not work")
    assert "lampwright:player" not in player.storage()
    player.go("/").reads({"Day streak": 3})
    player.go(path).shows("This invitation does not work")
    expect(player.page.get_by_label("Nickname")).to_have_count(0)


def test_a_dropped_join_is_tried_again_as_the_same_player(visit, server):
    player = visit(invitation(server)[0], storage=stored(STREAK))
    player.profile.cut("**/groups/join")
    submit(player, "Nickname", "Ada")
    player.shows("could not be reached")
    token = player.saved("player")["token"]
    player.profile.mend()
    player.follow(player.button("Join as Ada")).shows("Leave the group")
    assert len(held(server, token)["groups"]) == 1
    player.go("/").reads({"Day streak": 3})
    expect(player.region("Groups")).to_contain_text("Family 2 members")


def test_an_invitation_outlasts_signing_in_in_another_tab(visit, server):
    ada = new_player(server, "Ada")
    first = visit(invitation(server)[0])
    second = first.profile.open(f"/me#token={ada['token']}")
    second.button("Yes, this is me").click()
    for tab in first, second:
        expect(tab.button("Join as Ada")).to_be_visible()
    second.follow(second.button("Not now")).shows("Start a group")


def test_a_private_link_outlasts_a_server_that_is_down(browsing, server):
    profile, ada = browsing(), new_player(server, "Ada")
    profile.cut("**/v1/**")
    player = profile.open(f"/me#token={ada['token']}")
    player.shows("could not be reached")
    assert ada["token"] not in player.page.url
    profile.mend()
    accept(player.follow(player.region("The link that you opened").get_by_role("button")))


def test_a_locked_out_players_progress_waits_for_them_and_reaches_nobody_else(browsing, server):
    ada, bob = new_player(server, "Ada"), new_player(server, "Bob")
    adas_link = lock_out(server, ada)
    profile = browsing(storage=signed_in(ada, **STREAK))
    profile.failures_expected = True
    player = profile.open("/")
    for path in "/groups", "/groups/aaaaaaaaaaaaaaaa":
        player.go(path).shows("Your private link has stopped working")
    player.go(EASY).solve()
    player.until(lambda: not player.waiting())
    unfinished = player.profile.open("/lightsout?level=hard")
    unfinished.press((0, 0))
    game = "game:" + unfinished.play()["puzzle"]["id"]

    player.go(f"/me#token={bob['token']}").shows("gets none of their progress")
    with unfinished.page.expect_navigation():
        accept(player)
    assert unfinished.ready().play()["answer"] == []
    player.go("/").reads({"Day streak": 0, "Solved": 0})
    bobs = held(server, bob["token"])
    assert (bobs["solves"], bobs["progress"]["streaks"]) == ([], {})

    accept(player.go(adas_link)).go("/").reads({"Day streak": 3, "Solved": 1})
    assert len(held(server, adas_link.partition("=")[2])["solves"]) == 1
    assert player.saved(game)["answer"] == [[0, 0]]


def test_a_forgotten_players_progress_does_not_go_to_the_next(visit, server):
    ada = new_player(server, "Ada")
    player = visit("/me", storage=signed_in(ada, **STREAK))
    player.shows(KEPT)
    player.profile.failures_expected = True
    lock_out(server, ada)
    confirm(player.reload(), "Forget this player")
    player.shows("Choose a nickname")
    assert held(server, keep_progress(player, "Bob"))["progress"]["streaks"] == {}


def test_a_player_who_rejoins_is_not_offered_a_puzzle_that_cannot_count(visit, server):
    player = visit(EASY, storage=signed_in(new_player(server, "Ada")))
    player.solve()
    player.go("/me").shows(KEPT)
    confirm(player, "Delete my player")
    player.shows("Choose a nickname")
    submit(player.go(invitation(server)[0]), "Nickname", "Ada")
    player.shows("so it has no place here")
    expect(player.link("Play this puzzle")).to_have_count(0)
