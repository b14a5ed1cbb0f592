"""What a setter decides about a puzzle's numbers, where the request leaves it open."""

from random import Random
from typing import NamedTuple

from lampwright_solver.akari.budget import Budget
from lampwright_solver.akari.making.chance import by_weight, one_of
from lampwright_solver.akari.making.spec import CRAFTED, DIGITS, AkariSpec
from lampwright_solver.akari.making.walls.design import SMALL_AREA

# A choice is made as often as it is written.
_AIMS = ("1", "1", "1", "1", "01", "01", "011", "01112", "01112", "12", "012")
_AIMS_ON_OBLONGS = ("01", "012", "012", "0112", "00123", "01123", "011223")
_AIMS_OF_LEVELS = ("1", "01", "012", "12", "01112", "01123", "1223")
_DISLIKES = ("", "432", "432", "4302", "4320")
_FEW_DIGITS = ("1", "1", "2", "01", "01", "01", "12", "02", "012", "012", "13")
_IDEAS = {"none": 60, "symmetric": 8, "few digits": 16, "every wall": 8, "hard opening": 24}
# On a board with more squares, an idea is lost on the solver, and is slow to make.
_AREA_FOR_IDEAS = 400
# Tasteful numbers leave many spots that are too hard. Past this area, mending them takes too long.
_TASTEFUL_AREA = 1000


class Taste(NamedTuple):
    digits: str
    """Those that may show."""
    aims: str
    """Those that planting tries for, each as often as it is written."""
    dislikes: str = ""
    """Those that are taken away first, in order."""
    idea: str = "none"
    """One of _IDEAS. A hard opening has a key step before any bulb."""
    generous: bool = False
    """Whether numbers that give their bulbs away are as welcome as any."""


class Attempt(NamedTuple):
    """What planting, thinning and judging share."""

    spec: AkariSpec
    """The one that is aimed at, which may be narrower than the request."""
    taste: Taste
    random: Random
    budget: Budget


def choose_taste(spec: AkariSpec, random: Random) -> Taste:
    digits = spec.numbers or DIGITS
    if spec.style != CRAFTED or spec.area > _TASTEFUL_AREA:
        return Taste(digits, digits)
    small, idea = spec.area <= SMALL_AREA, "none"
    is_free = not (spec.level or spec.walls or spec.numbers)
    if is_free and spec.area <= _AREA_FOR_IDEAS and (small or random.random() < 0.25):
        idea = by_weight(_IDEAS, random)
    # A board with every number is seldom hard, and an easy one has no key step to open with.
    if idea == ("every wall" if spec.stars[0] > 2 else "hard opening"):
        idea = "none"
    if idea == "few digits":
        digits = one_of(_FEW_DIGITS, random)
    elif idea == "hard opening":  # A 0 or a 4 would open the board at once.
        digits = one_of(("12", "123"), random)
    # As in published puzzles, large square boards favour 1s, and large oblong ones mix freely.
    is_oblong = not small and spec.size[0] != spec.size[1]
    if spec.level:
        aims = one_of(_AIMS_OF_LEVELS, random)
    else:
        aims = one_of(_AIMS if small else _AIMS_ON_OBLONGS if is_oblong else ("1",), random)
    generous = is_free and random.random() < (0.5 if is_oblong else 0.1)
    dislikes = one_of(_DISLIKES, random)
    return Taste(digits, aims if set(aims) <= set(digits) else digits, dislikes, idea, generous)
