"""Akari behind the Game protocol."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from lampwright_solver.akari import generation, rules
from lampwright_solver.akari.bitboard import from_rows
from lampwright_solver.akari.deduction import all_moves, lookahead_moves, rate
from lampwright_solver.akari.formats import NOTATIONS, SPELLING
from lampwright_solver.akari.levels import LEVELS, level_of
from lampwright_solver.akari.position import Position
from lampwright_solver.akari.proof import BoardSolver, BudgetSpent
from lampwright_solver.akari.steps import steps
from lampwright_solver.akari.walls import SYMMETRIES
from lampwright_solver.grid import (
    require_generated_size,
    require_on_board,
    spoken,
    symmetry_free_hash,
)
from lampwright_solver.notation import Notation
from lampwright_solver.values import (
    Board,
    Hint,
    Puzzle,
    PuzzleError,
    Recipe,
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

    def settle(self, recipe: Recipe) -> Recipe:
        _require_no_stage(recipe.stage)
        side = LEVELS[recipe.level].side
        width, height = recipe.size or (side, side)
        require_generated_size(width, height, 4, 100, self.title)
        black = 22 if recipe.black is None else recipe.black
        if not 0 < black < 100:
            raise PuzzleError(
                f"a puzzle needs both black and white squares, so it cannot be {black:g}% black"
            )
        symmetry = "half-turn" if recipe.symmetry is None else recipe.symmetry
        if symmetry not in SYMMETRIES:
            raise PuzzleError(
                f"{symmetry!r} is not a symmetry; choose from {', '.join(SYMMETRIES)}"
            )
        if symmetry == "quarter-turn" and width != height:
            raise PuzzleError(f"quarter-turn symmetry needs a square board, not {width}×{height}")
        return replace(recipe, size=(width, height), black=black, symmetry=symmetry, stage=None)

    def generate(self, recipe: Recipe, seed: int) -> Puzzle:
        return generation.generate(recipe, seed)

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

    def at_stage(self, puzzle: Puzzle, stage: int | None) -> Puzzle:
        _require_no_stage(stage)
        return puzzle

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

    def score(self, puzzle: Puzzle, answer: Squares, time_ms: int) -> None:
        return None

    def picture(self, board: Board, solution: Squares | None) -> Sequence[Sequence[Tile]]:
        bulbs, lit = set(solution or ()), rules.lit_by(board, solution or ())

        def tile(square: tuple[int, int], symbol: str) -> Tile:
            if symbol != rules.WHITE:
                return Tile("black", symbol.replace(rules.BLANK, ""))
            return Tile(
                "yellow" if square in lit else "white", mark="disc" if square in bulbs else None
            )

        return [[tile((r, c), s) for c, s in enumerate(row)] for r, row in enumerate(board.rows)]


def _require_no_stage(stage: int | None) -> None:
    if stage not in (None, 1):
        raise PuzzleError(f"Akari is not played in stages, so it has no stage {stage}")
