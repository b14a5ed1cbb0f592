"""Holding a board against a spec, and saying which demand to relax when none passes."""

from contextlib import suppress
from functools import reduce
from math import inf
from operator import or_
from typing import NamedTuple

from lampwright_solver.akari.bitboard import Bitboard
from lampwright_solver.akari.making.planting import Attempt, Planting
from lampwright_solver.akari.making.spec import TEACHABLE, AkariSpec, Span, named
from lampwright_solver.akari.position import Position
from lampwright_solver.akari.reasoning.analysis import HARD, Analysis, analyse
from lampwright_solver.akari.reasoning.walk import rate_stars, walk
from lampwright_solver.akari.sat.solvers import BoardSolver, BudgetSpent

_PASSES_PER_ANALYSIS_AND_STAR = 4
# From this many squares, it pays to find what is too hard by the quick walk.
_QUICK_WALK_AREA = 1000
# A count is more fun than a trial, so this many boards that need a what-if are passed over.
_TRIALS_TO_REFUSE = 16


class Accepted(NamedTuple):
    planting: Planting
    analysis: Analysis


class TooHard(NamedTuple):
    at: Bitboard
    """White squares, one of which could do with another number beside it."""


class TooEasy(NamedTuple):
    by: float = inf
    """How many key steps, or how much difficulty, it falls short, if that is all it lacks."""
    worth_keeping: Bitboard = 0
    """Where the steps are that it should have more of."""


Assessment = Accepted | TooHard | TooEasy


class Judge:
    """Judges the boards of one search, and remembers how near they came."""

    def __init__(self, spec: AkariSpec) -> None:
        self._spec = spec
        self._nearest_planting: Position | None = None
        self.has_planted = self._had_stars = self._had_technique = False
        self._trials = 0
        self._difficulties: list[int] = []

    def note_stuck(self, position: Position) -> None:
        """Even with all its numbers, a planting could be solved only this far."""
        nearest = self._nearest_planting
        if not nearest or position.open.bit_count() < nearest.open.bit_count():
            self._nearest_planting = position

    def assess(self, attempt: Attempt, board: Planting) -> Assessment:
        """For a proved board."""
        spec, taste, _, budget = attempt
        layout, numbers, bulbs = board
        if not spec.has_its_share(numbers.all.bit_count(), spec.area - layout.white.bit_count()):
            return TooEasy()
        fewest, most = spec.stars
        start, stuck = Position.start(layout, numbers), Position.start(layout, numbers)
        budget.spend()
        if fewest > 1 and rate_stars(stuck, easy := min(fewest, HARD) - 1) <= easy:
            return TooEasy()
        if spec.removed and (most < HARD or spec.area > _QUICK_WALK_AREA):
            rest = stuck.copy()
            if rate_stars(rest, most) > most:
                return TooHard(rest.open)
        # Most hard boards fail on their key steps, so the easy moves before those can wait.
        position = stuck if fewest >= HARD else start
        if taste.idea == "hard opening" and position.bulbs:
            return TooEasy()
        budget.spend(_PASSES_PER_ANALYSIS_AND_STAR * most)
        analysis = analyse(position, walk(position, bulbs, most=most, search=False))
        if position.unlit:
            return TooHard(position.open)
        if (stars := analysis.stars) < fewest:
            return TooEasy()
        keys = [move.place | move.close for move in analysis.moves if move.stars == stars >= HARD]
        key_squares = reduce(or_, keys, 0)
        if keys and (miss := _miss(len(keys), spec.key_steps, key_squares)):
            return miss
        if start.unlit:
            opening = analyse(start, walk(start, bulbs, most=HARD - 1))
            analysis = Analysis(opening.moves + analysis.moves, opening.efforts + analysis.efforts)
        return self._on_its_steps(spec, Accepted(board, analysis), key_squares)

    def _on_its_steps(self, spec: AkariSpec, board: Accepted, key_squares: Bitboard) -> Assessment:
        layout, analysis, moves = board.planting.layout, board.analysis, board.analysis.moves
        self._had_stars = True
        used = {move.technique for move in moves}
        if spec.needs and spec.needs not in used:
            return TooEasy()
        self._had_technique = True
        unwanted = used.difference(spec.only or used)
        if "what_if" in used:
            self._trials += 1
            can_count = spec.needs != "what_if" and "counting" in (spec.only or TEACHABLE)
            if can_count and self._trials <= _TRIALS_TO_REFUSE:
                unwanted.add("what_if")
        if unwanted:
            squares = (move.place | move.close for move in moves if move.technique in unwanted)
            return TooHard(layout.light(reduce(or_, squares)))
        self._difficulties.append(analysis.difficulty)
        if spec.difficulty and (miss := _miss(analysis.difficulty, spec.difficulty, key_squares)):
            return TooHard(layout.white) if isinstance(miss, TooHard) else miss
        return board

    def advice(self) -> str:
        """Blames the first demand that no board got past."""
        spec = self._spec
        found_no = f"found no {_described(spec)}"
        if self._difficulties:
            least, most = min(self._difficulties), max(self._difficulties)
            return f"{found_no}; relax difficulty, which ran from {least} to {most} on such boards"
        if self._had_stars and not self._had_technique and spec.needs:
            return f"{found_no}; leave out needs, or try a larger size or more stars"
        if self._had_stars and spec.only:
            return f"{found_no}; add techniques to only, or try a smaller size"
        may_be_the_walls = spec.walls and not spec.numbers and not self.has_planted
        if may_be_the_walls and (fault := self._ambiguous()):
            return (
                f"found no puzzle with one solution on these walls: whichever bulbs were tried, "
                f"even a number on every wall left a choice, at best among {fault}; "
                "put a wall or a ? there"
            )
        given = [name for name in ("numbers", "walls", "black") if getattr(spec, name)]
        hardness = ["level" if spec.level else "stars"]
        relax = given + hardness if given or not self.has_planted else hardness
        larger = "" if spec.walls else ", or try another size"
        return f"{found_no}: they are too rare or do not exist; relax {' or '.join(relax)}{larger}"

    def _ambiguous(self) -> str | None:
        """The squares where the best planting got stuck, if it really has two solutions."""
        if not (position := self._nearest_planting):
            return None
        with suppress(BudgetSpent), BoardSolver(position.layout, position.numbers) as solver:
            solver.rule_out(solver.solution() or 0)
            if solver.solution() is not None:
                return named(position.layout.squares(position.open))
        return None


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
        f"that uses only {', '.join(spec.only or ())}": spec.only,
        f"of difficulty {_spelt(spec.difficulty or (0, 0))}": spec.difficulty,
    }
    kind = spec.level or f"{_spelt(spec.stars)}-star"
    given = ", ".join(words for words, value in demands.items() if value)
    return f"{kind} {spec.size[0]}×{spec.size[1]} puzzle {given}".rstrip()


def _spelt(span: Span) -> str:
    return "–".join(map(str, dict.fromkeys(span)))
