"""A proof that a board has no second solution, for an outside program to check."""

from itertools import islice

from pysat.solvers import Glucose4

from lampwright_solver.akari.sat import cnf
from lampwright_solver.akari.sat.solvers import CONFLICT_BUDGET
from lampwright_solver.values import PuzzleError, Verdict

MAX_CLAUSES = 2_000_000


def certificate(verdict: Verdict) -> dict[str, str]:
    """The text of each file, by its extension.

    `cnf` holds the rules, and a last clause that forbids the solution. `drup` refutes that
    formula. Minicard logs no proofs, so this asks Glucose.
    """
    board, solution = verdict.board, verdict.solution or ()
    bulbs = [row * board.width + column + 1 for row, column in solution]
    clauses = list(islice(cnf.plain_clauses(board), MAX_CLAUSES + 1))
    if len(clauses) > MAX_CLAUSES:
        raise PuzzleError(f"a proof is written for at most {MAX_CLAUSES:,} clauses")
    clauses.append([-bulb for bulb in bulbs])
    with Glucose4(bootstrap_with=clauses, with_proof=True) as solver:
        solver.conf_budget(CONFLICT_BUDGET)
        if solver.solve_limited(expect_interrupt=True) is not False:
            raise PuzzleError("no proof was found that it has only this solution")
        # Deletions only speed a checker up, and some checkers refuse them.
        lemmas = [line for line in solver.get_proof() if not line.startswith("d") and line != "0"]
    formula = [
        f"c akari {board.width}x{board.height}, id {board.id}: it has no second solution",
        *[f"c row {row}" for row in board.rows],
        f"c variable row*{board.width}+column+1 is a bulb; rows and columns count from 0",
        "c the last clause forbids the one solution",
        f"p cnf {board.width * board.height} {len(clauses)}",
        *[" ".join(map(str, (*clause, 0))) for clause in clauses],
    ]
    return {"cnf": "\n".join(formula) + "\n", "drup": "\n".join([*lemmas, "0"]) + "\n"}
