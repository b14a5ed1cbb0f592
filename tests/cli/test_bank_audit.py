import shutil
import sqlite3
from contextlib import closing

import pytest

from lampwright.bank import open_bank
from lampwright.bank.times.summaries import Solve
from lampwright.settings import Settings
from tests.support.commands import bank
from tests.support.databases import sqlite_url


def put_to_use(url):
    bank(url, "fill", "-n", 2, "--jobs", 1)
    bank(url, "import", "3x2:a3cB", "--jobs", 1)
    with open_bank(Settings(database_url=url)) as store:
        daily = store.dailies.get(store.series.of_level("akari", "hard"), store.series.first_day)
        ada = store.players.create("Ada").player
        store.solves.add(daily.puzzle, Solve("one", 60_000, 0, 20, 1, None), ada.id)
        store.players.save_progress(ada.id, 0, '{"streak":1}')
        store.groups.create(ada.id, "Breakfast")


@pytest.fixture(scope="module")
def sound_bank(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sound")
    put_to_use(sqlite_url(folder))
    return folder / "bank.db"


def test_a_bank_in_use_passes(database_url):
    put_to_use(database_url)
    result = bank(database_url, "audit")
    assert (result.stdout, result.stderr) == ("", "Puzzles audited: 14. Faults: 0.\n")


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        ("UPDATE puzzles SET rows = '../..' WHERE number = 1", "more than one solution"),
        ("UPDATE puzzles SET rows = '4./..' WHERE number = 1", "no solution"),
        ("UPDATE puzzles SET rows = '.3./..#' WHERE number = 1", "its id"),
        ("UPDATE puzzles SET rows = '..?/.' WHERE number = 1", "no Akari board"),
        ("UPDATE series SET former_names = '[\"akari-hard\"]'", "also leads to akari-hard"),
        ("UPDATE series SET former_names = '['", "former names cannot be read"),
        ("INSERT INTO removals VALUES ('gone', '2030-01-01', '[]')", "gone, which is no series"),
        ("UPDATE puzzles SET rows = '' WHERE number = 1", "no Akari board"),
        ("UPDATE puzzles SET game = 'chess' WHERE number = 1", "not a game"),
        ("UPDATE puzzles SET fingerprint = 1 WHERE number = 1", "its fingerprint"),
        ("UPDATE puzzles SET shelf = 'hard' WHERE number = 1", "its shelf"),
        ("UPDATE puzzles SET difficulty = 999 WHERE number = 1", "its difficulty"),
        ("UPDATE puzzles SET solution = '[[0,0]]' WHERE number = 1", "solution is wrong"),
        ("UPDATE puzzles SET solution = '[[0,' WHERE number = 1", "cannot be read"),
        ("UPDATE puzzles SET facts = '[]' WHERE number = 1", "cannot be read"),
        ("UPDATE puzzles SET facts = json_set(facts, '$.par', 1) WHERE number = 12", "its facts"),
        ("DELETE FROM puzzles WHERE number = 1", "puzzles of akari/easy"),
        ("DELETE FROM puzzles WHERE served_at IS NOT NULL", "table dailies"),
        ("UPDATE shelves SET stock = 7 WHERE shelf = 'medium'", "stock of akari/medium"),
        ("DELETE FROM solves", "solves of akari/hard"),
        ("UPDATE solves SET time_ms = 5", "best time of akari/hard"),
        ("UPDATE puzzles SET facts = json_set(facts, '$.stars', 5) WHERE number = 1", "its facts"),
        ("UPDATE puzzles SET facts = json_remove(facts, '$.stars') WHERE number = 1", "its facts"),
        ("UPDATE series SET plans = '{'", "series weekly"),
        ("UPDATE series SET plans = replace(plans, 'monday', 'moonday')", "not a weekday"),
        ("UPDATE dailies SET series = 'gone'", "no series of that name"),
        ("UPDATE puzzles SET served_at = NULL", "not marked as served"),
        (
            "INSERT INTO dailies SELECT 'weekly', date, puzzle_id, 0, 0, 0, 0, '[]', 0 "
            "FROM dailies",
            "also runs in",
        ),
        ("INSERT INTO editor_keys (name, hash, created_at) VALUES ('ada', 'plain', 0)", "key ada"),
        ("DELETE FROM players", "table solves"),
        ("UPDATE bank SET players = 5", "players: counted as 5"),
        ("UPDATE players SET solves = 5", "solves of player"),
        ("UPDATE solves SET replay = 1", "first solves"),
        ("DELETE FROM timings WHERE scope LIKE 'players:%'", "solves of players:akari/hard"),
        ("UPDATE timings SET counts = '[2]'", "timed solves of akari/hard"),
        ("UPDATE timings SET shelf = NULL", "on akari/hard"),
        ("DELETE FROM player_tokens", "hash is missing"),
        ("UPDATE player_progress SET document = '{'", "progress is damaged"),
        ("DELETE FROM group_members", "no members"),
    ],
)
def test_each_kind_of_damage_is_found(damage, fault, sound_bank, tmp_path):
    with closing(sqlite3.connect(shutil.copy(sound_bank, tmp_path))) as connection, connection:
        connection.execute(damage)
    assert fault in bank(sqlite_url(tmp_path), "audit", "--jobs", 1, status=1).stdout


def test_a_mistyped_path_does_not_pass(tmp_path):
    assert "no bank at" in bank(sqlite_url(tmp_path), "audit", status=2).stderr
    assert not list(tmp_path.iterdir())


def test_wrong_counts_lead_to_repair(tmp_path):
    url = sqlite_url(tmp_path)
    bank(url, "import", "3x2:a3cB")
    with closing(sqlite3.connect(tmp_path / "bank.db")) as connection, connection:
        connection.execute("UPDATE shelves SET puzzles = 7")
    assert "--repair" in bank(url, "audit", status=1).stderr
    assert "--repair" not in bank(url, "audit", "--repair").stderr
