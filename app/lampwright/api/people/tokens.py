"""Closes every path under /v1/me and /v1/groups to those without a player's token."""

import re

from flask import Flask, g, request

from lampwright.api.service import service
from lampwright.api.view_helpers import bearer
from lampwright.bank import NoPlayer, Player

CLOSED = re.compile(r"/v1/(me|groups)(/|$)")


def install(app: Flask) -> None:
    app.before_request(_require_token)


def me() -> Player:
    """The player of a request to a closed path."""
    player: Player = g.player
    return player


def sender() -> Player | None:
    """The player whose token came with the request, if one did. A wrong one is refused."""
    if (token := bearer()) is None:
        return None
    if player := service().bank.players.holder(token):
        return player
    raise NoPlayer


def _require_token() -> None:
    # A browser's preflight never carries the token, and is answered without running a view.
    if CLOSED.match(request.path) and request.method != "OPTIONS":
        g.player = sender()
        if not g.player:
            raise NoPlayer("send a token from POST /v1/players as `Authorization: Bearer TOKEN`")
