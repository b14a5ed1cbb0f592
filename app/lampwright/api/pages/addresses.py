"""The page that a mistyped address was meant for."""

import re

from flask import Response, request

from lampwright.bank.schedule.definitions import NAME_PATTERN
from lampwright_solver.games import GAMES
from lampwright_solver.values import ID_PATTERN

_PAGES = {"": "/", "indexhtml": "/"} | {
    name: f"/{name}" for name in ("me", "groups", "learn", "create", "editor", "docs", *GAMES)
}
_PUZZLE = re.compile(rf"/+p/+({ID_PATTERN})\W*")
_SERIES = re.compile(rf"/+s/+({NAME_PATTERN})\W*")
_LESSON = re.compile(rf"/+learn/+({'|'.join(GAMES)})(?:/+([a-z_]+))?\W*")


def redirect_near_miss() -> Response | None:
    """A redirect to the page that was surely meant, if there is one."""
    path = _meant_path(request.path)
    if path in (None, request.path) or request.method not in ("GET", "HEAD"):
        return None
    query = f"?{request.query_string.decode('latin-1')}" if request.query_string else ""
    return Response(status=301, headers={"Location": f"{request.script_root}{path}{query}"})


def _meant_path(path: str) -> str | None:
    """Forgives capitals, hyphens, stray slashes, and the punctuation that follows a pasted link."""
    path = path.lower()
    if found := _PUZZLE.fullmatch(path):
        return f"/p/{found[1]}"
    if found := _SERIES.fullmatch(path):
        return f"/s/{found[1]}"
    if found := _LESSON.fullmatch(path):
        return f"/learn/{found[1]}/{found[2]}" if found[2] else "/learn"
    return _PAGES.get(re.sub(r"[\W_]", "", path))
