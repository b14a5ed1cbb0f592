"""Lights Out behind the Game protocol."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from lampwright_solver.grid import hash64, require_generated_size, spoken
from lampwright_solver.lightsout import rules
from lampwright_solver.lightsout.algebra import lights_of, panel
from lampwright_solver.lightsout.formats import NOTATIONS, SPELLING
from lampwright_solver.lightsout.levels import LEVELS, MIN_PAR, require_stage
from lampwright_solver.notation import Notation
from lampwright_solver.values import (
    Board,
    Hint,
    Puzzle,
    PuzzleError,
    Recipe,
    Square,
    Squares,
    Step,
    Tile,
    Verdict,
    Violation,
)

GENERATOR_VERSION = 1
_MAX_DRAWS = 1000


class LightsOut:
    name = "lightsout"
    title = "Lights Out"
    rules: Sequence[str] = (
        "Turn every tile dark. Lit tiles are printed white, and dark ones grey.",
        "Pressing a tile flips it and the tiles above, below, left and right of it. "
        "Nothing flips diagonally, and nothing wraps around the edge.",
        "The order of the presses does not matter, and two presses of one tile cancel out.",
        "Par is the fewest presses that clear the board. In the answers, a ring is a press.",
    )
    symbols = "01"
    spelling: Mapping[str, str] = SPELLING
    fact_names: Sequence[str] = ("par", "stage", "move_limit")
    max_side = 50
    notations: Sequence[Notation] = NOTATIONS

    def settle(self, recipe: Recipe) -> Recipe:
        if recipe.black is not None or recipe.symmetry is not None:
            raise PuzzleError("Lights Out has no black squares, so it takes no black or symmetry")
        side = LEVELS[recipe.level].side
        width, height = recipe.size or (side, side)
        require_generated_size(width, height, 2, self.max_side, self.title)
        if not panel(width, height).searchable:
            raise PuzzleError(
                f"a {width}×{height} Lights Out board has too many solutions to find its par; "
                "choose another size"
            )
        stage = 1 if recipe.stage is None else recipe.stage
        require_stage(stage)
        return replace(recipe, size=(width, height), stage=stage)

    def generate(self, recipe: Recipe, seed: int) -> Puzzle:
        assert recipe.size and recipe.stage, "the recipe must be settled"
        level, tiles = LEVELS[recipe.level], panel(*recipe.size)
        area = tiles.width * tiles.height
        random = Random(hash64(f"{self.name}/{recipe.level}/{recipe.stage}/{seed}") % 2**64)
        for _ in range(_MAX_DRAWS):
            scramble = 0
            for _ in range(level.scramble(recipe.stage)):
                scramble ^= 1 << int(random.random() * area)
            lights = tiles.flips(scramble)
            presses = tiles.squares(tiles.solve(lights) or 0)
            if (par := len(presses)) >= MIN_PAR:
                board, facts = Board(self.name, tiles.rows(lights)), level.facts(par, recipe.stage)
                return Puzzle(board, recipe.level, presses, par, facts, GENERATOR_VERSION, seed)
        raise PuzzleError(
            f"no scramble of a {tiles.width}×{tiles.height} board needed {MIN_PAR} presses or "
            "more; choose a larger size"
        )

    def solve(self, board: Board, *, grade: bool = True) -> Verdict:
        tiles = panel(board.width, board.height)
        presses = tiles.solve(lights_of(board.rows))
        if presses is None:
            return Verdict(board, "unsolvable", facts={"par": None})
        solution = tiles.squares(presses)
        par = len(solution) if tiles.searchable else None
        return Verdict(board, "solvable", solution, difficulty=len(solution), facts={"par": par})

    def level_of(self, verdict: Verdict) -> str | None:
        board = verdict.board
        fitting = (name for name, lv in LEVELS.items() if board.width == board.height == lv.side)
        return next(fitting, None) if len(verdict.solution or ()) >= MIN_PAR else None

    def nearest_level(self, puzzle: Puzzle) -> str:
        area = puzzle.board.width * puzzle.board.height
        return puzzle.level or min(LEVELS, key=lambda name: abs(LEVELS[name].side ** 2 - area))

    def at_stage(self, puzzle: Puzzle, stage: int | None) -> Puzzle:
        if puzzle.level is None:
            return replace(puzzle, facts={**puzzle.facts, "stage": None, "move_limit": None})
        level, par = LEVELS[puzzle.level], len(puzzle.solution)
        stage = level.first_stage_for(par) if stage is None else stage
        return replace(puzzle, facts=level.facts(par, stage))

    def fingerprint(self, board: Board) -> int:
        """Small boards are few, so turned and mirrored ones count as different."""
        return hash64("/".join((self.name, *board.rows)))

    def explain(self, verdict: Verdict) -> Sequence[Step]:
        presses = verdict.solution or ()
        return [_press(verdict.board, press, len(presses) - i) for i, press in enumerate(presses)]

    def hint(self, puzzle: Puzzle, answer: Squares, dots: Squares) -> Hint:
        if dots:
            raise PuzzleError("Lights Out has no dots")
        board = rules.play(puzzle.board, answer)
        presses = self.solve(board).solution
        if not presses:
            return Hint(Step("solved", "Every tile is dark: the board is solved."))
        return Hint(_press(board, presses[0], len(presses)))

    def check(self, board: Board, answer: Squares) -> Sequence[Violation]:
        return rules.check(board, answer)

    def score(self, puzzle: Puzzle, answer: Squares, time_ms: int) -> int:
        moves, limit = len(answer), puzzle.facts["move_limit"]
        stage = int(puzzle.facts["stage"] or 1)
        if limit is not None and moves > int(limit):
            raise PuzzleError(f"{moves} moves are over the limit of {limit} at stage {stage}")
        side = max(puzzle.board.width, puzzle.board.height)
        return max(60, 280 + 36 * stage + 28 * side - 2 * (time_ms // 1000) - 8 * moves)

    def picture(self, board: Board, solution: Squares | None) -> Sequence[Sequence[Tile]]:
        pressed = set(solution or ())
        return [
            [
                Tile(
                    "yellow" if tile == "1" else "grey", mark="ring" if (r, c) in pressed else None
                )
                for c, tile in enumerate(row)
            ]
            for r, row in enumerate(board.rows)
        ]


def _press(board: Board, press: Square, left: int) -> Step:
    rest = {1: "That clears the board.", 2: "One more press then clears the board."}.get(
        left, f"{left - 1} more presses then clear the board."
    )
    text = f"Press the tile at {spoken(press)}. {rest}"
    return Step("press", text, (press,), because=tuple(rules.flipped_by(board, press)), effort=1)
