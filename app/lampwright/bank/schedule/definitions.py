"""Reads and checks a series as an editor writes it, in TOML or JSON."""

import json
import re
from collections.abc import Mapping
from datetime import date
from typing import Any
from zoneinfo import ZoneInfo

from lampwright import days
from lampwright.bank.schedule.plans import WEEKDAYS, Plan, Series
from lampwright.settings import EARLIEST_FIRST_DAY
from lampwright_solver.formats.reading import MAX_CREDIT
from lampwright_solver.games import game_named, make_spec
from lampwright_solver.values import PuzzleError

NAME_PATTERN = "[a-z0-9][a-z0-9_-]{0,39}"
MAX_SIDE = 50
"""Of a planned board, as a request may have to make it."""
_KEYS = ("name", "title", "game", "first_day", "last_day", "timezone", "draft", "days")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_UTC = ZoneInfo("UTC")


def read_definition(
    given: Mapping[str, Any], default_zone: ZoneInfo = _UTC, default_first_day: date | None = None
) -> Series:
    """The series with one plan, from its first day on. Failing all else, that day is today."""
    if unknown := sorted(given.keys() - set(_KEYS)):
        raise PuzzleError(f"a series takes no {unknown[0][:40]!r}; its keys are {', '.join(_KEYS)}")
    name = checked_name(_text(given, "name") or "")
    game = game_named((_text(given, "game") or "akari").lower()).name
    title = one_line(_text(given, "title") or "", "title") or name
    zone_name = _text(given, "timezone")
    zone = days.zone_named(zone_name) if zone_name else default_zone
    first_day = _date(given, "first_day") or default_first_day or days.today(zone, days.now())
    if first_day < EARLIEST_FIRST_DAY:
        raise PuzzleError(f"first_day must be {EARLIEST_FIRST_DAY} or later")
    if not isinstance(draft := given.get("draft", False), bool):
        raise PuzzleError("draft must be true or false, without quotes")
    plans, last_day = {first_day: _read_plan(game, given.get("days"))}, _date(given, "last_day")
    return Series(name, title, game, zone, plans, None, bool(zone_name), draft, last_day)


def checked_name(name: str) -> str:
    if not re.fullmatch(NAME_PATTERN, name):
        raise PuzzleError("name: give the series one of up to 40 characters of a-z, 0-9, - and _")
    return name


def _read_plan(game: str, given: object) -> Plan:
    if not isinstance(given, Mapping):
        raise PuzzleError('days: give a spec for each weekday, as in monday = { size = "7x7" }')
    plan = {}
    for weekday, options in given.items():
        name = weekday.lower()
        if name not in WEEKDAYS or name in plan:
            raise PuzzleError(f"days: {weekday[:40]!r} is not a weekday, or is there twice")
        try:
            plan[name] = _read_options(game, options)
        except PuzzleError as error:
            raise PuzzleError(f"days.{name}: {error}") from error
    return {weekday: plan[weekday] for weekday in WEEKDAYS if weekday in plan}


def _read_options(game: str, given: Any) -> Mapping[str, Any]:
    try:
        options: dict[str, Any] = json.loads(json.dumps({**given}, allow_nan=False))
        spec = make_spec(game, **options)
    except PuzzleError:
        raise
    except (TypeError, ValueError):
        raise PuzzleError('give the keys of a spec, as in { size = "7x7" }') from None
    if max(spec.size) > MAX_SIDE:
        raise PuzzleError(f"a planned board may have sides of up to {MAX_SIDE}")
    return options


def _date(given: Mapping[str, Any], key: str) -> date | None:
    return None if given.get(key) is None else days.parse_date(str(given[key]))


def _text(given: Mapping[str, Any], key: str) -> str | None:
    value = given.get(key)
    if value is None or isinstance(value, str):
        return value
    raise PuzzleError(f"{key} must be text, in quotes")


def one_line(text: str, name: str) -> str:
    """A title or an author, with its spaces tidied."""
    line = " ".join(text.split())
    if len(line) > MAX_CREDIT or _UNPRINTABLE.search(line):
        raise PuzzleError(f"{name} must be up to {MAX_CREDIT} printable characters")
    return line
