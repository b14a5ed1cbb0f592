"""The browser player: one page for every route, and the files that the page loads."""

import gzip
from functools import cache
from hashlib import blake2b
from pathlib import Path

from apiflask import APIBlueprint
from flask import Response, render_template, request
from werkzeug.exceptions import NotFound

from lampwright.api.service import find_puzzle
from lampwright.bank import Unavailable
from lampwright_solver.games import GAMES, LEVELS

_FOLDER = Path(__file__).parents[1] / "player"
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'"
)

blueprint = APIBlueprint("player", __name__, enable_openapi=False, template_folder=str(_FOLDER))


@blueprint.get("/")
def home() -> Response:
    return _page()


@blueprint.get(f"/<any({','.join(GAMES)}):game>", strict_slashes=False)
def game_page(game: str) -> Response:
    return _page(game=game)


@blueprint.get("/p/<puzzle_id>")
def puzzle_page(puzzle_id: str) -> Response:
    """The page explains a failure itself; the status is for link checkers and caches."""
    try:
        return _page(find_puzzle(puzzle_id).board.game, puzzle_id)
    except NotFound:
        return _page(puzzle_id=puzzle_id, status=404)
    except Unavailable:
        return _page(puzzle_id=puzzle_id, status=503)


@blueprint.get("/player/<edition>/<path:name>")
def file(edition: str, name: str) -> Response:
    if name not in _files():
        raise NotFound(f"the player has no file {name[:100]!r}")
    response = Response(mimetype=_TYPES[Path(name).suffix])
    response.vary.add("Accept-Encoding")
    if request.accept_encodings["gzip"]:
        response.data, response.content_encoding = _gzipped(name), "gzip"
    else:
        response.data = _files()[name]
    # During an upgrade a page may ask for another release's files; these must not pass for them.
    lasting = edition == _edition()
    response.headers["Cache-Control"] = "max-age=31536000, immutable" if lasting else "no-store"
    return response


@blueprint.after_request
def _restrict(response: Response) -> Response:
    framing = "" if _embedded() else "; frame-ancestors 'self'"
    response.headers["Content-Security-Policy"] = _POLICY + framing
    response.headers["X-Content-Type-Options"] = "nosniff"
    return response


def _page(game: str = "", puzzle_id: str = "", status: int = 200) -> Response:
    html = render_template(
        "page.html",
        files=f"{request.script_root}/player/{_edition()}",
        shared_modules=[name for name in _files() if name.startswith("core/")],
        games={name: each.title for name, each in GAMES.items()},
        levels=LEVELS,
        game=game,
        puzzle_id=puzzle_id,
        embedded=_embedded(),
    )
    return Response(html, status, {"Cache-Control": "no-cache"})


def _embedded() -> bool:
    return request.args.get("embed") == "1"


@cache
def _files() -> dict[str, bytes]:
    paths = sorted(path for path in _FOLDER.rglob("*") if path.suffix in _TYPES)
    return {path.relative_to(_FOLDER).as_posix(): path.read_bytes() for path in paths}


@cache
def _gzipped(name: str) -> bytes:
    return gzip.compress(_files()[name], mtime=0)


@cache
def _edition() -> str:
    """Names this set of files, so that a browser keeps them and never mixes two releases."""
    return blake2b(b"".join(_files().values()), digest_size=5).hexdigest()
