"""What a setter decides about a puzzle's numbers, where the request leaves it open."""

from random import Random
from typing import NamedTuple

from lampwright_solver.akari.making.chance import by_weight
from lampwright_solver.akari.making.spec import CRAFTED, DIGITS, AkariSpec
from lampwright_solver.akari.making.walls.design import SMALL_AREA

# Each table says how often a choice is made.
_FEW_DIGITS = {"123": 3, "012": 3, "12": 3, "01": 2, "02": 1.5, "03": 1, "13": 1.5, "23": 2}
_AIMS_ON_SMALL_BOARDS = {"1": 2, "01112": 2, "12": 1, "01": 2, "012": 2, "1223": 1, "0023": 2}
_AIMS_ON_LARGE_BOARDS = {"1": 14, "01112": 1, "12": 0.5, "011": 1}
_DISLIKES_ON_SMALL_BOARDS = {"": 3, "43": 1, "432": 2, "4302": 1, "1": 2}
_DISLIKES_ON_LARGE_BOARDS = {"": 1, "3": 2, "432": 3, "4302": 2}
# How often the numbers are symmetric, and just as often limited to a few digits.
_THEME_ON_SMALL_BOARDS, _THEME_ON_LARGE_BOARDS = 0.12, 0.04
# On a board with more squares, a theme is lost on the solver, and is slow to make.
_THEMED_AREA = 400
# Tasteful numbers leave many spots that are too hard. Past this area, mending them takes too long.
_TASTEFUL_AREA = 1000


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
    area, symmetric = spec.area, False
    if spec.style != CRAFTED or area > _TASTEFUL_AREA:
        return Taste(digits, digits)
    small = area <= SMALL_AREA
    if area <= _THEMED_AREA and not (spec.level or spec.walls or spec.numbers):
        theme = random.random() / (_THEME_ON_SMALL_BOARDS if small else _THEME_ON_LARGE_BOARDS)
        symmetric = theme < 1
        digits = by_weight(_FEW_DIGITS, random) if 1 <= theme < 2 else DIGITS
    aims = by_weight(_AIMS_ON_SMALL_BOARDS if small else _AIMS_ON_LARGE_BOARDS, random)
    dislikes = by_weight(_DISLIKES_ON_SMALL_BOARDS if small else _DISLIKES_ON_LARGE_BOARDS, random)
    return Taste(digits, aims if digits == DIGITS else digits, dislikes, symmetric)
