"""Closes every path under /v1/editor to those without a key, so no route can be left open."""

from apiflask import APIFlask
from flask import Response, after_this_request, g, request

from lampwright.api.problems import problem
from lampwright.api.service import service
from lampwright.api.view_helpers import bearer

PREFIX = "/v1/editor"


def install(app: APIFlask) -> None:
    app.before_request(_require_key)


def _require_key() -> Response | None:
    if not request.path.startswith(PREFIX):
        return None
    after_this_request(_never_cache)
    # A browser's preflight never carries the key, and is answered without running a view.
    if request.method == "OPTIONS":
        return None
    if not (key := bearer()):
        return problem(
            401, "send a key from `lampwright key create` as `Authorization: Bearer KEY`"
        )
    if not (name := service().bank.keys.name_of(key)):
        return problem(401, "the key is wrong, or has been revoked")
    g.editor = name
    return None


def _never_cache(response: Response) -> Response:
    response.headers["Cache-Control"] = "no-store"
    return response
