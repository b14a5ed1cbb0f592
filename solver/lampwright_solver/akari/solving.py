"""A verdict on any board: its solutions, and for a sound one its grade, difficulty and stars."""

from contextlib import suppress
from dataclasses import replace

from lampwright_solver.akari.board.bitboard import Bitboard, Layout, Numbers, from_rows
from lampwright_solver.akari.board.position import Position
from lampwright_solver.akari.reasoning.analysis import analyse
from lampwright_solver.akari.reasoning.clues import combines_clues
from lampwright_solver.akari.reasoning.walk import walk
from lampwright_solver.akari.sat.counting import Counter
from lampwright_solver.akari.sat.solvers import BoardSolver, BudgetSpent
from lampwright_solver.values import Board, Facts, Verdict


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
    difficulty, facts = _rated(layout, numbers, bulbs)
    return Verdict(board, "unique", solution, difficulty=difficulty, facts=facts)


def _rated(layout: Layout, numbers: Numbers, bulbs: Bitboard) -> tuple[int, Facts]:
    position = Position.start(layout, numbers)
    analysis = analyse(position, walk(position, bulbs))
    # Where clues are not combined, a what-if may stand in for a step of three stars or four.
    stars = analysis.stars if analysis.stars < 3 or combines_clues(position) else None
    return analysis.difficulty, {"grade": analysis.grade, "stars": stars}
