"""Every release must open what version 1 saved. The fixture is never made again."""

import json
from datetime import UTC, datetime
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.player import publish
from tests.support.databases import sqlite_url
from tests.support.server import running_server

SAVED = json.loads((Path(__file__).parents[1] / "fixtures" / "v1" / "browser.json").read_text())


def test_version_1_opens_whole(browsing, tmp_path):
    link = publish(sqlite_url(tmp_path), "akari", ".3.", "..#")
    with running_server(tmp_path, "--no-generator", FIRST_DAY="2025-01-01") as server:
        storage = {name: json.dumps(entry) for name, entry in SAVED.items()}
        profile = browsing(server.url, storage=storage, now=datetime(2025, 1, 10, 18, tzinfo=UTC))
        player = profile.open("/")
        player.reads({"Day streak": 2, "Longest": 2, "Solved": 4})
        expect(player.page.locator("html")).to_have_attribute("data-theme", "dark")
        expect(player.region("Lights Out")).to_contain_text("Solved in 0:20")
        player.until(lambda: not player.waiting())

        player.go(link).shows("Solved in 0:07")
        assert player.stats(player.board())["best_ms"] == 7000
        player.go("/akari?level=easy&date=2025-01-09").shows("Solved in 1:35")
        assert len(player.marked("bulb")) == 10
        player.go("/lightsout?level=easy").shows("4 moves (par 4), for 356 points")

        player.go("/lightsout?level=medium&free=1")
        player.reads({"Stage": 2, "Moves left": 26, "Time": "0:08", "Score": 374, "Best": 374})
        assert player.board().rows == ("00010", "01010", "10010", "11111", "01100")

        player.go("/akari?level=easy&free=1").button("Resume").click()
        player.reads({"Time": "0:42", "Hints": 1, "Best": "1:35"})
        assert (player.marked("bulb"), player.marked("dot")) == ({(0, 2), (0, 6)}, {(1, 0)})
        expect(player.page.get_by_label("Show clashes")).not_to_be_checked()

        assert not [name for name in player.storage() if name.startswith("lampwright:play:")]
        for name, ids in player.saved("puzzles").items():
            assert name == "version" or set(SAVED["lampwright:puzzles"][name]) <= set(ids)
        profile.context.close()


def test_a_daily_and_its_link_that_were_saved_apart_become_one_game(visit):
    name = "lampwright:play:daily/akari/easy/2025-01-09"
    daily = SAVED[name] | {"answer": [[0, 5]], "hints": 2, "result": None}
    puzzle = {key: value for key, value in daily["puzzle"].items() if key not in ("date", "number")}
    linked = daily | {"puzzle": puzzle, "answer": [[0, 5], [1, 0]], "hints": 0}
    storage = {name: daily, f"lampwright:play:link/{puzzle['id']}": linked}
    storage = {key: json.dumps(entry) for key, entry in storage.items()}
    player = visit("/akari?level=easy&date=2025-01-09", storage=storage)
    player.reads({"Hints": 2})
    assert player.marked("bulb") == {(0, 5), (1, 0)}
