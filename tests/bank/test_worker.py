from datetime import timedelta

from lampwright.bank import open_bank
from lampwright.bank.admin.audit import audit_puzzles
from lampwright.batch.workers import Workers
from lampwright.settings import Settings
from lampwright.worker import BackgroundGenerator
from lampwright_solver.games import GAMES
from tests.support.banks import FEW, every_easy_lights_out, made, march, shelf_of, spec
from tests.support.databases import sqlite_url


def work_until_idle(generator):
    return next(steps for steps in range(2000) if not generator.stock_a_shelf())


def test_it_fills_every_shelf_to_its_stock_and_then_idles(open_with):
    bank = open_with(stock=4)
    generator = BackgroundGenerator(bank)
    work_until_idle(generator)
    assert {(s.puzzles, s.stock, s.generated_ahead) for s in bank.shelves()} == {(4, 4, 4)}
    assert not generator.stock_a_shelf()


def test_the_emptiest_shelf_comes_first(open_with):
    bank = open_with(stock=4)
    generator = BackgroundGenerator(bank)
    work_until_idle(generator)
    for level in ("easy", "hard", "hard"):
        bank.next(spec(level=level))
    generator.stock_a_shelf()
    assert (shelf_of(bank).stock, shelf_of(bank, name="hard").stock) == (3, 4)


def test_it_stops_at_the_ceiling(open_with):
    bank = open_with(stock=4, ceiling=10)
    work_until_idle(BackgroundGenerator(bank))
    assert sum(shelf.puzzles for shelf in bank.shelves()) == 10


def test_a_low_ceiling_is_shared_among_the_shelves(open_with):
    bank = open_with(stock=100, ceiling=12)
    work_until_idle(BackgroundGenerator(bank))
    assert [shelf.stock for shelf in bank.shelves()] == [2] * 6


def test_a_shelf_that_has_run_out_neither_spins_it_nor_starves_the_others(open_with):
    bank = open_with(stock=2)
    # Stored as of a later stage, these leave the stock empty and nothing new to make.
    later = [GAMES["lightsout"].runs.at_stage(puzzle, 3) for puzzle in every_easy_lights_out()]
    bank.puzzles.add(later + made(1))
    work_until_idle(BackgroundGenerator(bank))
    assert [shelf.stock for shelf in bank.shelves()] == [2, 2, 2, 0, 2, 2]


def test_it_tries_a_spec_that_has_run_out_only_once(clock, bank, caplog):
    series, _ = bank.series.apply(FEW)
    generator = BackgroundGenerator(bank)
    assert next(steps for steps in range(2000) if not generator.choose_a_daily())
    assert caplog.text.count("stays empty") == 1
    gaps = bank.dailies.gaps(series, march(10), march(24))
    assert [day for _, day in bank.dailies.missing_ahead()] == list(gaps) != []


def test_it_keeps_every_series_chosen_two_weeks_ahead(tmp_path, clock):
    with open_bank(Settings(database_url=sqlite_url(tmp_path), stock=1)) as bank:
        for today in march(10), march(11):
            clock(f"{today}T09:00Z")
            generator = BackgroundGenerator(bank)
            assert next(steps for steps in range(2000) if not generator.step())
            for series in *bank.series.of_levels(), *bank.series.all():
                chosen = bank.dailies.chosen(series, today, march(31))
                assert [daily.date for daily in chosen] == [today + timedelta(n) for n in range(15)]
        assert {puzzle.facts["style"] for puzzle in bank.puzzles.stream("akari")} == {"crafted"}
        assert not any(shelf.generated_on_demand for shelf in bank.shelves())
        assert not any(audit_puzzles(bank, Workers()))
