from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest

from lampwright.bank import NoDaily, Solve, tables
from lampwright.bank.stock import serving
from lampwright_solver.values import PuzzleError
from tests.support.banks import TINY, every_easy_lights_out, made, shelf_of, spec

pytestmark = pytest.mark.usefixtures("clock")
TODAY, LATER = date(2030, 3, 10), date(2030, 4, 1)


def test_simultaneous_first_requests_agree(open_with):
    banks = [open_with() for _ in range(4)]
    with ThreadPoolExecutor(8) as pool:
        seen = set(pool.map(lambda bank: bank.dailies.opened("akari", "easy", TODAY), banks * 4))
    assert len(seen) == shelf_of(banks[0]).puzzles == 1


def test_a_daily_was_never_served_before_and_is_not_served_after(bank):
    bank.puzzles.add(made(3))
    before = bank.next(spec())
    daily = bank.dailies.opened("akari", "easy", TODAY).puzzle
    assert len({before, daily, bank.next(spec()), bank.next(spec())}) == 4


def test_a_daily_is_new_even_at_the_ceiling(open_with):
    bank = open_with(ceiling=1)
    assert bank.next(spec()) != bank.dailies.opened("akari", "easy", TODAY).puzzle


def test_the_first_day_is_the_day_the_bank_was_made_in_its_zone(open_with, clock):
    first = open_with(timezone="Pacific/Honolulu").dailies.opened("akari", "easy", TODAY)
    assert first.number == 2
    clock("2031-01-01T00:00Z")
    assert open_with(timezone="Asia/Tokyo").dailies.opened("akari", "easy", TODAY) == first
    renumbered = open_with(first_day="2030-03-01").dailies.opened("akari", "easy", TODAY)
    assert (renumbered.number, renumbered.puzzle) == (10, first.puzzle)


def test_a_date_opens_when_it_begins_in_the_line_islands(bank, clock):
    clock("2030-03-31T09:59:59Z")
    with pytest.raises(NoDaily, match="not open"):
        bank.dailies.opened("akari", "easy", LATER)
    clock("2030-03-31T10:00:00Z")
    assert bank.dailies.opened("akari", "easy", LATER).number == 23
    with pytest.raises(NoDaily, match="before the first daily, which is 2030-03-10"):
        bank.dailies.opened("akari", "easy", date(2030, 3, 9))


def test_a_future_daily_is_hidden_until_it_opens(open_with, clock):
    bank = open_with(ceiling=2)
    future = bank.dailies.get(bank.series.of_level("akari", "easy"), LATER).puzzle
    assert future not in [bank.next(spec()) for _ in range(4)]
    assert bank.puzzles.get(future.board.id) is None
    assert future not in bank.puzzles.stream(public=True)
    assert future in bank.puzzles.stream()
    clock("2030-04-01T00:00Z")
    assert bank.puzzles.get(future.board.id) == future


def test_scheduling_replaces_a_future_daily_and_puts_it_back(bank):
    first, second = made(2)
    bank.puzzles.add([first, second, TINY])
    assert bank.dailies.get(bank.series.of_level("akari", "easy"), LATER).puzzle == first
    for _ in range(2):
        assert bank.desk.schedule(TINY.board.id, None, "easy", LATER).puzzle == TINY
    assert bank.dailies.get(bank.series.of_level("akari", "easy"), LATER).puzzle == TINY
    assert (shelf_of(bank).stock, shelf_of(bank).served) == (2, 0)
    assert bank.next(spec()) == first


def test_what_cannot_be_scheduled_is_refused_with_the_reason(bank):
    served, today, spare = (puzzle.board.id for puzzle in bank.puzzles.add(made(3)))
    bank.next(spec())
    bank.dailies.opened("akari", "easy", TODAY)
    for arguments, reason in (
        ((spare, None, None, TODAY), "fixed for good"),
        ((served, None, None, LATER), "already been served"),
        ((spare, None, "hard", LATER), "is easy, not hard"),
        ((spare, "lightsout", None, LATER), "is akari, not lightsout"),
        (("nothing", None, None, LATER), "no puzzle with the id"),
    ):
        with pytest.raises(PuzzleError, match=reason):
            bank.desk.schedule(*arguments)
    assert bank.dailies.opened("akari", "easy", TODAY).puzzle.board.id == today
    assert shelf_of(bank).stock == 1


def test_what_has_been_served_stays_open_when_a_future_daily_reuses_it(bank):
    bank.puzzles.add(every_easy_lights_out())
    today = bank.dailies.opened("lightsout", "easy", TODAY).puzzle
    with bank.database.writing() as connection:
        connection.execute(tables.puzzles.update().values(served_at=tables.puzzles.c.number))
    reused = bank.dailies.get(bank.series.get("lightsout-easy"), LATER).puzzle
    assert reused != today
    assert [bank.puzzles.get(puzzle.board.id) for puzzle in (today, reused)] == [today, reused]


def test_a_puzzle_that_has_been_solved_by_its_link_is_not_taken_for_a_daily(bank):
    played, fresh = bank.puzzles.add(made(2))
    bank.solves.add(played, Solve("a", 9000, 0, 9, 1, None))
    assert bank.dailies.get(bank.series.get("akari-easy"), LATER).puzzle == fresh


def test_next_leaves_a_reserve_for_the_dailies(bank, clock):
    boards = bank.puzzles.add(every_easy_lights_out())
    bank.puzzles.reserve(boards[: -serving.DAILY_RESERVE - 2])
    clock("2030-03-10T09:01Z")
    served = {bank.next(spec("lightsout", stage=n % 2 * 2 + 1)).board for n in range(12)}
    assert len(served) == 12
    assert shelf_of(bank, "lightsout").stock == serving.DAILY_RESERVE
    assert bank.dailies.opened("lightsout", "easy", TODAY).puzzle == boards[-serving.DAILY_RESERVE]


def test_reserved_puzzles_are_never_handed_out_and_a_future_daily_cannot_be_reserved(bank):
    scheduled, printed, spare = bank.puzzles.add(made(3))
    bank.dailies.get(bank.series.get("akari-easy"), LATER)
    assert bank.puzzles.reserve([printed, scheduled]) == [scheduled]
    assert bank.puzzles.unserved([scheduled, printed]) == [printed]
    assert bank.puzzles.reserve([printed]) == bank.puzzles.reserve([printed]) == []
    assert list(bank.puzzles.stream(unserved=True)) == [spare]
    assert bank.next(spec()) == spare and shelf_of(bank).served == 3
