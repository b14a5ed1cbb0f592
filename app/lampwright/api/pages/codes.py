"""QR codes for the links that the player's pages offer."""

import segno
from apiflask import APIBlueprint
from flask import Response, request
from werkzeug.exceptions import UnprocessableEntity

from lampwright.api.responses import uncached
from lampwright.api.view_helpers import rate_limited

LONGEST_LINK = 300

blueprint = APIBlueprint("codes", __name__, enable_openapi=False)


@blueprint.post("/me/code")
@rate_limited
def qr_code() -> Response:
    """A code as rows of 0 and 1, margin included. A link may be secret, so it comes in the body."""
    link = request.get_json().get("link")
    if not isinstance(link, str) or not link.isascii() or not 0 < len(link) <= LONGEST_LINK:
        raise UnprocessableEntity(f"`link` must be 1 to {LONGEST_LINK} ASCII characters")
    rows = segno.make_qr(link, error="m").matrix_iter()
    return uncached({"rows": ["".join(map(str, row)) for row in rows]})
