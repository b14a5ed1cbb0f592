from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

import pytest

from lampwright.bank import tables
from lampwright.bank.admin.audit import audit_tables
from lampwright.bank.errors import Conflict, NoDaily
from lampwright_solver.values import PuzzleError
from tests.support.banks import every_easy_lights_out, made, shelf_of, spec

pytestmark = pytest.mark.usefixtures("clock")
TODAY, LATER = date(2030, 3, 10), date(2030, 4, 1)


def test_simultaneous_first_requests_agree(open_with):
    banks = [open_with() for _ in range(4)]
    with ThreadPoolExecutor(8) as pool:
        seen = set(pool.map(lambda bank: bank.dailies.published("akari-easy", TODAY), banks * 4))
    assert len(seen) == shelf_of(banks[0]).puzzles == 1


@pytest.mark.parametrize("game", ["akari", "lightsout"])
def test_a_daily_is_made_for_its_day_and_leaves_the_stock_alone(bank, game):
    stock = bank.puzzles.add(made(3, game))
    series = bank.series.of_level(game, "easy")
    dailies = {bank.dailies.get(series, day).puzzle for day in (TODAY, LATER)}
    assert [bank.puzzles.get(puzzle.board.id) for puzzle in stock] == stock
    assert [bank.next(spec(game)) for _ in stock] == stock
    assert len({*stock, *dailies, bank.next(spec(game))}) == 6


def test_a_daily_is_new_even_at_the_ceiling(open_with):
    bank = open_with(ceiling=1)
    assert bank.next(spec()) != bank.dailies.published("akari-easy", TODAY).puzzle


def test_the_first_day_is_the_day_the_bank_was_made_in_its_zone(open_with, clock):
    first = open_with(timezone="Pacific/Honolulu").dailies.published("akari-easy", TODAY)
    assert first.number == 2
    clock("2031-01-01T00:00Z")
    assert open_with(timezone="Asia/Tokyo").dailies.published("akari-easy", TODAY) == first
    renumbered = open_with(first_day="2030-03-01").dailies.published("akari-easy", TODAY)
    assert (renumbered.number, renumbered.puzzle) == (10, first.puzzle)


def test_a_date_opens_when_it_begins_in_the_line_islands(bank, clock):
    clock("2030-03-31T09:59:59Z")
    with pytest.raises(NoDaily, match="not open"):
        bank.dailies.published("akari-easy", LATER)
    clock("2030-03-31T10:00:00Z")
    assert bank.dailies.published("akari-easy", LATER).number == 23
    with pytest.raises(NoDaily, match="before the first daily, which is 2030-03-10"):
        bank.dailies.published("akari-easy", date(2030, 3, 9))


def test_a_future_daily_is_hidden_until_it_opens(open_with, clock):
    bank = open_with(ceiling=2)
    future = bank.dailies.get(bank.series.of_level("akari", "easy"), LATER).puzzle
    assert future not in [bank.next(spec()) for _ in range(4)]
    assert bank.puzzles.get(future.board.id) is None
    assert future not in bank.puzzles.stream()
    clock("2030-04-01T00:00Z")
    assert bank.puzzles.get(future.board.id) == future


@pytest.mark.parametrize("from_stock", [False, True])
def test_a_redrawn_puzzle_is_retired_with_its_title(open_with, clock, from_stock):
    bank = open_with(ceiling=1)
    easy = bank.series.get("akari-easy")
    own = bank.puzzles.add(made(1))[0] if from_stock else None
    redrawn = bank.desk.edit(easy, LATER, puzzle=own, title="Private").puzzle
    bank.desk.redraw(easy, LATER)
    clock("2030-04-02T00:00Z")
    assert redrawn.board not in [bank.next(spec()).board for _ in range(3)]
    assert redrawn.board not in [puzzle.board for puzzle in bank.puzzles.stream()]
    assert bank.puzzles.get(redrawn.board.id) is None
    assert audit_tables(bank) == []


def test_what_cannot_be_scheduled_is_refused_with_the_reason(bank):
    served, spare = (puzzle.board.id for puzzle in bank.puzzles.add(made(2)))
    bank.next(spec())
    today = bank.dailies.published("akari-easy", TODAY).puzzle.board.id
    for arguments, reason in (
        ((spare, None, None, TODAY), "fixed for good"),
        ((served, None, None, LATER), "already been served"),
        ((spare, None, "hard", LATER), "is easy, not hard"),
        ((spare, "lightsout", None, LATER), "is akari, not lightsout"),
        (("nothing", None, None, LATER), "no puzzle with the id"),
    ):
        with pytest.raises(PuzzleError, match=reason):
            bank.desk.schedule(*arguments)
    assert bank.dailies.published("akari-easy", TODAY).puzzle.board.id == today
    assert shelf_of(bank).stock == 1


def test_easy_lights_out_takes_unserved_boards_first_and_hides_them(bank):
    *served, last = bank.puzzles.add(every_easy_lights_out())
    bank.puzzles.reserve(served)
    easy = bank.series.get("lightsout-easy")
    assert bank.dailies.get(easy, LATER).puzzle == last
    assert bank.puzzles.get(last.board.id) is None

    reused = bank.dailies.get(easy, LATER + timedelta(1)).puzzle
    assert reused in served and bank.puzzles.get(reused.board.id) == reused
    with pytest.raises(Conflict, match="public already"):
        bank.desk.edit(easy, LATER + timedelta(1), title="Private")
    assert bank.desk.redraw(easy, LATER + timedelta(1)).puzzle not in (reused, last)
    assert bank.puzzles.get(reused.board.id) == reused
    assert audit_tables(bank) == []


def test_easy_lights_out_repeats_only_when_every_board_has_run(open_with):
    bank = open_with(first_day="2020-01-01")
    *ran, banked, unmade = every_easy_lights_out()
    bank.puzzles.add([*ran, banked], reserved=True)
    state = dict.fromkeys(["reused", "extra", "by_hand", "approved"], False) | {"history": []}
    rows = [
        {"date": date(2020, 1, 1) + timedelta(n), "puzzle_id": puzzle.board.id, **state}
        for n, puzzle in enumerate(ran)
    ]
    with bank.database.writing() as connection:
        connection.execute(tables.dailies.insert().values(series="lightsout-easy"), rows)
    easy = bank.series.get("lightsout-easy")
    *new, repeat = (bank.dailies.get(easy, LATER + timedelta(n)).puzzle.board for n in range(3))
    assert (set(new), repeat) == ({banked.board, unmade.board}, ran[0].board)


def test_reserved_puzzles_are_never_handed_out_and_a_future_daily_cannot_be_reserved(bank):
    scheduled, printed, spare = bank.puzzles.add(made(3))
    bank.desk.schedule(scheduled.board.id, None, None, LATER)
    assert bank.puzzles.reserve([printed, scheduled]) == [scheduled]
    assert bank.puzzles.unserved([scheduled, printed]) == [printed]
    assert bank.puzzles.reserve([printed]) == bank.puzzles.reserve([printed]) == []
    assert list(bank.puzzles.stream(unserved=True)) == [spare]
    assert bank.next(spec()) == spare and shelf_of(bank).served == 2
