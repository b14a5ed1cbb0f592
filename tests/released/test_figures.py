"""Releases 1.0 and 1.1 counted every time, so an upgrade makes their summaries again."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median

import pytest

from lampwright.bank import open_bank
from lampwright.bank.admin.audit import audit_tables
from lampwright.settings import Settings
from tests.support.commands import bank

FIXTURES = Path(__file__).parents[1] / "fixtures"
LIGHTS_OUT = "h4bbqme7y3kxhnm4"
"""Both banks hold three solves of it, and no other on its shelf."""


def old_bank_with(folder, version, times, player=None):
    """A copy with more solves. Of its summaries, only the count and the best follow them."""
    path = shutil.copy(FIXTURES / version / "bank.db", folder / "old.db")
    with closing(sqlite3.connect(path)) as old, old:
        old.executemany(
            "INSERT INTO solves (puzzle_id, attempt, time_ms, hints, moves, stage, solved_at) "
            "VALUES (?, 'late ' || ?, ?, 0, 4, 1, 2e12)",
            [(LIGHTS_OUT, *numbered) for numbered in enumerate(times)],
        )
        old.execute(
            "UPDATE timings SET solves = solves + ?, best_ms = ? WHERE scope IN (?, ?)",
            (len(times), min(times), LIGHTS_OUT, "lightsout/easy"),
        )
        if player:
            old.execute("UPDATE solves SET player_id = ? WHERE attempt LIKE 'late%'", [player])
            old.execute("UPDATE players SET solves = solves + ? WHERE id = ?", (len(times), player))
    return path


def figures_after_restoring(path, url):
    bank(url, "restore", path)
    with open_bank(Settings(database_url=url)) as store:
        assert audit_tables(store) == []
        stats = store.solves.puzzle_stats(LIGHTS_OUT)
        assert store.solves.shelf_stats("lightsout", "easy") == stats
    return [stats[name] for name in ("solves", "timed_solves", "best_ms", "median_ms")]


def test_a_flood_leaves_the_figures_of_version_1(tmp_path, database_url):
    random = Random(24)
    true = [int(random.lognormvariate(11, 0.7)) for _ in range(3000)]
    path = old_bank_with(tmp_path, "v1", [*true, *[460] * 4000])
    middle = pytest.approx(median([*true, 41_000, 95_000, 120_500]), rel=0.01)
    assert figures_after_restoring(path, database_url) == [7003, 3003, min(true), middle]


def test_replays_leave_the_figures_of_version_2(tmp_path, database_url):
    path = old_bank_with(tmp_path, "v2", [9000] * 5, player="qc3jjinoukg3ar2k")
    assert figures_after_restoring(path, database_url) == [8, 3, 102_000, 109_000]


def test_a_backup_of_version_2_keeps_the_table_that_only_it_has(tmp_path):
    path = shutil.copy(FIXTURES / "v2" / "bank.db", tmp_path)
    bank(f"sqlite:///{path}", "backup", tmp_path / "backup.db")
    with closing(sqlite3.connect(tmp_path / "backup.db")) as copy:
        assert copy.execute("SELECT count(*) FROM first_solves").fetchone() == (6,)
