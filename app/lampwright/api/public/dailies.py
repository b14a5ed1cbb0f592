"""Each level's puzzle of the day and its archive, and what the editors' series share with them."""

from datetime import date
from urllib.parse import urlencode

from flask import Response, request

from lampwright import days
from lampwright.api import inputs, outputs
from lampwright.api.responses import CREDITS_SECONDS, EDITABLE_SECONDS, cached, daily_record
from lampwright.api.routing import Routes, find_game
from lampwright.api.service import service
from lampwright.bank.errors import Gap, NoDaily
from lampwright.bank.schedule.plans import Series
from lampwright_solver.values import PuzzleError, Record

PAGE = 31

blueprint = Routes("dailies", __name__, url_prefix="/v1", tag="Dailies")


@blueprint.operation("GET", "/<game>/daily", outputs.Daily, 304, 429)
def get_daily(game: str, query: inputs.DailyQuery) -> Response:
    """The daily puzzle

    The same for everyone, for good. A date opens once it has begun anywhere on Earth. Later
    dates, and those before the first day, are 404.
    """
    shared, name = service(), f"{find_game(game).name}-{query.level}"
    zone, now = query.tz or shared.settings.timezone, days.now()
    # On a new bank it may still be yesterday to the west, where the first day stands in.
    day = query.date or max(days.today(zone, now), shared.bank.series.first_day)
    seconds = CREDITS_SECONDS if query.date else min(days.seconds_left(zone, now), CREDITS_SECONDS)
    return cached(_without_series(opened_daily(name, day)), seconds)


@blueprint.operation("GET", "/<game>/dailies", outputs.Archive, 304, limited=True)
def list_dailies(game: str, query: inputs.ArchiveQuery) -> Response:
    """The archive of dailies

    Newest first, 31 to a page. The range is cut to the dates that are open.
    """
    series = service().bank.series.of_level(find_game(game).name, query.level)
    return archive(series, query, query.level)


def opened_daily(name: str, day: date) -> Record:
    """Requests share the record, so none may change it."""

    def read() -> tuple[Record, bool]:
        daily = service().bank.dailies.published(name, day)
        return daily_record(daily) | {"series": daily.series}, True

    return service().dailies.get((name, day), read)


def _without_series(record: Record) -> Record:
    return {name: value for name, value in record.items() if name != "series"}


def archive(series: Series, query: inputs.OpenRangeQuery, level: str | None = None) -> Response:
    """A game's route gives its `level`. Its next page needs that, and its days name no series."""
    if query.first and query.last and query.first > query.last:
        raise PuzzleError(f"from ({query.first}) is after to ({query.last})")
    first = max(query.first or date.min, series.first_day)
    last = query.last or series.today(query.tz)
    dates = service().bank.dailies.opened_dates(series, first, last, PAGE + 1)
    following = None
    if dates[PAGE:]:
        rest = ({"level": level} if level else {}) | {"from": str(first), "to": str(dates[PAGE])}
        following = f"{request.script_root}{request.path}?{urlencode(rest)}"
    found, gaps = records(series, dates[:PAGE])
    shown = [_without_series(record) if level else record for record in found.values()]
    opening = days.seconds_left(series.opening_zone, days.now())
    longest = EDITABLE_SECONDS if gaps else CREDITS_SECONDS
    seconds = min(series.seconds_left(query.tz), opening, longest)
    return cached({"dailies": shown, "gaps": gaps, "next": following}, seconds)


def records(series: Series, dates: list[date]) -> tuple[dict[date, Record], list[date]]:
    """And the dates of the gaps."""
    found, gaps = {}, []
    for day in dates:
        try:
            found[day] = opened_daily(series.name, day)
        except Gap:
            gaps.append(day)
        except NoDaily:
            continue  # An editor has taken it out of the plan since the dates were listed.
    return found, gaps
