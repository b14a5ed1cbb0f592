"""Groups of friends, and their tables. To a player who is not a member, a group is 404."""

from flask import Response, g

from lampwright import days
from lampwright.api.people import models
from lampwright.api.responses import no_content, uncached
from lampwright.api.routing import Routes, find_puzzle
from lampwright.api.service import service

blueprint = Routes("groups", __name__, url_prefix="/v1/groups", tag="Groups")
_GROUP = "/<string(length=16):id>"
"""With its length, so that /join is not taken for a group."""


@blueprint.operation("GET", "", models.Groups)
def list_groups() -> Response:
    """The player's groups"""
    groups = service().bank.groups.all(g.player.id)
    return uncached({"groups": [group.record(g.player.id) for group in groups]})


@blueprint.operation("POST", "", models.Group, 201, 409, limited=True)
def post_group(body: models.GroupEdit) -> Response:
    """Start a group

    The name of a group that the player owns gives that group, so a retry starts no second one.
    """
    group, is_new = service().bank.groups.create(g.player.id, body.name)
    return uncached(group.record(g.player.id), 201 if is_new else 200)


@blueprint.operation("POST", "/join", models.Group, 404, 409, limited=True)
def join_group(body: models.Invitation) -> Response:
    """Join a group by its invitation"""
    group = service().bank.groups.join(g.player.id, body.invite.strip())
    return uncached(group.record(g.player.id))


@blueprint.operation("GET", _GROUP, models.Group)
def get_group(id: str) -> Response:
    """One group, with its members"""
    return uncached(service().bank.groups.get(g.player.id, id).record(g.player.id))


@blueprint.operation("PATCH", _GROUP, models.Group, 403, limited=True)
def patch_group(id: str, body: models.GroupEdit) -> Response:
    """Rename a group, as its owner"""
    return uncached(service().bank.groups.rename(g.player.id, id, body.name).record(g.player.id))


@blueprint.operation("DELETE", _GROUP, None, 403, limited=True)
def delete_group(id: str) -> Response:
    """End a group, as its owner"""
    service().bank.groups.delete(g.player.id, id)
    return no_content()


@blueprint.operation("POST", "/<id>/invite", models.Group, 403, limited=True)
def post_invite(id: str) -> Response:
    """Change the invitation, as the owner

    The earlier one stops working. Those who have joined stay.
    """
    return uncached(service().bank.groups.change_invite(g.player.id, id).record(g.player.id))


@blueprint.operation("DELETE", "/<id>/members/<player>", None, 403, limited=True)
def delete_member(id: str, player: str) -> Response:
    """Leave a group or, as its owner, remove a member

    Removing a member also changes the invitation, so that they cannot come back by it.
    """
    service().bank.groups.remove(g.player.id, id, player)
    return no_content()


@blueprint.operation("GET", "/<id>/table", models.Table, limited=True)
def get_table(id: str, query: models.TableQuery) -> Response:
    """The members' first solves of one puzzle"""
    puzzle_id = find_puzzle(query.puzzle).board.id
    return uncached({"table": service().bank.groups.table(g.player.id, id, puzzle_id)})


@blueprint.operation("GET", "/<id>/week", models.Week, limited=True)
def get_week(id: str, query: models.WeekQuery) -> Response:
    """The members' totals over a week's dailies

    The week runs from the Monday to the Sunday around `date`.
    """
    bank = service().bank
    series = [bank.series.published(query.series)] if query.series else bank.series.of_levels()
    day = query.date or days.today(query.tz or series[0].timezone, days.now())
    return uncached(bank.groups.week(g.player.id, id, [each.name for each in series], day))
