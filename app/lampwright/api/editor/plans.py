"""An editor's series, each with its weekly plan."""

from apiflask import APIBlueprint
from flask import Response, g

from lampwright.api.editor import models
from lampwright.api.editor.keys import PREFIX
from lampwright.api.responses import uncached
from lampwright.api.service import service
from lampwright.bank import Series
from lampwright_solver.values import PuzzleError, Record

blueprint = APIBlueprint("plans", __name__, url_prefix=f"{PREFIX}/series", tag="Editor")


@blueprint.get("")
@blueprint.output(models.Plans)
def list_plans() -> Response:
    """Every series, with its plan"""
    series = service().bank.series
    own, levels = map(_record, series.all()), map(_record, series.of_levels())
    context = {"editor": g.editor, "timezone": service().settings.timezone.key}
    return uncached({**context, "series": list(own), "levels": list(levels)})


@blueprint.get("/<name>")
@blueprint.output(models.Plan)
def get_plan(name: str) -> Response:
    """One series, with its plan"""
    return uncached(_record(service().bank.series.get(name)))


@blueprint.put("/<name>")
@blueprint.input(models.PlanEdit, arg_name="body")
@blueprint.output(models.AppliedPlan)
@blueprint.doc(responses=[409])
def put_plan(name: str, body: models.PlanEdit) -> Response:
    """Start a series, or change it

    To change a series, send its `version`; without one, a series that exists is 409.

    A changed plan gives new puzzles to the coming days that are neither approved nor set by hand.
    """
    if body.name not in (None, name):
        raise PuzzleError("name: it differs from the path's, and a series cannot be renamed")
    series, cleared = service().bank.series.apply(body.definition(name), body.version or "")
    return uncached(_record(series) | {"cleared": cleared})


def _record(series: Series) -> Record:
    return series.record() | {"version": series.version}
