"""What to make, and the three levels."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from lampwright_solver.lightsout.algebra import panel
from lampwright_solver.options import (
    DEFAULT_LEVEL,
    level_named,
    option_names,
    require_known,
    size_between,
    whole,
)
from lampwright_solver.values import MAX_STAGE, PuzzleError

MAX_SIDE = 50
MIN_PAR = 3
_OPTIONS = option_names("lightsout")


class LightsOutSpec(NamedTuple):
    level: str
    size: tuple[int, int]
    first_scramble: int
    scramble_growth: int
    first_move_limit: int
    stage: int = 1

    @property
    def game(self) -> str:
        return "lightsout"

    def options(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _OPTIONS}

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
    require_known(options, _OPTIONS, "Lights Out")
    level = level_named(options.get("level", DEFAULT_LEVEL), LEVELS)
    width, height = size_between(options.get("size", level.size), 2, MAX_SIDE, "Lights Out")
    if not panel(width, height).searchable:
        raise PuzzleError(
            f"a {width}×{height} Lights Out board has too many solutions to find its par; "
            "choose another size"
        )
    return level._replace(size=(width, height)).at_stage(whole(options.get("stage", 1), "stage"))
