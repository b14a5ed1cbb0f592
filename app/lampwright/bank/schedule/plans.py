"""A series as a value: which days have a puzzle, of what spec, and how an editor writes that."""

import json
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from hashlib import blake2b
from typing import Any
from zoneinfo import ZoneInfo

from lampwright import days
from lampwright.bank.errors import NoDaily
from lampwright.settings import EARLIEST_FIRST_DAY
from lampwright_solver.formats.reading import MAX_CREDIT
from lampwright_solver.games import Spec, game_named, make_spec
from lampwright_solver.values import PuzzleError, Record
from lampwright_solver.wording import ENGLISH, language_named

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
LOCK_MINUTES = 5
"""How long before a day opens its edits close, so that servers whose clocks differ agree on it."""
NEVER = 2**62
"""When the days of a draft open."""
WEEKLY_TITLE = "The Weekly Climb"
NAME_PATTERN = "[a-z0-9][a-z0-9_-]{0,39}"
MAX_SIDE = 50
"""Of a planned board, as a request may have to make it."""
_KEYS = ("name", "title", "game", "first_day", "last_day", "timezone", "draft", "days")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_UTC = ZoneInfo("UTC")
_MOST_NAMED = 14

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
    names_zone: bool = False
    """Whether `timezone` is the series' own, and not just the server's."""
    draft: bool = False
    last_day: date | None = None
    former_names: Sequence[str] = ()
    level: str | None = None
    """Set for the series that are a level's dailies."""

    @property
    def id(self) -> str:
        """Its first name. Feeds and players' saved progress go by it, so they outlast a rename."""
        return self.former_names[0] if self.former_names else self.name

    @property
    def first_day(self) -> date:
        return min(self.plans)

    @property
    def plan(self) -> Plan:
        return self.plans[max(self.plans)]

    @property
    def opening_zone(self) -> ZoneInfo:
        """A day opens at midnight here."""
        return self.timezone if self.names_zone else days.FIRST_ZONE

    @property
    def version(self) -> str:
        """Keys that are unset do not count, so a version that release 1.1 gave still holds."""
        unset = {"draft": False, "last_day": None}.items()
        return version_of(dict(item for item in self.record().items() if item not in unset))

    def record(self) -> Record:
        """What `read_definition` takes."""
        return {
            "name": self.name,
            "title": self.title,
            "game": self.game,
            "first_day": str(self.first_day),
            "last_day": self.last_day and str(self.last_day),
            "draft": self.draft,
            "timezone": self.timezone.key if self.names_zone else None,
            "days": dict(self.plan),
        }

    def title_in(self, language: str) -> str:
        """An editor's title stays as it was written. A level's and a new bank's are ours."""
        words = language_named(language)
        if self.level and words is not ENGLISH:
            level = words.say(f"rank.{self.level}")
            return words.say("rank.in_game", game=words.title(self.game), rank=level)
        return words.say("series.weekly") if self.title == WEEKLY_TITLE else self.title

    def opens_at(self, day: date) -> int:
        return NEVER if self.draft else days.start_ms(day, self.opening_zone)

    def last_open(self) -> date:
        return days.today(self.opening_zone, days.now())

    def last_locked(self) -> date:
        if self.draft:
            return self.first_day - timedelta(1)
        return days.today(self.opening_zone, days.now() + timedelta(minutes=LOCK_MINUTES))

    def today(self, zone: ZoneInfo | None = None) -> date:
        """A reader's date, but no later than the last open one and no earlier than the first."""
        own = days.today(zone or self.timezone, days.now())
        return max(min(own, self.last_open()), self.first_day)

    def seconds_left(self, zone: ZoneInfo | None = None) -> int:
        """For how long `today` stays as it is."""
        now, zones = days.now(), (zone or self.timezone, self.opening_zone)
        earlier = min(days.today(each, now) for each in zones)
        return max(
            days.seconds_left(each, now) for each in zones if days.today(each, now) == earlier
        )

    def has_ended(self) -> bool:
        return self.last_day is not None and self.last_day < self.today()

    def spans(self, day: date) -> bool:
        return self.first_day <= day <= (self.last_day or date.max)

    def options_on(self, day: date) -> Mapping[str, Any] | None:
        if not self.spans(day):
            return None
        start = max(start for start in self.plans if start <= day)
        return self.plans[start].get(WEEKDAYS[day.weekday()])

    def is_planned(self, day: date) -> bool:
        return self.options_on(day) is not None

    def spec_on(self, day: date) -> Spec | None:
        options = self.options_on(day)
        return None if options is None else make_spec(self.game, **options)

    def require_in_range(self, day: date) -> None:
        if days.within_reach(day) < self.first_day:
            raise NoDaily(f"{day} is before the first daily, which is {self.first_day}")
        if not self.spans(day):
            raise NoDaily(f"{day} is after the last daily, which is {self.last_day}")

    def required_spec(self, day: date) -> Spec:
        self.require_in_range(day)
        if spec := self.spec_on(day):
            return spec
        raise NoDaily(f"the plan has no puzzle for {self.slot(day)}")

    def planned_up_to(self, day: date) -> int:
        """How many days the plans give a puzzle, from the first day to this one."""
        ends = [start - timedelta(1) for start in list(self.plans)[1:]]
        count = 0
        for (start, plan), end in zip(self.plans.items(), [*ends, day], strict=True):
            weeks, rest = divmod(max(0, (min(end, day) - start).days + 1), 7)
            odd_days = (WEEKDAYS[(start.weekday() + offset) % 7] for offset in range(rest))
            count += weeks * len(plan) + sum(weekday in plan for weekday in odd_days)
        return count

    def number_of(self, day: date, extra: Collection[date]) -> int:
        """`extra` are the days outside the plan that have a puzzle. A gap keeps its number."""
        return self.planned_up_to(day) + sum(each <= day for each in extra)

    def dates_back_from(self, last: date, extra: Collection[date]) -> Iterator[date]:
        """Those that have a puzzle or will be given one, newest first."""
        last = min(last, self.last_day or last)
        backwards = (last - timedelta(back) for back in range((last - self.first_day).days + 1))
        return (day for day in backwards if day in extra or self.is_planned(day))

    def slot(self, day: date) -> str:
        """Such as "gazette on Saturday 2027-01-09"."""
        return slot_name(self.name, day)


def has_opened(opens_at: int) -> bool:
    return opens_at <= days.now_ms()


def is_locked(opens_at: int) -> bool:
    return opens_at <= locked_up_to()


def locked_up_to() -> int:
    """A day that opens by this time takes no more edits."""
    return days.now_ms() + LOCK_MINUTES * 60_000


def slot_name(series: str, day: date) -> str:
    return f"{series} on {day_names([day])}"


def day_names(dates: Sequence[date]) -> str:
    names = [f"{WEEKDAYS[day.weekday()].title()} {day}" for day in dates[:_MOST_NAMED]]
    more = f" and {len(dates) - len(names)} more" if dates[_MOST_NAMED:] else ""
    return ", ".join(names) + more


def version_of(state: object) -> str:
    """Changes whenever the state does, so that an editor can tell that theirs is stale."""
    return blake2b(json.dumps(state, sort_keys=True).encode(), digest_size=8).hexdigest()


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
    plans = {first_day: _read_plan(game, given.get("days"))}
    last_day = _date(given, "last_day")
    return Series(name, title, game, zone, plans, bool(zone_name), draft, last_day)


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
