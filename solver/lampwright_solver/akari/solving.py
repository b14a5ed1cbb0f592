"""A verdict on any board: its solutions, and for a sound one its grade, difficulty and stars."""

from contextlib import suppress
from dataclasses import replace

from lampwright_solver.akari.board.bitboard import Bitboard, Layout, Numbers, from_rows
from lampwright_solver.akari.board.position import Position
from lampwright_solver.akari.reasoning.clues import combines_clues
from lampwright_solver.akari.reasoning.grading import lookahead_rounds, overlap_rounds, rate
from lampwright_solver.akari.reasoning.overlap import Overlaps
from lampwright_solver.akari.reasoning.stars import rate_stars
from lampwright_solver.akari.sat.counting import Counter
from lampwright_solver.akari.sat.solvers import BoardSolver, BudgetSpent
from lampwright_solver.values import Board, Facts, Puzzle, Verdict

_STARS_OF_GRADE = {"basic": 1, "overlap": 2}


def solve(board: Board, *, grade: bool) -> Verdict:
    layout, numbers = from_rows(board.rows)
    try:
        with BoardSolver(layout, numbers) as solver:
            if (bulbs := solver.solution()) is None:
                return Verdict(board, "unsolvable")
            solver.rule_out(bulbs)
            other = solver.solution()
    except BudgetSpent:
        return Verdict(board, "unknown")
    solution = layout.squares(bulbs)
    if other is not None:
        verdict = Verdict(board, "multiple", solution, layout.squares(other))
        with suppress(BudgetSpent), Counter(layout, numbers) as counter:
            count, ambiguous = counter.survey(bulbs)
            return replace(verdict, solutions=count, ambiguous=layout.squares(ambiguous))
        return verdict
    if not grade:
        return Verdict(board, "unique", solution)
    difficulty, facts = _graded(layout, numbers, bulbs)
    return Verdict(board, "unique", solution, difficulty=difficulty, facts=facts)


def with_stars(puzzle: Puzzle) -> Puzzle:
    grade = str(puzzle.facts["grade"])
    stars = _stars(grade, Position.start(*from_rows(puzzle.board.rows)))
    return replace(puzzle, facts={"grade": grade, "stars": stars, **puzzle.facts})


def _graded(layout: Layout, numbers: Numbers, bulbs: Bitboard) -> tuple[int, Facts]:
    """Grades and stars agree as far as overlaps go, so that part is worked through only once."""
    position = Position.start(layout, numbers)
    overlaps = Overlaps(position)
    grade, difficulty = rate(overlap_rounds(position, overlaps))
    stuck = position.copy()
    if position.dark:
        grade, rest = rate(lookahead_rounds(position, bulbs, search=True, overlaps=overlaps))
        difficulty += rest
    return difficulty, {"grade": grade, "stars": _stars(grade, stuck)}


def _stars(grade: str, position: Position) -> int | None:
    if grade in _STARS_OF_GRADE:
        return _STARS_OF_GRADE[grade]
    return rate_stars(position) if combines_clues(position) else None
