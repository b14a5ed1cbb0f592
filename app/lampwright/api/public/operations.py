"""What an orchestrator, a monitor and a crawler ask."""

from apiflask import APIBlueprint, FileSchema
from flask import Response, request

from lampwright.api import outputs
from lampwright.api.middleware import metrics
from lampwright.api.responses import Document, uncached
from lampwright.api.service import service

# The pictures stay open, for the previews of shared links.
_ROBOTS = """\
User-agent: *
Allow: {root}/v1/puzzles/*.png
Allow: {root}/v1/series/*/feed.xml
Disallow: {root}/v1/
Disallow: {root}/editor
Disallow: {root}/metrics
"""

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


@blueprint.get("/robots.txt")
@blueprint.doc(hide=True)
def get_robots() -> Response:
    """Keeps crawlers from the API, where a GET may spend a puzzle."""
    text = _ROBOTS.format(root=request.script_root)
    return Document.of(text.encode(), "text/plain; charset=utf-8").respond()
