"""The bank's puzzles: a fresh one, and a known one's pictures, solution, hints and solves."""

from contextlib import ExitStack
from functools import partial

from flask import Response, request
from werkzeug.exceptions import TooManyRequests

from lampwright import tasks
from lampwright.api import inputs, outputs, pictures
from lampwright.api.access import sender
from lampwright.api.children import OutOfTime
from lampwright.api.problems import problem
from lampwright.api.rate_limit import address_bucket
from lampwright.api.responses import CREDITS_SECONDS, DAY_SECONDS, Document, puzzle_record, uncached
from lampwright.api.routing import Routes, bearer, find_game, find_puzzle
from lampwright.api.service import NotChosen, service
from lampwright.bank.errors import NoPlayer
from lampwright.bank.stock.serving import Asker
from lampwright.bank.stock.shelves import Shelf, shelf_name, shelf_spec
from lampwright.bank.times.summaries import Solve
from lampwright_solver import check, hint
from lampwright_solver.games import GAMES, at_stage, stage_of
from lampwright_solver.values import PuzzleError, Record
from lampwright_solver.wording import language_named

MIN_MS_PER_MOVE = 20
MOST_VIOLATIONS = 100

blueprint = Routes("puzzles", __name__, url_prefix="/v1", tag="Puzzles")
solves = Routes("solves", __name__, tag="Solves")
blueprint.register_blueprint(solves)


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
    if query.attempt and not player:
        raise PuzzleError("attempt: it names a player's request, so send their token too")
    if request.method == "HEAD":
        raise NotChosen
    asker = Asker(player, query.attempt)
    with ExitStack() as charge:
        try:
            refund = charge.enter_context(shared.limits.new_puzzles.spending("new puzzles"))
            asker = asker._replace(refund=refund)
        except TooManyRequests as refusal:
            asker = asker._replace(over_share=refusal)
        puzzle = shared.bank.next(spec, asker)
    expected_ms = shared.bank.expectations.of_puzzle(puzzle)
    return uncached(puzzle_record(puzzle) | {"expected_ms": expected_ms})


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
    return Document.of_json(puzzle_record(find_puzzle(id))).respond(CREDITS_SECONDS)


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
    return Document.of_json({"solution": puzzle.solution, "steps": steps}).respond()


@blueprint.operation("POST", "/puzzles/<id>/hint", outputs.Hint, limited=True)
def get_hint(id: str, body: inputs.HintRequest, query: inputs.LanguageQuery) -> Response:
    """A hint from the player's position

    Wrong bulbs and dots are pointed out first. Otherwise it is the simplest next step.
    """
    puzzle, marks = find_puzzle(id), len(body.answer) + len(body.dots)
    work = partial(hint, puzzle, body.answer, body.dots, language=query.language)
    return uncached(service().children.run_if_large(puzzle.board, work, marks).record())


@solves.operation("POST", "/puzzles/<id>/solves", outputs.SolveReceipt, 201, 401, 409, limited=True)
def post_solve(id: str, body: inputs.SolveReport, query: inputs.LanguageQuery) -> Response:
    """Hand in an answer and its time

    The answer is checked by the rules, and a wrong one is 422 with its `violations`. A time under
    20 ms a move is 422 too. The figures count only believable first solves. A retry of the same
    attempt is 200 and stores nothing. The solve is anonymous unless a player's token comes with
    it, or with a retry.
    """
    player, puzzle, moves = sender(), find_puzzle(id), len(body.answer)
    game = GAMES[puzzle.board.game]
    if body.stage is not None:
        puzzle = at_stage(puzzle, body.stage)
    judge = partial(check, puzzle, body.answer)
    if violations := service().children.run_if_large(puzzle.board, judge, marks=moves):
        # The violations are for the player. The detail is for the developer, and stays English.
        more = f" It breaks the rules {len(violations)} times in all." if violations[1:] else ""
        reword = language_named(query.language).violation
        records = [reword(each).record() for each in violations[:MOST_VIOLATIONS]]
        return problem(422, f"The answer is wrong. {violations[0].text}{more}", violations=records)
    score = game.runs.score(puzzle, body.answer, body.time_ms) if game.runs else None
    if body.time_ms < moves * MIN_MS_PER_MOVE:
        raise PuzzleError(
            f"time_ms: {body.time_ms} is impossible, "
            f"as {moves} moves take at least {moves * MIN_MS_PER_MOVE} ms"
        )

    stage = stage_of(puzzle.facts)
    bucket = address_bucket(service().settings, has_player=player is not None)
    solve = Solve(body.attempt, body.time_ms, body.hints, moves, stage, score, bucket)
    with service().limits.new_solves.spending("new solves") as refund:
        stored = service().bank.solves.add(puzzle, solve, player.id if player else None)
    if not stored.is_new:
        refund()
    receipt: Record = {"faster_than": stored.faster_than, "solves": stored.solves}
    if score is not None:
        receipt["score"] = score
    if player:
        receipt["player"] = stored.player_id
    return uncached(receipt, 201 if stored.is_new else 200)


@solves.operation("GET", "/puzzles/<id>/stats", outputs.Stats)
def get_puzzle_stats(id: str) -> Response:
    """The solve times of one puzzle"""
    bank, puzzle = service().bank, find_puzzle(id)
    expected_ms = bank.expectations.of_puzzle(puzzle)
    return uncached(bank.solves.puzzle_stats(puzzle.board.id) | {"expected_ms": expected_ms})


@solves.operation("GET", "/<game>/stats", outputs.Stats)
def get_level_stats(game: str, query: inputs.ShelfQuery) -> Response:
    """The solve times of a level, or of a size and stars"""
    spec = shelf_spec(find_game(game).name, query.level, query.size, query.stars)
    bank, shelf = service().bank, (spec.game, shelf_name(spec))
    expected_ms = bank.expectations.of_shelf(*shelf)
    return uncached(bank.solves.shelf_stats(*shelf) | {"expected_ms": expected_ms})
