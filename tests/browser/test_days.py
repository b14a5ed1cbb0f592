"""The home page, dailies, the archive, streaks and sharing."""

from datetime import timedelta

from playwright.sync_api import expect

from lampwright.bank import open_bank
from lampwright.settings import Settings
from tests.browser.player import NOON, TODAY, publish, stored

DAY = timedelta(days=1)
DAILY = "/akari?level=easy"


def test_home_shows_what_is_solved_and_the_streak(visit):
    player = visit(DAILY, now=NOON - DAY)
    player.solve()
    player.page.clock.set_system_time(NOON)
    player.go("/").reads({"Day streak": 1, "Solved": 1})
    player.follow(player.region("Akari").get_by_role("link", name="Easy"))
    player.shows("No. 70")
    player.solve(seconds=65)
    player.shows("a streak of 2 days")
    player.go("/").reads({"Day streak": 2, "Longest": 2, "Solved": 2})
    player.follow(player.link("Solved in 1:05"))
    player.shows("Solved in 1:05")


def test_a_missed_day_ends_the_streak_and_a_daily_that_was_only_opened_does_not_mend_it(visit):
    player = visit(DAILY, now=NOON - 2 * DAY)
    player.solve()
    player.page.clock.set_system_time(NOON - DAY)
    player.go(DAILY)
    player.page.clock.set_system_time(NOON)
    player.go(DAILY).solve()
    player.go(f"{DAILY}&date={TODAY - DAY}").solve()
    expect(player.region("Result")).not_to_contain_text("streak")
    player.go("/").reads({"Day streak": 1, "Longest": 1, "Solved": 3})


def test_play_goes_on_across_midnight(visit):
    player = visit(DAILY, now=NOON - timedelta(hours=12, seconds=20))
    board, (first, *rest) = player.board(), player.solution()
    player.press(first)
    player.spend(50)
    player.reload()
    assert (player.board(), player.marked("bulb")) == (board, {first})
    player.press(*rest)
    player.shows("Solved in 0:50")
    player.follow(player.link("Today’s puzzle"))
    assert player.board() != board
    player.solve()
    player.shows("a streak of 2 days")


def test_today_is_the_players_own_date(visit):
    player = visit(DAILY, now=NOON - timedelta(hours=10), timezone_id="America/Los_Angeles")
    player.shows("No. 69")


def test_a_wrong_clock_still_gets_a_daily(browsing, server):
    profile = browsing(now=NOON + 400 * DAY)
    profile.failures_expected = True
    daily = server.get("/v1/akari/daily?level=easy").json()
    assert profile.open(DAILY).board().id == daily["id"]


def test_the_calendar_spans_the_archive_and_marks_what_is_solved(visit, server):
    first = TODAY - 69 * DAY
    name = f"{first.day} {first:%B %Y}"

    def turn_to_the_first_month():
        expect(player.button("Next month")).to_be_disabled()
        for _ in range((TODAY.month - first.month) % 12):
            player.button("Previous month").click()
        expect(player.button("Previous month")).to_be_disabled()
        player.page.get_by_role("radio", name="Easy").check()
        return player.page.get_by_role("table").get_by_role("link").first

    player = visit("/akari")
    expect(player.page.get_by_role("table").get_by_role("link")).to_have_count(TODAY.day)
    day = turn_to_the_first_month()
    expect(day).to_have_accessible_name(name)
    other_tab = player.profile.open("/akari")
    player.follow(day)
    daily = server.get(f"/v1/akari/daily?level=easy&date={first}").json()
    assert player.board().id == daily["id"]
    player.solve()
    expect(other_tab.page.get_by_role("link", name=f"{name}, solved", exact=True)).to_be_visible()
    player.follow(player.link("Menu"))
    expect(day).to_have_accessible_name(f"{name}, solved")


def test_the_shared_line_and_the_permanent_link(visit, server):
    player = visit(DAILY, permissions=["clipboard-read", "clipboard-write"])
    sent = player.profile.record_solves()
    board = player.board()
    player.solve(seconds=75)
    player.button("Share").click()
    player.shows("Copied")
    link = f"{server.url}{DAILY}&date={TODAY}"
    line = f"Lampwright Akari #70 · Easy · 1:15 · no hints · {link}"
    assert player.page.evaluate("navigator.clipboard.readText()") == line

    player.button("Copy link").click()
    player.shows(f"Copied {link}")
    player.go(f"/p/{board.id}").shows("Solved in 1:15")
    player.button("Play again").click()
    player.reads({"Time": "0:00"})
    player.solve(seconds=20)
    player.shows("it sets no record")
    player.reads({"Best": "1:15"})
    assert len({solve["attempt"] for solve in sent}) == 1


def test_the_line_is_shown_where_there_is_no_clipboard(visit):
    player = visit(DAILY, script="delete Navigator.prototype.clipboard")
    player.solve()
    player.button("Share").click()
    player.shows("Copy this line")
    player.shows("Lampwright Akari #70")


def test_faster_than_appears_once_enough_have_solved_it(visit, server):
    player = visit("/akari?level=easy&free=1")
    with player.page.expect_response("**/solves"):
        player.solve()
    player.until(lambda: not player.waiting())
    expect(player.region("Result")).not_to_contain_text("Faster than")

    board, answer = player.board(), player.solution()
    for index in range(30):
        solve = {"attempt": f"other-{index}", "answer": answer, "time_ms": 90_000}
        server.post(f"/v1/puzzles/{board.id}/solves", solve).raise_for_status()
    rival = visit(f"/p/{board.id}")
    with rival.page.expect_response("**/solves") as reply:
        rival.solve(seconds=60)
    share = round(reply.value.json()["faster_than"] * 100)
    assert 90 < share < 100
    rival.shows(f"Faster than {share}% of solvers")
    rival.reload().shows(f"Faster than {share}% of solvers")

    slowest = visit(f"/p/{board.id}")
    with slowest.page.expect_response("**/solves") as reply:
        slowest.solve(seconds=600)
    assert reply.value.json()["faster_than"] == 0
    slowest.until(lambda: not slowest.waiting())
    expect(slowest.region("Result")).not_to_contain_text("Faster than")


def test_new_puzzle_asks_and_then_leads_from_a_daily_to_free_play(visit):
    player = visit(DAILY)
    daily = player.board()
    player.press(player.solution()[0])
    player.button("New puzzle").click()
    player.follow(player.button("Start another"))
    player.shows("Free play")
    assert player.board() != daily


def test_an_imported_daily_of_no_level_counts_as_the_level_it_was_set_for(visit, database):
    day = TODAY - 30 * DAY
    puzzle_id = publish(database, "akari", ".2.", "###").removeprefix("/p/")
    with open_bank(Settings(database_url=database, first_day=TODAY - 69 * DAY)) as bank:
        bank.desk.schedule(puzzle_id, "akari", "hard", day)
    player = visit("/akari?level=hard", now=NOON - 30 * DAY)
    assert player.board().id == puzzle_id
    player.solve()
    expect(player.go("/").link("Solved in 0:30")).to_contain_text("Hard")


def test_a_dailys_id_leads_to_the_same_game_with_its_hints_and_its_streak(visit, server):
    link = "/p/" + server.get(f"/v1/akari/daily?level=easy&date={TODAY}").json()["id"]
    player = visit(link)
    player.shows("No. 70")
    player.explain_hint()
    player.go(DAILY).reads({"Hints": 1})
    player.go(link).solve()
    player.go("/").reads({"Day streak": 1, "Solved": 1})


def test_a_solved_day_stays_solved_after_its_game_is_pruned(visit):
    days = {"dailies": {"days": {str(TODAY - DAY): {"akari/easy": 95_000}}}}
    player = visit(f"{DAILY}&date={TODAY - DAY}", storage=stored(days))
    sent = player.profile.record_solves()
    player.shows("Solved in 1:35")
    assert player.marked("bulb") == set(player.solution())
    assert sent == []


def test_a_page_left_in_view_moves_on_at_midnight(visit):
    player = visit(DAILY, now=NOON - timedelta(hours=12, seconds=20))
    home = player.profile.open("/")
    home.shows("No. 69")
    with home.page.expect_navigation():
        home.spend(21)
    home.shows("No. 70")
    player.follow(player.link("Open it"))
    player.shows("No. 70")


def test_a_flight_over_the_date_line_keeps_the_streak(visit):
    los_angeles = {str(TODAY - back * DAY): -480 for back in range(3, 7)}
    before = visit(
        DAILY,
        storage=stored({"streak:daily": {"days": los_angeles}}),
        now=NOON - 2 * DAY + timedelta(hours=8),
        timezone_id="America/Los_Angeles",
    )
    before.solve()
    before.shows("a streak of 5 days")
    morning = NOON - timedelta(hours=13)
    after = visit("/", storage=before.storage(), now=morning, timezone_id="Australia/Sydney")
    after.reads({"Day streak": 5})
    after.go(DAILY).solve()
    after.shows("a streak of 6 days")


def test_solving_tomorrows_daily_keeps_todays_streak(visit):
    days = {str(TODAY - back * DAY): 0 for back in (2, 3, 4)}
    storage = stored({"streak:daily": {"days": days}})
    player = visit(f"{DAILY}&date={TODAY}", storage=storage, now=NOON - DAY)
    player.solve()
    player.shows("This counts for your streak on")
    player.go("/").reads({"Day streak": 3})
    player.go(DAILY).solve()
    player.go("/").reads({"Day streak": 5})


def test_your_best_yet_goes_once_it_is_beaten(visit):
    player = visit(DAILY)
    player.solve(seconds=50)
    player.shows("Your best yet")
    player.profile.open(f"{DAILY}&free=1").solve(seconds=40)
    player.shows("Your best at easy is 0:40")
