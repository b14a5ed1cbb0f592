"""Databases as hosting providers and older systems set them up."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from lampwright.bank import Bank, open_bank
from lampwright.bank.errors import BankError
from lampwright.bank.times.summaries import Solve
from lampwright.settings import Settings
from tests.support.banks import TINY, made, spec
from tests.support.commands import bank as bank_command
from tests.support.databases import PASSWORD, free_port, pgbouncer, postgres, sqlite_url


def test_behind_pgbouncer_in_transaction_mode(tmp_path):
    with pgbouncer(postgres().new_database()) as url:
        banks = [open_bank(Settings(database_url=url)) for _ in range(4)]

        def play(bank):
            puzzle = bank.next(spec("lightsout", "hard"))
            bank.solves.add(bank.puzzles.get(puzzle.board.id), Solve("a", 900, 0, 9, 1, 60))
            return puzzle

        with ThreadPoolExecutor(8) as pool:
            assert len(set(pool.map(play, banks * 30))) == 120
        for bank in banks:
            bank.close()
        bank_command(url, "audit", "--repair", "--jobs", 1)
        assert "Solves: 120" in bank_command(url, "backup", tmp_path / "backup.db").stderr


def test_a_sql_ascii_database():
    url = postgres().new_database("ENCODING 'SQL_ASCII' LOCALE 'C' TEMPLATE template0")
    with open_bank(Settings(database_url=url)) as bank:
        [stored] = bank.puzzles.add([replace(TINY, title="美術館", author="Zoë")])
        assert bank.puzzles.get(TINY.board.id) == stored


def test_a_url_with_several_hosts_uses_the_first_that_answers():
    url = postgres().new_database().replace("@", f"@127.0.0.1:{free_port()},")
    with open_bank(Settings(database_url=f"{url}?target_session_attrs=read-write")) as bank:
        assert bank.next(spec()).level == "easy"
        assert str(postgres().port) in str(bank.database) and PASSWORD not in str(bank.database)


def test_no_statement_needs_more_variables_than_an_old_sqlite_allows(tmp_path):
    with open_bank(Settings(database_url=sqlite_url(tmp_path))) as bank:
        with bank.database.reading() as connection:
            driver = connection.connection.driver_connection
            assert driver.getlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER) == 999
        batch = bank.puzzles.add(made(1100, "lightsout", "hard"))
        assert bank.puzzles.unserved(batch) == batch and bank.puzzles.reserve(batch) == []
        assert len(bank.solves.of_puzzles(puzzle.board.id for puzzle in batch)) == 1100


def test_too_old_a_sqlite_is_refused_with_the_version_needed(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 22, 0))
    with pytest.raises(BankError, match=r"needs 3\.25 or later"):
        Bank(Settings(database_url=sqlite_url(tmp_path)))
