"""Akari as a Game, and the verdict on any board: its solutions, its stars and its level."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from lampwright_solver.akari import rules
from lampwright_solver.akari.bitboard import cells, from_rows
from lampwright_solver.akari.making.generation import generate
from lampwright_solver.akari.making.spec import LEVELS, STYLES, AkariSpec, spec_from
from lampwright_solver.akari.position import Position
from lampwright_solver.akari.reasoning.analysis import GRADES, MEASURE, analyse
from lampwright_solver.akari.reasoning.clues import combines_clues
from lampwright_solver.akari.reasoning.moves import TECHNIQUES
from lampwright_solver.akari.reasoning.walk import walk
from lampwright_solver.akari.sat import cnf, solvers
from lampwright_solver.grid import symmetry_free_hash
from lampwright_solver.protocol import Game
from lampwright_solver.values import Board, Facts, Puzzle, Squares, Step, Verdict

_NUMBERS = {number: number for number in "01234"}


def _solve(board: Board, *, grade: bool = True) -> Verdict:
    layout, numbers = from_rows(board.rows)
    try:
        with solvers.BoardSolver(layout, numbers) as solver:
            if (bulbs := solver.solution()) is None:
                return Verdict(board, "unsolvable")
            solver.rule_out(bulbs)
            other = solver.solution()
    except solvers.BudgetSpent:
        return Verdict(board, "unknown")
    solution = layout.squares(bulbs)
    if other is not None:
        verdict = Verdict(board, "multiple", solution, layout.squares(other))
        with suppress(solvers.BudgetSpent):
            count, ambiguous = solvers.survey(layout, numbers, bulbs)
            return replace(verdict, solutions=count, ambiguous=layout.squares(ambiguous))
        return verdict
    if not grade:
        return Verdict(board, "unique", solution)
    position = Position.start(layout, numbers)
    analysis = analyse(position, walk(position, bulbs))
    # Where clues are not combined, a what-if may stand in for a step of three stars or four.
    stars = analysis.stars if analysis.stars < 3 or combines_clues(position) else None
    facts: Facts = {"grade": analysis.grade, "stars": stars}
    return Verdict(board, "unique", solution, difficulty=analysis.difficulty, facts=facts)


def _level_of(verdict: Verdict) -> str | None:
    board, stars = verdict.board, verdict.facts.get("stars")
    for name, spec in LEVELS.items():
        if stars in spec.stars and (board.width, board.height) == spec.size:
            return name if _keeps_the_rule_for_numbers(verdict, spec) else None
    return None


def _keeps_the_rule_for_numbers(verdict: Verdict, spec: AkariSpec) -> bool:
    layout, numbers = from_rows(verdict.board.rows)
    shown = numbers.all
    if spec.removed == 1:
        bulbs = layout.mask(verdict.solution or ())
        with solvers.ThinningSolver(layout, numbers, bulbs, shown) as solver:
            return solver.thin(cells(shown), quota=1) == shown
    walls = spec.area - layout.white.bit_count()
    most = walls - 1 if spec.removed else walls
    return spec.fewest_numbers(walls) <= shown.bit_count() <= most


def _nearest_level(puzzle: Puzzle) -> str:
    by_grade = dict(zip(GRADES, LEVELS, strict=False))
    return puzzle.level or by_grade.get(str(puzzle.facts["grade"]), "hard")


# What making puzzles does not need is imported when it is used, so that `generate` starts sooner.


def _explain(verdict: Verdict) -> Iterator[Step]:
    from lampwright_solver.akari.reasoning.steps import explain

    return explain(verdict)


def _hint(puzzle: Puzzle | Verdict, answer: Squares, dots: Squares) -> Step:
    from lampwright_solver.akari.reasoning.steps import hint

    return hint(puzzle, answer, dots)


def _repair(board: Board) -> Board:
    from lampwright_solver.akari.repairing import repaired

    return repaired(board)


AKARI = Game(
    name="akari",
    title="Akari",
    other_titles=("Light Up", "Bijutsukan"),
    symbols=".#01234",
    square_names={"white": ".", "black": "#", **_NUMBERS},
    spelling=dict.fromkeys((*".-_・□⬜", ""), ".") | dict.fromkeys("#xX*B■⬛", "#") | _NUMBERS,
    measure=MEASURE,
    max_side=200,
    formats=("puzzlink", "tatham", "pzprv3", "dimacs"),
    levels=LEVELS,
    styles=STYLES,
    technique_stars=TECHNIQUES,
    spec=spec_from,
    generate=generate,
    solve=_solve,
    nearest_solution=lambda board, answer: _solve(board, grade=False).solution or (),
    repair=_repair,
    level_of=_level_of,
    nearest_level=_nearest_level,
    fingerprint=symmetry_free_hash,
    explain=_explain,
    hint=_hint,
    clauses=cnf.plain_clauses,
    proof=solvers.certificate,
    check=rules.check,
    picture=rules.picture,
    position=rules.picture,
)
