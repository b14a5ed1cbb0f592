"""A series as a value: its calendar, and how it is written in TOML or JSON."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from hashlib import blake2b
from typing import Any
from zoneinfo import ZoneInfo

from lampwright import days
from lampwright.settings import EARLIEST_FIRST_DAY
from lampwright_solver.games import Spec, best_spec, game_named
from lampwright_solver.reading import MAX_CREDIT
from lampwright_solver.values import PuzzleError, Record

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
NAME_PATTERN = "[a-z0-9][a-z0-9_-]{0,39}"
MAX_SIDE = 50
"""Of a planned board, as a request may have to make it."""
_KEYS = ("name", "title", "game", "first_day", "timezone", "days")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")

Plan = Mapping[str, Mapping[str, Any]]
"""The options of a spec for each weekday that has a puzzle."""


@dataclass(frozen=True)
class Series:
    name: str
    title: str
    game: str
    timezone: ZoneInfo
    """Decides which date is today for a reader who names no zone."""
    plans: Mapping[date, Plan]
    """Each from its date on, oldest first. Past ones are kept, so that no opened day changes."""
    level: str | None = None
    """Set for the series that are a level's dailies, which are taken from its stock."""

    @property
    def first_day(self) -> date:
        return min(self.plans)

    @property
    def plan(self) -> Plan:
        return self.plans[max(self.plans)]

    @property
    def version(self) -> str:
        return version_of(self.record())

    def record(self) -> Record:
        """What `read_definition` takes."""
        values = self.title, self.game, str(self.first_day), self.timezone.key, dict(self.plan)
        return dict(zip(_KEYS, (self.name, *values), strict=True))

    def today(self, zone: ZoneInfo | None = None) -> date:
        """Where it is still the day before the series begins, its first day stands in."""
        return max(days.today(zone or self.timezone, days.now()), self.first_day)

    def options_on(self, day: date) -> Mapping[str, Any] | None:
        start = max((start for start in self.plans if start <= day), default=None)
        return self.plans[start].get(WEEKDAYS[day.weekday()]) if start else None

    def spec_on(self, day: date) -> Spec | None:
        options = self.options_on(day)
        return None if options is None else best_spec(self.game, **options)

    def planned_up_to(self, day: date) -> int:
        """How many days the plans give a puzzle, from the first day to this one."""
        ends = [start - timedelta(1) for start in list(self.plans)[1:]]
        count = 0
        for (start, plan), end in zip(self.plans.items(), [*ends, day], strict=True):
            weeks, rest = divmod(max(0, (min(end, day) - start).days + 1), 7)
            odd_days = (WEEKDAYS[(start.weekday() + offset) % 7] for offset in range(rest))
            count += weeks * len(plan) + sum(weekday in plan for weekday in odd_days)
        return count

    def slot(self, day: date) -> str:
        """Such as "gazette on Saturday 2027-01-09"."""
        return slot_name(self.name, day)


@dataclass(frozen=True)
class Definition:
    """A series as an editor asks for it. None leaves the choice to the bank."""

    name: str
    title: str
    game: str
    first_day: date | None
    timezone: ZoneInfo | None
    plan: Plan


def read_definition(given: Mapping[str, Any]) -> Definition:
    """Check the keys of a TOML file or a JSON object."""
    if unknown := sorted(given.keys() - set(_KEYS)):
        raise PuzzleError(f"a series takes no {unknown[0][:40]!r}; its keys are {', '.join(_KEYS)}")
    name = _text(given, "name") or ""
    if not re.fullmatch(NAME_PATTERN, name):
        raise PuzzleError("name: give the series one of up to 40 characters of a-z, 0-9, - and _")
    game = game_named((_text(given, "game") or "akari").lower()).name
    title = one_line(_text(given, "title") or "", "title") or name
    zone = _text(given, "timezone")
    timezone = days.zone_named(zone) if zone else None
    first_day = None if given.get("first_day") is None else days.parse_date(str(given["first_day"]))
    if first_day and first_day < EARLIEST_FIRST_DAY:
        raise PuzzleError(f"first_day must be {EARLIEST_FIRST_DAY} or later")
    return Definition(name, title, game, first_day, timezone, _read_plan(game, given.get("days")))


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
        spec = best_spec(game, **options)
    except PuzzleError:
        raise
    except (TypeError, ValueError):
        raise PuzzleError('give the keys of a spec, as in { size = "7x7" }') from None
    if max(spec.size) > MAX_SIDE:
        raise PuzzleError(f"a planned board may have sides of up to {MAX_SIDE}")
    return options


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


def slot_name(series: str, day: date) -> str:
    return f"{series} on {WEEKDAYS[day.weekday()].title()} {day}"


def version_of(state: object) -> str:
    """Changes whenever the state does, so that an editor can tell that theirs is stale."""
    return blake2b(json.dumps(state, sort_keys=True).encode(), digest_size=8).hexdigest()
