"""Prometheus metrics, and the access log.

Requests are counted in files that a server's workers share. Stock and generation are read from
the bank, so they cover every server and generator that uses it.
"""

import logging
import os
import re
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from prometheus_client import Counter, Histogram
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from lampwright.bank import Bank, Unavailable

_METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")
_BUCKETS = (0.001, 0.005, 0.025, 0.1, 0.5, 1, 5)
_REQUESTS = Counter("lampwright_requests", "Requests answered.", ("route", "method", "status"))
_SECONDS = Histogram(
    "lampwright_request_seconds", "Time taken to answer.", ("route",), buckets=_BUCKETS
)

log = logging.getLogger("lampwright.access")


def counting(app: WSGIApplication, *, access_log: bool) -> WSGIApplication:
    def counted(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started = time.perf_counter()

        def start(status: str, *rest: Any) -> Any:
            seconds, request = time.perf_counter() - started, environ["werkzeug.request"]
            route = request.url_rule.rule if request.url_rule else "unknown"
            method = request.method if request.method in _METHODS else "other"
            with suppress(OSError):  # The folder is gone, and this worker about to be replaced.
                requests, durations = _series(route, method, status[:3])
                requests.inc()
                durations.observe(seconds)
            if access_log:
                code, ms = int(status[:3]), round(seconds * 1000, 1)
                fields = {"method": method, "path": request.path, "status": code, "ms": ms}
                log.info("%s %r %d %s ms", *fields.values(), extra={"fields": fields})
            return start_response(status, *rest)

        return app(environ, start)

    return counted


@cache
def _series(route: str, method: str, status: str) -> tuple[Counter, Histogram]:
    path = path_template(route)
    return _REQUESTS.labels(path, method, status), _SECONDS.labels(path)


def path_template(rule: str) -> str:
    """A Flask rule as OpenAPI writes it."""
    return re.sub(r"<(?:[^>]*:)?(\w+)>", r"{\1}", rule)


class Metrics(Collector):
    def __init__(self, bank: Bank) -> None:
        self._bank = bank

    def collect(self) -> Iterator[Metric]:
        if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
            with suppress(ValueError):  # The folder is gone.
                yield from MultiProcessCollector(None).collect()  # type: ignore[no-untyped-call]
        else:
            yield from (*_REQUESTS.collect(), *_SECONDS.collect())
        of_bank = []
        with suppress(Unavailable):
            of_bank = _of_bank(self._bank)
        yield from of_bank
        yield GaugeMetricFamily(
            "lampwright_database_up", "Whether the bank could be read.", bool(of_bank)
        )


def _of_bank(bank: Bank) -> list[Metric]:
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
    ceiling = GaugeMetricFamily("lampwright_ceiling", "LAMPWRIGHT_CEILING.", bank.settings.ceiling)
    max_solves = GaugeMetricFamily(
        "lampwright_max_solves", "LAMPWRIGHT_MAX_SOLVES.", bank.settings.max_solves
    )
    return [puzzles, stock, served, reused, solves, made, ceiling, max_solves]
