from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from sqlalchemy import exc, select

from lampwright.bank import tables
from lampwright_solver.games import prove_and_grade
from lampwright_solver.values import Board
from tests.support.banks import TINY, every_easy_lights_out, made, shelf_of, spec


def mirrored(puzzle):
    return prove_and_grade(Board(puzzle.board.game, tuple(row[::-1] for row in puzzle.board.rows)))


def test_puzzles_come_back_as_they_went_in(bank):
    largest_seed = replace(made(1, level="hard")[0], seed=2**63 - 1)
    batch = [*made(2), TINY, largest_seed, *made(2, "lightsout", "hard", stage=7)]
    assert bank.puzzles.add(batch) == batch
    assert [bank.puzzles.get(puzzle.board.id) for puzzle in batch] == batch
    assert list(bank.puzzles.stream()) == batch
    assert list(bank.puzzles.stream("akari")) == batch[:4]
    assert bank.puzzles.get("a" * 16) is None


def test_a_stream_crosses_pages(bank):
    batch = made(1000, "lightsout", "hard")
    bank.puzzles.add(batch)
    assert list(bank.puzzles.stream("lightsout")) == batch


def test_each_game_says_what_a_duplicate_is(bank):
    akari, lights = made(1)[0], made(1, "lightsout", "hard")[0]
    assert bank.puzzles.add([akari, mirrored(akari), lights, lights]) == [akari, lights]
    assert bank.puzzles.add([mirrored(akari), mirrored(lights)]) == [mirrored(lights)]
    assert shelf_of(bank).puzzles == 1


def test_the_database_itself_refuses_a_mirrored_duplicate(bank):
    bank.puzzles.add([TINY])
    with pytest.raises(exc.IntegrityError, match="fingerprint"), bank.database.writing() as sql:
        row = dict(sql.execute(select(tables.puzzles)).mappings().one())
        sql.execute(tables.puzzles.insert(), row | {"number": 2, "id": mirrored(TINY).board.id})


def test_simultaneous_additions_stop_at_the_stock(open_with):
    banks, batches = [open_with() for _ in range(4)], [made(8, first_seed=n) for n in (0, 4, 8, 20)]
    with ThreadPoolExecutor(4) as pool:
        stored = pool.map(lambda bank, some: bank.puzzles.top_up(spec(), some, 10), banks, batches)
    assert sum(map(len, stored)) == shelf_of(banks[0]).stock == 10


def test_next_empties_the_stock_in_order_and_then_generates(bank):
    stock = made(2)
    bank.puzzles.add([TINY, *stock])
    served = [bank.next(spec()) for _ in range(3)]
    assert served[:2] == stock
    assert served[2].level == "easy" and bank.puzzles.get(served[2].board.id) == served[2]
    shelf = shelf_of(bank)
    assert (shelf.puzzles, shelf.stock, shelf.served, shelf.generated_on_demand) == (3, 0, 3, 1)


def test_simultaneous_requests_never_share_a_puzzle(open_with):
    banks = [open_with() for _ in range(4)]
    banks[0].puzzles.add(made(30))
    with ThreadPoolExecutor(8) as pool:
        served = list(pool.map(lambda bank: bank.next(spec()).board, banks * 15))
    assert len(set(served)) == shelf_of(banks[0]).served == 60


def test_at_the_ceiling_the_longest_unseen_comes_again(open_with, clock):
    bank, served = open_with(ceiling=3), []
    for minute in range(8):
        clock(f"2030-01-01T00:0{minute}Z")
        served.append(bank.next(spec()))
    assert len(set(served)) == 3 and served[3:] == served[:5]
    assert (shelf_of(bank).puzzles, shelf_of(bank).reused) == (3, 5)


def test_the_ceiling_holds_under_simultaneous_requests(open_with):
    banks = [open_with(ceiling=5) for _ in range(4)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda bank: bank.next(spec()), banks * 10))
    assert shelf_of(banks[0]).puzzles == 5


def test_a_bare_shelf_gets_one_puzzle_even_at_the_ceiling(open_with):
    bank = open_with(ceiling=0)
    assert len({bank.next(spec()) for _ in range(3)}) == 1


def test_a_later_stage_is_made_on_demand_and_leaves_the_stock(bank):
    bank.puzzles.add(made(2, "lightsout", "hard"))
    puzzle = bank.next(spec("lightsout", "hard", stage=3))
    assert (puzzle.facts["stage"], puzzle.facts["move_limit"]) == (3, 34)
    assert bank.puzzles.get(puzzle.board.id) == puzzle
    assert shelf_of(bank, "lightsout", "hard").stock == 2


def test_at_the_ceiling_another_stage_is_restated_if_it_can_be_won(open_with):
    bank = open_with(ceiling=2)
    all_pressed = ("100001", "011110", "011110", "011110", "011110", "100001")
    needs_36, usual = (
        prove_and_grade(Board("lightsout", all_pressed)),
        made(1, "lightsout", "hard")[0],
    )
    assert needs_36.facts["par"] == 36
    bank.puzzles.add([needs_36, usual])
    for _ in range(3):
        served = bank.next(spec("lightsout", "hard", stage=2))
        assert (served.board, served.facts["move_limit"]) == (usual.board, 32)
    assert bank.next(spec("lightsout", "hard", stage=4)).board == needs_36.board


def test_the_finite_shelf_reuses_its_oldest(bank):
    boards, wanted = every_easy_lights_out(), spec("lightsout")
    bank.puzzles.add(boards)
    with bank.database.writing() as connection:
        connection.execute(tables.puzzles.update().values(served_at=5000 - tables.puzzles.c.number))
    assert [bank.next(wanted) for _ in range(3)] == boards[:-4:-1]
