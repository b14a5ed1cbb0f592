"""Tables among friends."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.people import (
    MARKUP,
    bearer,
    confirm,
    new_player,
    post_solve,
    scan,
    shows_rows,
    signed_in,
    submit,
)
from tests.browser.player import PHONE, TODAY

LINES = """(cells) => cells.map((cell) => {
    const range = new Range();
    range.selectNodeContents(cell);
    return range.getClientRects().length;
})"""


def start_group(server, name, owner, *members):
    group = server.post("/v1/groups", {"name": name}, headers=bearer(owner["token"])).json()
    for member in members:
        server.post("/v1/groups/join", {"invite": group["invite"]}, headers=bearer(member["token"]))
    return f"/groups/{group['id']}"


def choose(player, title):
    player.page.get_by_role("combobox", name="Puzzle").select_option(title)


def test_a_newcomer_joins_by_the_code_and_is_removed_for_good(visit, server):
    ada = new_player(server, "Ada")
    post_solve(server, ada, 10_000, hints=2)
    owner = visit("/groups", storage=signed_in(ada))
    submit(owner, "Group’s name", MARKUP)
    expect(owner.page.get_by_role("heading", level=1)).to_have_text(MARKUP)
    invitation = scan(owner)

    friend = visit("/lightsout?level=easy", **PHONE)
    friend.profile.failures_expected = True
    friend.solve(45)
    # On this screen, Join comes to lie where the last tile was.
    friend.press((3, 3))
    friend.go(invitation).shows("Its members will see your nickname")
    friend.page.get_by_label("Nickname").fill("<b>Bob</b>")
    friend.button("Join").tap()
    # The table opens on the puzzle that he has played.
    shows_rows(friend, "The daily", [["1 <b>Bob</b>", 0, "0:45"], ["2 Ada", 2, "0:10"]])
    expect(friend.link("Get your private link")).to_be_visible()
    assert friend.page.locator("main img, main b:has-text('Bob')").count() == 0
    for owners_own in ("Remove Ada", "Change the invitation", "End the group"):
        expect(friend.button(owners_own)).to_have_count(0)

    confirm(owner.reload(), "Remove <b>Bob</b>")
    expect(owner.region("Members")).not_to_contain_text("Bob")
    friend.reload().shows("This is not one of your groups")
    friend.go(invitation).shows("This invitation does not work")

    second = scan(owner)
    confirm(owner, "Change the invitation")
    third = scan(owner)
    assert len({invitation, second, third}) == 3
    submit(friend.go("/").go("/groups"), "Or paste an invitation", server.url + third)
    friend.button("Join as <b>Bob</b>").tap()
    friend.shows("Leave the group")


def test_tables_follow_the_puzzle_and_the_date(visit, server):
    ada, bob = new_player(server, "Ada"), new_player(server, "Bob")
    monday = TODAY - timedelta(days=TODAY.weekday() + 7)
    post_solve(server, ada, 50_000, day=monday)
    post_solve(server, ada, 5000, day=monday)
    post_solve(server, bob, 70_000, day=monday)
    post_solve(server, bob, 20_000, hints=1, series="akari-easy", day=monday + timedelta(days=6))
    player = visit(start_group(server, "Family", ada, bob), storage=signed_in(bob))
    player.shows("No member has a time here yet")
    choose(player, "Lights Out · Easy")
    player.page.get_by_label("Date").fill(str(monday))
    shows_rows(player, "The daily", [["1 Ada", 0, "0:50"], ["2 Bob", 0, "1:10"]])
    shows_rows(player, "The week", [["1 Bob", 2, 1, "1:30"], ["2 Ada", 1, 0, "0:50"]])
    player.page.get_by_label("Count only the puzzle chosen above").check()
    shows_rows(player, "The week", [["1 Ada", 1, 0, "0:50"], ["2 Bob", 1, 0, "1:10"]])
    choose(player, "Akari · Easy")
    expect(player.link("Play this puzzle")).to_have_attribute(
        "href", f"{server.url}/akari?level=easy&date={monday}"
    )


def test_the_week_follows_a_series_that_is_chosen(visit, server):
    ada = new_player(server, "Ada")
    post_solve(server, ada, 20_000)
    post_solve(server, ada, 90_000, series="weekly")
    player = visit(start_group(server, "Family", ada), storage=signed_in(ada))
    shows_rows(player, "The week", [["1 Ada", 1, 0, "0:20"]])
    choose(player, "The Weekly Climb")
    shows_rows(player, "The week", [["1 Ada", 1, 0, "1:30"]])


def test_a_group_is_renamed_passed_on_and_ended(visit, server):
    ada, bob = new_player(server, "Ada"), new_player(server, "Bob")
    path = start_group(server, "Family", ada, bob)
    owner = visit(path, storage=signed_in(ada))
    submit(owner, "Group’s name", "Cousins")
    expect(owner.page).to_have_title("Cousins · Lampwright")
    confirm(owner, "Leave the group")
    owner.shows("Start a group")
    heir = visit("/groups", storage=signed_in(bob))
    confirm(heir.follow(heir.link("Cousins 1 member")), "End the group")
    heir.shows("Start a group")
    assert server.get("/v1/groups", headers=bearer(bob["token"])).json() == {"groups": []}
    visit(path).shows("This is not one of your groups")


@pytest.mark.parametrize(("theme", "locale"), [("light", "de"), ("dark", "ja")])
def test_axe_finds_nothing_and_long_names_fit_a_phone(visit, server, theme, locale):
    ada, bob = new_player(server, "W" * 30), new_player(server, "Bob")
    post_solve(server, ada, 4_000_000, series="akari-medium")
    group = start_group(server, "W" * 40, ada, bob)
    # axe needs timers that run.
    player = visit(
        "/", storage=signed_in(ada), color_scheme=theme, locale=locale, now=None, **PHONE
    )
    screens = {f"/me#token={bob['token']}": "button.primary", group: "table", "/me": "table"}
    for path, last_to_come in screens.items():
        player.go(path).page.locator(last_to_come).first.wait_for()
        for summary in player.page.locator("summary").all():
            summary.tap()
            player.page.locator("canvas").wait_for()
        assert player.axe_violations() == [], path
        assert player.page.evaluate("document.documentElement.scrollWidth") == 360, path
        assert set(player.page.locator("td").evaluate_all(LINES)) <= {1}, path
