"""Plans, and the days that follow from them."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lampwright.bank import Bank
from lampwright.bank.admin.audit import audit_tables
from lampwright.bank.errors import Conflict, Gap, NoDaily, NoSeries, Stale
from lampwright.bank.schedule.plans import WEEKDAYS, Series, read_definition
from lampwright.fresh import random_puzzles
from lampwright_solver.values import PuzzleError
from tests.support.banks import FEW, GAZETTE, TINY, made, march, shelf_of, spec

pytestmark = pytest.mark.usefixtures("clock")


def ids(bank, series, first, last):
    found = bank.dailies.listing(series, march(first), march(last))
    return {daily.date.day: daily.puzzle.board.id for daily in found}


def test_a_new_bank_has_a_week_that_climbs(bank):
    [weekly] = bank.series.all()
    week = [daily.puzzle for daily in bank.dailies.listing(weekly, march(11), march(16))]
    climb = [(puzzle.facts["stars"], puzzle.board.width) for puzzle in week]
    assert (weekly.name, climb[0], climb[-1]) == ("weekly", (1, 7), (4, 17))
    assert climb == sorted(set(climb))
    assert {puzzle.facts["style"] for puzzle in week} == {"crafted"}


def test_each_weekday_has_its_spec_and_numbers_skip_the_days_off(bank):
    series, _ = bank.series.apply(GAZETTE)
    found = bank.dailies.listing(series, march(10), march(18))
    seen = [(daily.date.day, daily.number, daily.puzzle.board.width) for daily in found]
    assert seen == [(11, 4, 5), (12, 5, 6), (16, 6, 7), (18, 7, 5)]
    assert bank.dailies.dates(series, date.min, march(11), 3) == [march(11), march(9), march(5)]
    assert bank.dailies.published(series.name, march(4)).number == 1
    for day, reason in (3, "before the first"), (10, "Sunday 2030-03-10"), (11, "not open"):
        with pytest.raises(NoDaily, match=reason):
            bank.dailies.published(series.name, march(day))
    assert not any(bank.puzzles.get(daily.puzzle.board.id) for daily in found)


@given(
    st.dictionaries(st.integers(0, 60), st.sets(st.sampled_from(WEEKDAYS)), min_size=1),
    st.integers(0, 90),
)
def test_planned_days_are_counted_across_changes_of_plan(changes, length):
    plans = {
        march(1) + timedelta(start): {weekday: {} for weekday in weekdays}
        for start, weekdays in sorted(changes.items())
    }
    series = Series("s", "S", "akari", None, plans)
    span = [march(1) + timedelta(offset) for offset in range(length + 1)]
    assert series.planned_up_to(span[-1]) == sum(series.options_on(d) is not None for d in span)


def test_a_change_of_plan_redraws_only_what_no_editor_has_touched(bank, clock):
    series, _ = bank.series.apply(GAZETTE)
    bank.desk.edit(series, march(18), approved=True)
    bank.desk.edit(series, march(25), puzzle=TINY)
    before = ids(bank, series, 11, 31)
    clock("2030-03-11T08:00Z")
    larger = {"size": "8x8", "stars": 1}
    series, cleared = bank.series.apply(GAZETTE | {"days": dict.fromkeys(GAZETTE["days"], larger)})

    after = ids(bank, series, 11, 31)
    assert cleared == (5, 0)
    # The approved Monday carries the answer of Saturday the 16th.
    assert [day for day in before if after[day] == before[day]] == [11, 16, 18, 25]
    assert bank.dailies.get(series, march(30)).puzzle.board.width == 8
    # A past day that nobody has asked for yet is still made by the plan of its time.
    assert [bank.dailies.published(series.name, march(d)).puzzle.board.width for d in (4, 9)] == [
        5,
        7,
    ]
    assert bank.series.apply(series.record()) == (series, (0, 0))
    assert audit_tables(bank) == []


def test_a_day_is_made_by_the_latest_plan_though_the_caller_holds_an_older(bank):
    older, _ = bank.series.apply(GAZETTE)
    bank.series.apply(GAZETTE | {"days": {"monday": {"size": "8x8", "stars": 1}}})
    assert bank.dailies.get(older, march(18)).puzzle.board.width == 8


def test_the_game_can_change_only_until_a_day_has_opened(bank):
    series, _ = bank.series.apply(GAZETTE)
    bank.dailies.get(series, march(11))
    bank.desk.edit(series, march(12), approved=True)
    with pytest.raises(Conflict, match=r"approved.*Tuesday 2030-03-12"):
        bank.series.apply(GAZETTE | {"first_day": "2030-03-13"})
    bank.desk.edit(series, march(12), approved=False)
    lights = GAZETTE | {"game": "lightsout", "days": {"sunday": {"size": "7x7"}}}
    series, cleared = bank.series.apply(lights)
    assert (cleared, bank.dailies.published(series.name, march(10)).puzzle.level) == ((0, 2), None)
    with pytest.raises(Conflict, match="has begun"):
        bank.series.apply(GAZETTE)


def test_two_editors_cannot_overwrite_each_others_plan(bank):
    series, _ = bank.series.apply(GAZETTE, version="")
    bank.series.apply(GAZETTE | {"title": "Mine"}, series.version)
    for version in "", series.version:
        with pytest.raises(Stale):
            bank.series.apply(GAZETTE | {"title": "Theirs"}, version)
    assert bank.series.get("gazette").title == "Mine"
    for name in "other", "\0":
        with pytest.raises(NoSeries):
            bank.series.get(name)


def test_a_series_leaves_the_stock_alone_and_adds_nothing_to_it(open_with, clock):
    bank = open_with(ceiling=1)
    [stocked] = bank.puzzles.add(made(1))
    series, _ = bank.series.apply(GAZETTE | {"days": {"monday": {"level": "easy"}}})
    dropped = bank.dailies.get(series, march(11)).puzzle
    assert dropped.level == "easy" and dropped != stocked
    bank.desk.redraw(series, march(11))
    clock("2030-03-12T00:00Z")
    assert shelf_of(bank).stock == 1
    assert {bank.next(spec()) for _ in range(3)} == {stocked}
    assert bank.puzzles.get(dropped.board.id) is None


def test_a_series_opens_at_midnight_in_its_zone_or_else_when_the_date_first_begins(bank, clock):
    named = bank.series.apply(GAZETTE | {"timezone": "America/New_York"})[0]
    unnamed = bank.series.apply(bank.series.get("weekly").record() | {"title": "Saved again"})[0]
    for series, before, opening in (
        (unnamed, "2030-03-10T09:59:59Z", "2030-03-10T10:00Z"),
        # The clocks went forward that night.
        (named, "2030-03-11T03:59:59Z", "2030-03-11T04:00Z"),
    ):
        clock(before)
        puzzle = bank.dailies.get(series, march(11)).puzzle
        assert bank.puzzles.get(puzzle.board.id) is None
        with pytest.raises(NoDaily, match="not open yet"):
            bank.dailies.published(series.name, march(11))
        clock(opening)
        assert bank.dailies.published(series.name, march(11)).puzzle == puzzle
        assert bank.puzzles.get(puzzle.board.id) == puzzle


def test_a_day_after_the_last_is_not_promised(bank, clock):
    series, _ = bank.series.apply(GAZETTE | {"last_day": "2030-03-12"})
    with pytest.raises(NoDaily, match="not open yet"):
        bank.dailies.published(series.name, march(12))
    with pytest.raises(NoDaily, match="after the last daily, which is 2030-03-12"):
        bank.dailies.published(series.name, march(18))


def test_a_change_of_zone_moves_the_coming_days_and_closes_none(bank, clock):
    series, _ = bank.series.apply(GAZETTE | {"timezone": "Asia/Tokyo"})
    monday, tuesday = bank.dailies.listing(series, march(11), march(12))
    clock("2030-03-10T15:00Z")
    plan = GAZETTE["days"] | {"monday": {"size": "8x8", "stars": 1}}
    series, cleared = bank.series.apply(GAZETTE | {"timezone": "Pacific/Honolulu", "days": plan})
    assert (cleared, bank.dailies.published(series.name, march(11))) == ((0, 0), monday)
    with pytest.raises(Conflict, match="already opened"):
        bank.desk.redraw(series, march(11))
    clock("2030-03-12T09:59Z")
    assert bank.puzzles.get(tuesday.puzzle.board.id) is None
    clock("2030-03-12T10:00Z")
    assert bank.puzzles.get(tuesday.puzzle.board.id) == tuesday.puzzle


def test_a_spec_that_has_run_out_leaves_gaps_and_no_process_tries_again_for_a_while(bank, clock):
    series, _ = bank.series.apply(FEW)
    ran = bank.dailies.listing(series, march(11), march(30))
    gaps = bank.dailies.gaps(series, march(11), march(30))
    assert len({daily.puzzle for daily in ran}) == len(ran) == 20 - len(gaps) > 0
    assert bank.dailies.latest(series, march(30)) == ran[-1]

    tries = []
    with Bank(bank.settings, make=lambda *order: tries.append(order) or []) as other:
        for now, expected in ("09:14", 0), ("09:16", 3), ("09:17", 3):
            clock(f"2030-03-10T{now}Z")
            with pytest.raises(Gap, match="in the bank already"):
                other.dailies.get(series, march(30))
            assert len(tries) == expected

    series, _ = bank.series.apply(FEW | {"days": {"saturday": {"size": "5x5"}}})
    assert bank.dailies.gaps(series, march(11), march(30)) == {}
    assert bank.dailies.get(series, march(30)).puzzle.board.width == 5


def test_a_spec_that_fails_is_a_gap_until_the_generator_meets_it(bank):
    def fail(spec, tries):
        raise PuzzleError("too slow")

    weekly = bank.series.get("weekly")
    with Bank(bank.settings, make=fail) as other, pytest.raises(Gap, match="too slow"):
        other.dailies.get(weekly, march(11))
    gaps = bank.dailies.gaps(weekly, march(10), march(20))
    assert gaps == {march(11): "too slow", march(18): "too slow"}
    bank.dailies.get(weekly, march(11), ahead=True)
    assert bank.dailies.get(weekly, march(18)).number == 9


def test_a_crowd_for_one_day_makes_one_puzzle_and_none_under_the_write_lock(open_with):
    other, sizes = open_with(), []

    def make(spec, tries):
        other.database.check()
        sizes.append(spec.size[0])
        return random_puzzles(spec, tries)

    other.database.timeout = 2
    with Bank(other.settings, make=make) as bank, ThreadPoolExecutor(8) as pool:
        bank.next(spec())
        list(pool.map(lambda _: bank.dailies.published("akari-medium", march(10)), range(8)))
        bank.desk.redraw(bank.series.get("akari-hard"), march(20))
    assert sizes == [7, 9, 10]


def test_a_refusal_before_choosing_writes_nothing_and_a_chosen_day_needs_no_leave(bank):
    def refuse():
        raise PermissionError

    with Bank(bank.settings, before_choosing=refuse) as guarded:
        with pytest.raises(PermissionError):
            guarded.dailies.published("akari-easy", march(10))
        assert shelf_of(bank).puzzles == 0
        daily = bank.dailies.published("akari-easy", march(10))
        assert guarded.dailies.published("akari-easy", march(10)) == daily


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"name": "The Gazette"}, "name:"),
        ({"name": 7}, "name must be text"),
        ({"zone": "UTC"}, "takes no 'zone'"),
        ({"game": "chess"}, "not a game"),
        ({"timezone": "London"}, "not a time zone"),
        ({"first_day": "1999-12-31"}, "2000-01-01 or later"),
        ({"first_day": 5}, "not a date"),
        ({"title": "x" * 201}, "up to 200"),
        ({"title": "a\0b"}, "printable"),
        ({"days": None}, "days: give a spec"),
        ({"days": {"mon": {}}}, "not a weekday"),
        ({"days": {"monday": "easy"}}, "days.monday: give the keys"),
        ({"days": {"monday": {"size": date.min}}}, "days.monday: give the keys"),
        ({"days": {"monday": {"game_name": "x"}}}, "days.monday: give the keys"),
        ({"days": {"monday": {"stars": 9}}}, "days.monday: .*stars"),
        ({"days": {"monday": {"level": "easy", "style": "scatter", "size": "60x60"}}}, "up to 50"),
    ],
    ids=lambda value: value if isinstance(value, str) else json.dumps(list(value)),
)
def test_a_bad_definition_is_refused_with_its_cause(change, reason):
    with pytest.raises(PuzzleError, match=reason):
        read_definition(GAZETTE | change)


def test_a_plan_that_cannot_be_met_is_refused_at_once(bank):
    hopeless = {"friday": {"walls": "..\n..", "stars": 1}}
    with pytest.raises(PuzzleError, match=r"days\.friday"):
        bank.series.apply(GAZETTE | {"days": hopeless})
    with pytest.raises(PuzzleError, match="plan is fixed"):
        bank.series.apply(GAZETTE | {"name": "akari-hard"})
    assert [series.name for series in bank.series.all()] == ["weekly"]


def test_a_day_off_is_refused_while_another_day_is_being_made(bank):
    series, _ = bank.series.apply(GAZETTE)

    def make(wanted, tries):
        with pytest.raises(NoDaily, match="the plan has no puzzle"):
            busy.dailies.get(series, march(6))
        return random_puzzles(wanted, tries)

    with Bank(bank.settings, make=make) as busy:
        assert busy.dailies.get(series, march(5)).number == 2
