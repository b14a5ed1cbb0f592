"""What a setter decides about a puzzle's numbers, where the request leaves it open."""

from random import Random
from typing import NamedTuple

from lampwright_solver.akari.making.chance import by_weight
from lampwright_solver.akari.making.spec import CRAFTED, DIGITS, AkariSpec

# The digits that may show, and how often each choice is made.
_PALETTES = {DIGITS: 80, "012": 5, "123": 5, "12": 5, "01": 3, "13": 1, "23": 1}
# The digits that are taken away first, in order. What is not named tends to stay.
_DISLIKES = {"": 4, "0": 3, "043": 2, "0432": 2, "1": 0.5}
# A theme is lost on a board with more squares than this, and is slow to make there.
_THEMED_AREA = 400
_SYMMETRIC_SHARE = 0.2


class Taste(NamedTuple):
    digits: str
    dislikes: str
    symmetric: bool
    """Whether the numbers stand as symmetrically as the walls."""


def choose_taste(spec: AkariSpec, random: Random) -> Taste:
    if spec.style != CRAFTED:
        return Taste(spec.numbers or DIGITS, "", symmetric=False)
    themed = not spec.level and not spec.walls and spec.size[0] * spec.size[1] <= _THEMED_AREA
    symmetric = themed and random.random() < _SYMMETRIC_SHARE
    palette = by_weight(_PALETTES, random) if themed and not symmetric else DIGITS
    return Taste(spec.numbers or palette, by_weight(_DISLIKES, random), symmetric)
