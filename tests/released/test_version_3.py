"""Every release must open what 2.0.0 stored. The fixtures are never made again.

The secrets in `replies.json` open the fixture's bank and nothing else.
"""

import json
import shutil
from pathlib import Path

import pytest

from lampwright.api import create_app
from lampwright.settings import Settings
from tests.support.banks import command
from tests.support.commands import bank, records
from tests.support.databases import sqlite_url
from tests.support.released import rated_today

V3 = Path(__file__).parents[1] / "fixtures" / "v3"
EXPORTED = rated_today(json.loads((V3 / "export.json").read_bytes()))
REPLIES = json.loads((V3 / "replies.json").read_bytes())


@pytest.fixture(autouse=True)
def _on_the_day_they_were_made(clock):
    clock("2026-12-31T12:00:00Z")


def assert_holds_the_puzzles(url):
    """Later releases may add fields."""
    held = records(bank(url, "export", "--split", "80/10/10").stdout_bytes)
    for now, then in zip(held, EXPORTED, strict=True):
        assert then.items() <= now.items()
    bank(url, "audit")


def assert_opens_whole(url):
    assert_holds_the_puzzles(url)
    app = create_app(Settings(database_url=url))
    with app.extensions["lampwright"].bank:
        for then in REPLIES:
            headers = {"Authorization": f"Bearer {then['secret']}"} if then["secret"] else {}
            now = app.test_client().get(then["path"], headers=headers).json
            assert rated_today(then["reply"]).items() <= now.items(), then["path"]
    command(url, "series", "undo", "gazette", "--date", "2030-01-11")
    assert "redrawn: 0" in command(url, "series", "apply", V3 / "series.toml").stderr


def test_the_backup_restores_whole(tmp_path, database_url):
    bank(database_url, "restore", shutil.copy(V3 / "bank.db", tmp_path / "backup.db"))
    command(database_url, "key", "confirm", "desk", "site")
    assert_opens_whole(database_url)


def test_the_database_opens_whole(tmp_path):
    shutil.copy(V3 / "bank.db", tmp_path)
    command(sqlite_url(tmp_path), "migrate")
    assert_opens_whole(sqlite_url(tmp_path))


@pytest.mark.parametrize("suffix", ["json", "jsonl.gz", "csv", "parquet"])
def test_an_export_imports_whole(tmp_path, suffix):
    bank(sqlite_url(tmp_path), "import", V3 / f"export.{suffix}")
    assert_holds_the_puzzles(sqlite_url(tmp_path))


def test_a_pack_is_read_whole_and_in_order(tmp_path):
    pack = json.loads((V3 / "pack.json").read_bytes())
    solved = command(sqlite_url(tmp_path), "solve", "--json", V3 / "pack.json").stdout_bytes
    for now, then in zip(records(solved), pack, strict=True):
        assert all(now[name] == then[name] for name in ("id", "solution", "stars"))
