"""A fresh puzzle, and a known one with its pictures, solution and hints."""

from contextlib import ExitStack
from functools import partial

from apiflask import APIBlueprint
from flask import Response, request
from werkzeug.exceptions import TooManyRequests

from lampwright import tasks
from lampwright.api import inputs, outputs, pictures
from lampwright.api.children import OutOfTime
from lampwright.api.people.tokens import sender
from lampwright.api.responses import CREDITS_SECONDS, DAY_SECONDS, Document, puzzle_record, uncached
from lampwright.api.service import NotChosen, service
from lampwright.api.view_helpers import bearer, find_game, find_puzzle, rate_limited
from lampwright.bank import Asker, NoPlayer, Player, Shelf
from lampwright.bank.stock.shelves import shelf_spec
from lampwright_solver.games import Spec
from lampwright_solver.values import Puzzle, PuzzleError

blueprint = APIBlueprint("puzzles", __name__, url_prefix="/v1", tag="Puzzles")


@blueprint.get("/<game>/next")
@rate_limited
@blueprint.input(inputs.NextQuery, "query", "query")
@blueprint.output(outputs.NextPuzzle)
@blueprint.doc(responses=[401, 409])
def next_puzzle(game: str, query: inputs.NextQuery) -> Response:
    """A fresh puzzle of a level, of a size and stars, or for a length of time

    With a player's token, one that they have not had, and by preference one that others have
    solved. Without, one that nobody has been served. When there can be no new one, the longest
    unseen instead.
    """
    name, player = find_game(game).name, _player()
    shelf = _shelf_for_seconds(name, query.seconds, player, query) if query.seconds else query
    spec = shelf_spec(name, shelf.level, shelf.size, shelf.stars, stage=query.stage)
    if query.stars:
        tasks.require_within(spec, service().settings.solve_max_side)
    puzzle = _serve(spec, player, query)
    expected_ms = service().bank.expectations.of_puzzle(puzzle)
    return uncached(puzzle_record(puzzle) | {"expected_ms": expected_ms})


def _shelf_for_seconds(
    game: str, seconds: int, player: Player | None, query: inputs.NextQuery
) -> Shelf:
    if query.level or query.size or query.stars:
        raise PuzzleError("seconds: it chooses the shelf, so leave out level, size and stars")
    bank, max_side = service().bank, service().settings.solve_max_side
    # A retry goes where it went before, though the stock or the model may have changed since.
    if (
        player
        and query.attempt
        and (shelf := bank.history.shelf_asked(player.id, game, query.attempt))
    ):
        return shelf
    return bank.expectations.shelf_taking(game, seconds, player.id if player else None, max_side)


def _player() -> Player | None:
    """An editor's client may send its key with every request."""
    try:
        return sender()
    except NoPlayer:
        if service().bank.keys.find(bearer() or ""):
            return None
        raise


def _serve(spec: Spec, player: Player | None, query: inputs.NextQuery) -> Puzzle:
    if query.attempt and not player:
        raise PuzzleError("attempt: it names a player's request, so send their token too")
    if request.method == "HEAD":
        raise NotChosen
    asker = Asker(player.id if player else None, query.attempt)
    with ExitStack() as charge:
        try:
            refund = charge.enter_context(service().limits.new_puzzles.spending("new puzzles"))
            asker = asker._replace(refund=refund)
        except TooManyRequests as refusal:
            asker = asker._replace(over_share=refusal)
        return service().bank.next(spec, asker)


@blueprint.get("/puzzles/<id>")
@blueprint.output(outputs.Puzzle)
@blueprint.doc(responses=[304])
def get_puzzle(id: str) -> Response:
    """A puzzle by its id"""
    return Document.of_json(puzzle_record(find_puzzle(id))).respond(CREDITS_SECONDS)


pictures.add_routes(
    blueprint,
    "/puzzles/<id>",
    "get",
    "A puzzle",
    lambda id, query: (find_puzzle(id), DAY_SECONDS),
    [pictures.SVG, pictures.PNG, pictures.LINK_PREVIEW],
)


@blueprint.get("/puzzles/<id>/solution")
@rate_limited
@blueprint.input(inputs.LanguageQuery, "query", "query")
@blueprint.output(outputs.Solution)
@blueprint.doc(responses=[304])
def get_solution(id: str, query: inputs.LanguageQuery) -> Response:
    """A puzzle's solution, and the steps that lead to it"""
    puzzle = find_puzzle(id)
    try:
        steps = service().children.run_if_large(
            puzzle.board, partial(tasks.steps, puzzle.board, query.language)
        )
    except OutOfTime:
        return uncached({"solution": puzzle.solution, "steps": None})
    return Document.of_json({"solution": puzzle.solution, "steps": steps}).respond()


@blueprint.post("/puzzles/<id>/hint")
@rate_limited
@blueprint.input(inputs.HintRequest, arg_name="body")
@blueprint.input(inputs.LanguageQuery, "query", "query")
@blueprint.output(outputs.Hint)
def get_hint(id: str, body: inputs.HintRequest, query: inputs.LanguageQuery) -> Response:
    """A hint from the player's position

    Wrong bulbs and dots are pointed out first. Otherwise it is the simplest next step.
    """
    puzzle = find_puzzle(id)
    hint = service().children.run_if_large(
        puzzle.board,
        partial(tasks.hint, puzzle, body.answer, body.dots, query.language),
        marks=len(body.answer) + len(body.dots),
    )
    return uncached(hint)
