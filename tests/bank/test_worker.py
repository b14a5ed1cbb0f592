from lampwright.worker import Stocker
from lampwright_solver.games import GAMES
from tests.support.banks import every_easy_lights_out, made, shelf_of, spec


def work_until_idle(stocker):
    return next(steps for steps in range(2000) if not stocker.stock_a_shelf())


def test_it_fills_every_shelf_to_its_stock_and_then_idles(open_with):
    bank = open_with(stock=4)
    stocker = Stocker(bank)
    work_until_idle(stocker)
    assert {(s.puzzles, s.stock, s.generated_ahead) for s in bank.shelves()} == {(4, 4, 4)}
    assert not stocker.stock_a_shelf()


def test_the_emptiest_shelf_comes_first(open_with):
    bank = open_with(stock=4)
    stocker = Stocker(bank)
    work_until_idle(stocker)
    for level in ("easy", "hard", "hard"):
        bank.next(spec(level=level))
    stocker.stock_a_shelf()
    assert (shelf_of(bank).stock, shelf_of(bank, level="hard").stock) == (3, 4)


def test_it_stops_at_the_ceiling(open_with):
    bank = open_with(stock=4, ceiling=10)
    work_until_idle(Stocker(bank))
    assert sum(shelf.puzzles for shelf in bank.shelves()) == 10


def test_a_low_ceiling_is_shared_among_the_shelves(open_with):
    bank = open_with(stock=100, ceiling=12)
    work_until_idle(Stocker(bank))
    assert [shelf.stock for shelf in bank.shelves()] == [2] * 6


def test_a_shelf_that_has_run_out_neither_spins_it_nor_starves_the_others(open_with):
    bank = open_with(stock=2)
    # Stored as of a later stage, these leave the stock empty and nothing new to make.
    later = [GAMES["lightsout"].runs.at_stage(puzzle, 3) for puzzle in every_easy_lights_out()]
    bank.puzzles.add(later + made(1))
    work_until_idle(Stocker(bank))
    assert [shelf.stock for shelf in bank.shelves()] == [2, 2, 2, 0, 2, 2]
