"""A fresh puzzle, and a known one with its pictures, solution and hints."""

from functools import partial

from apiflask import APIBlueprint
from flask import Response, request

from lampwright import tasks
from lampwright.api import inputs, outputs, pictures
from lampwright.api.children import OutOfTime
from lampwright.api.responses import DAY_SECONDS, Document, puzzle_record, uncached
from lampwright.api.service import NotChosen, service
from lampwright.api.view_helpers import find_game, find_puzzle, rate_limited
from lampwright_solver.games import make_spec

blueprint = APIBlueprint("puzzles", __name__, url_prefix="/v1", tag="Puzzles")


@blueprint.get("/<game>/next")
@rate_limited
@blueprint.input(inputs.NextQuery, "query", "query")
@blueprint.output(outputs.Puzzle)
def next_puzzle(game: str, query: inputs.NextQuery) -> Response:
    """A puzzle that nobody has been served

    Once the shelf has run out, or the bank is at its ceiling, the longest unseen instead.
    """
    spec = make_spec(find_game(game).name, query.level, stage=query.stage)
    if request.method == "HEAD":
        raise NotChosen
    return uncached(puzzle_record(service().bank.next(spec)))


@blueprint.get("/puzzles/<id>")
@blueprint.output(outputs.Puzzle)
@blueprint.doc(responses=[304])
def get_puzzle(id: str) -> Response:
    """A puzzle by its id"""
    return Document.of_json(puzzle_record(find_puzzle(id))).respond()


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
