"""A finish tells the truth, and leads on."""

from datetime import timedelta

from playwright.sync_api import expect

from lampwright_solver.games import GAMES, LEVELS
from tests.browser.people import new_player, post_solve, signed_in
from tests.browser.player import NOON, PHONE, TODAY, stored
from tests.browser.test_groups import start_group

EASY = "/lightsout?level=easy"
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def streak(first, last):
    """Of the days from `first` to `last` days ago."""
    return {
        "streak:daily": {"days": {str(TODAY - timedelta(n)): 0 for n in range(last, first + 1)}}
    }


def test_a_finish_compares_the_time_and_gives_the_place_in_each_group(visit, server):
    ada, bob, eve = (new_player(server, name) for name in ("Ada", "Bob", "Eve"))
    # An easy board may be one that another test has solved, since there are so few.
    day = TODAY - timedelta(47)
    for other, ms in (bob, 20_000), (eve, 90_000):
        post_solve(server, other, ms, series="lightsout-hard", day=day)
    start_group(server, "Family", ada, bob, eve)
    start_group(server, "Office", ada, eve)
    player = visit(f"/lightsout?level=hard&date={day}", storage=signed_in(ada), **PHONE)

    def expecting(route):
        route.fulfill(json=route.fetch().json() | {"expected_ms": 75_000})

    player.page.route("**/stats", expecting)
    player.solve(40)
    for _ in "at once", "after a reload":
        player.reads({"You": "0:40", "Median solver": "0:40", "Expected": "1:15"})
        places = player.region("Result").get_by_role("listitem")
        expect(places).to_have_text(["Family Place 2 of 3", "Office Place 1 of 2"])
        player.reload()


def test_a_finish_leads_to_the_next_unsolved_daily_and_then_to_tomorrow(visit):
    solved = {f"{game}/{level}": 9000 for game in GAMES for level in LEVELS} | {"weekly": 9000}
    del solved["lightsout/easy"], solved["lightsout/hard"]
    player = visit(EASY, storage=stored({"dailies": {"days": {str(TODAY): solved}}}))
    player.solve(60)
    player.shows("That makes a streak of 1 day")
    player.follow(player.link("Next Lights Out · Hard")).solve(60)
    player.shows("New puzzles come in 11 h 58 min")
    player.spend(3600)
    player.shows("New puzzles come in 10 h 58 min")


def test_a_streak_worth_keeping_asks_for_storage_and_offers_the_link_until_declined(visit):
    spy = "(navigator.storage ?? {}).persist = async () => (localStorage.asked = 'yes')"
    player = visit(EASY, storage=stored(streak(2, 1)), script=spy)
    player.solve()
    expect(player.link("Get your private link")).to_be_visible()
    assert player.storage()["asked"] == "yes"
    player.button("Not now").click()
    player.reload().shows("a streak of 3 days")
    expect(player.link("Get your private link")).to_have_count(0)


def test_a_replay_leaves_the_first_result_and_its_line_to_share(visit):
    player = visit("/akari?level=easy", **CLIPBOARD)
    player.explain_hint()
    player.solve(75)
    for _ in range(2):
        player.button("Play again").click()
        player.reload().solve(5)
    player.shows("Your first solve took 1:15")
    player.button("Share").click()
    player.shows("1:15 · 1 hint ·")
    player.button("First result").click()
    player.reload().shows("Solved in 1:15")
    player.reads({"Hints": 1})


def test_until_six_the_home_page_keeps_the_streak_and_offers_the_game_that_saves_it(visit):
    evening = NOON - timedelta(hours=13)
    player = visit(EASY, now=evening, storage=stored(streak(4, 2)))
    player.press((0, 0), (0, 0))
    player.go("/").spend(3 * 3600)
    offer = player.link("Finish yesterday’s puzzle by 6:00")
    expect(offer).to_be_visible()
    player.reads({"Day streak": 3})

    late = visit("/", now=evening + timedelta(hours=7), storage=player.storage())
    late.reads({"Day streak": 0})
    expect(late.link("Finish yesterday’s")).to_have_count(0)

    player.follow(offer).solve()
    player.go("/").reads({"Day streak": 4})
    expect(offer).to_have_count(0)
