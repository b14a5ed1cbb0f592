"""What to make, the three levels, and the stages and scores of a run."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from lampwright_solver.lightsout.algebra import panel
from lampwright_solver.options import DEFAULT_LEVEL, choice, size_between, whole_number
from lampwright_solver.values import MAX_STAGE, Facts, Puzzle, PuzzleError, Squares

MAX_SIDE = 50
MIN_PAR = 3


class LightsOutSpec(NamedTuple):
    level: str
    size: tuple[int, int]
    first_scramble: int
    scramble_growth: int
    first_move_limit: int
    stage: int = 1
    game: str = "lightsout"

    def options(self) -> dict[str, Any]:
        return {"level": self.level, "size": self.size, "stage": self.stage}

    @property
    def scramble(self) -> int:
        """How many random presses make a board."""
        return self.first_scramble + self.scramble_growth * (self.stage - 1)

    @property
    def move_limit(self) -> int:
        return self.first_move_limit + 2 * (self.stage - 1)

    def at_stage(self, stage: int) -> "LightsOutSpec":
        if not 1 <= stage <= MAX_STAGE:
            raise PuzzleError(f"stage must be from 1 to {MAX_STAGE}, not {stage}")
        return self._replace(stage=stage)


LEVELS: Mapping[str, LightsOutSpec] = {
    "easy": LightsOutSpec("easy", (4, 4), 8, scramble_growth=1, first_move_limit=22),
    "medium": LightsOutSpec("medium", (5, 5), 12, scramble_growth=2, first_move_limit=26),
    "hard": LightsOutSpec("hard", (6, 6), 18, scramble_growth=2, first_move_limit=30),
}


def spec_from(options: Mapping[str, Any]) -> LightsOutSpec:
    level = LEVELS[choice(options.get("level", DEFAULT_LEVEL), LEVELS, "level")]
    width, height = size_between(options.get("size", level.size), 2, MAX_SIDE, "Lights Out")
    if not panel(width, height).searchable:
        raise PuzzleError(
            f"a {width}×{height} Lights Out board has too many solutions to find its par; "
            "choose another size"
        )
    return level._replace(size=(width, height)).at_stage(
        whole_number(options.get("stage", 1), "stage")
    )


def at_stage(puzzle: Puzzle, stage: int | None) -> Puzzle:
    if puzzle.level is None:
        return replace(puzzle, facts={**puzzle.facts, "stage": None, "move_limit": None})
    level, par = LEVELS[puzzle.level], len(puzzle.solution)
    if stage is None:
        stage = next(n for n in range(1, MAX_STAGE + 1) if level.at_stage(n).scramble >= par)
    return replace(puzzle, facts=facts_of(level.at_stage(stage), par))


def score(puzzle: Puzzle, answer: Squares, time_ms: int) -> int:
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
