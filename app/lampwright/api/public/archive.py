"""The opened days of a level's series or an editor's, newest first."""

from collections.abc import Callable
from datetime import date
from urllib.parse import urlencode

from flask import Response, request
from pydantic_core import from_json

from lampwright import days
from lampwright.api.inputs import OpenRangeQuery
from lampwright.api.responses import CREDITS_SECONDS, EDITABLE_SECONDS, Document
from lampwright.api.service import service
from lampwright.bank import Gap, Series
from lampwright_solver.values import PuzzleError, Record

PAGE = 31


def page(
    series: Series, query: OpenRangeQuery, daily_on: Callable[[date], Document], **kept: str
) -> Response:
    """`kept` holds the parameters that the next page needs besides its dates."""
    if query.first and query.last and query.first > query.last:
        raise PuzzleError(f"from ({query.first}) is after to ({query.last})")
    first = max(query.first or date.min, series.first_day)
    last = query.last or series.today(query.tz)
    dates = service().bank.dailies.opened_dates(series, first, last, PAGE + 1)
    following = None
    if dates[PAGE:]:
        rest = {**kept, "from": first, "to": dates[PAGE]}
        following = f"{request.script_root}{request.path}?{urlencode(rest)}"
    found, gaps = records(dates[:PAGE], daily_on)
    body = Document.of_json({"dailies": found, "gaps": gaps, "next": following})
    opening = days.seconds_left(series.opening_zone, days.now())
    seconds = min(series.seconds_left(query.tz), opening)
    return body.respond(min(seconds, EDITABLE_SECONDS if gaps else CREDITS_SECONDS))


def records(
    dates: list[date], daily_on: Callable[[date], Document]
) -> tuple[list[Record], list[date]]:
    """The days' records, and the dates for which no puzzle could be made."""
    found, gaps = [], []
    for day in dates:
        try:
            found.append(from_json(daily_on(day).body))
        except Gap:
            gaps.append(day)
    return found, gaps
