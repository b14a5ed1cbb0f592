"""Becoming a player, and all that a player can do with what is held about them."""

import json
from urllib.parse import urlencode

from flask import Response, g, request

from lampwright.api.people import models
from lampwright.api.responses import no_content, uncached
from lampwright.api.routing import Routes, bearer
from lampwright.api.service import service
from lampwright.bank.people.identity import iso_time
from lampwright.bank.people.players import Player, SignIn
from lampwright_solver.values import PuzzleError, Record

blueprint = Routes("players", __name__, url_prefix="/v1", tag="Players")


@blueprint.operation("POST", "/players", models.SignIn, 201, 409, limited=True)
def post_player(body: models.NewPlayer) -> Response:
    """Become a player

    A player is a nickname and a secret token. A retry with the same `token` is the same player.
    """
    with service().limits.new_players.spending("making players") as refund:
        sign_in = service().bank.players.create(body.name, body.token)
    if not sign_in.is_new:
        refund()
    return _signed_in(sign_in)


@blueprint.operation("POST", "/editor/players", models.SignIn, 201)
def post_site_player(body: models.SiteUser) -> Response:
    """Get a token for a user of your own site

    An external id is always the same player. Each call sets the name and gives one more token,
    which works until the key is revoked.
    """
    return _signed_in(service().bank.players.sign_in(g.sign_in_key, body.external_id, body.name))


@blueprint.operation("GET", "/me", models.Player)
def get_me() -> Response:
    """The player whose token this is"""
    return uncached(_record(g.player))


@blueprint.operation("PATCH", "/me", models.Player, limited=True)
def patch_me(body: models.PlayerEdit) -> Response:
    """Change the nickname"""
    return uncached(_record(service().bank.players.rename(g.player, body.name)))


@blueprint.operation("DELETE", "/me", None)
def delete_me() -> Response:
    """Delete the player

    Their solves stay, anonymous for good. Each group that they own passes to its next member.
    """
    service().bank.players.delete(g.player.id)
    return no_content()


@blueprint.operation("POST", "/me/token", models.SignIn, 409, limited=True)
def post_token(body: models.TokenChange) -> Response:
    """Replace the token

    Every earlier token of the player stops working at once.
    """
    return _signed_in(service().bank.players.replace_token(bearer() or "", body.token))


@blueprint.operation("GET", "/me/solves", models.History, limited=True)
def list_my_solves(query: models.HistoryQuery) -> Response:
    """The player's solves"""
    solves, last = service().bank.history.page(g.player.id, query.limit, query.after)
    following = None
    if last:
        rest = {"limit": query.limit, "after": ".".join(map(str, last))}
        following = f"{request.script_root}{request.path}?{urlencode(rest)}"
    return uncached({"solves": solves, "next": following})


@blueprint.operation("POST", "/me/claims", models.Claims, limited=True)
def post_claims(body: models.ClaimRequest) -> Response:
    """Claim solves that were sent without a token

    A solve can be claimed once. It is `taken` if it is, or was, another player's.
    """
    wanted = [(solve.puzzle, solve.attempt) for solve in body.solves]
    outcomes = zip(body.solves, service().bank.history.claim(g.player.id, wanted), strict=True)
    return uncached({"solves": [dict(solve, status=status) for solve, status in outcomes]})


@blueprint.operation("GET", "/me/progress", models.Progress, limited=True)
def get_progress() -> Response:
    """The document that the player's devices share"""
    return _progress(*service().bank.players.progress(g.player.id))


@blueprint.operation("PUT", "/me/progress", models.Progress, 409, limited=True)
def put_progress(body: models.Progress) -> Response:
    """Replace the shared document

    If another device has written since `version`, the reply is 409: read, merge and write again.
    """
    try:
        text = json.dumps(body.progress, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    except ValueError:
        raise PuzzleError("progress: it holds a number that is too large") from None
    if (size := len(text.encode())) > models.MAX_PROGRESS_BYTES:
        raise PuzzleError(f"progress: it is over the limit of {models.MAX_PROGRESS_BYTES} bytes")
    players = service().bank.players
    growth = size - len(players.progress(g.player.id)[1].encode())
    with service().limits.progress_bytes.spending("added bytes of progress", growth):
        return _progress(players.save_progress(g.player.id, body.version, text), text)


@blueprint.operation("GET", "/me/export", models.Export, limited=True)
def get_export() -> Response:
    """Everything that is held about the player"""
    bank, player = service().bank, g.player
    groups = [group.record(player.id) for group in bank.groups.all(player.id)]
    progress = json.loads(bank.players.progress(player.id)[1])
    held = bank.history.export(player.id)
    return uncached({"player": _record(player), **held, "groups": groups, "progress": progress})


def _record(player: Player) -> Record:
    skill = service().bank.expectations.skill(player.id)
    return player._asdict() | {"created_at": iso_time(player.created_at), "skill": skill}


def _progress(version: int, text: str) -> Response:
    """The document goes out as it is stored, since parsing a large one is slow."""
    return uncached(f'{{"version":{version},"progress":{text}}}'.encode())


def _signed_in(sign_in: SignIn) -> Response:
    player, token, is_new = sign_in
    return uncached({"id": player.id, "name": player.name, "token": token}, 201 if is_new else 200)
