"""Akari behind the Game protocol."""

from collections.abc import Mapping, Sequence
from typing import Any

from lampwright_solver.akari.board import rules
from lampwright_solver.akari.board.bitboard import from_rows
from lampwright_solver.akari.board.position import Position
from lampwright_solver.akari.formats import NOTATIONS, SPELLING
from lampwright_solver.akari.making import generation
from lampwright_solver.akari.making.levels import level_of
from lampwright_solver.akari.making.spec import LEVELS, AkariSpec, spec_from
from lampwright_solver.akari.reasoning.deduction import all_moves, lookahead_moves, rate
from lampwright_solver.akari.reasoning.steps import steps
from lampwright_solver.akari.sat.solvers import BoardSolver, BudgetSpent
from lampwright_solver.grid import (
    require_on_board,
    spoken,
    symmetry_free_hash,
)
from lampwright_solver.notation import Notation
from lampwright_solver.protocol import Runs
from lampwright_solver.values import (
    Board,
    Hint,
    Puzzle,
    Squares,
    Step,
    Tile,
    Verdict,
    Violation,
)


class Akari:
    name = "akari"
    title = "Akari"
    rules: Sequence[str] = (
        "Put bulbs on white squares until every white square is lit.",
        "A bulb lights its own square, and its row and column as far as a black square or the "
        "edge. No bulb may light another.",
        "A number says exactly how many bulbs touch its four sides. A black square without a "
        "number may have any.",
        "Each puzzle has one solution. In the answers, a circle is a bulb.",
    )
    symbols = ".#01234"
    spelling: Mapping[str, str] = SPELLING
    fact_names: Sequence[str] = ("grade",)
    max_side = 200
    notations: Sequence[Notation] = NOTATIONS
    levels = LEVELS
    runs: Runs | None = None

    def spec(self, options: Mapping[str, Any]) -> AkariSpec:
        return spec_from(options)

    def generate(self, spec: AkariSpec, seed: int) -> Puzzle:
        return generation.generate(spec, seed)

    def solve(self, board: Board, *, grade: bool = True) -> Verdict:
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
            return Verdict(board, "multiple", solution, layout.squares(other))
        if not grade:
            return Verdict(board, "unique", solution)
        needed, difficulty = rate(all_moves(Position.start(layout, numbers), bulbs))
        return Verdict(board, "unique", solution, difficulty=difficulty, facts={"grade": needed})

    def level_of(self, verdict: Verdict) -> str | None:
        return level_of(verdict)

    def nearest_level(self, puzzle: Puzzle) -> str:
        by_grade = {level.grade: name for name, level in LEVELS.items()}
        return puzzle.level or by_grade.get(str(puzzle.facts["grade"]), "hard")

    def fingerprint(self, board: Board) -> int:
        return symmetry_free_hash(board)

    def explain(self, verdict: Verdict) -> Sequence[Step]:
        if verdict.solution is None:
            return []
        position = Position.start(*from_rows(verdict.board.rows))
        moves = all_moves if verdict.sound else lookahead_moves
        return list(steps(position, moves(position, position.layout.mask(verdict.solution))))

    def hint(self, puzzle: Puzzle, answer: Squares, dots: Squares) -> Hint:
        require_on_board(puzzle.board, (*answer, *dots))
        position = Position.start(*from_rows(puzzle.board.rows))
        layout = position.layout
        bulbs, dotted, solution = map(layout.mask, (answer, dots, puzzle.solution))
        wrong_bulbs, wrong_dots = bulbs & ~solution, dotted & solution
        if mistakes := layout.squares(wrong_bulbs | wrong_dots):
            mark = "bulb" if mistakes[0] in layout.squares(wrong_bulbs) else "dot"
            others = len(mistakes) - 1
            more = {0: "", 1: ", and so is one other mark"}.get(
                others, f", and so are {others} other marks"
            )
            text = f"The {mark} at {spoken(mistakes[0])} is wrong{more}."
            return Hint(Step("mistake", text), mistakes)
        position.play(bulbs, dotted)
        solved = Step("solved", "Every square is lit: the puzzle is solved.")
        return Hint(next(steps(position, all_moves(position, solution)), solved))

    def check(self, board: Board, answer: Squares) -> Sequence[Violation]:
        return rules.check(board, answer)

    def picture(self, board: Board, solution: Squares | None) -> Sequence[Sequence[Tile]]:
        bulbs, lit = set(solution or ()), rules.lit_by(board, solution or ())

        def tile(square: tuple[int, int], symbol: str) -> Tile:
            if symbol != rules.WHITE:
                return Tile("black", symbol.replace(rules.BLANK, ""))
            return Tile(
                "yellow" if square in lit else "white", mark="disc" if square in bulbs else None
            )

        return [[tile((r, c), s) for c, s in enumerate(row)] for r, row in enumerate(board.rows)]
