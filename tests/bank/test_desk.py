from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from lampwright.bank.admin.audit import audit_tables
from lampwright.bank.errors import Conflict, NoDaily, Stale
from lampwright_solver.games import prove_and_grade
from lampwright_solver.values import Board, PuzzleError
from tests.support.banks import GAZETTE, TINY, made, march, spec

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def series(bank):
    yield bank.series.apply(GAZETTE)[0]
    assert audit_tables(bank) == []


def test_each_edit_can_be_undone_in_turn(bank, series):
    desk, day = bank.desk, march(11)
    states = [bank.dailies.get(series, day)]
    states.append(desk.edit(series, day, approved=True))
    states.append(desk.edit(series, day, title=" Spring\n thaw ", author="=Zoë"))
    states.append(desk.edit(series, day, author=""))
    states.append(desk.edit(series, day, puzzle=replace(TINY, title="Tiny")))
    states.append(desk.redraw(series, day))
    assert [(s.approved, s.by_hand, s.puzzle.title, s.puzzle.author) for s in states] == [
        (False, False, None, None),
        (True, False, None, None),
        (True, True, "Spring thaw", "=Zoë"),
        (True, True, "Spring thaw", None),
        (False, True, "Tiny", None),
        (False, False, None, None),
    ]
    assert len({state.puzzle.board for state in states}) == 3
    assert [desk.undo(series, day)[0] for _ in range(5)] == states[-2::-1]
    with pytest.raises(Conflict, match="no edit to undo"):
        desk.undo(series, day)


def test_a_swap_moves_credits_withdraws_approval_and_is_undone_on_both_days(bank, series):
    bank.desk.edit(series, march(11), title="Mine", approved=True)
    before = bank.dailies.listing(series, march(11), march(12))
    monday, tuesday = bank.desk.swap(series, march(11), march(12))
    assert (monday.puzzle, tuesday.puzzle) == (before[1].puzzle, before[0].puzzle)
    assert (monday.approved, tuesday.approved, monday.by_hand) == (False, False, True)
    bank.desk.edit(series, march(12), title="Later")
    with pytest.raises(Conflict, match="changed since"):
        bank.desk.undo(series, march(11))
    bank.desk.undo(series, march(12))
    bank.desk.undo(series, march(11))
    assert bank.dailies.listing(series, march(11), march(12)) == before


@pytest.mark.parametrize(
    ("now", "reason"), [("2030-03-10T23:55Z", "is locked"), ("2030-03-11T00:00Z", "already opened")]
)
def test_a_board_never_changes_from_minutes_before_it_opens(bank, series, clock, now, reason):
    bank.desk.edit(series, march(11), puzzle=TINY, title="Tiny")
    clock("2030-03-10T23:54:59Z")
    daily = bank.desk.edit(series, march(11), author="Just in time")
    clock(now)
    for change in (
        lambda: bank.desk.edit(series, march(11), approved=True),
        lambda: bank.desk.edit(series, march(11), puzzle=made(1)[0]),
        lambda: bank.desk.redraw(series, march(11)),
        lambda: bank.desk.swap(series, march(12), march(11)),
        lambda: bank.desk.undo(series, march(11)),
    ):
        with pytest.raises(Conflict, match=reason):
            change()
    with pytest.raises(Conflict, match="already opened"):
        bank.desk.edit(series, march(10), puzzle=made(1)[0])
    assert bank.desk.edit(series, march(11), puzzle=TINY, title="Tiny") == daily
    assert (bank.puzzles.get(TINY.board.id) == daily.puzzle) == (reason == "already opened")
    corrected = bank.desk.edit(series, march(11), title="Other", author="").puzzle
    assert corrected == replace(TINY, title="Other")


def test_of_editors_who_start_from_one_version_only_one_succeeds(open_with, bank, series):
    version = bank.dailies.get(series, march(11)).version

    def edit(editor):
        with suppress(Stale):
            return editor.desk.edit(series, march(11), title=str(id(editor)), version=version)

    with ThreadPoolExecutor(4) as pool:
        [won] = filter(None, pool.map(edit, [open_with() for _ in range(4)]))
    for change in bank.desk.redraw, bank.desk.undo:
        with pytest.raises(Stale):
            change(series, march(11), version=version)
    with pytest.raises(Stale):
        bank.desk.swap(series, march(12), march(11), versions=(None, version))
    assert bank.dailies.get(series, march(11)) == won


def test_a_day_off_can_be_given_a_puzzle_and_lose_it_again(bank, series):
    with pytest.raises(NoDaily, match="no puzzle for gazette on Wednesday"):
        bank.desk.edit(series, march(13), title="Special")
    for remove in lambda *slot: bank.desk.undo(*slot)[0], bank.desk.redraw:
        assert bank.desk.edit(series, march(13), puzzle=TINY, version="").number == 6
        assert bank.dailies.get(series, march(16)).number == 7
        assert march(13) in bank.dailies.dates(series, march(1), march(31), 31)
        assert remove(series, march(13)) is None
        assert bank.dailies.get(series, march(16)).number == 6
    assert bank.desk.removed(series, march(1), march(31)) == [march(13)]
    daily, as_before = bank.desk.undo(series, march(13), version="")
    assert (daily.puzzle, daily.number, as_before) == (TINY, 6, True)
    assert bank.desk.undo(series, march(13)) == (None, True)
    assert bank.desk.removed(series, march(1), march(31)) == []


def test_a_puzzle_that_anyone_may_have_seen_is_refused(bank, series):
    bank.desk.edit(series, march(11), puzzle=TINY)
    for puzzle, reason in (
        (TINY, "gazette on Monday 2030-03-11.*undo or redraw"),
        (prove_and_grade(Board("akari", (".3.", "#.."))), "turned or mirrored"),
        (bank.next(spec()), "already been served"),
        (made(1, "lightsout")[0], "runs akari, not lightsout"),
    ):
        with pytest.raises(PuzzleError, match=reason):
            bank.desk.edit(series, march(12), puzzle=puzzle)
    bank.desk.undo(series, march(11))
    assert bank.desk.edit(series, march(12), puzzle=TINY).puzzle == TINY


def test_undo_puts_a_puzzle_from_stock_back_with_its_own_credits(bank):
    [stocked] = bank.puzzles.add([replace(made(1)[0], author="Setter")])
    easy = bank.series.get("akari-easy")
    planned = bank.dailies.get(easy, march(20))
    bank.desk.edit(easy, march(20), puzzle=stocked, title="Private")
    assert bank.desk.undo(easy, march(20)) == (planned, True)
    assert audit_tables(bank) == []
    assert bank.next(spec()) == stocked


def test_undo_does_not_bring_back_a_puzzle_that_has_been_used_since(bank, series):
    first = bank.dailies.get(series, march(11)).puzzle
    bank.desk.edit(series, march(11), puzzle=TINY)
    bank.desk.edit(series, march(12), puzzle=first)
    daily, as_before = bank.desk.undo(series, march(11))
    assert daily.puzzle not in (first, TINY) and not as_before


def test_no_edit_changes_an_approved_days_number_or_the_answer_that_it_carries(bank, series):
    week = bank.dailies.listing(series, march(11), march(16))
    bank.desk.redraw(series, march(12))
    bank.desk.edit(series, march(16), approved=True)
    before = bank.dailies.listing(series, march(11), march(18))
    for change, harm in (
        (lambda: bank.desk.edit(series, march(13), puzzle=TINY), "number of"),
        (lambda: bank.desk.edit(series, march(12), puzzle=TINY), "printed with"),
        (lambda: bank.desk.redraw(series, march(12)), "printed with"),
        (lambda: bank.desk.undo(series, march(12)), "printed with"),
        (lambda: bank.desk.swap(series, march(18), march(12)), "printed with"),
    ):
        with pytest.raises(Conflict, match=f"{harm} Saturday 2030-03-16"):
            change()
    assert bank.dailies.listing(series, march(11), march(18)) == before
    assert bank.desk.edit(series, march(12), title="Its answer is the same").puzzle.title
    assert bank.desk.redraw(series, march(11)).puzzle != week[0].puzzle


def test_any_run_of_edits_leaves_the_bank_sound(bank, series):
    random, pasted = Random(17), [TINY, *made(3)]
    bank.puzzles.add(pasted[2:])
    both, dates = [series, bank.series.get("akari-easy")], [march(day) for day in (11, 12, 13)]
    edits = [
        lambda s, day: bank.desk.edit(s, day, puzzle=random.choice(pasted)),
        lambda s, day: bank.desk.edit(s, day, approved=random.random() < 0.5),
        lambda s, day: bank.desk.swap(s, day, random.choice(dates)),
        bank.desk.redraw,
        bank.desk.undo,
        bank.desk.undo,
    ]
    done = 0
    for _ in range(120):
        with suppress(PuzzleError):
            random.choice(edits)(random.choice(both), random.choice(dates))
            done += 1
    assert done > 50
