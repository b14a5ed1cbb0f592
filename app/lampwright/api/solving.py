"""A verdict on any puzzle that a client sends."""

from itertools import islice

from apiflask import APIBlueprint
from flask import Response

from lampwright.api import inputs, outputs
from lampwright.api.children import OutOfTime
from lampwright.api.responses import uncached
from lampwright.api.service import rate_limited, service
from lampwright_solver.games import GAMES
from lampwright_solver.reading import Entry, Refusal, read_text
from lampwright_solver.values import PuzzleError, Verdict

blueprint = APIBlueprint("solving", __name__, url_prefix="/v1", tag="Solver")


@blueprint.post("/solve")
@rate_limited
@blueprint.input(inputs.SolveRequest, arg_name="body")
@blueprint.output(outputs.Verdict)
def solve_puzzle(body: inputs.SolveRequest) -> Response:
    """Solve a puzzle in any format

    Gives what `lampwright solve --json` prints. The status is `unknown` if the server's time
    budget runs out. Nothing is stored.
    """
    children, max_side = service().children, service().settings.solve_max_side
    entry = children.run(lambda: _read_one(body.puzzle, max_side))
    try:
        verdict = children.run(lambda: GAMES[entry.board.game].solve(entry.board))
    except OutOfTime:
        verdict = Verdict(entry.board, "unknown")
    return uncached(verdict.record() | ({"warnings": entry.warnings} if entry.warnings else {}))


def _read_one(text: str, max_side: int) -> Entry:
    entries = []
    for found in islice(read_text(text, max_side), 2):
        if isinstance(found, Refusal):
            raise PuzzleError(f"puzzle, line {found.line}: {found.reason}")
        entries.append(found)
    if len(entries) != 1:
        held = "more than one; send each by itself" if entries else "no puzzle"
        raise PuzzleError(f"puzzle: the text holds {held}")
    return entries[0]
