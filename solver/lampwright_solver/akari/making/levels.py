"""Which level a board that was made elsewhere fits."""

from lampwright_solver.akari.board.bitboard import cells, from_rows, whole
from lampwright_solver.akari.making.spec import LEVELS, AkariSpec
from lampwright_solver.akari.sat.solvers import ClueSolver
from lampwright_solver.values import Verdict


def level_of(verdict: Verdict) -> str | None:
    board, stars = verdict.board, verdict.facts.get("stars")
    for name, spec in LEVELS.items():
        if stars in spec.stars and (board.width, board.height) == spec.size:
            return name if _keeps_the_rule_for_numbers(verdict, spec) else None
    return None


def _keeps_the_rule_for_numbers(verdict: Verdict, spec: AkariSpec) -> bool:
    layout, numbers = from_rows(verdict.board.rows)
    shown = numbers.all
    if spec.removed == 1:
        with ClueSolver(layout, numbers, layout.mask(verdict.solution or ()), shown) as solver:
            return solver.thin(cells(shown), quota=1) == shown
    walls = (whole(layout.width, layout.height) ^ layout.white).bit_count()
    most = walls - 1 if spec.removed else walls
    return spec.fewest_numbers(walls) <= shown.bit_count() <= most
