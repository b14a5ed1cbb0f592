from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random
from statistics import median

import pytest

from lampwright.bank.admin import voiding
from lampwright.bank.admin.audit import audit_tables
from lampwright.bank.errors import AttemptReused, NoPlayer
from lampwright.bank.people import owning
from lampwright.bank.times.summaries import Solve
from lampwright.bank.times.timings import Timings
from tests.support.banks import TINY, made


def solve(attempt, time_ms=5000, hints=0):
    return Solve(str(attempt), time_ms, hints, moves=3, stage=1, score=None)


def test_of_several_claims_at_once_one_wins(open_with):
    banks = [open_with() for _ in range(3)]
    banks[0].puzzles.add([TINY])
    banks[0].solves.add(TINY, solve("wanted"))
    players = [banks[0].players.create("A").player.id for _ in range(6)]

    def claim(number):
        return banks[number % 3].history.claim(players[number], [(TINY.board.id, "wanted")])[0]

    with ThreadPoolExecutor(6) as pool:
        assert sorted(pool.map(claim, range(6))) == ["claimed"] + ["taken"] * 5


def test_a_deleted_players_solve_spoils_no_other_in_its_commit(bank):
    bank.puzzles.add([TINY])
    ada, gone = (bank.players.create(name).player.id for name in ("Ada", "Gone"))
    bank.players.delete(gone)
    senders = [("a", gone), ("b", None), ("b", ada), ("c", ada), ("c", ada)]
    with ThreadPoolExecutor(5) as pool:
        refused, *others = [pool.submit(bank.solves.add, TINY, solve(a), by) for a, by in senders]
    assert isinstance(refused.exception(), NoPlayer)
    assert sum(other.result().is_new for other in others) == 2 and audit_tables(bank) == []
    for write in (
        lambda: bank.groups.create(gone, "Late"),
        lambda: bank.players.save_progress(gone, 0, '{"late":1}'),
        lambda: bank.history.claim(gone, [(TINY.board.id, "b")]),
    ):
        with pytest.raises(NoPlayer):
            write()


def test_a_deletion_that_is_cut_short_leaves_a_sound_bank(bank, monkeypatch):
    monkeypatch.setattr(owning, "PAGE", 2)
    bank.puzzles.add([TINY])
    ada, token, _ = bank.players.create("Ada")
    for attempt in range(3):
        bank.solves.add(TINY, solve(attempt), ada.id)
    with bank.database.writing() as connection:
        assert owning.disown_some(connection, ada.id)
    assert audit_tables(bank) == [] and bank.players.holder(token).solves == 1
    bank.players.delete(ada.id)
    assert audit_tables(bank) == [] and bank.players.holder(token) is None


def test_the_figures_follow_any_mix_of_solves_claims_voids_and_deletions(bank):
    random, puzzles = Random(18), bank.puzzles.add(made(3))
    players = [bank.players.create("A").player.id for _ in range(6)]
    for _ in range(200):
        player, number, roll = random.choice(players), random.randrange(120), random.random()
        if roll < 0.02:
            bank.players.delete(player)
            players[players.index(player)] = bank.players.create("B").player.id
        elif roll < 0.05:
            voiding.void(bank.database, player_id=player, under_ms=4000, remove=True)
        else:
            sent = solve(number, 100 + number * 7919 % 9000, hints=int(number % 7 == 0))
            with suppress(AttemptReused):
                bank.solves.add(puzzles[number % 3], sent, random.choice([None, player]))
    times = []
    for player in players:
        firsts = {each["puzzle"]: each for each in bank.history.page(player, 500)[0]}
        times += [f["time_ms"] for f in firsts.values() if not f["hints"] and f["time_ms"] >= 950]
    expected = {"solves": len(times), "best_ms": min(times), "median_ms": round(median(times))}
    assert bank.solves.shelf_stats("akari", "easy")["players"] == expected
    assert len(times) > 5 and audit_tables(bank) == []


def test_a_large_summary_stays_close_when_solves_are_taken_back():
    random, timings = Random(18), Timings()
    times = [int(random.lognormvariate(11, 0.7)) for _ in range(5000)]
    for time_ms in times:
        timings.add(time_ms, hinted=False)
    while len(times) > 20:
        for _ in range(len(times) // 2):
            timings.remove(times.pop(random.randrange(len(times))))
        assert timings.solves == sum(timings.counts) == len(times)
        assert timings.record()["median_ms"] == pytest.approx(median(times), rel=0.01)
