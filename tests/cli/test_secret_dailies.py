"""No command that works on the stock shows a daily before it opens."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from lampwright.bank import open_bank
from lampwright.settings import Settings
from tests.support.banks import command, spec
from tests.support.databases import sqlite_url

pytestmark = pytest.mark.usefixtures("clock")
FIXTURES = Path(__file__).parents[1] / "fixtures"
SHELF = "--game", "akari", "--level", "easy"


@pytest.fixture
def run(tmp_path):
    return lambda *words: command(sqlite_url(tmp_path), *words).stdout


def ids(text):
    return {json.loads(line)["id"] for line in text.splitlines()}


def test_the_stock_says_nothing_of_the_coming_days(run, tmp_path, clock):
    seeded = *SHELF, "-n", 6, "--seed", 1, "--jobs", 1
    run("bank", "fill", *seeded)
    (tmp_path / "own.jsonl").write_text(run("generate", *SHELF, "--seed", 2, "--format", "jsonl"))
    linked = run("bank", "import", tmp_path / "own.jsonl", "--list", "--jobs", 1).split()[0]
    saved = tmp_path / "book.jsonl"
    run("book", "--bank", "-n", 7, "--save-puzzles", saved, "-o", tmp_path / "book.pdf")
    stock = ids(run("generate", *seeded, "--format", "jsonl")) | {linked}
    assert ids(saved.read_text()) == stock

    coming = ids(run("series", "show", "akari-easy", "--from", "2030-03-11", "--days", 7, "--json"))
    assert len(coming - stock) == 7
    run("series", "redraw", "akari-easy", "--date", "2030-03-17")
    assert ids(run("bank", "export")) == stock
    with open_bank(Settings(database_url=sqlite_url(tmp_path))) as bank:
        assert bank.puzzles.get(linked)
    clock("2030-03-20T00:00Z")
    assert len(ids(run("bank", "export")) & coming) == 6


@pytest.mark.parametrize(
    ("release", "series", "day", "chosen"),
    [
        ("v1", "akari-medium", "2999-01-01", "ukix5f2fiift4hjo"),
        ("v2", "gazette", "2030-01-08", "r7c3gvpbgqg7rgm3"),
    ],
)
def test_a_day_that_an_older_release_chose_stays_and_stays_hidden(
    run,
    tmp_path,
    clock,
    release,
    series,
    day,
    chosen,
):
    clock("2026-12-25T16:00Z")
    shutil.copy(FIXTURES / release / "bank.db", tmp_path)
    run("migrate")
    assert ids(run("series", "show", series, "--from", day, "--days", 1, "--json")) == {chosen}
    # The day before, it is already this date in the Pacific, which only the level follows.
    clock(f"{day}T00:30+01:00")
    assert (chosen in ids(run("bank", "export"))) == (release == "v1")
    clock(f"{day}T00:00+14:01")
    assert chosen not in ids(run("bank", "export"))
    clock(f"{day}T00:00Z")
    assert chosen in ids(run("bank", "export"))


def test_an_upgrade_retires_what_an_older_release_redrew_into_stock(run, tmp_path):
    redrawn = "4vahn5jjjil4w7nw"
    with closing(sqlite3.connect(shutil.copy(FIXTURES / "v2/bank.db", tmp_path))) as old, old:
        old.execute("UPDATE puzzles SET title = 'Private' WHERE id = ?", [redrawn])
        history = json.dumps([{"puzzle_id": redrawn, "title": "Private"}])
        old.execute("UPDATE dailies SET history = ? WHERE series = 'lightsout-easy'", [history])
    run("migrate")
    assert redrawn not in ids(run("bank", "export"))
    run("bank", "audit", "--jobs", 1)
    with open_bank(Settings(database_url=sqlite_url(tmp_path))) as bank:
        assert bank.next(spec("lightsout")).board.id != redrawn
