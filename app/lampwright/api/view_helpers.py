"""What many views need: finding what a request names, and working on what it sends."""

import re
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from flask import request
from werkzeug.exceptions import NotFound

from lampwright import tasks
from lampwright.api.children import OutOfTime
from lampwright.api.service import service
from lampwright_solver.formats.reading import Entry, Legend
from lampwright_solver.games import Game, game_named
from lampwright_solver.values import ID_PATTERN, Puzzle, PuzzleError

_Result = TypeVar("_Result")


def bearer() -> str | None:
    """The key or the token that came with the request."""
    scheme, _, secret = request.environ.get("HTTP_AUTHORIZATION", "").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


def find_game(name: str) -> Game:
    try:
        return game_named(name)
    except PuzzleError as error:
        raise NotFound(str(error)) from error


def find_puzzle(puzzle_id: str) -> Puzzle:
    if not re.fullmatch(ID_PATTERN, puzzle_id):
        raise NotFound(f"{puzzle_id[:40]!r} is not an id, which is 16 characters of a-z and 2-7")
    if puzzle := service().bank.puzzles.get(puzzle_id):
        return puzzle
    raise NotFound(f"there is no puzzle with the id {puzzle_id!r}")


def read_puzzle(text: str, game: str | None = None, symbols: str | None = None) -> Entry:
    shared, legend = service(), Legend.of(game, symbols)
    read = partial(tasks.read_one, text, shared.settings.solve_max_side, legend)
    return shared.guest_children.run(read)


def in_time(task: Callable[[], _Result], advice: str) -> _Result:
    """For a client's own board or order. Trying again would not help, so too slow is not 503."""
    try:
        return service().guest_children.run(task)
    except OutOfTime:
        seconds = service().settings.solve_seconds
        raise PuzzleError(f"this takes more than the server's {seconds:g} s; {advice}") from None
