from random import Random

import drup
import pytest

from lampwright_solver import Board, PuzzleError, generate, solve
from lampwright_solver.games import GAMES, prove
from tests.support.oracle import Plain


def test_solutions_are_counted_to_100_and_every_square_where_they_differ_is_marked():
    random, counts = Random(1), set()
    for _ in range(150):
        symbols = "".join(random.choices(".#12", [30, 7, 1, 1], k=25))
        rows = tuple(symbols[start : start + 5] for start in range(0, 25, 5))
        solutions, verdict = Plain(rows).solutions(), solve(Board("akari", rows))
        if len(solutions) < 2:
            assert verdict.solutions is verdict.ambiguous is None
            continue
        assert verdict.solutions == min(len(solutions), 100)
        differing = frozenset.union(*solutions) - frozenset.intersection(*solutions)
        assert set(verdict.ambiguous) == differing
        counts.add(verdict.solutions)
    assert 100 in counts
    assert min(counts) < 10


def test_squares_that_differ_only_after_the_first_hundred_solutions_are_marked():
    verdict = solve(Board("akari", ("..#" * 40,)))
    assert (verdict.solutions, len(verdict.ambiguous)) == (100, 80)


def test_a_draft_past_the_budget_is_not_counted():
    record = solve(Board("akari", (".." + "#" * 99, *["#" * 101] * 99))).record()
    assert (record["status"], record["solutions"], record["ambiguous"]) == ("multiple", None, None)


def proof_of(puzzle):
    files = GAMES["akari"].proof(prove(puzzle.board))
    formula = [line for line in files["cnf"].splitlines() if line[0] not in "cp"]
    return clauses_in(formula), clauses_in(files["drup"].splitlines())


def clauses_in(lines):
    return [[int(literal) for literal in line.split()[:-1]] for line in lines]


def is_valid(formula, proof):
    return drup.check_proof(formula, proof).outcome == drup.Outcome.VALID


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_an_outside_checker_accepts_the_proof(level):
    for puzzle in generate("akari", level, 8, seed=1):
        formula, proof = proof_of(puzzle)
        assert formula[-1] == [-(r * puzzle.board.width + c + 1) for r, c in puzzle.solution]
        assert is_valid(formula, proof)


def test_a_wrong_proof_fails():
    formula, proof = proof_of(generate("akari", "hard", seed=1)[0])
    assert not is_valid(formula[:-1], proof)
    assert not is_valid(formula, proof[-1:])


def test_lights_out_has_no_proof():
    with pytest.raises(PuzzleError, match="no proof format"):
        GAMES["lightsout"].proof(prove(Board("lightsout", ("1",))))
