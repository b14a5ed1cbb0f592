"""Holding a board against a spec, and saying which demand to relax when none passes."""

from functools import reduce
from math import inf
from operator import or_
from typing import NamedTuple

from lampwright_solver.akari.board.bitboard import Bitboard, Layout, Numbers
from lampwright_solver.akari.board.position import Position
from lampwright_solver.akari.making.search import Budget, Graded
from lampwright_solver.akari.making.spec import AkariSpec, Span
from lampwright_solver.akari.making.walls.shape import EITHER, named
from lampwright_solver.akari.reasoning.analysis import moves
from lampwright_solver.akari.reasoning.grading import lookahead_rounds, rate
from lampwright_solver.akari.sat.solvers import BoardSolver, BudgetSpent

_PASSES_PER_ANALYSIS = 14


class TooHard(NamedTuple):
    at: Bitboard
    """White squares, one of which could do with another number beside it."""


class TooEasy(NamedTuple):
    by: float = inf
    """How many key steps, or how much difficulty, it falls short, if that is all it lacks."""
    worth_keeping: Bitboard = 0
    """Where the steps are that it should have more of."""


class Demands:
    """Judges the boards of one search, and remembers how near they came."""

    def __init__(self, spec: AkariSpec) -> None:
        self._spec = spec
        self._nearest_planting: Position | None = None
        self._planted = self._had_stars = self._had_technique = False
        self._difficulties: list[int] = []

    def note_stuck(self, position: Position) -> None:
        """Even with all its numbers, a planting could be solved only this far."""
        nearest = self._nearest_planting
        if not nearest or position.open.bit_count() < nearest.open.bit_count():
            self._nearest_planting = position

    def note_planted(self) -> None:
        self._planted = True

    def judge(
        self, layout: Layout, numbers: Numbers, bulbs: Bitboard, stars: int, budget: Budget
    ) -> Graded | TooHard | TooEasy:
        """For a proved board that has these stars. The cheaper tests come first."""
        spec, key_squares = self._spec, 0
        if stars > 2 or spec.needs:
            budget.spend(passes=_PASSES_PER_ANALYSIS)
            steps = list(moves(Position.start(layout, numbers), bulbs))
            keys = [step.place | step.close for step in steps if step.stars == stars]
            key_squares = reduce(or_, keys, 0)
            if stars > 2 and steps[0].stars > 2:
                return TooHard(layout.white)
            if stars > 2 and (miss := _miss(len(keys), spec.key_steps, key_squares)):
                return miss
            self._had_stars = True
            if spec.needs and spec.needs not in [step.technique for step in steps]:
                return TooEasy()
        budget.spend(passes=stars)
        position = Position.start(layout, numbers)
        grade, difficulty = rate(lookahead_rounds(position, bulbs))
        if position.dark:
            return TooHard(position.open)
        self._had_stars = self._had_technique = True
        self._difficulties.append(difficulty)
        if spec.difficulty and (miss := _miss(difficulty, spec.difficulty, key_squares)):
            return TooHard(layout.white) if isinstance(miss, TooHard) else miss
        return Graded(layout, numbers, bulbs, grade, difficulty, stars)

    def advice(self) -> str:
        """Blames the first demand that no board got past."""
        spec = self._spec
        found_no = f"found no {_described(spec)}"
        if self._difficulties:
            least, most = min(self._difficulties), max(self._difficulties)
            return f"{found_no}; relax difficulty, which ran from {least} to {most} on such boards"
        if self._had_stars and not self._had_technique and spec.needs:
            return f"{found_no}; leave out needs, or try a larger size or more stars"
        if not self._planted and spec.walls and not spec.numbers and (fault := self._ambiguous()):
            return (
                f"found no puzzle with one solution on these walls: whichever bulbs were tried, "
                f"even a number on every wall left a choice, at best among {fault}; "
                f"put a wall or a {EITHER} there"
            )
        given = [name for name in ("numbers", "walls", "black") if getattr(spec, name)]
        hardness = ["level" if spec.level else "stars"]
        relax = given + hardness if given or not self._planted else hardness
        larger = "" if spec.walls else ", or try another size"
        return f"{found_no}: they are too rare or do not exist; relax {' or '.join(relax)}{larger}"

    def _ambiguous(self) -> str | None:
        """The squares where the best planting got stuck, if it really has two solutions."""
        if not (position := self._nearest_planting):
            return None
        try:
            with BoardSolver(position.layout, position.numbers) as solver:
                solver.rule_out(solver.solution() or 0)
                if solver.solution() is None:
                    return None
        except BudgetSpent:
            return None
        return named(position.layout.squares(position.open))


def _miss(value: int, wanted: Span, key_squares: Bitboard) -> TooHard | TooEasy | None:
    if value < wanted[0]:
        return TooEasy(wanted[0] - value, key_squares)
    return TooHard(key_squares) if value > wanted[1] else None


def _described(spec: AkariSpec) -> str:
    demands = {
        "on these walls": spec.walls,
        f"with {spec.black or 0:g}% black": spec.black,
        f"with symmetry {spec.symmetry}": spec.symmetry,
        f"with only the numbers {spec.numbers}": spec.numbers,
        f"that needs {spec.needs}": spec.needs,
        f"of difficulty {_spelt(spec.difficulty or (0, 0))}": spec.difficulty,
    }
    kind = spec.level or f"{_spelt(spec.stars)}-star"
    given = ", ".join(words for words, value in demands.items() if value)
    return f"{kind} {spec.size[0]}×{spec.size[1]} puzzle {given}".rstrip()


def _spelt(span: Span) -> str:
    return "–".join(map(str, dict.fromkeys(span)))
