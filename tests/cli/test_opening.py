"""Which commands may make or upgrade a bank, and which settings stop them."""

import os
import resource
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner
from sqlalchemy import inspect

from lampwright.bank import Bank, open_bank
from lampwright.cli import main
from lampwright.environment import NAMES
from lampwright.settings import Settings
from tests.support.banks import command
from tests.support.commands import lampwright
from tests.support.databases import sqlite_url

V1 = Path(__file__).parents[1] / "fixtures" / "v1" / "bank.db"
NEED_A_BANK = [
    "bank stats",
    "bank audit --jobs 1",
    "bank export",
    "bank void --under 1000",
    "book --bank -o book.pdf",
    "daily",
    "key list",
    "key revoke ada",
    "series list",
    "series show weekly",
]
START_A_BANK = ["bank fill -n 1 --jobs 1", "bank import 3x2:a3cB --jobs 1", "key create ada"]


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def dump(path):
    with closing(sqlite3.connect(path)) as database:
        return list(database.iterdump())


def run_with(variables, *words):
    env = {name: None for name in os.environ if name.startswith("LAMPWRIGHT_")} | variables
    return CliRunner().invoke(main, words, env=env, catch_exceptions=False)


def test_a_restore_from_no_backup_makes_no_bank(database_url):
    Path("notes.txt").write_text("A shopping list.")
    for name in ("typo.db", "notes.txt"):
        assert name in command(database_url, "bank", "restore", name, status=2).stderr
    assert "no bank at" in command(database_url, "bank", "stats", status=2).stderr


def test_migrate_tells_a_new_bank_from_an_upgraded_one(tmp_path):
    shutil.copy(V1, tmp_path)
    old, mistyped = sqlite_url(tmp_path), sqlite_url(tmp_path / "typo")
    assert "is a new, empty bank" in command(mistyped, "migrate").stderr
    assert "has been migrated" in command(old, "migrate").stderr
    assert "is up to date" in command(old, "migrate").stderr


def test_reading_never_makes_a_bank(database_url, tmp_path):
    for words in [*NEED_A_BANK, "bank backup backup.db"]:
        assert "no bank at" in command(database_url, *words.split(), status=2).stderr, words
    assert list(tmp_path.iterdir()) == []
    with Bank(Settings(database_url=database_url)) as bank, bank.database.reading() as connection:
        assert inspect(connection).get_table_names() == []


@pytest.mark.parametrize("words", NEED_A_BANK + START_A_BANK)
def test_an_older_bank_is_left_to_its_release(tmp_path, words):
    path = shutil.copy(V1, tmp_path)
    assert "lampwright migrate" in command(sqlite_url(tmp_path), *words.split(), status=2).stderr
    assert Path(path).read_bytes() == V1.read_bytes()


def test_an_upgrade_keeps_one_copy_with_the_latest_writes(tmp_path):
    def migrate(_):
        with Bank(Settings(database_url=sqlite_url(tmp_path))) as bank:
            return bank.migrate()

    path = Path(shutil.copy(V1, tmp_path))
    path.chmod(0o600)
    with closing(sqlite3.connect(path, isolation_level=None)) as old_server:
        old_server.execute("PRAGMA journal_mode = WAL")
        old_server.execute("UPDATE solves SET hints = 7")
        before = dump(path)
        with ThreadPoolExecutor(4) as pool:
            assert sum(pool.map(migrate, range(4))) == 1
    copy = tmp_path / "bank.before-upgrade-0001.db"
    assert dump(copy) == before != dump(path)
    assert set(tmp_path.iterdir()) == {path, copy}
    assert copy.stat().st_mode == path.stat().st_mode


def test_without_room_for_the_copy_nothing_is_upgraded(tmp_path):
    path = Path(shutil.copy(V1, tmp_path))
    before, room = dump(path), path.stat().st_size - 4096
    refusal = lampwright(
        "migrate",
        database_url=sqlite_url(tmp_path),
        status=2,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert "was not upgraded" in refusal.stderr
    assert dump(path) == before and list(tmp_path.iterdir()) == [path]


def test_sqlite_is_told_to_reach_the_disk_on_macos(tmp_path):
    settings = Settings(database_url=sqlite_url(tmp_path))
    with open_bank(settings) as bank, bank.database.reading() as connection:
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("LAMPWRIGHT_DATABSE_URL", "DATABASE_URL"),
        ("LAMPWRIGHT_DB_URL", "DATABASE_URL"),
        ("LAMPWRIGHT_DATABASE", "DATABASE_URL"),
        ("LAMPWRITE_DATABASE_URL", "DATABASE_URL"),
        ("lampright_database_url", "DATABASE_URL"),
        ("LAMPWRIGHT_DATA_DIR", "DATA_FOLDER"),
        ("LAMPWRIGHT_TZ", "TIMEZONE"),
    ],
)
def test_a_near_miss_of_a_setting_stops_every_command(tmp_path, typed, meant):
    for name in "migrate", "generate":
        result = run_with({"LAMPWRIGHT_DATA_FOLDER": str(tmp_path), typed: "secret"}, name)
        assert result.exit_code == 2 and "secret" not in result.output
        assert f"{typed} is not a setting; did you mean LAMPWRIGHT_{meant}?" in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_other_programs_variables_stop_nothing():
    ours = "PORT SERVICE_HOST REDIS_PORT DATABASE_PORT DB_SERVICE_HOST PORT_80_TCP KEY URL VERSION"
    names = [f"LAMPWRIGHT_{name}" for name in ours.split()]
    names += ["PLAYWRIGHT_LOG_LEVEL", "lampwright_stock", "LAMPWRIGHT"]
    assert run_with(dict.fromkeys(names, "1"), "generate").exit_code == 0


def test_the_names_that_are_checked_are_those_of_the_settings():
    assert set(NAMES) == {name.upper() for name in Settings.model_fields}


def test_a_hosts_database_url_alone_is_refused_with_both_ways_on(tmp_path):
    host = {"DATABASE_URL": "postgres://me:secret@host/db", "LAMPWRIGHT_DATA_FOLDER": str(tmp_path)}
    refusal = run_with(host, "migrate")
    assert refusal.exit_code == 2 and "secret" not in refusal.stderr
    assert '="$DATABASE_URL"' in refusal.stderr and f'="{sqlite_url(tmp_path)}"' in refusal.stderr
    assert list(tmp_path.iterdir()) == []
    chosen = host | {"LAMPWRIGHT_DATABASE_URL": sqlite_url(tmp_path)}
    assert run_with(chosen, "migrate").exit_code == 0
