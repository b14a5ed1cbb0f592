"""Lets pages on other sites call the API. No route reads a cookie, so no origin needs one."""

from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

_OPEN_PATHS = ("/v1/", "/openapi.json")
_EXPOSED = ("Access-Control-Expose-Headers", "ETag, Retry-After")
_PREFLIGHT = (
    ("Access-Control-Allow-Methods", "GET, POST, PUT, PATCH, DELETE"),
    ("Access-Control-Allow-Headers", "Authorization, Content-Type, If-None-Match, *"),
    ("Access-Control-Max-Age", "86400"),
)


def allowing(origins: frozenset[str], app: WSGIApplication) -> WSGIApplication:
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
