"""False times, and the way back from them."""

import json

import pytest

from lampwright.bank import open_bank, tables
from lampwright.bank.errors import Unavailable
from lampwright.bank.times.summaries import Solve
from lampwright.settings import Settings
from tests.support.banks import TINY, clock, made  # noqa: F401
from tests.support.commands import bank


@pytest.fixture
def store(database_url, clock):  # noqa: F811
    """Two easy puzzles and one of no level, each with three true solves, and then a flood."""
    with open_bank(Settings(database_url=database_url, max_solves=29)) as store:
        puzzles = store.puzzles.add([*made(2), TINY])
        for puzzle in puzzles:
            for time_ms, hints in (30_000, 1), (50_000, 0), (90_000, 0):
                store.solves.add(puzzle, Solve(str(time_ms), time_ms, hints, 9, 1, None))
        store.true_figures = figures(store)
        clock("2030-03-11T00:00Z")
        for attempt in range(20):
            store.solves.add(puzzles[attempt % 2 * 2], Solve(str(attempt), 2300, 0, 9, 1, None))
        yield store


def figures(store):
    by_shelf = [store.solves.shelf_stats("akari", level) for level in ("easy", None)]
    return by_shelf, store.solves.of_puzzles(p.board.id for p in store.puzzles.stream())


def test_void_shows_first_and_then_puts_every_figure_right(store, database_url):
    flooded, late = figures(store), Solve("late", 60_000, 0, 9, 1, None)
    with pytest.raises(Unavailable, match="MAX_SOLVES"):
        store.solves.add(TINY, late)
    shown = bank(database_url, "void", "--under", 2301)
    assert "akari easy 10 1 2.3 s 2.3 s" in " ".join(shown.stdout.split())
    assert "Solves found: 20. Add --yes" in shown.stderr and figures(store) == flooded
    assert "Solves removed: 20." in bank(database_url, "void", "--under", 2301, "--yes").stderr
    assert figures(store) == store.true_figures
    assert store.solves.add(TINY, late)[0]
    bank(database_url, "audit", "--jobs", 1)


def test_every_condition_must_hold(store, database_url):
    for words, count in (
        (["--under", 2300], 0),
        (["--puzzle", TINY.board.id], 13),
        (["--before", "2030-03-11"], 9),
        (["--before", "2030-03-11", "--under", 40_000, "--puzzle", TINY.board.id], 1),
    ):
        assert f"Solves found: {count}." in bank(database_url, "void", *words).stderr
    assert "number of milliseconds" in bank(database_url, "void", "--under", "5s", status=2).stderr
    assert "say which" in bank(database_url, "void", "--yes", status=2).stderr
    assert "no puzzle" in bank(database_url, "void", "--puzzle", "", "--yes", status=2).stderr
    bank(database_url, "void", "--before", "2031-01-01", "--yes")
    assert not any(
        s["solves"] for s in json.loads(bank(database_url, "stats", "--json").stdout)["shelves"]
    )
    bank(database_url, "audit", "--jobs", 1)


def test_repair_follows_rows_that_were_changed_by_hand(store, database_url):
    shelves = store.shelves()
    with store.database.writing() as connection:
        connection.execute(tables.solves.delete().where(tables.solves.c.time_ms == 2300))
        connection.execute(tables.shelves.update().values(stock=7, served=3))
    assert "best time of akari/easy" in bank(database_url, "audit", "--jobs", 1, status=1).stdout
    bank(database_url, "audit", "--repair", "--jobs", 1)
    assert (figures(store), store.shelves()) == (store.true_figures, shelves)


def test_a_cheat_is_found_and_removed_and_repair_mends_what_players_own(database_url):
    def players_figures():
        bank(database_url, "audit", "--jobs", 1)
        return tuple(store.solves.puzzle_stats(TINY.board.id)["players"].values())

    with open_bank(Settings(database_url=database_url)) as store:
        store.puzzles.add([TINY])
        ada, cheat = (store.players.create(name).player.id for name in ("Ada", "Cheat"))
        for player, time_ms in (cheat, 2000), (cheat, 50_000), (ada, 9000), (ada, 30_000):
            store.solves.add(TINY, Solve(str(time_ms), time_ms, 0, 3, 1, None), player)
        shown = bank(database_url, "void", "--under", 3000).stdout
        assert f"{cheat} 1 2.0 s Cheat" in " ".join(shown.split()) and ada not in shown
        assert "no player" in bank(database_url, "void", "--player", "x", status=2).stderr
        assert "removed: 2." in bank(database_url, "void", "--player", cheat, "--yes").stderr
        assert players_figures() == (1, 9000, 9000)
        bank(database_url, "void", "--under", 10_000, "--yes")
        with store.database.writing() as connection:
            connection.execute(tables.solves.update().values(replay=True))
            connection.execute(tables.players.update().values(solves=7))
            connection.execute(tables.bank.update().values(players=0))
        bank(database_url, "audit", "--repair", "--jobs", 1)
        assert players_figures() == (1, 30_000, 30_000)
