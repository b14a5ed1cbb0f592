"""Today's puzzle, and the archive."""

import time
from datetime import date, datetime, timedelta
from urllib.parse import urlencode
from zoneinfo import ZoneInfo

from apiflask import APIBlueprint
from flask import Response, request
from pydantic_core import from_json

from lampwright import days
from lampwright.api import inputs, outputs
from lampwright.api.responses import Document
from lampwright.api.service import Service, find_game, rate_limited, service
from lampwright_solver.values import PuzzleError

PAGE = 31

blueprint = APIBlueprint("dailies", __name__, url_prefix="/v1", tag="Dailies")


@blueprint.get("/<game>/daily")
@blueprint.input(inputs.DailyQuery, "query", "query")
@blueprint.output(outputs.Daily)
@blueprint.doc(responses=[304])
def get_daily(game: str, query: inputs.DailyQuery) -> Response:
    """The daily puzzle

    The same for everyone, for good. A date opens once it has begun anywhere on Earth. Later
    dates, and those before the first day, are 404.
    """
    shared, name = service(), find_game(game).name
    if query.date:
        return shared.daily(name, query.level, query.date).respond()
    zone, now = query.tz or shared.settings.timezone, days.now()
    daily = shared.daily(name, query.level, _today(shared, zone, now))
    return daily.respond(days.seconds_left(zone, now))


@blueprint.get("/<game>/dailies")
@rate_limited
@blueprint.input(inputs.ArchiveQuery, "query", "query")
@blueprint.output(outputs.Archive)
@blueprint.doc(responses=[304])
def list_dailies(game: str, query: inputs.ArchiveQuery) -> Response:
    """The archive of dailies

    Newest first, 31 to a page. The range is cut to the dates that are open.
    """
    shared, name = service(), find_game(game).name
    if query.first and query.last and query.first > query.last:
        raise PuzzleError(f"from ({query.first}) is after to ({query.last})")
    zone, now = query.tz or shared.settings.timezone, days.now()
    first = max(query.first or date.min, shared.bank.dailies.first_day)
    last = min(query.last or _today(shared, zone, now), days.last_open(now))

    records = []
    for back in range(min(PAGE, (last - first).days + 1)):
        records.append(from_json(shared.daily(name, query.level, last - timedelta(back)).body))
        # Each day may have had to be made, so other requests get a turn between them.
        time.sleep(0)
    following = None
    if (last - first).days >= PAGE:
        rest = {"level": query.level, "from": first, "to": last - timedelta(PAGE)}
        following = f"{request.script_root}{request.path}?{urlencode(rest)}"
    page = Document.of_json({"dailies": records, "next": following})
    return page.respond(min(days.seconds_left(zone, now), days.seconds_left(days.FIRST_ZONE, now)))


def _today(shared: Service, zone: ZoneInfo, now: datetime) -> date:
    """On a new bank it may still be yesterday to the west, where the first day stands in."""
    return max(days.today(zone, now), shared.bank.dailies.first_day)
