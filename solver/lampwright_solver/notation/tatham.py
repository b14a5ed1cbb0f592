"""What the game IDs of all Simon Tatham's puzzles share: `WIDTHxHEIGHT[options]:body`."""

import re

from lampwright_solver.notation import declared_size
from lampwright_solver.values import PuzzleError

_PAGE = re.compile(r"(\w+)\.html#$")


def id_pattern(body: str) -> re.Pattern[str]:
    """Finds an ID alone, in a sentence, or in a link to its game's web page."""
    return re.compile(rf"(?<![\w.])(?P<width>[0-9]++)x(?P<height>[0-9]++)[a-z0-9]*+(?::|%3A){body}")


def size_of(match: re.Match[str], page: str, max_side: int) -> tuple[int, int]:
    # Several of the games have IDs that look alike, so a link's page has the last word.
    linked = _PAGE.search(match.string[max(0, match.start() - 30) : match.start()])
    if linked and linked[1] != page:
        raise PuzzleError(f"the link is to {linked[1]}, and this is no ID of a supported game")
    return declared_size(match["width"], match["height"], max_side)
