"""The files that the player's page loads, read once."""

import gzip
from collections.abc import Callable
from functools import cache, partial
from hashlib import blake2b
from pathlib import Path

import brotli
from pydantic_core import from_json, to_json

from lampwright.api.pages.lessons import lessons
from lampwright_solver.games import GAMES
from lampwright_solver.wording import LANGUAGES, language_named

FOLDER = Path(__file__).parents[2] / "player"
TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".png": "image/png"}
ENCODINGS: dict[str, Callable[[bytes], bytes]] = {
    "br": brotli.compress,
    "gzip": partial(gzip.compress, mtime=0),
}
"""The smallest first. Browsers ask for Brotli only over HTTPS and on localhost."""
_WORKER = FOLDER / "worker.js"


@cache
def contents() -> dict[str, bytes]:
    """Every file by its name, with modules for each game and language that the solver words."""
    paths = sorted(path for path in FOLDER.rglob("*") if path.suffix in TYPES and path != _WORKER)
    found = {path.relative_to(FOLDER).as_posix(): path.read_bytes() for path in paths}
    for name, game in GAMES.items():
        examples = from_json((FOLDER / "games" / name / "examples.json").read_bytes())
        for code in LANGUAGES:
            words, folder = language_named(code), f"languages/{code}/{name}"
            titles = {key: words.technique(key).title for key in game.techniques}
            found[f"{folder}/techniques.js"] = _module(titles)
            found[f"{folder}/lessons.js"] = _module(lessons(game, examples, words))
    return found


@cache
def compressed(name: str, encoding: str) -> bytes:
    return ENCODINGS[encoding](contents()[name])


@cache
def worker() -> bytes:
    return _WORKER.read_bytes()


@cache
def edition() -> str:
    """Names this set of files, so that a browser keeps them and never mixes two releases."""
    parts = [*contents().values(), worker(), (FOLDER / "page.html").read_bytes()]
    return blake2b(b"".join(parts), digest_size=5).hexdigest()


def _module(value: object) -> bytes:
    return b"export default %b;\n" % to_json(value)
