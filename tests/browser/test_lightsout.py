from playwright.sync_api import expect

from tests.browser.player import PHONE, publish

RUN = "/lightsout?level=easy&free=1"


def clear(player, stage, seconds=10):
    """Clears an easy stage in par, and gives its score."""
    moves = len(player.solution())
    player.solve(seconds)
    return 280 + 36 * stage + 28 * 4 - 2 * seconds - 8 * moves


def test_a_run_through_two_stages_a_restart_and_a_loss(visit):
    player = visit("/lightsout")
    sent = player.profile.record_solves()
    player.follow(player.region("Free play").get_by_role("link", name="Easy"))
    par = len(player.solution())
    player.reads(
        {"Stage": 1, "Moves left": 22, "Time": "0:00", "Par": par, "Score": 0, "Best": "–"}
    )
    total = 0
    for stage in (1, 2):
        total += clear(player, stage)
        player.shows(f"Stage {stage} cleared")
        expect(player.button("Pause")).to_be_disabled()
        player.spend(0.8)
        player.reads({"Stage": stage + 1, "Moves left": 22 + 2 * stage, "Score": total})

    before = player.board()
    player.spend(7)
    player.press((0, 0), (0, 0))
    player.reads({"Moves left": 24, "Time": "0:07"})
    player.button("Restart").click()
    player.reads({"Stage": 3, "Moves left": 26, "Time": "0:00", "Score": total})
    assert player.board() != before

    player.press(*[(1, 1)] * 27)
    player.reload().shows(f"The run ends at stage 3 with {total} points")
    player.reads({"Moves left": 0, "Best": total})
    expect(player.button("Restart")).to_be_hidden()
    player.button("New run").click()
    player.reads({"Stage": 1, "Score": 0, "Best": total})
    player.follow(player.link("Menu"))
    player.shows(f"2 solved · best {total}")
    assert [solve["stage"] for solve in sent] == [1, 2]


def test_the_next_stage_starts_after_800_ms_with_no_server_and_ignores_taps(browsing):
    profile = browsing()
    with profile.context.expect_event("requestfinished", lambda sent: "stage=2" in sent.url):
        player = profile.open(RUN)
    profile.cut("**/v1/**")
    score = clear(player, 1)
    player.press((0, 0))
    player.spend(0.79)
    player.reads({"Stage": 1, "Time": "0:10"})
    assert set("".join(player.board().rows)) == {"0"}
    player.spend(0.01)
    player.reads({"Stage": 2, "Time": "0:00", "Moves left": 24})

    score += clear(player, 2)
    player.spend(0.8)
    player.shows("The server could not be reached")
    player.button("Copy link").click()
    player.shows("/p/")
    expect(player.button("Next stage")).to_be_visible()
    profile.mend()
    player.page.evaluate("dispatchEvent(new Event('online'))")
    player.reads({"Stage": 3, "Score": score})
    expect(player.page.locator("main")).not_to_contain_text("could not be reached")


def test_a_clear_on_the_last_move_counts_and_the_server_agrees_on_the_score(visit):
    player = visit(RUN)
    solution = player.solution()
    player.spend(30)
    player.press(*solution[:-1], *[solution[0]] * (22 - len(solution)))
    with player.page.expect_response("**/solves") as reply:
        player.press(solution[-1])
    player.shows("Stage 1 cleared")
    player.reads({"Moves left": 0, "Score": reply.value.json()["score"]})


def test_a_run_survives_a_reload_even_between_stages(visit):
    player = visit(RUN)
    score = clear(player, 1)
    player.reload().reads({"Stage": 2})
    player.press((2, 2))
    board = player.board()
    player.spend(4)
    player.reload()
    player.reads({"Stage": 2, "Score": score, "Moves left": 23, "Time": "0:04"})
    assert player.board() == board


def test_the_daily_restarts_as_the_same_board_and_its_clock_runs_on(visit):
    player = visit("/lightsout?level=medium", **PHONE)
    board = player.board()
    player.square(0, 0).tap()
    player.reads({"Moves left": 25})
    expect(player.page.get_by_text("Stage", exact=True)).to_have_count(0)
    player.spend(20)
    player.button("Restart").tap()
    assert player.board() == board
    player.spend(15)
    player.press(*[(0, 1)] * 25, (3, 3))
    player.reload().button("Try again").tap()
    assert player.board() == board
    par = len(player.solution())
    player.solve()
    player.shows(f"{par} moves (par {par})")
    player.reads({"Time": "1:05", "Best": "1:05"})


def test_tiles_are_buttons_and_a_run_has_no_undo_or_hint(visit):
    player = visit(RUN)
    expect(player.page.get_by_role("grid").get_by_role("button")).to_have_count(16)
    expect(player.button("Undo").or_(player.button("Hint"))).to_have_count(0)
    player.square(0, 0).focus()
    for key in ("Space", "Enter", "Control+z"):
        player.page.keyboard.press(key)
    player.reads({"Moves left": 20})
    player.spend(20)
    for row, column in player.solution():
        keys = ["Up"] * 3 + ["Left"] * 3 + ["Down"] * row + ["Right"] * column
        for key in keys:
            player.page.keyboard.press(f"Arrow{key}")
        player.page.keyboard.press("Space")
    player.spend(0.8)
    player.reads({"Stage": 2})
    expect(player.square(0, 0)).to_be_focused()


def test_an_imported_board_of_no_level_has_no_move_limit(visit, database):
    player = visit(publish(database, "lightsout", "1100011", "1000001"))
    board = player.board()
    player.press(*[(1, 3)] * 40)
    player.reads({"Moves": 40})
    player.solve()
    player.shows("Solved in 0:30")
    player.until(lambda: player.stats(board)["solves"] == 1)


def test_an_imported_board_that_is_already_dark_is_finished(visit, database):
    player = visit(publish(database, "lightsout", "000", "000"))
    sent = player.profile.record_solves()
    player.shows("Solved in 0:00")
    assert sent == []
