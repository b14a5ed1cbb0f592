"""With a token, `next` gives each player the same puzzles, each once."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from lampwright.bank import open_bank, tables
from lampwright.bank.admin import backup
from lampwright.bank.admin.audit import audit_tables
from lampwright.bank.errors import NoPlayer
from lampwright.bank.stock.serving import Asker
from lampwright.bank.stock.shelves import shelf_of as name_of_shelf
from lampwright.bank.times.summaries import Solve
from lampwright.settings import Settings
from tests.support.banks import made, march, shelf_of, spec
from tests.support.databases import sqlite_url

HARD = spec("lightsout", "hard")
"""Quick to make, and never runs out."""


def join(bank):
    return Asker(bank.players.create("Ada").player.id)


def solve(bank, puzzle, asker=None):
    player_id = asker and asker.player_id
    bank.solves.add(puzzle, Solve(str(player_id), 60_000, 0, 9, 1, None), player_id)


def take(bank, asker, count, wanted=HARD):
    return [bank.next(wanted, asker) for _ in range(count)]


@pytest.mark.parametrize("wanted", [HARD, spec(level=None, size=6, stars=1)], ids=["level", "size"])
def test_the_bank_grows_with_its_keenest_player(bank, wanted):
    had = [take(bank, join(bank), count, wanted) for count in (3, 5, 4)]
    assert len(set(had[1])) == 5 and had[0] == had[1][:3] and had[2] == had[1][:4]
    assert shelf_of(bank, wanted.game, name_of_shelf(had[0][0])).puzzles == 5
    assert bank.next(wanted) not in had[1]


def test_what_others_have_solved_comes_first_but_not_what_the_player_has(bank):
    stock, ada = bank.puzzles.add(made(6, "lightsout", "hard")), join(bank)
    for _ in range(4):
        bank.next(HARD)
    for number, solver in (3, None), (0, ada), (5, join(bank)), (1, None):
        solve(bank, stock[number], solver)
    assert take(bank, ada, 5) == [stock[number] for number in (3, 5, 1, 2, 4)]


@pytest.mark.parametrize("seed", range(2))
def test_in_any_order_of_play_nobody_gets_a_puzzle_twice_or_misses_one(bank, seed):
    random, had = Random(seed), {join(bank): [] for _ in range(3)}
    known = bank.puzzles.add(made(12, "lightsout", "hard"))
    for _ in range(120):
        asker, roll = random.choice(list(had)), random.random()
        if roll < 0.5:
            had[asker].append(bank.next(HARD, asker))
            known.append(had[asker][-1])
        elif roll < 0.6:
            known.append(bank.next(HARD))
        else:
            solve(bank, random.choice(known))
    everything = set(bank.puzzles.stream())
    for asker, theirs in had.items():
        theirs += take(bank, asker, len(everything) - len(theirs))
        assert set(theirs) == everything
    assert audit_tables(bank) == []


def test_dailies_and_reserved_puzzles_are_not_shared(clock, bank):
    [linked, printed, scheduled] = made(3, "lightsout", "hard")
    bank.puzzles.add([linked], reserved=True)
    bank.puzzles.add([printed, scheduled])
    daily = bank.dailies.published("lightsout-hard", march(10)).puzzle
    for puzzle in linked, printed, scheduled, daily:
        solve(bank, puzzle)
    bank.puzzles.reserve([printed])
    bank.desk.schedule(scheduled.board.id, None, None, march(20))
    assert not {linked, printed, scheduled, daily} & set(take(bank, join(bank), 3))


def test_two_devices_at_once_share_out_the_puzzles(open_with):
    banks = [open_with() for _ in range(3)]
    shared, ada = take(banks[0], join(banks[0]), 9), join(banks[0])
    with ThreadPoolExecutor(6) as pool:
        had = list(pool.map(lambda bank: bank.next(HARD, ada), banks * 6))
    assert len(set(had)) == 18 and set(shared) < set(had)
    assert set(take(banks[0], join(banks[0]), 18)) == set(had)


def test_a_retry_gets_the_same_puzzle(bank):
    ada = join(bank)
    first, second, *again = (bank.next(HARD, ada._replace(attempt=name)) for name in "abab")
    assert first != second and again == [first, second]
    assert shelf_of(bank, "lightsout", "hard").puzzles == 2


def test_each_stage_of_a_run_has_its_own_puzzles(bank):
    later = spec("lightsout", "hard", stage=3)
    first, third = (bank.next(wanted, join(bank)) for wanted in (HARD, later))
    bo = join(bank)
    assert [bank.next(later, bo), bank.next(HARD, bo)] == [third, first]


def test_when_nothing_is_new_what_the_player_never_solved_comes_again(open_with):
    bank = open_with(ceiling=3)
    ada = join(bank)
    first, lost, third = take(bank, ada, 3)
    for puzzle in first, third:
        solve(bank, puzzle, ada)
    assert bank.next(HARD, ada) == lost
    solve(bank, lost, ada)
    assert bank.next(HARD, ada) in (first, lost, third)


def test_a_bookmark_is_backed_up_audited_and_deleted_with_its_player(bank, tmp_path):
    had, ada = take(bank, join(bank), 3), join(bank)
    take(bank, ada, 2)
    backup.back_up(bank, tmp_path / "backup.db", force=False)
    with open_bank(Settings(database_url=sqlite_url(tmp_path / "restored"))) as restored:
        backup.restore(restored, tmp_path / "backup.db")
        assert restored.next(HARD, ada) == had[2]

    with bank.database.writing() as connection:
        theirs = tables.bookmarks.c.player_id == ada.player_id
        connection.execute(tables.bookmarks.update().where(theirs).values(number=99))
    assert audit_tables(bank) == [
        f"player {ada.player_id}: a bookmark lies past the end of its shelf"
    ]
    bank.players.delete(ada.player_id)
    assert audit_tables(bank) == bank.history.export(ada.player_id)["bookmarks"] == []
    with pytest.raises(NoPlayer):
        bank.next(HARD, ada)
