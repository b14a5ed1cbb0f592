import resource
import shutil
import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from lampwright.api import create_app
from lampwright.bank import open_bank, tables
from lampwright.bank.admin.backup import back_up, restore
from lampwright.bank.errors import BankError
from lampwright.bank.schedule import slots
from lampwright.bank.schedule.series import WEEKLY
from lampwright.bank.times.summaries import Solve
from lampwright.settings import Settings
from tests.support.banks import GAZETTE, TINY, command
from tests.support.commands import bank, lampwright, started
from tests.support.databases import postgres, sqlite_url
from tests.support.processes import eventually

FIRST_DAY = date(2024, 2, 29)


def contents(url):
    with open_bank(Settings(database_url=url)) as store, store.database.reading() as connection:
        return {
            table.name: sorted(map(repr, connection.execute(table.select())))
            for table in tables.metadata.sorted_tables
        }


@pytest.fixture(scope="module")
def large_backup(tmp_path_factory):
    """More puzzles than one page of a copy holds."""
    folder = tmp_path_factory.mktemp("large")
    bank(sqlite_url(folder), "fill", "--game", "lightsout", "--level", "hard", "-n", 1500, "-j", 1)
    bank(sqlite_url(folder), "backup", folder / "backup.db")
    return folder / "backup.db"


def test_a_bank_moves_to_postgresql_and_back_whole(tmp_path):
    first, second, third = (
        sqlite_url(tmp_path),
        postgres().new_database(),
        sqlite_url(tmp_path / "3"),
    )
    with open_bank(Settings(database_url=first, first_day=FIRST_DAY)) as store:
        daily = store.dailies.get(store.series.of_level("lightsout", "hard"), date(2024, 3, 2))
        ada, token, _ = store.players.create("あかり")
        store.solves.add(daily.puzzle, Solve("mine", 61_000, 0, 20, 1, 202), ada.id)
        store.players.save_progress(ada.id, 0, r'{"streak":"\u0000"}')
        store.groups.create(ada.id, "Breakfast")
        series, _ = store.series.apply(GAZETTE)
        store.desk.edit(series, date(2030, 3, 11), title="美術館", approved=True)
        store.desk.edit(series, date(2030, 3, 13), puzzle=TINY)
        store.desk.redraw(series, date(2030, 3, 13))
        series = store.series.rename("gazette", "herald")
        with store.database.writing() as connection:
            slots.note_failure(connection, series, date(2030, 3, 12), "too slow")
            for table, row in (
                (tables.bookmarks, (ada.id, "lightsout", "hard", 1, 0, 1, [])),
                (tables.time_models, ("lightsout", 1, 9.123456789012, 0.5)),
                (tables.puzzle_parts, (daily.puzzle.board.id, "lightsout", 0.1)),
                (tables.player_parts, (ada.id, "lightsout", -0.1)),
            ):
                connection.execute(table.insert().values(row))
        store.keys.create("ada")
    bank(first, "fill", "--game", "lightsout", "--level", "hard", "-n", 1000, "--jobs", 1)

    for source, target in (first, second), (second, third):
        backup = tmp_path / "50% of it?.db"
        bank(source, "backup", backup, "--force")
        before = backup.read_bytes()
        counts = "Puzzles: 1,003. Dailies: 2. Solves: 1. Series: 2. Editor keys: 1. Players: 1."
        assert counts in bank(target, "restore", backup).stderr
        assert backup.read_bytes() == before
        command(target, "key", "confirm", "ada")
        assert contents(target) == contents(first) and all(contents(target).values())
        with open_bank(Settings(database_url=target)) as store:
            assert (
                store.dailies.get(store.series.of_level("lightsout", "hard"), date(2024, 3, 2))
                == daily
            )
            assert store.solves.puzzle_stats(daily.puzzle.board.id)["best_ms"] == 61_000
            assert store.players.holder(token) == ada._replace(solves=1)
    assert "1 added" in bank(second, "fill", "--game", "akari", "-n", 1).stderr


def test_a_backup_taken_during_writes_is_of_one_moment(database_url, tmp_path):
    backup, restored = tmp_path / "copy" / "backup.db", sqlite_url(tmp_path / "restored")
    backup.parent.mkdir()
    fill = "bank", "fill", "--game", "lightsout", "--level", "hard", "-n", 10**6, "--jobs", 1
    with (
        open_bank(Settings(database_url=database_url)) as store,
        started(*fill, database_url=database_url) as writer,
    ):
        eventually(lambda: sum(shelf.puzzles for shelf in store.shelves()) > 1000)
        bank(database_url, "backup", backup)
        assert writer.poll() is None
    assert list(backup.parent.iterdir()) == [backup]
    bank(restored, "restore", backup)
    bank(restored, "audit", "--jobs", 1)


def test_backup_replaces_nothing_unasked_and_never_the_bank(tmp_path):
    url, mine = sqlite_url(tmp_path), tmp_path / "mine.db"
    assert "no bank at" in bank(url, "backup", mine, status=2).stderr
    bank(url, "fill", "-n", 1)
    mine.write_text("mine")
    assert "--force" in bank(url, "backup", mine, status=2).stderr
    assert "in use" in bank(url, "backup", tmp_path / "bank.db", "--force", status=2).stderr
    assert "No such file" in bank(url, "backup", tmp_path / "absent" / "b.db", status=2).stderr
    assert mine.read_text() == "mine"


def test_force_replaces_only_a_backup_that_the_bank_supersedes(database_url, tmp_path):
    backup, early = tmp_path / "backup.db", tmp_path / "early.db"
    twin, behind = sqlite_url(tmp_path / "twin"), sqlite_url(tmp_path / "behind")
    fill = "fill", "--game", "lightsout", "--level", "hard", "--seed", 1, "--jobs", 1, "-n"
    bank(database_url, *fill, 2)
    bank(database_url, "backup", backup)
    shutil.copy(backup, early)
    with open_bank(Settings(database_url=database_url)) as store:
        store.players.create("Ada")
    assert "Players: 1" in bank(database_url, "backup", backup, "--force").stderr
    good = backup.read_bytes()

    bank(twin, *fill, 9)
    assert "another bank" in bank(twin, "backup", backup, "--force", status=2).stderr
    bank(behind, "restore", early)
    assert "holds 3 puzzles, solves" in bank(behind, "backup", backup, "--force", status=2).stderr
    assert backup.read_bytes() == good


@pytest.mark.parametrize("release", ["v1", "v2"])
def test_a_nightly_backup_goes_on_across_an_upgrade(tmp_path, release):
    released = Path(__file__).parents[1] / "fixtures" / release / "bank.db"
    url, other = sqlite_url(tmp_path), sqlite_url(tmp_path / "other")
    shutil.copy(released, tmp_path)
    backup = shutil.copy(released, tmp_path / "backup.db")
    bank(other, "fill", "--game", "lightsout", "-n", 50, "--jobs", 1)
    assert "another bank" in bank(other, "backup", backup, "--force", status=2).stderr
    bank(url, "backup", backup, "--force")
    command(url, "migrate")
    for _ in range(2):
        bank(url, "backup", backup, "--force")


def test_restored_keys_and_their_tokens_wait_to_be_confirmed(database_url, tmp_path):
    with open_bank(Settings(database_url=sqlite_url(tmp_path / "source"))) as store:
        ann, bob = store.keys.create("ann"), store.keys.create("bob")
        site = store.keys.find(store.keys.create("site", sign_in=True))
        token = store.players.sign_in(site, "17", "Ada").token
        back_up(store, tmp_path / "backup.db", force=False)
    assert "ann, bob, site" in bank(database_url, "restore", tmp_path / "backup.db").stderr
    app = create_app(Settings(database_url=database_url))

    def replies():
        paths = {ann: "/v1/editor/series", bob: "/v1/editor/series", token: "/v1/me"}
        return [
            app.test_client().get(path, headers={"Authorization": f"Bearer {secret}"})
            for secret, path in paths.items()
        ]

    with app.extensions["lampwright"].bank:
        command(database_url, "key", "confirm", "ann", "nobody", status=2)
        assert [reply.status_code for reply in replies()] == [401, 401, 401]
        assert "key confirm" in replies()[0].json["detail"]
        command(database_url, "key", "confirm", "ann", "site")
        assert [reply.status_code for reply in replies()] == [200, 401, 200]
    listed = command(database_url, "key", "list").stdout.splitlines()[1:]
    assert [line.partition("UTC")[2].strip() for line in listed] == [
        "editor",
        "editor, suspended",
        "sign-in",
    ]


def test_a_full_disk_leaves_the_last_backup_as_it_was(large_backup, tmp_path):
    url, backup = sqlite_url(large_backup.parent), tmp_path / "backup.db"
    backup.write_text("yesterday's")
    result = lampwright(
        *("bank", "backup", backup, "--force"),
        database_url=url,
        status=2,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, 400_000)),
    )
    assert f"{backup.name} cannot be written" in result.stderr
    assert "disk is full" in result.stderr
    assert backup.read_text() == "yesterday's"
    assert list(tmp_path.iterdir()) == [backup]


def test_restore_refuses_and_changes_nothing(database_url, tmp_path):
    backup, other = tmp_path / "backup.db", tmp_path / "other.db"
    bank(database_url, "fill", "-n", 1)
    bank(database_url, "backup", backup)
    bank(database_url, "fill", "-n", 2)
    before = contents(database_url)

    def refusal(path):
        return bank(database_url, "restore", path, status=2).stderr

    assert "already holds puzzles" in refusal(backup)
    assert "No such file" in refusal(other)
    with closing(sqlite3.connect(other)) as connection:
        connection.execute("CREATE TABLE notes (text)")
    assert "not a Lampwright bank" in refusal(other)
    other.write_text("3x2:a3cB")
    assert "bank import" in refusal(other)
    with closing(sqlite3.connect(backup)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = 'later'")
    assert "newer release" in refusal(backup)
    assert contents(database_url) == before


@pytest.mark.parametrize(
    ("held", "use"),
    [
        ("players", lambda store: store.players.create("Ada")),
        ("editor keys", lambda store: store.keys.create("ada")),
        ("series", lambda store: store.series.apply({"name": "paused", "days": {}})),
        ("series", lambda store: store.series.apply(WEEKLY | {"title": "Ours"})),
    ],
    ids=["a player", "a key", "a new series", "a changed series"],
)
def test_restore_spares_a_bank_that_has_no_puzzle_yet(database_url, tmp_path, held, use):
    backup = tmp_path / "backup.db"
    with open_bank(Settings(database_url=database_url)) as store:
        back_up(store, backup, force=False)
        use(store)
        before = contents(database_url)
        with pytest.raises(BankError, match=f"already holds {held}"):
            restore(store, backup)
    assert contents(database_url) == before


def test_a_damaged_backup_restores_nothing(large_backup, database_url, tmp_path):
    backup, before, whole = (
        tmp_path / "backup.db",
        contents(database_url),
        large_backup.read_bytes(),
    )
    for damaged in whole[: len(whole) * 3 // 4], whole.replace(b'"move_limit":', b'"move_limit"?'):
        backup.write_bytes(damaged)
        assert str(backup) in bank(database_url, "restore", backup, status=2).stderr
        assert contents(database_url) == before
