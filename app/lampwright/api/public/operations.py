"""What an orchestrator, a monitor and a crawler ask."""

import time

from flask import Response, request
from prometheus_client import generate_latest

from lampwright.api import outputs
from lampwright.api.metrics import Metrics
from lampwright.api.responses import Document, uncached
from lampwright.api.routing import Routes
from lampwright.api.service import service

_READY_SECONDS = 0.1
# The pictures stay open, for the previews of shared links.
_ROBOTS = """\
User-agent: *
Allow: {root}/v1/puzzles/*.png
Allow: {root}/v1/series/*/feed.xml
Disallow: {root}/v1/
Disallow: {root}/editor
Disallow: {root}/metrics
"""

blueprint = Routes("operations", __name__, tag="Operations")


@blueprint.operation("GET", "/healthz", outputs.Health)
def get_health() -> Response:
    """Whether the process answers

    Does not touch the database.
    """
    return uncached({"status": "ok"})


@blueprint.operation("GET", "/readyz", outputs.Health, 503)
def get_readiness() -> Response:
    """Whether the database can be read and written"""
    shared = service()
    # The check is a write that anyone can ask for, so a good result stands for a moment.
    if time.monotonic() >= shared.ready_until:
        shared.bank.database.check()
        shared.ready_until = time.monotonic() + _READY_SECONDS
    return uncached({"status": "ready"})


@blueprint.operation("GET", "/metrics", "text/plain")
def get_metrics() -> Response:
    """Requests, stock and generation, for Prometheus"""
    text = generate_latest(Metrics(service().bank))
    return Document.of(text, "text/plain; version=0.0.4; charset=utf-8").uncached()


@blueprint.get("/robots.txt")
def get_robots() -> Response:
    """Keeps crawlers from the API, where a GET may spend a puzzle."""
    text = _ROBOTS.format(root=request.script_root)
    return Document.of(text.encode(), "text/plain; charset=utf-8").respond()
