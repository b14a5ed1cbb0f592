"""Sizes of paper. Lengths are in points."""

import re
from typing import NamedTuple

from lampwright_solver.values import PuzzleError

INCH = 72
MM = INCH / 25.4
SHORTEST_SIDE, LONGEST_SIDE = 4 * INCH, 18 * INCH

_NAMED = {"a4": "210x297mm", "a5": "148x210mm", "letter": "8.5x11"}
_SIDE = r"(\d{1,4}(?:[.,]\d{1,4})?)"
_SIZE = re.compile(rf'{_SIDE}(?:mm|in|")?[x×]{_SIDE}(mm|in|")?')


class Paper(NamedTuple):
    width: float
    height: float


def paper_named(name: str) -> Paper:
    """From a4, a5, letter, or a width and a height such as 8x10 (inches) or 148x210mm."""
    text = "".join(name.lower().split())
    if not (match := _SIZE.fullmatch(_NAMED.get(text, text))):
        raise PuzzleError(
            f"{name[:40]!r} is not a size of paper; write {', '.join(_NAMED)}, "
            "or width x height, such as 8x10 in inches or 148x210mm"
        )
    unit = MM if "mm" in match[0] else INCH
    paper = Paper(*(float(side.replace(",", ".")) * unit for side in match.group(1, 2)))
    if not all(SHORTEST_SIDE <= side <= LONGEST_SIDE for side in paper):
        raise PuzzleError(
            f"each side of the paper must be from 4 to 18 inches (102 to 457 mm), unlike {name}; "
            "a size is in inches unless it ends in mm"
        )
    return paper
