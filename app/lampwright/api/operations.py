"""What an orchestrator and a monitor ask."""

from apiflask import APIBlueprint, FileSchema
from flask import Response

from lampwright.api import metrics, outputs
from lampwright.api.responses import uncached
from lampwright.api.service import service

blueprint = APIBlueprint("operations", __name__, tag="Operations")


@blueprint.get("/healthz")
@blueprint.output(outputs.Health)
def get_health() -> Response:
    """Whether the process answers

    Does not touch the database.
    """
    return uncached({"status": "ok"})


@blueprint.get("/readyz")
@blueprint.output(outputs.Health)
@blueprint.doc(responses=[503])
def get_readiness() -> Response:
    """Whether the database can be read and written"""
    service().require_ready()
    return uncached({"status": "ready"})


@blueprint.get("/metrics")
@blueprint.output(FileSchema(), content_type="text/plain")
def get_metrics() -> Response:
    """Requests, stock and generation, for Prometheus"""
    return Response(
        metrics.render(service().bank),
        headers={"Cache-Control": "no-store"},
        content_type="text/plain; version=0.0.4; charset=utf-8",
    )
