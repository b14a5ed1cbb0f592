"""Leaving one free puzzle for another, sizes and stars, and puzzles that are made to order."""

from playwright.sync_api import expect

from lampwright_solver.games import GAMES
from tests.browser.player import stored

FREE = "/akari?level=easy&free=1"


def test_new_puzzle_asks_first_and_the_game_that_is_left_waits_in_the_menu(visit):
    player = visit(FREE)
    board, (bulb, *_) = player.board(), player.solution()
    player.press(bulb)
    player.button("New puzzle").click()
    player.button("Keep playing").click()

    player.go("/akari?level=easy").button("New puzzle").click()
    player.follow(player.link("Resume it"))
    assert (player.board(), player.marked("bulb")) == (board, {bulb})

    player.button("New puzzle").click()
    player.button("Start another").click()
    player.until(lambda: player.board() != board)
    player.follow(player.link("Menu"))
    player.follow(player.region("Unfinished").get_by_role("link"))
    assert (player.board(), player.marked("bulb")) == (board, {bulb})


def test_new_run_from_the_daily_offers_the_run_under_way(visit):
    player = visit("/lightsout?level=easy&free=1")
    other_tab = player.profile.open("/lightsout?level=easy&free=1")
    player.solve()
    player.spend(0.8)
    other_tab.reads({"Stage": 2})
    player.go("/lightsout?level=easy").button("New run").click()
    player.follow(player.link("Resume it"))
    player.reads({"Stage": 2})


def test_a_size_and_stars_has_a_best_and_its_times_reach_the_bank(visit):
    player = visit("/akari")
    player.page.get_by_label("Size").last.select_option("7×7")
    player.page.get_by_role("combobox", name="Stars").select_option("2 stars")
    player.follow(player.page.get_by_role("link", name="Play", exact=True))
    board = player.board()
    assert (board.width, board.height, GAMES["akari"].solve(board).facts["stars"]) == (7, 7, 2)
    player.solve()
    player.shows("Your best yet at 7×7 (2 stars).")
    player.button("Share").click()
    player.shows("Akari · 7×7 (2 stars) · 0:30 · no hints")
    player.until(lambda: player.stats(board)["solves"] == 1)
    player.button("New puzzle").click()
    player.until(lambda: player.board() != board)
    player.reload().reads({"Best": "0:30"})

    order = player.go("/akari").page.get_by_role("group", name="By size and stars")
    expect(order).to_contain_text("1 solved · best 0:30")
    order.get_by_role("combobox", name="Stars").select_option("1 star")
    expect(order).not_to_contain_text("solved")


def test_players_with_tokens_get_the_same_puzzle_and_a_dead_token_gets_one_too(browsing, server):
    def first_board(token):
        profile = browsing(storage=stored({"player": {"token": token, "name": "Ada"}}))
        profile.failures_expected = True
        return profile.open("/akari?size=6x8&stars=1&free=1").board()

    ada, bo = (server.post("/v1/players", json={"name": name}).json()["token"] for name in "AB")
    assert first_board(ada) == first_board(bo) != first_board(f"lwp_{'x' * 43}")


def test_a_puzzle_that_is_made_to_order_has_hints_and_a_link(visit, server):
    player = visit(
        "/akari?size=7x7&stars=2&seed=1", permissions=["clipboard-read", "clipboard-write"]
    )
    board, sent = player.board(), player.profile.record_solves()
    expect(player.page.get_by_role("img", name="2 stars of 5")).to_be_visible()
    player.explain_hint()
    player.button("Copy link").click()
    player.shows("Copied")
    link = player.page.evaluate("navigator.clipboard.readText()").removeprefix(server.url)
    assert "seed" not in link
    friend = visit(f"{link}.")
    assert friend.board() == board
    friend.explain_hint()

    player.go(link).reads({"Hints": 1})
    player.solve()
    player.shows("Solved in 0:30")
    assert sent == []
    player.button("New puzzle").click()
    player.until(lambda: player.board() != board)
    second = player.board()
    player.reload().shows("Free play · 7×7")
    assert player.board() == second


def test_a_game_that_was_saved_with_a_seed_keeps_its_board(visit):
    path = "/akari?size=7x7&stars=1&seed="
    first = visit(f"{path}1")
    first.press(first.solution()[0])
    # As if an earlier generator had given this board for another seed.
    play = first.play() | {"seed": 2}
    player = visit(f"{path}2", storage=stored({f"game:{play['puzzle']['id']}": play}))
    assert (player.board(), player.marked("bulb")) == (first.board(), first.marked("bulb"))


def test_a_link_whose_board_is_cut_short_or_unsound_says_so(browsing):
    profile = browsing()
    profile.failures_expected = True
    for board in "7x7:aB", "2x2:d":
        profile.open(f"/akari?board={board}").shows("No puzzle has this link")
