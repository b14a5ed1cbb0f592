"""Players' answers and times, and the statistics made from them."""

from functools import partial

from flask import Response

from lampwright.api import inputs, outputs
from lampwright.api.access import sender
from lampwright.api.problems import problem
from lampwright.api.rate_limit import address_bucket
from lampwright.api.responses import uncached
from lampwright.api.routing import Routes, find_game, find_puzzle
from lampwright.api.service import service
from lampwright.bank.stock.shelves import shelf_name, shelf_spec
from lampwright.bank.times.summaries import Solve
from lampwright_solver import check
from lampwright_solver.games import GAMES, at_stage, stage_of
from lampwright_solver.values import PuzzleError, Record
from lampwright_solver.wording import language_named

MIN_MS_PER_MOVE = 20
MOST_VIOLATIONS = 100

blueprint = Routes("solves", __name__, url_prefix="/v1", tag="Solves")


@blueprint.operation(
    "POST", "/puzzles/<id>/solves", outputs.SolveReceipt, 201, 401, 409, limited=True
)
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


@blueprint.operation("GET", "/puzzles/<id>/stats", outputs.Stats)
def get_puzzle_stats(id: str) -> Response:
    """The solve times of one puzzle"""
    bank, puzzle = service().bank, find_puzzle(id)
    expected_ms = bank.expectations.of_puzzle(puzzle)
    return uncached(bank.solves.puzzle_stats(puzzle.board.id) | {"expected_ms": expected_ms})


@blueprint.operation("GET", "/<game>/stats", outputs.Stats)
def get_level_stats(game: str, query: inputs.ShelfQuery) -> Response:
    """The solve times of a level, or of a size and stars"""
    spec = shelf_spec(find_game(game).name, query.level, query.size, query.stars)
    bank, shelf = service().bank, (spec.game, shelf_name(spec))
    expected_ms = bank.expectations.of_shelf(*shelf)
    return uncached(bank.solves.shelf_stats(*shelf) | {"expected_ms": expected_ms})
