"""What the player and the desk offer once the bank has learned how long puzzles take."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from lampwright.bank import open_bank
from lampwright.bank.times.learning import refit
from lampwright.bank.times.summaries import Solve
from lampwright.settings import Settings
from tests.browser.player import FIRST_DAY, PHONE, TODAY
from tests.support.banks import made
from tests.support.databases import sqlite_url
from tests.support.server import running_server


@pytest.fixture
def bank(tmp_path):
    with open_bank(Settings(database_url=sqlite_url(tmp_path), first_day=FIRST_DAY)) as bank:
        yield bank


@pytest.fixture
def server(tmp_path, bank):
    with running_server(
        tmp_path, "--workers=1", DATABASE_URL=bank.settings.database_url
    ) as running:
        yield running


def learn(bank):
    """Easy puzzles take about a minute, and medium ones five."""
    for level, time_ms in ("easy", 60_000), ("medium", 300_000):
        for puzzle in bank.puzzles.add(made(13, level=level), reserved=True):
            for bucket in range(9):
                bank.solves.add(puzzle, Solve(str(bucket), time_ms, 0, 9, 1, None, bucket))
        bank.puzzles.add(made(5, level=level, first_seed=100))
    refit(bank.database)


def test_the_menu_offers_puzzles_by_time_and_the_desk_shows_times_once_they_are_known(visit, bank):
    player = visit("/", **PHONE)
    player.profile.failures_expected = True
    player.go("/akari?seconds=60&free=1").shows("cannot be chosen by time")
    with player.page.expect_response("**/v1/akari/stats"):
        player.go("/akari")
    expect(player.link("1 min")).to_have_count(0)

    learn(bank)
    player.reload().follow(player.link("1 min"))
    first = player.board()
    player.button("New puzzle").click()
    player.until(lambda: player.board() != first)
    assert first.width == player.board().width == 7
    player.go("/akari").follow(player.link("5 min"))
    assert player.board().width > 7

    day = TODAY + timedelta(5)
    desk = visit("/editor#akari-easy/weeks", now=None)
    desk.page.get_by_label("Key", exact=True).fill(bank.keys.create("ann"))
    desk.page.keyboard.press("Enter")
    coming = desk.page.locator(f"a[href$='/day/{day}']")
    expect(coming).to_contain_text("About ")
    coming.click()
    desk.shows("Expected")
