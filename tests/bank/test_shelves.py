"""Shelves by size and stars."""

from dataclasses import replace

import pytest

from lampwright import days, worker
from lampwright.bank import Bank, tables
from lampwright.bank.admin.audit import audit_puzzles, audit_tables
from lampwright.bank.errors import Unavailable
from lampwright.bank.recounting import recount
from lampwright.bank.stock import shelves
from lampwright.batch.workers import Workers
from lampwright.fresh import random_puzzles
from lampwright.worker import BackgroundGenerator
from lampwright_solver.values import PuzzleError
from tests.support.banks import made, shelf_of, spec

IMPOSSIBLE = spec(level=None, size=4, stars=5)


def sized(size, stars=1):
    return spec(level=None, size=size, stars=stars)


def stock_until_idle(bank):
    generator = BackgroundGenerator(bank)
    next(steps for steps in range(500) if not generator.stock_a_shelf())
    return {shelf.name: shelf.stock for shelf in bank.shelves() if shelf.stars}


def assert_sound(bank):
    assert audit_tables(bank) == [] and not any(audit_puzzles(bank, Workers()))


def test_a_shelf_that_was_asked_for_is_stocked_after_the_levels(open_with):
    bank = open_with(stock=2)
    first = bank.next(sized("6x5"))
    assert (first.board.width, first.board.height, first.facts["stars"]) == (6, 5, 1)
    generator = BackgroundGenerator(bank)
    while any(shelf.level and shelf.stock < 2 for shelf in bank.shelves()):
        assert shelf_of(bank, name="6x5/1").stock == 0
        assert generator.stock_a_shelf()
    assert stock_until_idle(bank) == {"6x5/1": 2}
    assert len({first, bank.next(sized("6x5")), bank.next(sized("6x5"))}) == 3
    assert shelf_of(bank, name="6x5/1").generated_on_demand == 1
    assert_sound(bank)


def test_a_puzzle_that_also_meets_a_level_stays_on_the_shelf_it_was_made_for(bank):
    [easy] = made(1)
    with Bank(bank.settings, make=lambda *_: [easy]) as web:
        assert web.next(sized(7)) == replace(easy, level=None)
    assert (shelf_of(bank).puzzles, shelf_of(bank, name="7x7/1").puzzles) == (0, 1)
    assert_sound(bank)


def test_only_the_most_served_of_those_lately_asked_for_are_stocked(open_with, clock, monkeypatch):
    monkeypatch.setattr(shelves, "MOST_STOCKED", 2)
    bank = open_with(stock=2)
    for size in "5x6", "5x6", "5x7":
        bank.next(sized(size))
    assert stock_until_idle(bank) == {"5x6/1": 2, "5x7/1": 2}
    for size in "5x5", "6x6", "6x7":
        bank.next(sized(size))
        assert sum(stock_until_idle(bank).values()) == 4
    bank.next(sized("5x6"))
    clock("2030-03-18T09:00Z")
    bank.next(sized("6x6"))
    stocks = stock_until_idle(bank)
    assert (stocks["5x6/1"], stocks["6x6/1"]) == (1, 2)


def test_sizes_and_stars_take_half_of_the_ceiling_at_most(open_with):
    bank = open_with(stock=1, ceiling=12)
    had = [bank.next(sized((6, height))) for height in range(4, 10)]
    assert bank.next(sized("6x4")) == had[0]
    with pytest.raises(Unavailable, match="no room"):
        bank.next(sized("7x4"))
    assert not any(stock_until_idle(bank).values())
    assert [shelf.stock for shelf in bank.shelves() if shelf.level] == [1] * 6


def test_an_impossible_shelf_is_remembered_for_a_day_by_every_process(bank, clock):
    tried = []

    def fail(wanted, tries):
        tried.append(wanted)
        raise PuzzleError("too small for five stars")

    for day, tries in ("10T09", 1), ("11T08", 1), ("11T10", 2):
        clock(f"2030-03-{day}:00Z")
        with Bank(bank.settings, make=fail) as web, pytest.raises(PuzzleError, match="too small"):
            web.next(IMPOSSIBLE)
        assert len(tried) == tries
    assert not any(shelf.stars for shelf in bank.shelves())


def test_bad_luck_is_forgotten_once_the_generator_has_made_one(open_with):
    bank, luck = open_with(stock=1), iter([False, True])

    def make(wanted, tries):
        if not next(luck, True):
            raise PuzzleError("none turned up")
        return random_puzzles(wanted, tries)

    with Bank(bank.settings, make=make) as web:
        with pytest.raises(PuzzleError, match="none turned up"):
            web.next(sized(6))
        assert stock_until_idle(bank) == {"6x6/1": 1}
        assert web.next(sized(6)) != web.next(sized(6))


def test_the_generator_gives_up_on_an_impossible_shelf(open_with, monkeypatch):
    bank, tried, make = open_with(stock=1), [], worker.random_puzzle

    def fail_at_five_stars(wanted):
        if wanted == IMPOSSIBLE:
            tried.append(wanted)
            raise PuzzleError("too small")
        return make(wanted)

    monkeypatch.setattr(worker, "random_puzzle", fail_at_five_stars)
    with bank.database.writing() as connection:
        shelves.note(connection, IMPOSSIBLE, asked_at=days.now_ms())
    bank.next(sized(6))
    assert stock_until_idle(bank) == {"6x6/1": 1}
    assert len(tried) == worker.MOST_FAILURES


def test_what_an_older_release_kept_off_the_shelves_is_never_served(bank):
    """An editor may have imported it for a daily."""
    [old] = bank.puzzles.add(made(1, level=None, size=6, stars=1))
    with bank.database.writing() as connection:
        connection.execute(tables.puzzles.update().values(shelf=None, measure=1))
        recount(connection)
    bank.puzzles.rate_outdated(2)
    assert bank.next(sized(6)) != old == bank.puzzles.get(old.board.id)
    assert_sound(bank)


def test_a_size_with_a_level_is_told_to_leave_the_level_out():
    with pytest.raises(PuzzleError, match="give stars with the size, and leave out the level"):
        shelves.shelf_spec("akari", "easy", "7x7", None)
