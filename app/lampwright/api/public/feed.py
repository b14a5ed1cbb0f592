"""A series as an Atom feed (RFC 4287). No id is an address, so ids outlast a move of the site."""

from datetime import date, datetime, time
from html import escape
from uuid import NAMESPACE_URL, uuid5
from xml.etree.ElementTree import Element, SubElement, tostring

from flask import request

from lampwright.api.service import service
from lampwright.bank import Series
from lampwright_solver.values import Record
from lampwright_solver.wording import ENGLISH, Language

CONTENT_TYPE = "application/atom+xml"


def atom(series: Series, dailies: dict[date, Record], language: Language) -> bytes:
    """`dailies` are the API's records, newest first."""
    page = f"{request.url_root}s/{series.name}"
    updated = _start_of(max(dailies, default=series.first_day), series)
    address = f"{request.url_root}v1/series/{series.name}/feed.xml"
    address += "" if language is ENGLISH else f"?language={language.code}"
    feed = Element("feed", {"xmlns": "http://www.w3.org/2005/Atom", "xml:lang": language.code})
    feed_id = uuid5(service().bank.series.lasting_id(series), language.code).urn
    _add(feed, id=feed_id, title=series.title_in(language.code), updated=updated)
    _add(SubElement(feed, "author"), name=service().settings.site_name)
    SubElement(feed, "link", rel="self", type=CONTENT_TYPE, href=address)
    SubElement(feed, "link", rel="alternate", type="text/html", href=page)
    feed.extend([_entry(series, day, daily, page, language) for day, daily in dailies.items()])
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
