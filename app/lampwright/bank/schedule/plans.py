"""A series as a value: which days have a puzzle, and of what spec."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from hashlib import blake2b
from typing import Any
from zoneinfo import ZoneInfo

from lampwright import days
from lampwright_solver.games import Spec, best_spec
from lampwright_solver.values import Record

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")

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
        return {
            "name": self.name,
            "title": self.title,
            "game": self.game,
            "first_day": str(self.first_day),
            "timezone": self.timezone.key,
            "days": dict(self.plan),
        }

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


def slot_name(series: str, day: date) -> str:
    return f"{series} on {WEEKDAYS[day.weekday()].title()} {day}"


def version_of(state: object) -> str:
    """Changes whenever the state does, so that an editor can tell that theirs is stale."""
    return blake2b(json.dumps(state, sort_keys=True).encode(), digest_size=8).hexdigest()
