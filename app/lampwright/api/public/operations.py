"""What an orchestrator, a monitor and a crawler ask."""

import os
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from flask import Response, request
from prometheus_client import generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.multiprocess import MultiProcessCollector

from lampwright.api import middleware, outputs
from lampwright.api.responses import DAY_SECONDS, cached, uncached
from lampwright.api.routing import Routes
from lampwright.api.service import service
from lampwright.bank import Bank
from lampwright.bank.errors import Unavailable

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
    text = generate_latest(_Metrics())
    return uncached(text, content_type="text/plain; version=0.0.4; charset=utf-8")


@blueprint.get("/robots.txt")
def get_robots() -> Response:
    """Keeps crawlers from the API, where a GET may spend a puzzle."""
    text = _ROBOTS.format(root=request.script_root)
    return cached(text.encode(), DAY_SECONDS, "text/plain; charset=utf-8")


class _Metrics:
    """A server's workers count requests in shared files. The bank's figures cover all servers."""

    def collect(self) -> Iterator[Metric]:
        if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
            with suppress(ValueError):  # The folder is gone.
                yield from MultiProcessCollector(None).collect()  # type: ignore[no-untyped-call]
        else:
            yield from (*middleware.REQUESTS.collect(), *middleware.SECONDS.collect())
        is_up = False
        with suppress(Unavailable):
            yield from _of_bank(service().bank)
            is_up = True
        yield GaugeMetricFamily("lampwright_database_up", "Whether the bank could be read.", is_up)


def _of_bank(bank: Bank) -> Iterator[Metric]:
    labels = ("game", "level")
    puzzles = GaugeMetricFamily("lampwright_puzzles", "Puzzles held.", labels=labels)
    stock = GaugeMetricFamily("lampwright_stock", "Unserved puzzles ready.", labels=labels)
    served = GaugeMetricFamily("lampwright_served", "Puzzles served.", labels=labels)
    reused = CounterMetricFamily("lampwright_reused", "Puzzles served again.", labels=labels)
    solves = CounterMetricFamily("lampwright_solves", "Solves stored.", labels=labels)
    made = CounterMetricFamily(
        "lampwright_generated", "Puzzles made by the service.", labels=(*labels, "by")
    )
    # The shelves by size and stars are counted together, since anyone can add one.
    alike = defaultdict(list)
    for shelf in bank.shelves():
        alike[shelf.game, shelf.level or "none"].append(shelf)
    for names, shelves in alike.items():
        puzzles.add_metric(names, sum(shelf.puzzles for shelf in shelves))
        stock.add_metric(names, sum(shelf.stock for shelf in shelves))
        served.add_metric(names, sum(shelf.served for shelf in shelves))
        reused.add_metric(names, sum(shelf.reused for shelf in shelves))
        solves.add_metric(names, bank.solves.count_on(shelves))
        made.add_metric((*names, "generator"), sum(shelf.generated_ahead for shelf in shelves))
        made.add_metric((*names, "request"), sum(shelf.generated_on_demand for shelf in shelves))
    yield from (puzzles, stock, served, reused, solves, made)
    for name, value in bank.settings.model_dump(include={"ceiling", "max_solves"}).items():
        yield GaugeMetricFamily(f"lampwright_{name}", f"LAMPWRIGHT_{name.upper()}.", value)
