"""What the public sees of an editor's series: opened days, as records, a feed and print."""

from contextlib import suppress
from datetime import date, datetime, time
from html import escape
from uuid import NAMESPACE_URL, uuid5
from xml.etree.ElementTree import Element, SubElement, tostring

from flask import Response, request

from lampwright.api import inputs, outputs, pictures
from lampwright.api.public import dailies
from lampwright.api.responses import CREDITS_SECONDS, EDITABLE_SECONDS, cached
from lampwright.api.routing import Routes
from lampwright.api.service import service
from lampwright.bank.errors import Gap
from lampwright.bank.schedule.dailies import Daily
from lampwright.bank.schedule.plans import Series
from lampwright_solver.values import Record
from lampwright_solver.wording import ENGLISH, Language, language_named

ATOM = "application/atom+xml"

blueprint = Routes("series", __name__, url_prefix="/v1/series", tag="Series")


@blueprint.operation("GET", "", outputs.SeriesList, 304)
def list_series() -> Response:
    """The editors' series, those that have ended too"""
    records = [_public(series) for series in service().bank.series.all() if not series.draft]
    return cached({"series": records}, EDITABLE_SECONDS)


@blueprint.operation("GET", "/<name>", outputs.Series, 304)
def get_series(name: str) -> Response:
    """One series

    Each level's dailies are a series too, under a name such as `akari-hard`. A series that
    has been renamed also answers to its former names, on every route.
    """
    series = service().bank.series.published(name)
    return cached(_public(series), EDITABLE_SECONDS)


@blueprint.operation("GET", "/<name>/daily", outputs.SeriesDaily, 304, 429)
def get_series_daily(name: str, query: inputs.DayQuery) -> Response:
    """A series' puzzle of the day

    Without a date it is today's or, if today has none, the latest.
    """
    day, seconds = _day_asked_for(name, query)
    return cached(dailies.opened_daily(name, day), seconds)


@blueprint.operation("GET", "/<name>/dailies", outputs.SeriesArchive, 304, limited=True)
def list_series_dailies(name: str, query: inputs.OpenRangeQuery) -> Response:
    """A series' archive

    Newest first, 31 to a page. The range is cut to the dates that are open.
    """
    return dailies.archive(service().bank.series.published(name), query)


@blueprint.operation("GET", "/<name>/feed.xml", ATOM, 304, limited=True)
def get_feed(name: str, query: inputs.LanguageQuery) -> Response:
    """A series as an Atom feed

    The latest 31 puzzles, up to today in the series' zone. A gap has no entry.
    """
    bank = service().bank
    series = bank.series.published(name)
    dates = bank.dailies.opened_dates(series, series.first_day, series.today(), dailies.PAGE)
    found, _gaps = dailies.records(series, dates)
    atom = _feed(series, found, language_named(query.language))
    return cached(atom, EDITABLE_SECONDS, f"{ATOM}; charset=utf-8")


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
    day, seconds = _day_asked_for(name, query)
    return service().bank.dailies.published(name, day), seconds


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


def _feed(series: Series, records: dict[date, Record], language: Language) -> bytes:
    """In Atom (RFC 4287). No id is an address, so ids outlast a move of the site."""
    page = f"{request.url_root}s/{series.name}"
    updated = _start_of(max(records, default=series.first_day), series)
    address = f"{request.url_root}v1/series/{series.name}/feed.xml"
    address += "" if language is ENGLISH else f"?language={language.code}"
    feed = Element("feed", {"xmlns": "http://www.w3.org/2005/Atom", "xml:lang": language.code})
    feed_id = uuid5(service().bank.series.lasting_id(series), language.code).urn
    _add(feed, id=feed_id, title=series.title_in(language.code), updated=updated)
    _add(SubElement(feed, "author"), name=service().settings.site_name)
    SubElement(feed, "link", rel="self", type=ATOM, href=address)
    SubElement(feed, "link", rel="alternate", type="text/html", href=page)
    feed.extend([_entry(series, day, daily, page, language) for day, daily in records.items()])
    document: bytes = tostring(feed, "utf-8", xml_declaration=True)
    return document


def _entry(series: Series, day: date, daily: Record, page: str, language: Language) -> Element:
    start, link = _start_of(day, series), f"{page}?date={day}"
    game, size = language.title(series.game), f"{daily['width']}×{daily['height']}"
    stars = "★" * (daily.get("stars") or 0)
    key = "feed.summary_with_stars" if stars else "feed.summary"
    summary = language.say(key, game=game, size=size, stars=stars)
    name = series.title_in(language.code)
    title = daily["title"] or language.say("daily.numbered", series=name, number=daily["number"])
    entry, entry_id = Element("entry"), uuid5(NAMESPACE_URL, f"{series.id}/{day}/{daily['id']}")
    _add(entry, id=entry_id.urn, title=title, published=start, updated=start, summary=summary)
    if daily["author"]:
        _add(SubElement(entry, "author"), name=daily["author"])
    SubElement(entry, "link", rel="alternate", type="text/html", href=link)
    picture = f"{request.url_root}v1/puzzles/{daily['id']}.png"
    image = f'<img src="{escape(picture)}" alt="{escape(summary)}" width="320">'
    content = f'<p><a href="{escape(link)}">{image}</a></p><p>{escape(summary)}</p>'
    SubElement(entry, "content", type="html").text = content
    return entry


def _add(parent: Element, **texts: str) -> None:
    for tag, text in texts.items():
        SubElement(parent, tag).text = text


def _start_of(day: date, series: Series) -> str:
    return datetime.combine(day, time(), series.timezone).isoformat()
