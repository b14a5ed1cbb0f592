"""The calendar of the dailies: which date is today, which dates are open, and for how long."""

import re
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import cache, lru_cache
from zoneinfo import ZoneInfo, available_timezones

from lampwright_solver.values import PuzzleError

FIRST_ZONE = ZoneInfo("Pacific/Kiritimati")
"""Where each date begins, 14 hours before it does in UTC."""
MOST_YEARS_AHEAD = 50


def now() -> datetime:
    return datetime.now(UTC)


def now_ms() -> int:
    return int(now().timestamp() * 1000)


def iso_time(ms: int) -> str:
    return f"{datetime.fromtimestamp(ms // 1000, UTC):%Y-%m-%dT%H:%M:%SZ}"


def today(zone: tzinfo, moment: datetime) -> date:
    return moment.astimezone(zone).date()


def seconds_left(zone: tzinfo, moment: datetime) -> int:
    """Whole seconds until the date changes in a zone, where a day may not be 24 hours long."""
    tomorrow = today(zone, moment) + timedelta(1)
    return max(0, int(start_ms(tomorrow, zone) / 1000 - moment.timestamp()))


@lru_cache(1024)
def start_ms(day: date, zone: tzinfo) -> int:
    """When a date begins in a zone, in milliseconds since 1970."""
    return int(datetime.combine(day, time(), zone).timestamp() * 1000)


def within_reach(day: date) -> date:
    """A date further off is surely mistyped, and would quietly use up a puzzle."""
    if day.year > now().year + MOST_YEARS_AHEAD:
        raise PuzzleError(f"{day} is more than {MOST_YEARS_AHEAD} years ahead")
    return day


def parse_date(text: str) -> date:
    try:
        if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
            return date.fromisoformat(text)
    except ValueError:
        pass
    raise PuzzleError(f"{text[:40]!r} is not a date; write it as YYYY-MM-DD")


def zone_named(name: str) -> ZoneInfo:
    # An unescaped + in a query string, as in Etc/GMT+5, arrives as a space.
    key = _zone_names().get(name.lower().replace(" ", "+"))
    if key is None:
        raise PuzzleError(f"{name[:40]!r} is not a time zone; use a name such as Europe/Paris")
    return ZoneInfo(key)


@cache
def _zone_names() -> dict[str, str]:
    # "localtime" is whatever the machine is set to, which replicas may disagree on.
    return {name.lower(): name for name in available_timezones() - {"localtime"}}
