"""The opened days of a level's series or an editor's, newest first."""

import time
from collections.abc import Callable
from datetime import date
from urllib.parse import urlencode

from flask import Response, request
from pydantic_core import from_json

from lampwright import days
from lampwright.api.inputs import OpenRangeQuery
from lampwright.api.responses import Document
from lampwright.api.service import service
from lampwright.bank import Series
from lampwright_solver.values import PuzzleError, Record

PAGE = 31


def page(
    series: Series, query: OpenRangeQuery, daily_on: Callable[[date], Document], **kept: str
) -> Response:
    """`kept` holds the parameters that the next page needs besides its dates."""
    if query.first and query.last and query.first > query.last:
        raise PuzzleError(f"from ({query.first}) is after to ({query.last})")
    zone, now = query.tz or series.timezone, days.now()
    first = max(query.first or date.min, series.first_day)
    last = query.last or series.today(zone)
    dates = service().bank.dailies.opened_dates(series, first, last, PAGE + 1)
    following = None
    if dates[PAGE:]:
        rest = {**kept, "from": first, "to": dates[PAGE]}
        following = f"{request.script_root}{request.path}?{urlencode(rest)}"
    body = Document.of_json({"dailies": records(dates[:PAGE], daily_on), "next": following})
    return body.respond(min(days.seconds_left(zone, now), days.seconds_left(days.FIRST_ZONE, now)))


def records(dates: list[date], daily_on: Callable[[date], Document]) -> list[Record]:
    found = []
    for day in dates:
        found.append(from_json(daily_on(day).body))
        # Each day may have had to be made, so other requests get a turn between them.
        time.sleep(0)
    return found
