"""What many views need: finding what a request names, and holding it to its limits."""

import re
from collections.abc import Callable
from functools import partial, wraps
from typing import ParamSpec, TypeVar

from flask import request
from werkzeug.exceptions import NotFound, TooManyRequests

from lampwright import tasks
from lampwright.api.children import OutOfTime
from lampwright.api.service import service
from lampwright_solver.formats.reading import Entry, Legend
from lampwright_solver.games import Game, game_named
from lampwright_solver.values import ID_PATTERN, Puzzle, PuzzleError

_SMALL_BODY_BYTES = 4096

_Arguments = ParamSpec("_Arguments")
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


def rate_limited(view: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """For each route that writes or computes. Goes above the inputs, to count bad ones too."""

    @wraps(view)
    def limited(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        refund = service().spend(view.__name__)
        try:
            return view(*args, **kwargs)
        except TooManyRequests:
            # A further limit refused it. Only the parsing of a large body is still worth a charge.
            is_chunked = "Transfer-Encoding" in request.headers
            if not is_chunked and (request.content_length or 0) <= _SMALL_BODY_BYTES:
                refund()
            raise

    vars(limited)["rate_limited"] = True
    return limited
