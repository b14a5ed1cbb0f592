"""What a setter decides about a puzzle's numbers, where the request leaves it open."""

from random import Random
from typing import NamedTuple

from lampwright_solver.akari.making.chance import by_weight
from lampwright_solver.akari.making.spec import CRAFTED, DIGITS, AkariSpec
from lampwright_solver.akari.making.walls.design import SMALL_AREA

# Each table says how often a choice is made.
_DIGITS = {DIGITS: 82, "123": 5, "012": 4, "12": 4, "01": 2, "13": 2, "23": 2}
_AIMS_ON_SMALL_BOARDS = {"1": 2, "01112": 3, "12": 1, "01": 2, "012": 2, "1223": 1.5}
_AIMS_ON_LARGE_BOARDS = {"1": 10, "01112": 1, "12": 1, "011": 1, "1223": 0.5}
_DISLIKES = {"": 2, "43": 2, "432": 3, "4302": 3, "1": 0.5}
_SYMMETRIC_ON_SMALL_BOARDS, _SYMMETRIC_ON_LARGE_BOARDS = 0.16, 0.07
# On a board with more squares, a theme is lost on the solver, and is slow to make.
_THEMED_AREA = 400


class Taste(NamedTuple):
    digits: str
    """Those that may show."""
    aims: str
    """Those that planting tries for, each as often as it is written."""
    dislikes: str = ""
    """Those that are taken away first, in order."""
    symmetric: bool = False
    """Whether the numbers stand in symmetric pairs."""


def choose_taste(spec: AkariSpec, random: Random) -> Taste:
    digits = spec.numbers or DIGITS
    if spec.style != CRAFTED:
        return Taste(digits, digits)
    area, symmetric = spec.size[0] * spec.size[1], False
    small = area <= SMALL_AREA
    if area <= _THEMED_AREA and not (spec.level or spec.walls or spec.numbers):
        share = _SYMMETRIC_ON_SMALL_BOARDS if small else _SYMMETRIC_ON_LARGE_BOARDS
        symmetric = random.random() < share
        digits = DIGITS if symmetric else by_weight(_DIGITS, random)
    aims = by_weight(_AIMS_ON_SMALL_BOARDS if small else _AIMS_ON_LARGE_BOARDS, random)
    return Taste(
        digits, aims if digits == DIGITS else digits, by_weight(_DISLIKES, random), symmetric
    )
