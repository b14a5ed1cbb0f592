"""A bank that was stored under another version of the measure."""

import shutil
from pathlib import Path

import pytest
from sqlalchemy import select

from lampwright.bank import open_bank, tables
from lampwright.bank.admin.audit import audit_puzzles, audit_tables
from lampwright.bank.admin.stats import summarise
from lampwright.bank.stock.shelves import Selection
from lampwright.bank.stock.storing import IS_PUBLIC
from lampwright.batch.workers import Workers
from lampwright.settings import Settings
from lampwright.worker import BackgroundGenerator
from lampwright_solver.games import prove_and_grade
from tests.support.banks import command, made, march, spec
from tests.support.databases import sqlite_url

OLD_SCALE = 100_000


def outdate(bank, plan=None):
    """As if an earlier release had stored everything, on a scale that today's never reaches."""
    puzzles, series = tables.puzzles, tables.series
    with bank.database.writing() as connection:
        connection.execute(puzzles.update().values(measure=0, difficulty=OLD_SCALE))
        if plan:
            [start] = connection.scalar(select(series.c.plans).where(series.c.name == "ranged"))
            ranged = series.update().where(series.c.name == "ranged")
            connection.execute(ranged.values(measure=0, plans={start: plan}))


def stored_rows(bank, **values):
    return bank.puzzles.rows(select(tables.puzzles).filter_by(**values).where(IS_PUBLIC))


def is_right(puzzle):
    fresh = prove_and_grade(puzzle.board)
    return puzzle.difficulty == fresh.difficulty and fresh.facts.items() <= puzzle.facts.items()


def rate_all(bank):
    below = 10**9
    for _ in range(999):
        below = below and bank.puzzles.rate_outdated(below)
    assert below == 0


def test_no_old_figure_shows_before_or_after_the_rows_are_rated(open_with, clock):
    clock("2030-03-10T09:00Z")
    bank = open_with()
    stored = bank.puzzles.add(made(5))
    bank.dailies.published("akari-easy", march(10))
    shelves = summarise(bank, Selection())
    outdate(bank)

    bank = open_with()
    assert summarise(bank, Selection()) == shelves
    for _ in "before", "after":
        shown = [
            bank.next(spec()),
            bank.puzzles.get(stored[3].board.id),
            bank.puzzles.find(stored[4].board.id),
            bank.dailies.published("akari-easy", march(10)).puzzle,
            *bank.puzzles.stream(),
            *bank.puzzles.for_export(Selection()),
        ]
        assert all(map(is_right, shown))
        assert not any(audit_puzzles(bank, Workers()))
        rate_all(bank)
    assert all(row.difficulty < OLD_SCALE for row in stored_rows(bank))


def test_a_damaged_row_does_not_stop_the_pass(bank):
    bank.puzzles.add(made(3))
    outdate(bank)
    with bank.database.writing() as connection:
        second = tables.puzzles.update().where(tables.puzzles.c.number == 2)
        connection.execute(second.values(rows="../.."))
    rate_all(bank)
    assert [row.difficulty == OLD_SCALE for row in stored_rows(bank)] == [False, True, False]


@pytest.mark.parametrize("release", ["v1", "v2"])
def test_the_generator_rates_a_released_bank(tmp_path, release):
    shutil.copy(Path(__file__).parents[1] / f"fixtures/{release}/bank.db", tmp_path)
    command(sqlite_url(tmp_path), "migrate")
    with open_bank(Settings(database_url=sqlite_url(tmp_path), stock=0)) as bank:
        shown = list(bank.puzzles.stream("akari"))
        assert all(map(is_right, shown))
        BackgroundGenerator(bank).step()
        assert any(row.measure > 1 for row in stored_rows(bank, game="akari"))
        rate_all(bank)
        stored = [(row.difficulty, row.facts) for row in stored_rows(bank, game="akari")]
        assert stored[: len(shown)] == [(puzzle.difficulty, puzzle.facts) for puzzle in shown]
        assert not any(audit_puzzles(bank, Workers()))


def test_a_plan_gets_the_range_that_its_puzzles_span_and_goes_on_filling(open_with, clock):
    clock("2030-03-04T09:00Z")
    bank, monday = open_with(), {"size": "7x7", "stars": 2}
    series, _ = bank.series.apply({"name": "ranged", "days": {"monday": monday}})
    earlier = [bank.dailies.get(series, march(day)).puzzle.difficulty for day in (4, 11, 18)]
    old_range = {"difficulty": [OLD_SCALE, 2 * OLD_SCALE]}
    outdate(bank, {"monday": monday | old_range, "tuesday": {"size": "6x6"} | old_range})

    bank = open_with()
    series = bank.series.get("ranged")
    least, most = map(int, series.plan["monday"]["difficulty"].split("-"))
    assert 0.8 * min(earlier) < least < min(earlier) <= max(earlier) < most < 1.2 * max(earlier)
    assert least <= bank.dailies.get(series, march(25)).puzzle.difficulty <= most
    # No Tuesday had been made, so nothing shows what its range meant.
    assert series.plan["tuesday"] == {"size": "6x6", "stars": "1-5"}
    assert bank.dailies.get(series, march(26)).puzzle.board.width == 6
    assert open_with().series.get("ranged").plan == series.plan
    tuesday, monday, _started = (change["what"] for change in bank.series.log("ranged"))
    assert f'"difficulty": "{least}-{most}"' in monday and '"stars": "1-5"' in tuesday
    assert not audit_tables(bank)
