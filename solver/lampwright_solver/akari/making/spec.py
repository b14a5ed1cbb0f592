"""What to make, and the three levels."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil
from numbers import Real
from typing import Any, ClassVar

from lampwright_solver.akari.making.scatter import SYMMETRIES
from lampwright_solver.options import DEFAULT_LEVEL, level_named, require_known, size_between
from lampwright_solver.values import PuzzleError

_OPTIONS = ("level", "size", "black", "symmetry")


@dataclass(frozen=True)
class AkariSpec:
    game: ClassVar[str] = "akari"

    level: str
    size: tuple[int, int]
    grade: str
    removed: Fraction
    """The share of the numbers to take away. At 1, every number that can be spared goes."""
    black: float = 22
    """The percentage of black squares."""
    symmetry: str = "half-turn"

    def options(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _OPTIONS}

    def fewest_numbers(self, walls: int) -> int:
        return walls - ceil(walls * self.removed)


LEVELS: Mapping[str, AkariSpec] = {
    "easy": AkariSpec("easy", (7, 7), "basic", removed=Fraction(0)),
    "medium": AkariSpec("medium", (9, 9), "overlap", removed=Fraction(1, 3)),
    "hard": AkariSpec("hard", (10, 10), "lookahead", removed=Fraction(1)),
}


def spec_from(options: Mapping[str, Any]) -> AkariSpec:
    require_known(options, _OPTIONS, "Akari")
    level = level_named(options.get("level", DEFAULT_LEVEL), LEVELS)
    size = size_between(options.get("size", level.size), 4, 100, "Akari")
    black = _black(options.get("black", level.black))
    symmetry = _symmetry(options.get("symmetry", level.symmetry), *size)
    return replace(level, size=size, black=black, symmetry=symmetry)


def _black(value: object) -> float:
    if not isinstance(value, Real):
        raise PuzzleError(f"black must be a percentage, not {value!r}")
    if not 0 < (black := float(value)) < 100:
        raise PuzzleError(
            f"a puzzle needs both black and white squares, so it cannot be {black:g}% black"
        )
    return black


def _symmetry(name: object, width: int, height: int) -> str:
    if not isinstance(name, str) or name not in SYMMETRIES:
        raise PuzzleError(f"{name!r} is not a symmetry; choose from {', '.join(SYMMETRIES)}")
    if name == "quarter-turn" and width != height:
        raise PuzzleError(f"quarter-turn symmetry needs a square board, not {width}×{height}")
    return name
