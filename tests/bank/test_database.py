import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import event, inspect

from lampwright.bank import Bank, open_bank, tables
from lampwright.bank.errors import BankError
from lampwright.bank.stock.serving import Asker
from lampwright.bank.times.summaries import Solve
from lampwright.settings import Settings
from tests.support.banks import made, spec
from tests.support.databases import PASSWORD, free_port, postgres, sqlite_url


def test_the_migrations_make_the_tables_that_the_queries_expect(bank):
    with bank.database.reading() as connection:
        differences = compare_metadata(MigrationContext.configure(connection), tables.metadata)
    assert [each for each in differences if each[0] != "remove_index"] == []


def test_simultaneous_starts_migrate_once(database_url):
    def migrate(_):
        with Bank(Settings(database_url=database_url)) as bank:
            return bank.migrate()

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(migrate, range(4))) == [False, False, False, True]


def test_a_newer_release_is_refused(bank):
    with bank.database.writing() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(BankError, match=r"newer release.*'9999'"):
        bank.migrate()


def test_another_programs_tables_are_refused_and_left_alone(database_url):
    with Bank(Settings(database_url=database_url)) as bank:
        with bank.database.writing() as connection:
            connection.exec_driver_sql("CREATE TABLE puzzles (name text)")
        with pytest.raises(BankError, match="not a Lampwright bank"):
            bank.migrate()
        with bank.database.reading() as connection:
            assert inspect(connection).get_table_names() == ["puzzles"]


def test_the_url_that_hosting_providers_hand_out_works():
    url = postgres().new_database().replace("postgresql://", "postgres://")
    with open_bank(Settings(database_url=url)) as bank:
        assert bank.next(spec()).level == "easy"


@pytest.mark.parametrize(
    "url",
    [
        f"postgresql://me:{PASSWORD}@127.0.0.1:{{port}}/bank",
        f"postgresql://me@127.0.0.1:{{port}}/bank?password={PASSWORD}",
        f"postgresql://me:a@{PASSWORD}@127.0.0.1:{{port}}/bank",
        f"postgresql://me:{PASSWORD}@127.0.0.1:port/bank",
        f"mysql://me:{PASSWORD}@127.0.0.1/bank",
        f"me:{PASSWORD}",
        "sqlite://",
    ],
)
def test_an_unusable_url_is_named_without_its_password(url):
    with pytest.raises(BankError, match=r"cannot be used|must look like") as refusal:
        open_bank(Settings(database_url=url.format(port=free_port())))
    assert PASSWORD not in str(refusal.value)


def test_requests_use_every_index_and_scan_no_table_that_grows(tmp_path):
    """Only the migrations declare the indexes, so this is what holds them to the queries."""
    with open_bank(Settings(database_url=sqlite_url(tmp_path), ceiling=3)) as bank:
        puzzle = bank.puzzles.add(made(2))[0]
        statements = []
        event.listen(
            bank.database.engine,
            "before_cursor_execute",
            lambda _, __, sql, values, ___, many: many or statements.append((sql, values)),
        )
        ada = bank.players.create("Ada")
        player = bank.players.holder(ada.token).id
        for asker in Asker(), Asker(player), Asker(over_share=BankError()), *[Asker()] * 3:
            bank.next(spec(), asker)
        bank.solves.add(puzzle, Solve("first", 9000, 0, 9, 1, None), player)
        bank.solves.add(puzzle, Solve("replay", 5000, 0, 9, 1, None))
        bank.history.claim(player, [(puzzle.board.id, "replay")])
        bank.history.export(player)
        bank.groups.table(player, bank.groups.create(player, "Friends")[0].id, puzzle.board.id)
        bank.series.log("weekly", bank.series.first_day)
        bank.players.delete(player)

        with closing(sqlite3.connect(bank.database.path)) as other:
            plans = (other.execute(f"EXPLAIN QUERY PLAN {sql}", args) for sql, args in statements)
            steps = "\n".join(step[-1] for plan in plans for step in plan)
            declared = other.execute(
                "SELECT name FROM sqlite_master WHERE sql LIKE 'CREATE INDEX%'"
            )
            assert {name for (name,) in declared} <= set(re.findall(r"INDEX (\w+)", steps))
    assert set(re.findall(r"SCAN (?:TABLE )?([a-z_]+)", steps)) <= {"bank", "series", "shelves"}


def test_no_request_does_more_work_in_a_larger_bank(tmp_path):
    """Counts the instructions of SQLite's virtual machine, which no load on the machine changes."""

    def instructions(size):
        url = sqlite_url(tmp_path / str(size))
        with open_bank(Settings(database_url=url, ceiling=size)) as bank:
            puzzle = bank.puzzles.add(made(size, "lightsout", "hard"))[0]
            with closing(sqlite3.connect(bank.database.path)) as other, other:
                other.execute("UPDATE puzzles SET served_at = number WHERE number % 2")
                other.execute(
                    "INSERT INTO solves (puzzle_id, attempt, time_ms, hints, moves, stage, "
                    "solved_at) SELECT ?, id, 9e4, 0, 1, 1, 1 FROM puzzles",
                    [puzzle.board.id],
                )
            ada = bank.players.create("Ada").player.id
            group = bank.groups.create(ada, "Friends")[0].id
            steps = []
            event.listen(
                bank.database.engine,
                "checkout",
                lambda driver, *_: driver.set_progress_handler(lambda: steps.append(1), 1),
            )
            bank.next(spec("lightsout", "hard"))
            bank.next(spec("lightsout", "hard", stage=5))
            bank.dailies.published("lightsout-hard", bank.series.first_day)
            bank.solves.add(bank.puzzles.get(puzzle.board.id), Solve("new", 9000, 0, 9, 1, 60), ada)
            # The best time turns out to be a replay, so the next best must be found.
            bank.solves.add(puzzle, Solve("replay", 5000, 0, 9, 1, 60))
            bank.history.claim(ada, [(puzzle.board.id, "replay")])
            bank.groups.table(ada, group, puzzle.board.id)
            bank.solves.puzzle_stats(puzzle.board.id)
            bank.solves.shelf_stats("lightsout", "hard")
            with closing(sqlite3.connect(bank.database.path)) as other, other:
                other.execute("UPDATE puzzles SET served_at = number")
            bank.next(spec("lightsout", "hard"))
            bank.database.check()
            return len(steps)

    assert 0 < instructions(2000) == pytest.approx(instructions(100), rel=0.05)
