"""Every error as `application/problem+json` (RFC 9457), with its cause as the detail."""

import logging
import time
from collections.abc import Sequence
from http import HTTPStatus
from typing import Any

from apiflask import APIFlask, HTTPError
from flask import Response, current_app, request
from pydantic_core import to_json
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from lampwright.api.middleware.parameters import query_fields
from lampwright.api.pages.addresses import redirect_near_miss
from lampwright.api.pages.page import error_page
from lampwright.bank import (
    AttemptReused,
    Conflict,
    NoDaily,
    NoGroup,
    NoPlayer,
    NotOwner,
    Stale,
    Unavailable,
)
from lampwright.bank.errors import Backdated
from lampwright_solver.values import PuzzleError, Violation
from lampwright_solver.wording import Language

RETRY_SECONDS = 5
MOST_VIOLATIONS = 100
_MOST_FAULTS = 5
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


def wrong_answer(violations: Sequence[Violation], language: Language) -> Response:
    """The violations are for the player. The detail is for the developer, and stays English."""
    more = f" It breaks the rules {len(violations)} times in all." if violations[1:] else ""
    records = [language.violation(each).record() for each in violations[:MOST_VIOLATIONS]]
    return problem(422, f"The answer is wrong. {violations[0].text}{more}", violations=records)


def install(app: APIFlask) -> None:
    last_logged = -float(RETRY_SECONDS)

    def unavailable(error: Unavailable) -> Response:
        nonlocal last_logged
        # An outage fails every request alike, and must not flood a disk that may be full.
        if time.monotonic() - last_logged >= RETRY_SECONDS:
            last_logged = time.monotonic()
            log.error("%s", error)
        return problem(503, error.public)

    app.register_error_handler(Unavailable, unavailable)
    app.register_error_handler(NoPlayer, lambda error: problem(401, str(error)))
    app.register_error_handler(NotOwner, lambda error: problem(403, str(error)))
    app.register_error_handler(NoGroup, lambda error: problem(404, str(error)))
    app.register_error_handler(NoDaily, lambda error: problem(404, str(error)))
    app.register_error_handler(AttemptReused, lambda error: problem(409, str(error)))
    app.register_error_handler(Conflict, lambda error: problem(409, str(error)))
    app.register_error_handler(
        Stale, lambda error: problem(409, str(error), stale=True, yours=error.yours)
    )
    app.register_error_handler(Backdated, _backdated)
    app.register_error_handler(PuzzleError, lambda error: problem(422, str(error)))
    app.register_error_handler(HTTPError, _invalid_input)
    app.register_error_handler(HTTPException, _http_error)


def _backdated(error: Backdated) -> Response:
    return problem(409, f'{error}; if that is meant, send `"backdate": true`', backdated=True)


def _invalid_input(error: Any) -> Response:
    faults = [
        f"{name[:40]}: {_reworded(name, messages[0])}"
        for fields in error.detail.values()
        for name, messages in fields.items()
    ]
    return problem(422, "; ".join(faults[:_MOST_FAULTS]))


def _reworded(name: str, message: str) -> str:
    """Of an unknown field, Pydantic does not say what would be right."""
    if message != "Extra inputs are not permitted":
        return message.removeprefix("Value error, ")
    view = current_app.view_functions[str(request.endpoint)]
    if name in query_fields(view):
        return f"belongs in the URL, as ?{name}="
    fields = vars(view)["_spec"]["body"].model_fields
    is_nested = name.partition(".")[0] in fields
    return "no such field" if is_nested else f"no such field (there are {', '.join(fields)})"


def _http_error(error: HTTPException) -> Response:
    if not request.path.startswith("/v1"):
        if error.code == HTTPStatus.NOT_FOUND and (redirect := redirect_near_miss()):
            return redirect
        if request.accept_mimetypes.best_match(_ERROR_TYPES) == "text/html":
            return _with_headers_of(error, error_page(error.code or 500))
    detail = error.description or error.name
    if isinstance(error, MethodNotAllowed):
        allowed = ", ".join(sorted(error.valid_methods or ()))
        detail = f"this route takes {allowed}, not {request.method}"
    elif isinstance(error, NotFound) and request.url_rule is None:
        detail = f"there is no route {request.path[:100]!r}; /docs lists them"
    return _with_headers_of(error, problem(error.code or 500, detail))


def _with_headers_of(error: HTTPException, response: Response) -> Response:
    response.headers.update([pair for pair in error.get_headers() if pair[0] != "Content-Type"])
    return response
