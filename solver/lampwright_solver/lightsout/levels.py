"""The sizes, scrambles and move limits of a run."""

from dataclasses import dataclass

from lampwright_solver.values import Facts, PuzzleError

MIN_PAR = 3
MAX_STAGE = 999


@dataclass(frozen=True)
class Level:
    side: int
    first_scramble: int
    scramble_growth: int
    first_move_limit: int

    def scramble(self, stage: int) -> int:
        return self.first_scramble + self.scramble_growth * (stage - 1)

    def first_stage_for(self, par: int) -> int:
        return next(stage for stage in range(1, MAX_STAGE + 1) if self.scramble(stage) >= par)

    def facts(self, par: int, stage: int) -> Facts:
        require_stage(stage)
        move_limit = self.first_move_limit + 2 * (stage - 1)
        if par > move_limit:
            raise PuzzleError(f"the board needs {par} moves, and stage {stage} allows {move_limit}")
        return {"par": par, "stage": stage, "move_limit": move_limit}


LEVELS = {
    "easy": Level(side=4, first_scramble=8, scramble_growth=1, first_move_limit=22),
    "medium": Level(side=5, first_scramble=12, scramble_growth=2, first_move_limit=26),
    "hard": Level(side=6, first_scramble=18, scramble_growth=2, first_move_limit=30),
}


def require_stage(stage: int) -> None:
    if not 1 <= stage <= MAX_STAGE:
        raise PuzzleError(f"stage must be from 1 to {MAX_STAGE}, not {stage}")
