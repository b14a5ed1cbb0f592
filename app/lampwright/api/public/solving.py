"""The solver and the generator, for puzzles that the bank does not hold. Nothing is stored."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from flask import Response

from lampwright import tasks
from lampwright.api import inputs, outputs
from lampwright.api.children import OutOfTime
from lampwright.api.responses import uncached
from lampwright.api.routing import Routes
from lampwright.api.service import service
from lampwright.batch import random_seed
from lampwright_solver import hint, repair, solve
from lampwright_solver.formats.reading import Entry, Legend
from lampwright_solver.values import PuzzleError, Record, Verdict

_Result = TypeVar("_Result")

blueprint = Routes("solving", __name__, url_prefix="/v1", tag="Solver")


@blueprint.operation("POST", "/solve", outputs.Verdict, limited=True)
def solve_puzzle(body: inputs.SolveRequest) -> Response:
    """Solve a puzzle in any format

    Gives what `lampwright solve --json` prints. The status is `unknown` if the server's time
    budget runs out. Nothing is stored.
    """
    entry = read_puzzle(body.puzzle, body.game, body.symbols)
    try:
        verdict = service().guest_children.run(partial(solve, entry.board))
    except OutOfTime:
        verdict = Verdict(entry.board, "unknown")
    return _reply(verdict.record() | entry.credits, entry)


@blueprint.operation("POST", "/hint", outputs.SentHint, limited=True)
def hint_puzzle(body: inputs.SentHintRequest, query: inputs.LanguageQuery) -> Response:
    """A hint on a puzzle in any format

    The same as for a puzzle of the bank. A board that is not fit to be a puzzle is 422.
    """
    entry = read_puzzle(body.puzzle, body.game, body.symbols)
    work = partial(hint, entry.board, body.answer, body.dots, language=query.language)
    return _reply(in_time(work, "send a smaller board").record(), entry)


@blueprint.operation("POST", "/repair", outputs.Repair, limited=True)
def repair_puzzle(body: inputs.RepairRequest) -> Response:
    """Make a draft unique

    Gives what `lampwright repair --json` prints. Nothing is stored.
    """
    entry = read_puzzle(body.puzzle, body.game, body.symbols)
    repaired = in_time(partial(repair, entry.board), "use `lampwright repair`")
    return _reply(repaired.record() | entry.credits, entry)


@blueprint.operation("POST", "/generate", outputs.Pack, limited=True)
def generate_puzzles(body: inputs.GenerateRequest, query: inputs.LanguageQuery) -> Response:
    """Make puzzles to order

    Up to 100 different puzzles, with their solutions. Each counts towards the rate limit. An order
    that cannot be met, or not within the server's time budget, is 422. Nothing is stored.
    """
    seed = random_seed() if body.seed is None else body.seed
    max_side, language = service().settings.solve_max_side, query.language if body.steps else None
    order = partial(tasks.generate, body.game, body.options(), seed, body.count, max_side, language)
    service().limits.spend("making puzzles to order", body.count)
    advice = "ask for fewer or smaller puzzles, or loosen a demand that this size seldom meets"
    return uncached({"puzzles": in_time(order, advice)})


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


def _reply(record: Record, entry: Entry) -> Response:
    return uncached(record | ({"warnings": entry.warnings} if entry.warnings else {}))
