"""A run: each stage's move limit, and the score for clearing it."""

from dataclasses import replace

from lampwright_solver.lightsout.spec import LEVELS, LightsOutSpec
from lampwright_solver.values import MAX_STAGE, Facts, Puzzle, PuzzleError, Squares


class Runs:
    def at_stage(self, puzzle: Puzzle, stage: int | None) -> Puzzle:
        if puzzle.level is None:
            return replace(puzzle, facts={**puzzle.facts, "stage": None, "move_limit": None})
        level, par = LEVELS[puzzle.level], len(puzzle.solution)
        if stage is None:
            stage = next(n for n in range(1, MAX_STAGE + 1) if level.at_stage(n).scramble >= par)
        return replace(puzzle, facts=facts_of(level.at_stage(stage), par))

    def score(self, puzzle: Puzzle, answer: Squares, time_ms: int) -> int:
        moves, limit = len(answer), puzzle.facts["move_limit"]
        stage = int(puzzle.facts["stage"] or 1)
        if limit is not None and moves > int(limit):
            raise PuzzleError(f"{moves} moves are over the limit of {limit} at stage {stage}")
        side = max(puzzle.board.width, puzzle.board.height)
        return max(60, 280 + 36 * stage + 28 * side - 2 * (time_ms // 1000) - 8 * moves)


def facts_of(spec: LightsOutSpec, par: int) -> Facts:
    if par > spec.move_limit:
        raise PuzzleError(
            f"the board needs {par} moves, and stage {spec.stage} allows {spec.move_limit}"
        )
    return {"par": par, "stage": spec.stage, "move_limit": spec.move_limit}
