"""An editor's series, each with its weekly plan."""

from apiflask import APIBlueprint, EmptySchema
from flask import Response, g

from lampwright.api.editor import models
from lampwright.api.editor.keys import PREFIX
from lampwright.api.responses import no_content, uncached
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
    It is 409 if it would change an approved day's number or its previous day.
    """
    if body.name not in (None, name):
        raise PuzzleError(
            "name: it differs from the path's, and a series cannot be renamed here; use `rename`"
        )
    series, cleared = service().bank.series.apply(
        body.definition(name), body.version or "", backdate=body.backdate, by=g.editor
    )
    return uncached(_record(series) | {"cleared": cleared.redrawn, "removed": cleared.removed})


@blueprint.post("/<name>/rename")
@blueprint.input(models.Rename, arg_name="body")
@blueprint.output(models.Plan)
@blueprint.doc(responses=[409])
def rename_series(name: str, body: models.Rename) -> Response:
    """Give a series another name

    Its former addresses, embeds and feeds go on working.
    """
    renamed = service().bank.series.rename(name, body.name, body.version, by=g.editor)
    return uncached(_record(renamed))


@blueprint.delete("/<name>")
@blueprint.input(models.VersionQuery, "query", "query")
@blueprint.output(EmptySchema, 204, "The series is gone")
@blueprint.doc(responses=[409])
def delete_series(name: str, query: models.VersionQuery) -> Response:
    """Delete a series that nobody has solved"""
    service().bank.series.delete(name, query.version, by=g.editor)
    return no_content()


@blueprint.get("/<name>/log")
@blueprint.input(models.LogQuery, "query", "query")
@blueprint.output(models.Log)
def get_log(name: str, query: models.LogQuery) -> Response:
    """Who changed what, and when

    Newest first, 200 to a page.
    """
    series = service().bank.series
    found = series.log(series.get(name), query.date, query.before)
    return uncached({"changes": [change.record() for change in found]})


def _record(series: Series) -> Record:
    return series.record() | {"version": series.version}
