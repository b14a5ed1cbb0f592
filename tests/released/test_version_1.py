"""Every release must open what version 1 stored. The fixtures are never made again.

`tests/browser/test_released_state.py` does the same for the player's saved state.
"""

import gzip
import json
import shutil
import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from lampwright.bank import Bank, open_bank
from lampwright.bank.admin import backup as backups
from lampwright.bank.database import Database
from lampwright.settings import Settings
from tests.support.commands import bank, records
from tests.support.databases import sqlite_url
from tests.support.released import rated_today
from tests.support.server import run, running_server

V1 = Path(__file__).parents[1] / "fixtures" / "v1"
EXPORTED = rated_today(records(gzip.decompress((V1 / "export.jsonl.gz").read_bytes())))
FUTURE = "ukix5f2fiift4hjo"
"""The daily of 2999-01-01, which no export shows."""


def assert_holds_the_puzzles(url, unopened=()):
    """Later releases may add fields, and word the steps anew."""
    held = records(bank(url, "export", "--split", "80/10/10").stdout_bytes)
    expected = [record for record in EXPORTED if record["id"] not in unopened]
    assert len(EXPORTED) == 20
    for now, then in zip(held, expected, strict=True):
        assert now | {"steps": then["steps"]} == now | then
    bank(url, "audit")


def assert_opens_whole(folder, url):
    assert_holds_the_puzzles(url, unopened=[FUTURE])
    with running_server(folder, "--no-generator", database_url=url) as server:
        for path, then in json.loads((V1 / "replies.json").read_text()).items():
            assert rated_today(then).items() <= server.get(path).json().items(), path

        daily = server.get("/v1/akari/daily?level=easy&date=2025-01-09").json()
        [answer] = [record["solution"] for record in EXPORTED if record["id"] == daily["id"]]
        retry = {"attempt": "attempt-0", "answer": answer, "time_ms": 95_000}
        assert server.post(f"/v1/puzzles/{daily['id']}/solves", retry).status_code == 200
        easy = [r["id"] for r in EXPORTED if (r["game"], r["level"]) == ("akari", "easy")]
        assert server.get("/v1/akari/next?level=easy").json()["id"] == easy[1]

        future = json.loads(run(folder, "daily", "--date=2999-01-01", database_url=url).stdout)
        [then] = [record for record in EXPORTED if record["id"] == FUTURE]
        assert [future[name] for name in ("id", "solution")] == [FUTURE, then["solution"]]
        assert server.get(f"/v1/puzzles/{future['id']}").status_code == 404


def test_the_database_opens_whole(tmp_path):
    shutil.copy(V1 / "bank.db", tmp_path)
    run(tmp_path, "migrate")
    assert_opens_whole(tmp_path, sqlite_url(tmp_path))


def test_the_database_restores_whole_as_a_backup(tmp_path, database_url):
    bank(database_url, "restore", shutil.copy(V1 / "bank.db", tmp_path / "backup.db"))
    assert_opens_whole(tmp_path, database_url)


def dump(path):
    with closing(sqlite3.connect(path)) as database:
        names = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {name: set(database.execute(f"SELECT * FROM {name}")) for [name] in names}


def test_a_backup_leaves_the_bank_and_its_copy_to_the_old_release(tmp_path, database_url):
    old = Database(f"sqlite:///{shutil.copy(V1 / 'bank.db', tmp_path / 'old.db')}", 5)
    with Bank(Settings(database_url=database_url)) as store, store.database.writing() as new:
        backups.copy_bank(old, new, "0001")
    old.engine.dispose()

    bank(database_url, "backup", tmp_path / "backup.db")
    assert dump(tmp_path / "backup.db") == dump(tmp_path / "old.db")
    said = [run(tmp_path, "migrate", database_url=database_url).stderr for _ in range(2)]
    assert ["has been upgraded" in each for each in said] == [True, False]


@pytest.mark.parametrize("name", ["export.jsonl.gz", "export.csv"])
def test_an_export_imports_whole(tmp_path, name):
    bank(sqlite_url(tmp_path), "import", V1 / name)
    assert_holds_the_puzzles(sqlite_url(tmp_path))


def test_the_dailies_become_series_with_their_dates_numbers_and_puzzles(tmp_path, database_url):
    backup = shutil.copy(V1 / "bank.db", tmp_path / "backup.db")
    with closing(sqlite3.connect(backup)) as old:
        rows = old.execute("SELECT game, level, date, puzzle_id FROM dailies").fetchall()
    bank(database_url, "restore", backup)
    assert backup.read_bytes() == (V1 / "bank.db").read_bytes()
    with open_bank(Settings(database_url=database_url)) as store:
        dailies = [
            daily
            for series in store.series.of_levels()
            for daily in store.dailies.chosen(series, date.min, date.max)
        ]
    assert {(*d.series.split("-"), str(d.date), d.puzzle.board.id) for d in dailies} == set(rows)
    assert sorted(daily.number for daily in dailies) == [9, 9, 9, 9, 355_747]
