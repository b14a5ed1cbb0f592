"""The files that the player's page loads, read or made once."""

import gzip
from collections.abc import Callable
from functools import cache, partial
from hashlib import blake2b
from itertools import product, takewhile
from pathlib import Path

import brotli
from pydantic_core import from_json, to_json

from lampwright_solver import explain
from lampwright_solver.games import GAMES, Game
from lampwright_solver.values import Board, Record
from lampwright_solver.wording import LANGUAGES, language_named

FOLDER = Path(__file__).parents[2] / "player"
TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".png": "image/png"}
ENCODINGS: dict[str, Callable[[bytes], bytes]] = {
    "br": brotli.compress,
    "gzip": partial(gzip.compress, mtime=0),
}
"""The smallest first. Browsers ask for Brotli only over HTTPS and on localhost."""
WORKER = (FOLDER / "worker.js").read_bytes()


@cache
def contents() -> dict[str, bytes]:
    """Every file by its name, with modules for each game and language that the solver words."""
    paths = sorted(path for path in FOLDER.rglob("*") if path.suffix in TYPES)
    found = {path.relative_to(FOLDER).as_posix(): path.read_bytes() for path in paths}
    del found["worker.js"]
    for game, code in product(GAMES.values(), LANGUAGES):
        lessons, folder = _lessons(game, code), f"languages/{code}/{game.name}"
        titles = {lesson["name"]: lesson["title"] for lesson in lessons}
        found[f"{folder}/techniques.js"] = b"export default %b;\n" % to_json(titles)
        found[f"{folder}/lessons.js"] = b"export default %b;\n" % to_json(lessons)
    return found


@cache
def compressed(name: str, encoding: str) -> bytes:
    return ENCODINGS[encoding](contents()[name])


@cache
def edition() -> str:
    """Names this set of files, so that a browser keeps them and never mixes two releases."""
    parts = [*contents().values(), WORKER, (FOLDER / "page.html").read_bytes()]
    return blake2b(b"".join(parts), digest_size=5).hexdigest()


def _lessons(game: Game, code: str) -> list[Record]:
    """A lesson for each technique: the solver's own steps and words, on small example boards."""
    examples = from_json((FOLDER / "games" / game.name / "examples.json").read_bytes())
    words = language_named(code)
    return [
        {
            "name": name,
            "title": words.technique(name).title,
            "stars": technique.stars,
            "moral": words.technique(name).idea,
            "practice": examples[name]["practice"],
            "boards": [_worked(game, name, board, code) for board in examples[name]["boards"]],
        }
        for name, technique in game.techniques.items()
    ]


def _worked(game: Game, technique: str, example: Record, code: str) -> Record:
    """The board as it stands when the technique is first needed, and up to `steps` uses of it."""
    steps = explain(Board(game.name, tuple(example["rows"])), language=code)
    before = list(takewhile(lambda step: step.technique != technique, steps))
    uses = list(takewhile(lambda step: step.technique == technique, steps[len(before) :]))
    return {
        "rows": example["rows"],
        "start": {
            "answer": [square for step in before for square in step.place],
            "dots": [square for step in before for square in step.close],
        },
        "steps": [step.record() for step in uses[: example.get("steps", 1)]],
    }
