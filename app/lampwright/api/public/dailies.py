"""Each level's puzzle of the day, and its archive."""

from apiflask import APIBlueprint
from flask import Response

from lampwright import days
from lampwright.api import inputs, outputs
from lampwright.api.public import archive
from lampwright.api.responses import CREDITS_SECONDS
from lampwright.api.service import service
from lampwright.api.view_helpers import find_game, rate_limited

blueprint = APIBlueprint("dailies", __name__, url_prefix="/v1", tag="Dailies")


@blueprint.get("/<game>/daily")
@blueprint.input(inputs.DailyQuery, "query", "query")
@blueprint.output(outputs.Daily)
@blueprint.doc(responses=[304, 429])
def get_daily(game: str, query: inputs.DailyQuery) -> Response:
    """The daily puzzle

    The same for everyone, for good. A date opens once it has begun anywhere on Earth. Later
    dates, and those before the first day, are 404.
    """
    shared, name = service(), find_game(game).name
    if query.date:
        return shared.daily(name, query.level, query.date).respond(CREDITS_SECONDS)
    zone, now = query.tz or shared.settings.timezone, days.now()
    # On a new bank it may still be yesterday to the west, where the first day stands in.
    today = max(days.today(zone, now), shared.bank.dailies.first_day)
    seconds = min(days.seconds_left(zone, now), CREDITS_SECONDS)
    return shared.daily(name, query.level, today).respond(seconds)


@blueprint.get("/<game>/dailies")
@rate_limited
@blueprint.input(inputs.ArchiveQuery, "query", "query")
@blueprint.output(outputs.Archive)
@blueprint.doc(responses=[304])
def list_dailies(game: str, query: inputs.ArchiveQuery) -> Response:
    """The archive of dailies

    Newest first, 31 to a page. The range is cut to the dates that are open.
    """
    shared = service()
    series = shared.bank.series.of_level(find_game(game).name, query.level)
    return archive.page(
        series, query, lambda day: shared.daily(series.game, query.level, day), level=query.level
    )
