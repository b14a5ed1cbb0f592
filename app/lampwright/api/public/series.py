"""What the public sees of an editor's series: opened days, as records, a feed and print."""

from contextlib import suppress
from datetime import date

from flask import Response

from lampwright.api import inputs, outputs, pictures
from lampwright.api.public import dailies, feed
from lampwright.api.responses import CREDITS_SECONDS, EDITABLE_SECONDS, Document
from lampwright.api.routing import Routes
from lampwright.api.service import service
from lampwright.bank import Daily, Gap, Series
from lampwright_solver.values import Record
from lampwright_solver.wording import language_named

blueprint = Routes("series", __name__, url_prefix="/v1/series", tag="Series")


@blueprint.operation("GET", "", outputs.SeriesList, 304)
def list_series() -> Response:
    """The editors' series, those that have ended too"""
    records = [_public(series) for series in service().bank.series.all() if not series.draft]
    return Document.of_json({"series": records}).respond(EDITABLE_SECONDS)


@blueprint.operation("GET", "/<name>", outputs.Series, 304)
def get_series(name: str) -> Response:
    """One series

    Each level's dailies are a series too, under a name such as `akari-hard`. A series that
    has been renamed also answers to its former names, on every route.
    """
    series = service().bank.series.published(name)
    return Document.of_json(_public(series)).respond(EDITABLE_SECONDS)


@blueprint.operation("GET", "/<name>/daily", outputs.SeriesDaily, 304, 429)
def get_series_daily(name: str, query: inputs.DayQuery) -> Response:
    """A series' puzzle of the day

    Without a date it is today's or, if today has none, the latest.
    """
    day, seconds = _day_asked_for(name, query)
    return dailies.opened_daily(name, day).respond(seconds)


@blueprint.operation("GET", "/<name>/dailies", outputs.SeriesArchive, 304, limited=True)
def list_series_dailies(name: str, query: inputs.OpenRangeQuery) -> Response:
    """A series' archive

    Newest first, 31 to a page. The range is cut to the dates that are open.
    """
    return dailies.archive(service().bank.series.published(name), query)


@blueprint.operation("GET", "/<name>/feed.xml", feed.CONTENT_TYPE, 304, limited=True)
def get_feed(name: str, query: inputs.LanguageQuery) -> Response:
    """A series as an Atom feed

    The latest 31 puzzles, up to today in the series' zone. A gap has no entry.
    """
    bank = service().bank
    series = bank.series.published(name)
    dates = bank.dailies.opened_dates(series, series.first_day, series.today(), dailies.PAGE)
    atom = feed.atom(series, dailies.records(series, dates), language_named(query.language))
    return Document.of(atom, f"{feed.CONTENT_TYPE}; charset=utf-8").respond(EDITABLE_SECONDS)


def _public(series: Series) -> Record:
    """Without the plan's specs, since fixed walls would show a coming puzzle."""
    record = series.record()
    weekdays = list(record.pop("days"))
    zones = {"timezone": series.timezone.key, "opens_in": series.opening_zone.key}
    del record["draft"]
    latest = service().bank.dailies.opened_dates(series, series.first_day, series.today(), 1)
    state = {"latest_day": next(iter(latest), None), "ended": series.has_ended()}
    return record | zones | state | {"weekdays": weekdays, "id": series.id}


def _opened(name: str, query: inputs.DayQuery) -> tuple[Daily, int]:
    bank = service().bank
    day, seconds = _day_asked_for(name, query)
    return bank.dailies.opened_in(bank.series.published(name), day), seconds


pictures.add_routes(
    blueprint,
    "/<name>/daily",
    "get_daily",
    "A day's puzzle",
    _opened,
    [pictures.SHEET, pictures.SVG, pictures.PNG],
    query=inputs.DayQuery,
)


def _day_asked_for(name: str, query: inputs.DayQuery) -> tuple[date, int]:
    """The date, and for how many seconds the same query will mean it."""
    if query.date:
        return query.date, CREDITS_SECONDS
    bank = service().bank
    series = bank.series.published(name)
    # Read before the date, so that a reply at midnight is not kept for the day after.
    seconds = min(series.seconds_left(query.tz), CREDITS_SECONDS)
    day = series.today(query.tz)
    if day > series.last_open():
        return day, seconds
    if series.is_planned(day):
        with suppress(Gap):
            dailies.opened_daily(name, day)
            return day, seconds
        seconds = min(seconds, EDITABLE_SECONDS)
    latest = bank.dailies.latest(series, day)
    return latest.date if latest else day, seconds
