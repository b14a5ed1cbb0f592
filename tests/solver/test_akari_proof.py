"""The CNF and the checker, against a brute force that shares no code with them."""

from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pysat.solvers import Glucose4

from lampwright_solver import Board, PuzzleError, check, solve
from lampwright_solver.akari.bitboard import from_rows, to_rows
from lampwright_solver.akari.sat import cnf, solvers
from tests.support.oracle import Plain


def random_boards(count):
    random = Random(1)
    for _ in range(count):
        width, height = random.randint(1, 5), random.randint(1, 5)
        symbols = random.choice(["......#", ".........#0112", "..........##011234"])
        yield tuple("".join(random.choices(symbols, k=width)) for _ in range(height))


def test_verdicts_match_the_brute_force():
    seen = set()
    for rows in random_boards(1500):
        solutions, verdict = Plain(rows).solutions(), solve(Board("akari", rows))
        assert verdict.status == ("unsolvable", "unique", "multiple")[min(len(solutions), 2)], rows
        found = {frozenset(s) for s in (verdict.solution, verdict.other_solution) if s is not None}
        assert found <= solutions
        assert len(found) == min(len(solutions), 2)
        seen.add((verdict.status, len(rows) == len(rows[0])))
    assert len(seen) == 6


def test_the_plain_clauses_have_exactly_the_solutions_as_models():
    for rows in random_boards(400):
        with Glucose4(cnf.plain_clauses(Board("akari", rows))) as sat:
            models = [
                frozenset(divmod(v - 1, len(rows[0])) for v in model if v > 0)
                for model in sat.enum_models()
            ]
        assert set(models) == Plain(rows).solutions(), rows
        assert len(models) == len(set(models))


def test_the_checker_accepts_the_solutions_and_nothing_else():
    for rows in random_boards(300):
        plain = Plain(rows)
        if len(plain.white) <= 8:
            answers = [
                frozenset(square for square, on in zip(plain.white, bits, strict=True) if on)
                for bits in product((0, 1), repeat=len(plain.white))
            ]
            assert {a for a in answers if not check(Board("akari", rows), a)} == plain.solutions()


@pytest.mark.parametrize(
    ("rows", "answer", "expected"),
    [
        (("...",), [(0, 0), (0, 2)], [("clash", (0, 0)), ("clash", (0, 2))]),
        ((".#.",), [(0, 0)], [("unlit", (0, 2))]),
        ((".1.",), [(0, 0), (0, 2)], [("too_many", (0, 1))]),
        (("..1",), [(0, 0)], [("too_few", (0, 2))]),
        ((".#",), [(0, 0), (0, 1)], [("on_black", (0, 1))]),
        ((".#",), [(0, 0), (0, 0)], [("repeated", (0, 0))]),
    ],
)
def test_the_checker_names_each_rule_and_its_square(rows, answer, expected):
    assert [(v.rule, v.square) for v in check(Board("akari", rows), answer)] == expected


@pytest.mark.parametrize("square", [(0, 3), (1, 0), (-1, 0)])
def test_a_square_off_the_board_is_refused(square):
    with pytest.raises(PuzzleError, match="off the 3×1 board"):
        check(Board("akari", ("...",)), [square])


def test_a_spent_budget_is_unknown(monkeypatch):
    # Eight columns each need a bulb, in seven rows: the pigeonhole principle, which SAT finds hard.
    board = Board("akari", ("#".join("0" * 8), "#".join("." * 8), *["." * 15] * 7))
    assert solve(board).status == "unsolvable"
    monkeypatch.setattr(solvers, "CONFLICT_BUDGET", 10)
    assert solve(board).status == "unknown"


def test_long_runs_give_the_same_verdicts(monkeypatch):
    boards = [Board("akari", rows) for rows in random_boards(500)]
    plain = [solve(board).status for board in boards]
    monkeypatch.setattr(cnf, "_LONG_RUN", 1)
    assert [solve(board).status for board in boards] == plain


@given(
    st.integers(1, 12).flatmap(
        lambda w: st.lists(st.text(".#01234", min_size=w, max_size=w), min_size=1)
    )
)
def test_rows_survive_the_bitboards(rows):
    assert to_rows(*from_rows(tuple(rows))) == tuple(rows)


def test_the_largest_board_is_solved():
    verdict = solve(Board("akari", ("." * 200,) * 200))
    assert verdict.status == "multiple"
    assert not check(verdict.board, verdict.other_solution)
