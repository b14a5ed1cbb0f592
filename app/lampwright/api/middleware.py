"""WSGI layers: CORS, proxies, and the counts and log of requests."""

import logging
import re
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from prometheus_client import Counter, Histogram

from lampwright.api.rate_limit import Counters

_OPEN_PATHS = ("/v1/", "/openapi.json")
_EXPOSED = ("Access-Control-Expose-Headers", "ETag, Retry-After")
_PREFLIGHT = (
    ("Access-Control-Allow-Methods", "GET, POST, PUT, PATCH, DELETE"),
    ("Access-Control-Allow-Headers", "Authorization, Content-Type, If-None-Match, *"),
    ("Access-Control-Max-Age", "86400"),
)
# 192.0.2.1:50000, [2001:db8::1]:50000 or [2001:db8::1]. A bare IPv6 address does not match.
_WITH_PORT = re.compile(r"(?:([^:\[\]]+)|\[(.+)\])(?::\d+)?")
_LOOPBACK = re.compile(r"(::ffff:)?127\.[\d.]+|::1")
_YEAR_SECONDS = 365 * 86_400
_METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")
_BUCKETS = (0.001, 0.005, 0.025, 0.1, 0.5, 1, 5)
REQUESTS = Counter("lampwright_requests", "Requests answered.", ("route", "method", "status"))
SECONDS = Histogram(
    "lampwright_request_seconds", "Time taken to answer.", ("route",), buckets=_BUCKETS
)

log = logging.getLogger(__name__)
_access_log = logging.getLogger("lampwright.access")


def allowing_origins(app: WSGIApplication, origins: frozenset[str]) -> WSGIApplication:
    """Lets pages on other sites call the API. No route reads a cookie, so no origin needs one."""

    def with_cors(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if not environ["PATH_INFO"].startswith(_OPEN_PATHS):
            return app(environ, start_response)
        origin = "*" if "*" in origins else environ.get("HTTP_ORIGIN", "")
        added = [] if "*" in origins else [("Vary", "Origin")]
        if origin in origins:
            added += [("Access-Control-Allow-Origin", origin), _EXPOSED]
            if environ["REQUEST_METHOD"] == "OPTIONS":
                added += _PREFLIGHT

        def start(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
            return start_response(status, headers + added, *error)

        return app(environ, start)

    return with_cors


def trusting_proxies(
    app: WSGIApplication, count: int | None, counters: Counters
) -> WSGIApplication:
    """Without a count, only a proxy on this machine is trusted: any other peer could be lying."""

    @cache
    def warn_once() -> None:
        if counters.add("untrusted proxy", 1, _YEAR_SECONDS) == 1:
            log.warning(
                "X-Forwarded-For came from another machine, and is ignored. If that is your proxy, "
                "set LAMPWRIGHT_TRUSTED_PROXIES, or all visitors share one rate limit"
            )

    def forwarded(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if count or _LOOPBACK.fullmatch(environ.get("REMOTE_ADDR", "")):
            _follow_proxies(environ, count or 1)
        elif "HTTP_X_FORWARDED_FOR" in environ:
            warn_once()
        return app(environ, start_response)

    return app if count == 0 else forwarded


def _follow_proxies(environ: WSGIEnvironment, count: int) -> None:
    """Each proxy appends an entry, so any before the last `count` are the client's own claims."""
    addresses = _entries(environ.get("HTTP_X_FORWARDED_FOR", ""))
    if len(addresses) >= count:
        match = _WITH_PORT.fullmatch(addresses[-count])
        environ["REMOTE_ADDR"] = (match[1] or match[2]) if match else addresses[-count]
    # Most proxies pass this header on without appending, so it may have fewer entries.
    schemes = _entries(environ.get("HTTP_X_FORWARDED_PROTO", "").lower())[-count:]
    if schemes[:1] == ["https"]:
        environ["wsgi.url_scheme"] = "https"


def _entries(header: str) -> list[str]:
    return [entry for part in header.split(",") if (entry := part.strip(' \t"'))]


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
                _access_log.info("%s %r %d %s ms", *fields.values(), extra={"fields": fields})
            return start_response(status, *rest)

        return app(environ, start)

    return counted


@cache
def _series(route: str, method: str, status: str) -> tuple[Counter, Histogram]:
    path = path_template(route)
    return REQUESTS.labels(path, method, status), SECONDS.labels(path)


@cache
def path_template(rule: str) -> str:
    """A Flask rule as OpenAPI writes it."""
    return re.sub(r"<(?:[^>]*:)?(\w+)>", r"{\1}", rule)
