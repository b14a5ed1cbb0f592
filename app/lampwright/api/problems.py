"""Every error as `application/problem+json` (RFC 9457), with its cause as the detail."""

import logging
import time
from http import HTTPStatus

from flask import Flask, Response, request
from pydantic_core import to_json
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from lampwright.api.pages.routes import redirect_near_miss, render_page
from lampwright.bank import errors
from lampwright_solver.values import PuzzleError

RETRY_SECONDS = 5
_ERROR_TYPES = ("application/problem+json", "application/json", "text/html")
"""In the order that breaks a tie, so that only a client that prefers HTML gets a page."""

log = logging.getLogger(__name__)


def problem(status: int, detail: str, **members: object) -> Response:
    body = {"type": "about:blank", "title": HTTPStatus(status).phrase, "status": status}
    response = Response(
        to_json({**body, "detail": detail[:1000], **members}),
        status,
        {"Cache-Control": "no-store"},
        content_type="application/problem+json",
    )
    if status == HTTPStatus.UNAUTHORIZED:
        response.headers["WWW-Authenticate"] = "Bearer"
    if status == HTTPStatus.SERVICE_UNAVAILABLE:
        response.headers["Retry-After"] = str(RETRY_SECONDS)
    return response


def install(app: Flask) -> None:
    last_logged = -float(RETRY_SECONDS)

    def unavailable(error: errors.Unavailable) -> Response:
        nonlocal last_logged
        # An outage fails every request alike, and must not flood a disk that may be full.
        if time.monotonic() - last_logged >= RETRY_SECONDS:
            last_logged = time.monotonic()
            log.error("%s", error)
        return problem(503, error.public)

    def stale(error: errors.Stale) -> Response:
        return problem(409, str(error), stale=True, yours=error.yours)

    def backdated(error: errors.Backdated) -> Response:
        return problem(409, f'{error}; if that is meant, send `"backdate": true`', backdated=True)

    app.register_error_handler(errors.Unavailable, unavailable)
    app.register_error_handler(errors.NoPlayer, lambda error: problem(401, str(error)))
    app.register_error_handler(errors.NotOwner, lambda error: problem(403, str(error)))
    app.register_error_handler(errors.NoGroup, lambda error: problem(404, str(error)))
    app.register_error_handler(errors.NoDaily, lambda error: problem(404, str(error)))
    app.register_error_handler(errors.AttemptReused, lambda error: problem(409, str(error)))
    app.register_error_handler(errors.Conflict, lambda error: problem(409, str(error)))
    app.register_error_handler(errors.Stale, stale)
    app.register_error_handler(errors.Backdated, backdated)
    app.register_error_handler(PuzzleError, lambda error: problem(422, str(error)))
    app.register_error_handler(HTTPException, _http_error)


def _http_error(error: HTTPException) -> Response:
    is_page, status = not request.path.startswith("/v1"), error.code or 500
    if is_page and status == HTTPStatus.NOT_FOUND and (redirect := redirect_near_miss()):
        return redirect
    if is_page and request.accept_mimetypes.best_match(_ERROR_TYPES) == "text/html":
        response = render_page(status=status, failure=status)
    elif isinstance(error, MethodNotAllowed):
        allowed = ", ".join(sorted(error.valid_methods or ()))
        response = problem(status, f"this route takes {allowed}, not {request.method}")
    elif isinstance(error, NotFound) and request.url_rule is None:
        response = problem(status, f"there is no route {request.path[:100]!r}; /docs lists them")
    else:
        response = problem(status, error.description or error.name)
    response.headers.update([pair for pair in error.get_headers() if pair[0] != "Content-Type"])
    return response
