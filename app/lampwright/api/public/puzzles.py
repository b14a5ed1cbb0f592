"""The bank's puzzles: a fresh one, and a known one's pictures, solution and hints."""

from contextlib import ExitStack
from functools import partial

from flask import Response, request
from werkzeug.exceptions import TooManyRequests

from lampwright import tasks
from lampwright.api import inputs, outputs, pictures
from lampwright.api.access import sender
from lampwright.api.children import OutOfTime
from lampwright.api.responses import CREDITS_SECONDS, DAY_SECONDS, cached, puzzle_record, uncached
from lampwright.api.routing import Routes, bearer, find_game, find_puzzle
from lampwright.api.service import NotChosen, service
from lampwright.bank.errors import NoPlayer
from lampwright.bank.stock.serving import Asker
from lampwright.bank.stock.shelves import Shelf, shelf_spec
from lampwright_solver import hint
from lampwright_solver.games import Spec
from lampwright_solver.values import Puzzle, PuzzleError

blueprint = Routes("puzzles", __name__, url_prefix="/v1", tag="Puzzles")


@blueprint.operation("GET", "/<game>/next", outputs.NextPuzzle, 401, 409, limited=True)
def next_puzzle(game: str, query: inputs.NextQuery) -> Response:
    """A fresh puzzle of a level, of a size and stars, or for a length of time

    With a player's token, one that they have not had, and by preference one that others have
    solved. Without, one that nobody has been served. When there can be no new one, the longest
    unseen instead.
    """
    name, player, shared = find_game(game).name, _player_id(), service()
    shelf = _shelf_taking(name, query.seconds, player, query) if query.seconds else query
    spec = shelf_spec(name, shelf.level, shelf.size, shelf.stars, stage=query.stage)
    if query.stars:
        tasks.require_within(spec, shared.settings.solve_max_side)
    puzzle = _serve(spec, player, query.attempt)
    expected_ms = shared.bank.expectations.of_puzzle(puzzle)
    return uncached(puzzle_record(puzzle) | {"expected_ms": expected_ms})


def _serve(spec: Spec, player: str | None, attempt: str | None) -> Puzzle:
    if attempt and not player:
        raise PuzzleError("attempt: it names a player's request, so send their token too")
    if request.method == "HEAD":
        raise NotChosen
    with ExitStack() as charge:
        try:
            refund = charge.enter_context(service().limits.new_puzzles.spending("new puzzles"))
            asker = Asker(player, attempt, refund=refund)
        except TooManyRequests as refusal:
            # The bank may yet have a puzzle to serve again, which needs no share.
            asker = Asker(player, attempt, over_share=refusal)
        return service().bank.next(spec, asker)


def _shelf_taking(game: str, seconds: int, player: str | None, query: inputs.NextQuery) -> Shelf:
    if query.level or query.size or query.stars:
        raise PuzzleError("seconds: it chooses the shelf, so leave out level, size and stars")
    bank, max_side = service().bank, service().settings.solve_max_side
    # A retry goes where it went before, though the stock or the model may have changed since.
    asked = player and query.attempt and bank.history.shelf_asked(player, game, query.attempt)
    return asked or bank.expectations.shelf_taking(game, seconds, player, max_side)


def _player_id() -> str | None:
    """An editor's client may send its key with every request."""
    try:
        return player.id if (player := sender()) else None
    except NoPlayer:
        if service().bank.keys.find(bearer() or ""):
            return None
        raise


@blueprint.operation("GET", "/puzzles/<id>", outputs.Puzzle, 304)
def get_puzzle(id: str) -> Response:
    """A puzzle by its id"""
    return cached(puzzle_record(find_puzzle(id)), CREDITS_SECONDS)


pictures.add_routes(
    blueprint,
    "/puzzles/<id>",
    "get",
    "A puzzle",
    lambda id, query: (find_puzzle(id), DAY_SECONDS),
    [pictures.SVG, pictures.PNG, pictures.LINK_PREVIEW],
)


@blueprint.operation("GET", "/puzzles/<id>/solution", outputs.Solution, 304, limited=True)
def get_solution(id: str, query: inputs.LanguageQuery) -> Response:
    """A puzzle's solution, and the steps that lead to it"""
    puzzle = find_puzzle(id)
    explain = partial(tasks.steps, puzzle.board, query.language)
    try:
        steps = service().children.run_if_large(puzzle.board, explain)
    except OutOfTime:
        return uncached({"solution": puzzle.solution, "steps": None})
    return cached({"solution": puzzle.solution, "steps": steps}, DAY_SECONDS)


@blueprint.operation("POST", "/puzzles/<id>/hint", outputs.Hint, limited=True)
def get_hint(id: str, body: inputs.HintRequest, query: inputs.LanguageQuery) -> Response:
    """A hint from the player's position

    Wrong bulbs and dots are pointed out first. Otherwise it is the simplest next step.
    """
    puzzle, marks = find_puzzle(id), len(body.answer) + len(body.dots)
    work = partial(hint, puzzle, body.answer, body.dots, language=query.language)
    return uncached(service().children.run_if_large(puzzle.board, work, marks).record())
