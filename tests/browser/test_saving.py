"""What the browser keeps, and solves that could not be sent."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.player import TODAY, stored

FREE = "/akari?level=easy&free=1"
NAMES = ["preferences", "puzzles", "records", "dailies", "play:free/akari/easy", "outbox:x"]
NAMES += ["game:x", "free:akari/easy", "streak:daily", "stock:free/akari/easy"]
OURS, GATEWAY = "application/problem+json", "application/json"
BLOCKED = """Object.defineProperty(window, "localStorage",
    {get() { throw new DOMException("denied", "SecurityError"); }})"""
FULL = """Storage.prototype.setItem =
    () => { throw new DOMException("full", "QuotaExceededError"); }"""
WRONG_TYPES = {
    "version": 1,
    **dict.fromkeys(["seen", "solved", "days", "theme", "longest", "puzzle", "solve", "id"], "x"),
    "streaks": [["2026-13-45", 7], None],
    "akari/easy": {"solved": "many", "best_ms": -4},
}


def test_a_failed_send_is_kept_and_sent_later_once(visit):
    player = visit(FREE)
    sent = player.profile.record_solves()
    board = player.board()
    player.profile.cut("**/solves")
    player.solve()
    player.shows("It is saved, and will be sent later")
    assert player.stats(board)["solves"] == 0

    player.profile.mend()
    sent.clear()
    other = player.profile.open("/")
    player.until(lambda: not player.waiting() and not other.waiting())
    player.reload().shows("Free play")
    assert len(sent) == player.stats(board)["solves"] == 1


def test_a_lost_reply_is_retried_and_counted_once(visit):
    player = visit(FREE)
    sent = player.profile.record_solves()
    board = player.board()

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    player.profile.failures_expected = True
    player.page.route("**/solves", lose_the_reply, times=1)
    player.solve()
    player.shows("could not be sent")
    # The retry is timed only once the outbox's lock has been let go.
    player.until(lambda: player.spend(5) or not player.waiting())
    expect(player.region("Result")).not_to_contain_text("could not be sent")
    assert (len(sent), player.stats(board)["solves"]) == (2, 1)


def test_a_busy_server_or_a_gateway_loses_no_solve(visit):
    player, held = visit(FREE), []
    player.profile.failures_expected = True
    player.page.route("**/solves", lambda route: held.append(route))
    player.solve()
    replies = [
        (429, OURS),
        (503, OURS),
        (404, OURS),
        (404, GATEWAY),
        (422, GATEWAY),
        (200, GATEWAY),
    ]
    for status, kind in replies:
        player.until(lambda: held)
        held.pop().fulfill(status=status, content_type=kind, body='{"detail": "Busy."}')
        player.shows("will be sent later")
        player.page.evaluate("dispatchEvent(new Event('online'))")
    player.until(lambda: held)
    held.pop().continue_()
    player.until(lambda: player.stats(player.board())["solves"] == 1)


def test_a_refused_solve_is_explained_and_dropped(visit):
    player = visit(FREE)
    player.profile.failures_expected = True
    player.solve(seconds=0.001)
    player.shows("The server did not count this solve")
    assert player.waiting() == []


def play_twice(player):
    board = player.board()
    player.solve()
    player.reads({"Best": "0:30"})
    player.until(lambda: player.stats(board)["solves"] == 1)
    player.button("New puzzle").click()
    player.reads({"Time": "0:00", "Best": "0:30"})
    player.go("/").shows("Day streak")


@pytest.mark.parametrize("script", [BLOCKED, FULL], ids=["blocked", "full"])
def test_play_goes_on_without_storage(visit, script):
    player = visit(FREE, script=script)
    player.shows("This browser is not keeping your progress")
    play_twice(player)


@pytest.mark.parametrize("value", ['{"version": 1, "a', "null", "[7]", json.dumps(WRONG_TYPES)])
def test_play_goes_on_with_corrupt_storage(browsing, value):
    profile = browsing(storage={f"lampwright:{name}": value for name in NAMES})
    play_twice(profile.open(FREE))


def test_a_saved_play_with_marks_off_the_board_is_set_aside(visit):
    first = visit(FREE)
    broken = {f"game:{first.board().id}": first.play() | {"answer": [[99, 0]], "dots": [[]]}}
    player = visit(FREE, storage=first.storage() | stored(broken))
    assert player.marked("bulb") == set()


def test_a_newer_versions_data_and_other_sites_keys_are_left_alone(visit):
    newer = {f"lampwright:{name}": '{"version": 2, "at": 0, "new": true}' for name in NAMES}
    newer["other"] = "not JSON"
    player = visit(FREE, storage=newer)
    player.page.get_by_label("Show clashes").uncheck()
    play_twice(player)
    assert player.storage().items() >= newer.items()


def test_two_tabs_share_a_board_and_add_up_their_results(visit):
    one = visit(FREE)
    sent = one.profile.record_solves()
    two = one.profile.open(FREE)
    first, second, *rest = one.solution()
    one.press(first)
    two.says(first, "bulb")
    two.press(second)
    one.says(second, "bulb")
    one.spend(30)
    one.press(*rest)
    two.shows("Solved in 0:30")

    two.go("/lightsout?level=easy").solve()
    one.go("/").reads({"Solved": 2})
    assert len({solve["attempt"] for solve in sent}) == 2


def test_saved_data_stays_bounded_and_untouched_boards_go_first(visit):
    play = visit(FREE).play() | {"choice": None}
    states = [{"begun": "2020-01-01"}] * 5 + [{"result": {"won": True}}] * 5 + [{}] * 220
    entries = {
        f"game:{index}": play | state | {"at": index, "puzzle": play["puzzle"] | {"id": str(index)}}
        for index, state in enumerate(states)
    }
    ids = [f"{index:016}" for index in range(1000)]
    days = {f"{year}-01-01": {"akari/easy": 1} for year in range(1000, 1750)}
    entries["puzzles"] = {"version": 1, "seen": ids, "solved": ids}
    entries["dailies"] = {"version": 1, "days": days}
    # Written by the tab itself: on a busy machine, Playwright's own set-up loses some of so many.
    player = visit("/")
    player.page.evaluate("entries => { Object.assign(localStorage, entries) }", stored(entries))
    player.go("/akari?level=easy").solve()

    kept = {name.split(":")[2] for name in player.storage() if name.startswith("lampwright:game:")}
    assert kept == {*map(str, [*range(10), *range(41, 230)]), player.board().id}
    puzzles, days = player.saved("puzzles"), player.saved("dailies")["days"]
    assert puzzles["seen"] == puzzles["solved"] == [*ids[1:], player.board().id]
    assert len(days) == 750 and str(TODAY) in days
