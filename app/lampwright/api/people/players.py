"""Becoming a player, and all that a player can do with what is held about them."""

import json
import time
from urllib.parse import urlencode

from apiflask import APIBlueprint, EmptySchema
from flask import Response, g, request

from lampwright.api.bodies import optional_body
from lampwright.api.people import models
from lampwright.api.people.tokens import me
from lampwright.api.responses import Document, no_content, uncached
from lampwright.api.service import service
from lampwright.api.view_helpers import bearer, rate_limited
from lampwright.bank.people import progress
from lampwright.bank.people.players import Player, SignIn
from lampwright_solver.values import Record

blueprint = APIBlueprint("players", __name__, url_prefix="/v1", tag="Players")


@blueprint.post("/players")
@rate_limited
@blueprint.input(models.NewPlayer, arg_name="body")
@blueprint.output(models.SignIn, 201, "The new player")
@blueprint.doc(responses=[409])
def post_player(body: models.NewPlayer) -> Response:
    """Become a player

    A player is a nickname and a secret token. A retry with the same `token` is the same player.
    """
    with service().limits.new_players.spending("making players") as refund:
        sign_in = service().bank.players.create(body.name, body.token)
    if not sign_in.is_new:
        refund()
    return _signed_in(sign_in)


@blueprint.post("/editor/players")
@blueprint.input(models.SiteUser, arg_name="body")
@blueprint.output(models.SignIn, 201, "The new player")
def post_site_player(body: models.SiteUser) -> Response:
    """Get a token for a user of your own site

    An external id is always the same player. Each call sets the name and gives one more token,
    which works until the key is revoked.
    """
    return _signed_in(service().bank.players.sign_in(g.sign_in_key, body.external_id, body.name))


@blueprint.get("/me")
@blueprint.output(models.Player)
def get_me() -> Response:
    """The player whose token this is"""
    return uncached(_record(me()))


@blueprint.patch("/me")
@rate_limited
@blueprint.input(models.PlayerEdit, arg_name="body")
@blueprint.output(models.Player)
def patch_me(body: models.PlayerEdit) -> Response:
    """Change the nickname"""
    return uncached(_record(service().bank.players.rename(me(), body.name)))


@blueprint.delete("/me")
@blueprint.output(EmptySchema, 204, "The player is gone")
def delete_me() -> Response:
    """Delete the player

    Their solves stay, anonymous for good. Each group that they own passes to its next member.
    """
    service().bank.players.delete(me().id)
    return no_content()


@blueprint.post("/me/token")
@optional_body
@rate_limited
@blueprint.input(models.TokenChange, arg_name="body")
@blueprint.output(models.SignIn)
@blueprint.doc(responses=[409])
def post_token(body: models.TokenChange) -> Response:
    """Replace the token

    Every earlier token of the player stops working at once.
    """
    return _signed_in(service().bank.players.replace_token(bearer() or "", body.token))


@blueprint.get("/me/solves")
@rate_limited
@blueprint.input(models.HistoryQuery, "query", "query")
@blueprint.output(models.History)
def list_my_solves(query: models.HistoryQuery) -> Response:
    """The player's solves"""
    solves, last = service().bank.history.page(me().id, query.limit, query.after)
    following = None
    if last:
        rest = {"limit": query.limit, "after": models.write_position(last)}
        following = f"{request.script_root}{request.path}?{urlencode(rest)}"
    return uncached({"solves": solves, "next": following})


@blueprint.post("/me/claims")
@rate_limited
@blueprint.input(models.ClaimRequest, arg_name="body")
@blueprint.output(models.Claims)
def post_claims(body: models.ClaimRequest) -> Response:
    """Claim solves that were sent without a token

    A solve can be claimed once. It is `taken` if it is, or was, another player's.
    """
    wanted = [(solve.puzzle, solve.attempt) for solve in body.solves]
    outcomes = zip(body.solves, service().bank.history.claim(me().id, wanted), strict=True)
    return uncached({"solves": [dict(solve, status=status) for solve, status in outcomes]})


@blueprint.get("/me/progress")
@rate_limited
@blueprint.output(models.Progress)
def get_progress() -> Response:
    """The document that the player's devices share"""
    return _progress(*service().bank.progress.read(me().id))


@blueprint.put("/me/progress")
@rate_limited
@blueprint.input(models.Progress, arg_name="body")
@blueprint.output(models.Progress)
@blueprint.doc(responses=[409])
def put_progress(body: models.Progress) -> Response:
    """Replace the shared document

    If another device has written since `version`, the reply is 409: read, merge and write again.
    """
    shared, text = service(), progress.to_text(body.progress)
    growth = len(text.encode()) - len(shared.bank.progress.read(me().id)[1].encode())
    with shared.limits.progress_bytes.spending("added bytes of progress", growth):
        return _progress(shared.bank.progress.write(me().id, body.version, text), text)


@blueprint.get("/me/export")
@rate_limited
@blueprint.output(models.Export)
def get_export() -> Response:
    """Everything that is held about the player"""
    bank, player, solves = service().bank, me(), []
    for page in bank.history.pages(player.id):
        solves += page
        # A history may be long, so other requests get a turn between its pages.
        time.sleep(0)
    return uncached(
        {
            "player": _record(player),
            "tokens": [{"created_at": made} for made in bank.players.tokens_made_at(player.id)],
            "solves": solves,
            "bookmarks": bank.history.bookmarks(player.id),
            "address_buckets": bank.history.address_buckets(player.id),
            "groups": [group.record(player.id) for group in bank.groups.all(player.id)],
            "progress": json.loads(bank.progress.read(player.id)[1]),
        }
    )


def _record(player: Player) -> Record:
    return player.record() | {"skill": service().bank.expectations.skill(player.id)}


def _progress(version: int, text: str) -> Response:
    """The document goes out as it is stored, since parsing a large one is slow."""
    body = f'{{"version":{version},"progress":{text}}}'.encode()
    return Document.of(body, "application/json").uncached()


def _signed_in(sign_in: SignIn) -> Response:
    player, token, is_new = sign_in
    return uncached({"id": player.id, "name": player.name, "token": token}, 201 if is_new else 200)
