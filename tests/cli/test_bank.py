"""fill, export, import and stats, on SQLite and on PostgreSQL."""

import json
import os
import signal
from statistics import median_low

import pandas
import pytest

from lampwright.bank import open_bank
from lampwright.bank.times.summaries import Solve
from lampwright.settings import Settings
from lampwright_solver.games import make_spec, prove_and_grade
from lampwright_solver.values import Board
from tests.support.banks import command, made, march
from tests.support.commands import bank, finish, lampwright, records, started
from tests.support.databases import sqlite_url
from tests.support.processes import eventually

FITS_NO_LEVEL = "3x2:a3cB"


def shelves(url):
    listed = json.loads(bank(url, "stats", "--json").stdout)["shelves"]
    return {(shelf["game"], shelf["level"]): shelf for shelf in listed}


def test_fill_tops_up_the_unserved_stock(database_url):
    bank(database_url, "fill", "-n", 4)
    with open_bank(Settings(database_url=database_url)) as store:
        store.next(make_spec("akari", "hard"))
    assert "akari hard: 1 added, 4 in stock" in bank(database_url, "fill", "-n", 4).stderr
    bank(database_url, "fill", "--game", "lightsout", "--level", "easy", "-n", 9)
    counts = [(s["puzzles"], s["stock"], s["served"]) for s in shelves(database_url).values()]
    assert counts == [(4, 4, 0), (4, 4, 0), (5, 4, 1), (9, 9, 0), (4, 4, 0), (4, 4, 0)]


def test_fill_with_a_seed_stores_what_generate_writes_even_in_two_goes(tmp_path):
    url, shelf = sqlite_url(tmp_path), ("--game", "lightsout", "--level", "easy", "--seed", 2)
    bank(url, "fill", *shelf, "-n", 300, "--jobs", 1)
    bank(url, "fill", *shelf, "-n", 1200, "--jobs", 2)
    assert bank(url, "export").stdout_bytes == lampwright("generate", *shelf, "-n", 1200).stdout


def test_fill_takes_all_of_a_finite_shelf_and_goes_on(tmp_path):
    messages = bank(sqlite_url(tmp_path), "fill", "--game", "lightsout", "-n", 1930, "-j", 1).stderr
    assert "in stock; this shelf has no other puzzles" in messages
    stock = [shelf["stock"] for shelf in shelves(sqlite_url(tmp_path)).values()][3:]
    assert 1900 < stock[0] <= 1927
    assert stock[1:] == [1930, 1930]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL], ids=["ctrl-c", "kill-9"])
def test_a_stopped_fill_carries_on(stop, tmp_path):
    url, fill = sqlite_url(tmp_path), ("fill", "--game", "lightsout", "--level", "hard", "-n")

    def stock():
        return shelves(url)["lightsout", "hard"]["stock"]

    command(url, "migrate")
    assert stock() == 0
    with started("bank", *fill, 10**6, database_url=url) as run:
        eventually(stock)
        os.killpg(run.pid, stop)
        messages = finish(run)[1]
    assert ("run the same command again" in messages) == (stop == signal.SIGINT)
    kept = stock()
    assert "25 added" in bank(url, *fill, kept + 25, "--jobs", 1).stderr
    bank(url, "audit", "--jobs", 1)


@pytest.mark.parametrize("name", ["all.jsonl.gz", "all.csv"])
def test_export_then_import_changes_nothing(name, database_url, tmp_path):
    source, path = sqlite_url(tmp_path / "source"), tmp_path / name
    bank(source, "fill", "-n", 5)
    later_stage = lampwright("generate", "--game", "lightsout", "--stage", 7).stdout
    bank(source, "import", FITS_NO_LEVEL, "-", input=later_stage)
    bank(source, "export", "--split", "80/10/10", "-o", path)

    assert "Stored: 32 (1 fit no shelf). Duplicates: 0" in bank(database_url, "import", path).stderr
    assert "Stored: 0. Duplicates: 32" in bank(database_url, "import", path).stderr
    bank(database_url, "export", "--split", "80/10/10", "-o", tmp_path / f"again-{name}")
    assert (tmp_path / f"again-{name}").read_bytes() == path.read_bytes()
    frame = pandas.read_csv(path) if "csv" in name else pandas.read_json(path, lines=True)
    assert (len(frame), frame["grade"].count(), frame["stage"].max()) == (32, 16, 7)


def test_export_filters_and_opens_with_every_shape_of_record(database_url):
    bank(database_url, "fill", "-n", 3)
    bank(database_url, "import", FITS_NO_LEVEL)
    opening = records(bank(database_url, "export").stdout_bytes)[:3]
    shapes = [(record["game"], record["level"]) for record in opening]
    assert shapes == [("akari", "easy"), ("lightsout", "easy"), ("akari", None)]
    chosen = bank(database_url, "export", "--game", "akari", "--level", "hard", "--steps")
    found = [(r["game"], r["level"], bool(r["steps"])) for r in records(chosen.stdout_bytes)]
    assert found == [("akari", "hard", True)] * 3


def test_export_refuses_before_it_writes(tmp_path):
    url = sqlite_url(tmp_path)
    assert "no bank at" in bank(url, "export", status=2).stderr
    bank(url, "fill", "-n", 1)
    refused = bank(url, "export", "--format", "puzzlink", status=2)
    assert (refused.stdout, "no puzzlink format" in refused.stderr) == ("", True)
    itself = tmp_path / "bank.db"
    onto_itself = bank(url, "export", "--format", "jsonl", "-o", itself, "--force", status=2)
    assert "the bank itself" in onto_itself.stderr


def test_import_believes_nothing_but_where_a_puzzle_came_from(tmp_path):
    [true] = records(lampwright("generate", "--level", "hard").stdout)
    stars = prove_and_grade(Board("akari", tuple(true["rows"]))).facts["stars"]
    lies = {"stars": 1, "level": "easy", "grade": "basic", "difficulty": 1, "solution": [[0, 0]]}
    bank(sqlite_url(tmp_path), "import", input=json.dumps(true | lies))
    assert records(bank(sqlite_url(tmp_path), "export").stdout_bytes) == [true | {"stars": stars}]


def test_import_reports_each_refusal_with_its_line_and_stores_the_rest(tmp_path):
    url, path = sqlite_url(tmp_path), tmp_path / "mine.txt"
    path.write_text("3x2:a3cB\n2x2:d\n3x2:a3aBb\n")
    assert bank(url, "import", path, status=1).stderr.splitlines() == [
        f"Error: {path}, line 2: it has more than one solution",
        "Stored: 1 (1 fit no shelf). Duplicates: 1. Refused: 1.",
    ]
    path.write_text("3x2:a3\n1x1:a\n")
    messages = bank(url, "import", path, "absent.txt", status=2).stderr
    assert f"{path}, line 1: " in messages
    assert "absent.txt: no such file" in messages
    assert [(s["puzzles"], s["stock"]) for s in shelves(url).values() if s["puzzles"]] == [(2, 0)]


def test_import_reads_a_redirected_file_once_though_it_forks(tmp_path):
    path = tmp_path / "many.jsonl"
    lampwright("generate", "--game", "lightsout", "--level", "hard", "-n", 1100, "-o", path)
    with path.open("rb") as file:
        result = lampwright(
            "bank", "import", "-j", 2, stdin=file, database_url=sqlite_url(tmp_path)
        )
    assert result.stderr == "Stored: 1,100. Duplicates: 0. Refused: 0.\n"


def test_stats_gives_difficulty_and_times(database_url):
    bank(database_url, "fill", "--game", "akari", "--level", "medium", "-n", 20)
    with open_bank(Settings(database_url=database_url)) as store:
        difficulties = [puzzle.difficulty for puzzle in store.puzzles.stream()]
        puzzle = store.next(make_spec("akari", "medium"))
        for time_ms in (40_000, 50_000, 90_000):
            store.solves.add(puzzle, Solve(str(time_ms), time_ms, 0, 15, 1, None))
    low, middle, high = min(difficulties), median_low(difficulties), max(difficulties)
    shelf = shelves(database_url)["akari", "medium"]
    assert shelf["difficulty"] == {"min": low, "median": middle, "max": high}
    assert (shelf["solves"], shelf["best_ms"], shelf["median_ms"]) == (3, 40_000, 50_000)
    table = [" ".join(line.split()) for line in bank(database_url, "stats").stdout.splitlines()]
    assert table[1:3] == [
        "akari easy 0 0 0 - 0 - -",
        f"akari medium 20 19 1 {middle} ({low}-{high}) 3 40.0 s 50.0 s",
    ]


def test_fill_takes_a_style_for_the_games_that_have_one(tmp_path):
    url = sqlite_url(tmp_path)
    bank(url, "fill", "--level", "easy", "--style", "crafted", "-n", 1, "--jobs", 1)
    styles = [record.get("style") for record in records(bank(url, "export").stdout_bytes)]
    assert styles == ["crafted", None]
    bank(url, "audit", "--jobs", 1)
    bank(url, "fill", "--game", "lightsout", "--style", "crafted", "-n", 1, status=2)


def test_import_keeps_credits_and_lists_links(tmp_path):
    url, again, path = sqlite_url(tmp_path), sqlite_url(tmp_path / "again"), tmp_path / "all.csv"
    given = made(1)[0].record() | {"title": "=Dawn", "author": "Zoë"}
    flags = "--list", "--site", "https://example.org/", "--reserve", "--jobs", 1
    listed = bank(url, "import", *flags, input=json.dumps(given)).stdout
    assert listed == f"{given['id']}\thttps://example.org/p/{given['id']}\t=Dawn\n"
    assert shelves(url)["akari", "easy"]["stock"] == 0
    bank(url, "export", "-o", path)
    bank(again, "import", path, "--jobs", 1)
    assert records(bank(again, "export").stdout_bytes) == [given]


def test_import_stores_no_board_in_doubt_until_a_flag_settles_it(tmp_path):
    url, typed = sqlite_url(tmp_path), "x-x\n-x-\nx-x\n"
    assert "--game settles" in bank(url, "import", "--jobs", 1, input=typed, status=2).stderr
    assert not any(shelf["puzzles"] for shelf in shelves(url).values())
    bank(url, "import", "--game", "lightsout", "--symbols", "lit=x,dark=-", input=typed)
    assert records(bank(url, "export").stdout_bytes)[0]["rows"] == ["101", "010", "101"]


def test_stats_ranks_times_against_stars_and_difficulty_once_there_are_enough(tmp_path):
    url, points = sqlite_url(tmp_path), []
    with open_bank(Settings(database_url=url)) as store:
        puzzles = [p for level in ("easy", "medium", "hard") for p in made(4, level=level)]
        for number, puzzle in enumerate(store.puzzles.add(puzzles)):
            if number == 9:
                assert "correlation" not in bank(url, "stats").stdout
            time_ms = 10_000 + 1000 * (number + number % 3 * 2)
            points.append((time_ms, puzzle.facts["stars"], puzzle.difficulty))
            for attempt in range(5):
                store.solves.add(puzzle, Solve(str(attempt), time_ms, 0, 15, 1, None))
    _, stars, difficulty = pandas.DataFrame(points).corr("spearman")[0]
    [found] = json.loads(bank(url, "stats", "--json").stdout)["correlations"]
    assert [found["stars"], found["difficulty"]] == pytest.approx([stars, difficulty], abs=0.001)
    assert f"akari (12 puzzles): {found['stars']:+.2f} with stars" in bank(url, "stats").stdout
    [of_shelf] = json.loads(bank(url, "stats", "--level", "easy", "--json").stdout)["correlations"]
    assert (of_shelf["puzzles"], of_shelf["difficulty"]) == (4, None)


def test_stats_counts_a_daily_as_served_once_it_has_opened(database_url, clock):
    with open_bank(Settings(database_url=database_url)) as store:
        for day in 10, 12, 13:
            store.dailies.get(store.series.of_level("akari", "easy"), march(day))
    for day, served in (10, 1), (12, 2):
        clock(f"{march(day)}T09:00Z")
        shown = command(database_url, "bank", "stats", "--json").stdout
        assert json.loads(shown)["shelves"][0]["served"] == served


def test_fill_export_and_stats_take_a_size_and_stars(database_url):
    shelf = "--size", "6x5", "--stars", 2
    filled = bank(database_url, "fill", *shelf, "-n", 3, "--jobs", 1).stderr
    assert "akari 6x5, 2 stars: 3 added, 3 in stock" in filled
    bank(database_url, "fill", "--size", 6, "--stars", 1, "-n", 1, "--jobs", 1)
    for flags, count in (shelf, 3), (shelf[:2], 3), (("--stars", 1), 1), (("--size", 5), 0):
        assert len(records(bank(database_url, "export", *flags).stdout_bytes)) == count
    [listed] = json.loads(bank(database_url, "stats", *shelf, "--json").stdout)["shelves"]
    assert [listed[name] for name in ("level", "size", "stars", "stock")] == [None, "6x5", 2, 3]
    assert "No puzzle was exported" in bank(database_url, "export", "--size", "5x6").stderr
    assert "not one of" in bank(database_url, "export", "--stars", "1-2", status=2).stderr
    assert "give stars" in bank(database_url, "fill", "--size", 6, status=2).stderr
    assert (
        "one or the other" in bank(database_url, "fill", *shelf, "--level", "easy", status=2).stderr
    )


def test_fill_fills_to_the_stock_setting(tmp_path):
    flags = "--game", "lightsout", "--level", "hard", "--jobs", 1
    assert "100 added" in bank(sqlite_url(tmp_path), "fill", *flags).stderr


def test_an_import_joins_its_shelf_with_its_credits(tmp_path):
    url, typed, [easy] = sqlite_url(tmp_path), made(1, level=None, size=6, stars=2)[0], made(1)
    by_hand = {"game": "akari", "rows": typed.board.rows, "title": "Dawn", "author": "Zoë"}
    by_stars = easy.record() | {"level": None}
    bank(url, "import", "--jobs", 1, input=f"{json.dumps(by_hand)}\n{json.dumps(by_stars)}")
    with open_bank(Settings(database_url=url)) as store:
        served = store.next(make_spec("akari", size=6, stars=2))
        assert (served.board, served.title, served.author) == (typed.board, "Dawn", "Zoë")
        assert store.next(make_spec("akari", size=7, stars=1)).board == easy.board
    bank(url, "audit", "--jobs", 1)
