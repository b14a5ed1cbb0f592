"""The rule of streaks, as a property over real zones and clocks."""

import json
import random
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

ZONES = ["America/Los_Angeles", "Australia/Sydney", "Europe/London", "Asia/Kathmandu"]
ZONES += ["Pacific/Kiritimati", "Pacific/Pago_Pago", "Australia/Lord_Howe", "America/St_Johns"]
DAY = timedelta(days=1)
REPLAY = """async (lives) => {
    const main = document.querySelector("script[type=module]").src;
    const { counts, liveChain } = await import(new URL("saved/streaks.js", main));
    return lives.map((life) => {
        const days = {};
        return life.map(({ now, date, begun }) => {
            if (date && counts(date, begun, now)) days[date] ??= now.offset;
            return liveChain({days, numbers: {}}, now).length;
        });
    });
}"""


def event(local, date=None, begun=None):
    """A look at the streak, after solving the daily of `date` if there is one."""
    offset = local.utcoffset() // timedelta(minutes=1)
    now = {"day": str(local.date()), "hour": local.hour, "offset": offset}
    return {"now": now, "date": date and str(date), "begun": begun and str(begun)}


def first_day(chance):
    start = datetime(2027, 1, 1, tzinfo=UTC) + chance.randrange(365) * DAY
    return start.astimezone(ZoneInfo(chance.choice(ZONES)))


def traveller(chance):
    """Solves each day that the device shows, and flies anywhere with the device off for a day."""
    local, solved = first_day(chance), {}
    for _ in range(30):
        yield event(local), len(solved)
        solved.setdefault(local.date(), local.utcoffset())
        yield event(local, local.date(), local.date()), len(solved)
        if chance.random() < 0.3 and local.date() == max(solved):
            landing = local.astimezone(UTC) + timedelta(hours=chance.randint(6, 24))
            there = landing.astimezone(ZoneInfo(chance.choice(ZONES)))
            shift = there.utcoffset() - solved[local.date()]
            # One day is passed over, and only in a zone three hours ahead of the last solve's.
            if (there.date() - local.date()).days <= (2 if shift >= timedelta(hours=3) else 1):
                local = there
                continue
        local = (local + DAY).replace(hour=chance.randrange(24))


def stay_at_home(chance):
    """Misses days, works on the archive and finishes late, through changes of the clocks."""
    start, length = first_day(chance), 0
    for index in range(60):
        local = (start + index * DAY).replace(hour=chance.randrange(6, 24))
        day = local.date()
        missed = day - chance.randint(1, 5) * DAY
        yield event(local, missed, chance.choice([missed, day])), length
        small_hours = (local + DAY).replace(hour=chance.randrange(6))
        way = chance.choice(["in time", "in time", "begun in time", "begun late"])
        length = 0 if way == "begun late" else length + 1
        if way == "in time":
            yield event(local, day, day), length
        else:
            yield event(small_hours, day, day if way == "begun in time" else day + DAY), length


def test_a_streak_is_the_days_in_a_row_that_were_solved_in_time(visit):
    lives = [
        list(life(random.Random(seed))) for seed in range(40) for life in (traveller, stay_at_home)
    ]
    events = [[each for each, _ in life] for life in lives]
    lengths = visit("/").page.evaluate(f"text => ({REPLAY})(JSON.parse(text))", json.dumps(events))
    assert lengths == [[length for _, length in life] for life in lives]
