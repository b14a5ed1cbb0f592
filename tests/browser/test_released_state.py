"""Every release must open what the earlier ones saved. The fixtures are never made again.

v1, v2 and v3 are the storage of releases 1.0, 1.1 and 2.0, each after real play.
"""

import json
import re
import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect

from lampwright.bank import open_bank
from lampwright.settings import Settings
from tests.browser.people import KEPT, accept, held, keep_progress
from tests.browser.player import publish, small_server
from tests.support.databases import sqlite_url

FIXTURES = Path(__file__).parents[1] / "fixtures"
V1, V2, V3 = (json.loads((FIXTURES / f"v{n}/browser.json").read_bytes()) for n in (1, 2, 3))
THAT_EVENING = datetime(2025, 1, 10, 18, tzinfo=UTC)


def as_storage(entries):
    return {name: json.dumps(entry) for name, entry in entries.items()}


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    return sqlite_url(tmp_path_factory.mktemp("released"))


@pytest.fixture(scope="module")
def server(tmp_path_factory, database):
    """A site that began on the day that the fixtures' site did, with the same series."""
    days = {weekday: {"size": "7x7", "stars": 1} for weekday in ("wednesday", "friday")}
    gazette = {"name": "gazette", "title": "The Gazette", "first_day": "2025-01-01", "days": days}
    with open_bank(Settings(database_url=database)) as bank:
        bank.series.apply(gazette, backdate=True)
    folder = tmp_path_factory.mktemp("released")
    with small_server(folder, DATABASE_URL=database, FIRST_DAY="2025-01-01") as running:
        yield running


@pytest.fixture
def link(database):
    return publish(database, "akari", ".3.", "..#")


def test_version_1_opens_whole(browsing, link):
    profile = browsing(storage=as_storage(V1), now=THAT_EVENING)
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
        assert name == "version" or set(V1["lampwright:puzzles"][name]) <= set(ids)


@pytest.mark.usefixtures("link")
def test_what_version_1_saved_is_uploaded(visit, server, database):
    # That release sent this solve, and kept its attempt only in the game.
    play = V1["lampwright:play:daily/akari/easy/2025-01-09"]
    daily = publish(database, "akari", *play["puzzle"]["rows"])
    solve = {"attempt": play["attempt"], "answer": play["answer"], "time_ms": play["ms"]}
    assert server.post(f"/v1/puzzles/{daily.removeprefix('/p/')}/solves", solve).ok
    token = keep_progress(visit("/", storage=as_storage(V1), now=THAT_EVENING), "Ada")
    assert {solve["time_ms"] for solve in held(server, token)["solves"]} == {7000, 95_000}

    player = accept(visit(f"/me#token={token}", now=THAT_EVENING))
    player.go("/").reads({"Day streak": 2, "Longest": 2, "Solved": 4})
    player.go("/akari").shows("best 1:35")
    player.go("/lightsout").shows("best 374")
    assert player.saved("dailies")["days"] == V1["lampwright:dailies"]["days"]


def test_a_daily_and_its_link_that_were_saved_apart_become_one_game(visit):
    name = "lampwright:play:daily/akari/easy/2025-01-09"
    daily = V1[name] | {"answer": [[0, 5]], "hints": 2, "result": None}
    puzzle = {key: value for key, value in daily["puzzle"].items() if key not in ("date", "number")}
    linked = daily | {"puzzle": puzzle, "answer": [[0, 5], [1, 0]], "hints": 0}
    storage = as_storage({name: daily, f"lampwright:play:link/{puzzle['id']}": linked})
    player = visit("/akari?level=easy&date=2025-01-09", storage=storage)
    player.reads({"Hints": 2})
    assert player.marked("bulb") == {(0, 5), (1, 0)}


def saved_in_v2(puzzle_id):
    return V2[f"lampwright:game:{puzzle_id}"]


def shows_as_saved(player, puzzle_id):
    """An Akari is on the screen with the marks that the fixture has for it."""
    play = saved_in_v2(puzzle_id)
    assert player.board().id == puzzle_id
    assert player.marked("bulb") == set(map(tuple, play["answer"]))
    assert player.marked("dot") == set(map(tuple, play["dots"]))


def test_version_2_opens_whole(browsing, server, link):
    # The saved token makes the player again in this bank, which gives them an id of its own.
    zoe = V2["lampwright:player"]
    made = server.post("/v1/players", {"name": zoe["name"], "token": zoe["token"]}).json()
    storage = as_storage(V2 | {"lampwright:player": zoe | {"id": made["id"]}})
    profile = browsing(storage=storage, now=THAT_EVENING)
    player = profile.open("/")
    expect(player.page.locator("html")).to_have_attribute("lang", "de")
    expect(player.page.locator("html")).to_have_attribute("data-theme", "dark")
    with player.page.expect_navigation():
        player.page.get_by_label("Sprache").select_option("en")

    player.ready().reads({"Day streak": 2, "Longest": 2, "Solved": 7})
    for time in ("0:20", "0:50"):
        expect(player.region("Lights Out")).to_contain_text(f"Solved in {time}")
    player.until(lambda: not player.waiting())
    player.go("/me").shows(KEPT)
    assert [solve["time_ms"] for solve in held(server, zoe["token"])["solves"]] == [7000]
    player.go("/").reads({"Solved": 7})

    player.go(link).shows("Solved in 0:07")
    player.go("/akari?level=easy&date=2025-01-09").shows("Solved in 1:35")
    shows_as_saved(player, "dkcbshg2aybgqz5d")
    player.go("/lightsout?level=easy").shows("for 340 points")
    player.go("/s/gazette").reads({"Day streak": 2, "Longest": 2, "Solved": 2})
    player.follow(player.link("8 January 2025, solved")).shows("Solved in 1:01")
    shows_as_saved(player, "oldxn2iqyf3udezj")

    player.go("/lightsout?level=medium&free=1")
    player.reads({"Stage": 2, "Moves left": 26, "Time": "0:08", "Score": 378, "Best": 378})
    assert player.play()["answer"] == saved_in_v2("uupmetmu6exjrb5q")["answer"]

    player.go("/akari?level=easy&free=1").button("Resume").click()
    player.reads({"Time": "0:42", "Hints": 0, "Best": "1:35"})
    shows_as_saved(player, "47yij2wq3qjt2qbl")
    expect(player.page.get_by_label("Show clashes")).not_to_be_checked()

    player.go("/akari?size=25x25&stars=1&free=1").reads({"Time": "0:13"})
    shows_as_saved(player, "nsfamqaxj76nnqsv")
    expect(player.page.get_by_role("grid")).to_have_css("scale", re.compile(r"^1\.24"))

    player.go("/akari")
    expect(player.page.get_by_role("combobox", name="Size")).to_have_value("7x7")
    expect(player.go("/learn").region("Lights Out")).to_contain_text("1 of")

    # This bank has other dailies, so these boards can only come from the saved stock.
    for path, shelf in (("level=hard", "daily"), ("level=hard&free=1", "free")):
        stock = V2[f"lampwright:stock:{shelf}/akari/hard"]["puzzles"]
        assert player.go(f"/akari?{path}").board().id in [puzzle["id"] for puzzle in stock]

    for name in ("seen", "solved"):
        assert set(V2["lampwright:puzzles"][name]) <= set(player.saved("puzzles")[name])


def test_a_hint_that_was_open_in_version_2_still_is(visit):
    english = {"lampwright:preferences": V2["lampwright:preferences"] | {"language": "en"}}
    game = {name: entry for name, entry in V2.items() if name.endswith(":wnnzdnmloeb4f5qi")}
    player = visit("/akari?level=medium", storage=as_storage(english | game), now=THAT_EVENING)
    player.reads({"Time": "0:33", "Hints": 1})
    shows_as_saved(player, "wnnzdnmloeb4f5qi")
    player.shows("The 1 at A already has its bulb")
    player.button("Apply hint").click()
    assert player.marked("dot") == set(map(tuple, saved_in_v2("wnnzdnmloeb4f5qi")["hint"]["close"]))


def test_version_3_opens_whole(browsing, tmp_path):
    """With the bank that it was played against."""
    shutil.copy(FIXTURES / "v3" / "bank.db", tmp_path)
    with small_server(tmp_path) as server:
        profile = browsing(
            server.url, storage=as_storage(V3), now=THAT_EVENING + timedelta(hours=1)
        )
        player = profile.open("/")
        player.reads({"Day streak": 2, "Longest": 2, "Solved": 5})
        player.until(lambda: not player.waiting())
        player.go("/me").shows(KEPT)
        solves = held(server, V3["lampwright:player"]["token"])["solves"]
        assert sorted(solve["time_ms"] // 1000 for solve in solves) == [12, 20, 61, 95, 130]

        player.go("/akari?level=easy&date=2025-01-09").shows("Solved in 1:35")
        player.go("/s/gazette?date=2025-01-10").shows("Solved in 1:01")
        player.go("/lightsout?level=medium&free=1").shows("Stage")
        expect(player.go("/learn").region("Lights Out")).to_contain_text("1 of")

        player.go("/akari?size=7x7&stars=2&free=1").reads({"Time": "0:42", "Hints": 1})
        saved = V3[f"lampwright:game:{player.board().id}"]
        assert player.marked("bulb") == set(map(tuple, saved["answer"])) != set()
        assert player.marked("dot") == set(map(tuple, saved["dots"])) != set()
        expect(player.button("Apply hint")).to_be_visible()
        profile.context.close()
