"""Plans, and the days that follow from them."""

import json
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lampwright.bank import Bank, Conflict, NoDaily, NoSeries, Series, Stale
from lampwright.bank.admin.audit import audit_tables
from lampwright.bank.schedule.definitions import read_definition
from lampwright.bank.schedule.plans import WEEKDAYS
from lampwright_solver.values import PuzzleError
from tests.support.banks import GAZETTE, TINY, made, march, shelf_of, spec

pytestmark = pytest.mark.usefixtures("clock")


def ids(bank, series, first, last):
    found = bank.desk.days(series, march(first), march(last))
    return {daily.date.day: daily.puzzle.board.id for daily in found}


def test_a_new_bank_has_a_week_that_climbs(bank):
    [weekly] = bank.series.all()
    week = [daily.puzzle for daily in bank.desk.days(weekly, march(11), march(16))]
    climb = [(puzzle.facts["stars"], puzzle.board.width) for puzzle in week]
    assert (weekly.name, climb[0], climb[-1]) == ("weekly", (1, 7), (4, 17))
    assert climb == sorted(set(climb))
    assert {puzzle.facts["style"] for puzzle in week} == {"crafted"}


def test_each_weekday_has_its_spec_and_numbers_skip_the_days_off(bank):
    series, _ = bank.series.apply(GAZETTE)
    found = bank.desk.days(series, march(10), march(18))
    seen = [(daily.date.day, daily.number, daily.puzzle.board.width) for daily in found]
    assert seen == [(11, 4, 5), (12, 5, 6), (16, 6, 7), (18, 7, 5)]
    assert bank.dailies.dates(series, date.min, march(11), 3) == [march(11), march(9), march(5)]
    assert bank.dailies.opened_in(series, march(4)).number == 1
    for day, reason in (3, "before the first"), (10, "Sunday 2030-03-10"), (11, "not open"):
        with pytest.raises(NoDaily, match=reason):
            bank.dailies.opened_in(series, march(day))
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
    bank.desk.edit(series, march(23), approved=True)
    before = ids(bank, series, 11, 31)
    clock("2030-03-11T08:00Z")
    plan = {"monday": {"size": "8x8", "stars": 1}, "tuesday": GAZETTE["days"]["tuesday"]}
    series, cleared = bank.series.apply(GAZETTE | {"days": plan})

    assert cleared == 2
    assert ids(bank, series, 11, 31) == {d: i for d, i in before.items() if d not in (16, 30)}
    later = bank.desk.days(series, march(11), date(2030, 4, 1))
    assert [daily.number for daily in later] == list(range(4, 12))
    assert later[-1].puzzle.board.width == 8
    # A past day that nobody has asked for yet is still made by the plan of its time.
    assert [bank.dailies.opened_in(series, march(d)).puzzle.board.width for d in (4, 9)] == [5, 7]
    assert bank.series.apply(series.record()) == (series, 0)
    assert audit_tables(bank) == []


def test_a_day_is_made_by_the_latest_plan_though_the_caller_holds_an_older(bank):
    older, _ = bank.series.apply(GAZETTE)
    bank.series.apply(GAZETTE | {"days": {"monday": {"size": "8x8", "stars": 1}}})
    assert bank.dailies.get(older, march(18)).puzzle.board.width == 8


def test_game_and_first_day_can_change_only_until_a_day_has_opened(bank):
    series, _ = bank.series.apply(GAZETTE)
    bank.dailies.get(series, march(11))
    bank.desk.edit(series, march(12), approved=True)
    with pytest.raises(Conflict, match="Tuesday 2030-03-12 is approved"):
        bank.series.apply(GAZETTE | {"first_day": "2030-03-13"})
    bank.desk.edit(series, march(12), approved=False)
    lights = GAZETTE | {"game": "lightsout", "days": {"sunday": {"size": "7x7"}}}
    series, cleared = bank.series.apply(lights)
    assert (cleared, bank.dailies.opened_in(series, march(10)).puzzle.level) == (2, None)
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


def test_no_puzzle_runs_twice_though_the_spec_has_few(bank):
    few = {weekday: {"size": "2x2", "level": "easy"} for weekday in WEEKDAYS}
    series, _ = bank.series.apply(GAZETTE | {"game": "lightsout", "days": few})
    with pytest.raises(NoDaily, match="has not run before"):
        bank.desk.days(series, march(11), march(30))
    ran = [daily.puzzle for daily in bank.dailies.chosen(series, march(11), march(30))]
    assert len(set(ran)) == len(ran) > 0


def test_nothing_is_made_under_the_write_lock(open_with):
    other, calls = open_with(), []

    def compute(squares, work):
        other.database.check()
        calls.append(squares)
        return work()

    other.database.timeout = 2
    with Bank(other.settings, compute=compute) as bank:
        bank.next(spec())
        bank.dailies.opened("akari", "medium", march(10))
        bank.dailies.opened_in(bank.series.get("weekly"), march(10))
        bank.desk.redraw(bank.series.get("akari-hard"), march(20))
    assert set(calls) == {49, 81, 196, 100}


def test_a_refusal_before_choosing_writes_nothing_and_a_chosen_day_needs_no_leave(bank):
    def refuse():
        raise PermissionError

    with Bank(bank.settings, before_choosing=refuse) as guarded:
        with pytest.raises(PermissionError):
            guarded.dailies.opened("akari", "easy", march(10))
        assert shelf_of(bank).puzzles == 0
        daily = bank.dailies.opened("akari", "easy", march(10))
        assert guarded.dailies.opened("akari", "easy", march(10)) == daily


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
