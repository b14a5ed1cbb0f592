"""Closes whole paths to those without a key or a token, so that no route can be left open."""

import re

from flask import Response, after_this_request, g, request

from lampwright.api.problems import problem
from lampwright.api.routing import bearer
from lampwright.api.service import service
from lampwright.bank.errors import NoPlayer
from lampwright.bank.people.players import Player

EDITOR_PREFIX = "/v1/editor"
SIGN_IN_PATH = f"{EDITOR_PREFIX}/players"
"""Open to sign-in keys alone, which open no other path."""
PLAYER_PATHS = re.compile(r"/v1/(me|groups)(/|$)")


def guard() -> Response | None:
    """Runs before every view. Sets `g.editor` to a key's name, `g.sign_in_key` or `g.player`."""
    if is_editors := request.path.startswith(EDITOR_PREFIX):
        after_this_request(_never_cache)
    # A browser's preflight never carries a secret, and is answered without running a view.
    if request.method == "OPTIONS":
        return None
    if PLAYER_PATHS.match(request.path):
        g.player = sender()
        if not g.player:
            raise NoPlayer("send a token from POST /v1/players as `Authorization: Bearer TOKEN`")
    return _require_key() if is_editors else None


def sender() -> Player | None:
    """The player whose token came with the request, if one did. A wrong one is refused."""
    if (token := bearer()) is None:
        return None
    if player := service().bank.players.holder(token):
        return player
    raise NoPlayer


def _require_key() -> Response | None:
    if not (secret := bearer()):
        advice = "send a key from `lampwright key create` as `Authorization: Bearer KEY`"
        return problem(401, advice)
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
