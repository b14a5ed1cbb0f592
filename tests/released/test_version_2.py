"""Every release must open what 1.1.0 stored. The fixtures are never made again.

The secrets in `replies.json` open the fixture's bank and nothing else.
"""

import gzip
import json
import shutil
from pathlib import Path

import pytest

from lampwright.api import create_app
from lampwright.bank import open_bank
from lampwright.settings import Settings
from tests.support.banks import command
from tests.support.commands import bank, records
from tests.support.databases import sqlite_url
from tests.support.released import rated_today

V2 = Path(__file__).parents[1] / "fixtures" / "v2"
EXPORTED = rated_today(records(gzip.decompress((V2 / "export.jsonl.gz").read_bytes())))
FUTURE = "sgkvxzvqhafqrytj", "r7c3gvpbgqg7rgm3"
"""Days of 2030, which no export shows. The editor's replies hold them."""


@pytest.fixture(autouse=True)
def _on_the_day_they_were_made(clock):
    clock("2026-12-25T16:00:00Z")


def assert_holds_the_puzzles(url, unopened=()):
    """Later releases may add fields, and word the steps anew."""
    held = records(bank(url, "export", "--split", "80/10/10").stdout_bytes)
    expected = [record for record in EXPORTED if record["id"] not in unopened]
    assert len(EXPORTED) == 6
    for now, then in zip(held, expected, strict=True):
        assert then.items() <= (now | {"steps": then["steps"]}).items()
    bank(url, "audit")


def assert_opens_whole(url):
    assert_holds_the_puzzles(url, unopened=FUTURE)
    app = create_app(Settings(database_url=url))
    with app.extensions["lampwright"].bank:
        for then in json.loads((V2 / "replies.json").read_text("utf-8")):
            headers = {"Authorization": f"Bearer {then['secret']}"} if then["secret"] else {}
            now = app.test_client().get(then["path"], headers=headers).json
            assert rated_today(then["reply"]).items() <= now.items(), then["path"]
    command(url, "series", "undo", "gazette", "--date", "2030-01-08")
    assert "redrawn: 0" in command(url, "series", "apply", V2 / "series.toml").stderr


def test_the_database_opens_whole(tmp_path):
    shutil.copy(V2 / "bank.db", tmp_path)
    command(sqlite_url(tmp_path), "migrate")
    assert_opens_whole(sqlite_url(tmp_path))


def test_the_database_restores_whole_as_a_backup(tmp_path, database_url):
    bank(database_url, "restore", shutil.copy(V2 / "bank.db", tmp_path / "backup.db"))
    with open_bank(Settings(database_url=database_url)) as store:
        store.keys.confirm([key.name for key in store.keys.all()])
    assert_opens_whole(database_url)


@pytest.mark.parametrize("name", ["export.jsonl.gz", "export.csv", "export.parquet"])
def test_an_export_imports_whole(tmp_path, name):
    bank(sqlite_url(tmp_path), "import", V2 / name)
    assert_holds_the_puzzles(sqlite_url(tmp_path))


def test_a_site_users_token_ends_with_a_key_that_may_have_got_it(tmp_path, clock):
    replies = json.loads((V2 / "replies.json").read_text("utf-8"))
    own, of_site = (then["secret"] for then in replies if then["path"] == "/v1/me")
    shutil.copy(V2 / "bank.db", tmp_path)
    command(sqlite_url(tmp_path), "migrate")
    with open_bank(Settings(database_url=sqlite_url(tmp_path))) as store:
        [old] = store.keys.all()
        clock("2027-06-01T00:00:00Z")
        store.keys.create("later")
        store.keys.revoke("later")
        assert store.players.holder(of_site).external_id
        store.keys.revoke(old.name)
        assert store.players.holder(own) and not store.players.holder(of_site)
