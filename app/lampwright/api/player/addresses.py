"""The page that a mistyped address was meant for."""

import re

from lampwright.bank.schedule.definitions import NAME_PATTERN
from lampwright_solver.games import GAMES
from lampwright_solver.values import ID_PATTERN

_PAGES = {"": "/", "indexhtml": "/"} | {
    name: f"/{name}" for name in ("me", "groups", "learn", "create", "editor", *GAMES)
}
_PUZZLE = re.compile(rf"/+p/+({ID_PATTERN})\W*")
_SERIES = re.compile(rf"/+s/+({NAME_PATTERN})\W*")
_LESSON = re.compile(rf"/+learn/+({'|'.join(GAMES)})(?:/+([a-z_]+))?\W*")


def meant_path(path: str) -> str | None:
    """Forgives capitals, hyphens, stray slashes, and the punctuation that follows a pasted link."""
    path = path.lower()
    if found := _PUZZLE.fullmatch(path):
        return f"/p/{found[1]}"
    if found := _SERIES.fullmatch(path):
        return f"/s/{found[1]}"
    if found := _LESSON.fullmatch(path):
        return f"/learn/{found[1]}/{found[2]}" if found[2] else "/learn"
    return _PAGES.get(re.sub(r"[\W_]", "", path))
