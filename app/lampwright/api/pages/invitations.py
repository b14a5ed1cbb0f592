"""What an invitation is to, so that the page can name the group before it makes a player."""

from apiflask import APIBlueprint
from flask import Response

from lampwright.api.people.models import Invitation
from lampwright.api.responses import uncached
from lampwright.api.service import service
from lampwright.api.view_helpers import rate_limited
from lampwright.bank.people.groups import MOST_MEMBERS

blueprint = APIBlueprint("invitations", __name__, enable_openapi=False)


@blueprint.post("/groups/invitation")
@rate_limited
@blueprint.input(Invitation, arg_name="body")
def invitation(body: Invitation) -> Response:
    """Who the members are stays hidden until the reader has joined."""
    group = service().bank.groups.invited_to(body.invite.strip())
    members = len(group.members)
    return uncached({"name": group.name, "members": members, "full": members >= MOST_MEMBERS})
