"""A verdict on any puzzle that a client sends."""

from functools import partial

from apiflask import APIBlueprint
from flask import Response

from lampwright import work
from lampwright.api import inputs, outputs
from lampwright.api.children import OutOfTime
from lampwright.api.responses import uncached
from lampwright.api.service import rate_limited, service
from lampwright_solver.values import Verdict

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
    entry = children.run(partial(work.read_one, body.puzzle, max_side))
    try:
        verdict = children.run(partial(work.solve, entry.board))
    except OutOfTime:
        verdict = Verdict(entry.board, "unknown")
    return uncached(verdict.record() | ({"warnings": entry.warnings} if entry.warnings else {}))
