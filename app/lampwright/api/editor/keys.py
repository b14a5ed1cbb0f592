"""Closes every path under /v1/editor to those without a key, so no route can be left open."""

from flask import Flask, Response, after_this_request, g, request

from lampwright.api.problems import problem
from lampwright.api.service import service
from lampwright.api.view_helpers import bearer

PREFIX = "/v1/editor"
SIGN_IN_PATH = f"{PREFIX}/players"
"""Open to sign-in keys alone, which open no other path."""


def install(app: Flask) -> None:
    app.before_request(_require_key)


def _require_key() -> Response | None:
    if not request.path.startswith(PREFIX):
        return None
    after_this_request(_never_cache)
    # A browser's preflight never carries the key, and is answered without running a view.
    if request.method == "OPTIONS":
        return None
    if not (secret := bearer()):
        return problem(
            401, "send a key from `lampwright key create` as `Authorization: Bearer KEY`"
        )
    if not (key := service().bank.keys.find(secret)):
        return problem(401, "the key is wrong, or has been revoked")
    if key.suspended:
        return problem(401, "the key came from a backup, and needs `lampwright key confirm NAME`")
    if request.path == SIGN_IN_PATH:
        if not key.sign_in:
            return problem(403, "this needs a key from `lampwright key create NAME --sign-in`")
        g.sign_in_key = key
    elif key.sign_in:
        return problem(403, "a sign-in key only gets tokens for a site's users; use an editor's")
    else:
        g.editor = key.name
    return None


def _never_cache(response: Response) -> Response:
    response.headers["Cache-Control"] = "no-store"
    if "editor" in g and request.method != "GET":
        service().clear_caches()
    return response
