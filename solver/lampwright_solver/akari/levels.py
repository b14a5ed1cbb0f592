"""What each level demands of a puzzle."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from lampwright_solver.akari import deduction
from lampwright_solver.akari.bitboard import cells, from_rows, whole
from lampwright_solver.akari.position import Position
from lampwright_solver.akari.proof import ClueSolver
from lampwright_solver.values import Verdict


@dataclass(frozen=True)
class Level:
    side: int
    removed: Fraction
    """The share of the numbers at which their removal stops."""
    grade: str
    moves: Callable[[Position, int], Iterator[deduction.Move]]
    """The grade's techniques, given a position and its solution."""

    def fewest_numbers(self, walls: int) -> int:
        return walls - ceil(walls * self.removed)


LEVELS = {
    "easy": Level(7, Fraction(0), "basic", lambda at, _: deduction.basic_moves(at)),
    "medium": Level(9, Fraction(1, 3), "overlap", lambda at, _: deduction.overlap_moves(at)),
    "hard": Level(10, Fraction(1), "lookahead", deduction.lookahead_moves),
}


def level_of(verdict: Verdict) -> str | None:
    board, grade = verdict.board, verdict.facts.get("grade")
    for name, level in LEVELS.items():
        if grade == level.grade and board.width == board.height == level.side:
            return name if _keeps_the_rule_for_numbers(verdict, level) else None
    return None


def _keeps_the_rule_for_numbers(verdict: Verdict, level: Level) -> bool:
    layout, numbers = from_rows(verdict.board.rows)
    shown = numbers.all
    if level.removed == 1:
        with ClueSolver(layout, numbers, layout.mask(verdict.solution or ()), shown) as solver:
            return solver.thin(cells(shown), quota=1) == shown
    walls = (whole(layout.width, layout.height) ^ layout.white).bit_count()
    most = walls - 1 if level.removed else walls
    return level.fewest_numbers(walls) <= shown.bit_count() <= most
