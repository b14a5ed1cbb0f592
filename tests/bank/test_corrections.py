"""Putting a series right: its first and last days, its name, and whether it exists at all."""

from datetime import date

import pytest

from lampwright.bank.admin.audit import audit_tables
from lampwright.bank.errors import Backdated, Conflict, NoDaily, NoSeries
from lampwright.bank.schedule import slots
from lampwright.bank.times.summaries import Solve
from lampwright_solver.values import PuzzleError
from tests.support.banks import GAZETTE, TINY, march

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def series(bank):
    yield bank.series.apply(GAZETTE)[0]
    assert audit_tables(bank) == []


def solve(bank, series, day):
    bank.solves.add(
        bank.dailies.published(series.name, day).puzzle, Solve("a", 60_000, 0, 9, 1, None)
    )


def without(*weekdays):
    return {"days": {day: spec for day, spec in GAZETTE["days"].items() if day not in weekdays}}


def test_a_plan_that_would_renumber_approved_days_is_refused_with_their_names(bank, series):
    for day in 18, 19:
        bank.desk.edit(series, march(day), approved=True)
    before = bank.dailies.listing(series, march(11), march(23))
    for change in without("saturday"), {"days": {}}, {"first_day": "2030-03-05"}:
        with pytest.raises(Conflict, match="number of Monday 2030-03-18, Tuesday 2030-03-19"):
            bank.series.apply(GAZETTE | change)
    moved = without("saturday")["days"] | {"sunday": {"size": "5x5", "stars": 1}}
    with pytest.raises(Conflict, match=r"printed with Monday 2030-03-18\."):
        bank.series.apply(GAZETTE | {"days": moved})
    assert bank.dailies.listing(bank.series.get("gazette"), march(11), march(23)) == before


def test_a_pause_counts_its_days_as_removed_and_keeps_the_approved(bank, series):
    bank.dailies.listing(series, march(9), march(18))
    kept = bank.desk.edit(series, march(11), approved=True)
    paused, cleared = bank.series.apply(GAZETTE | {"days": {}})
    assert (cleared.redrawn, cleared.removed) == (0, 3)
    assert [each.puzzle for each in bank.dailies.listing(paused, march(10), march(30))] == [
        kept.puzzle
    ]


def test_a_wrong_year_is_asked_about_and_can_be_mended_until_a_day_is_solved(bank, series):
    wrong = GAZETTE | {"first_day": "2029-03-05"}
    with pytest.raises(Backdated, match="159 back issues"):
        bank.series.apply(wrong)
    series, _ = bank.series.apply(wrong, backdate=True)
    assert bank.series.apply(wrong)[0] == series
    lost, kept = (bank.dailies.published(series.name, day) for day in (date(2029, 3, 5), march(5)))
    series, _ = bank.series.apply(GAZETTE)
    mended = bank.dailies.published(series.name, march(5))
    assert (kept.number, mended.number, mended.puzzle) == (158, 2, kept.puzzle)
    assert bank.puzzles.get(lost.puzzle.board.id) == lost.puzzle

    solve(bank, series, march(5))
    for change in {"first_day": "2030-03-02"}, {"draft": True}, {"last_day": "2030-03-04"}:
        with pytest.raises(Conflict, match="somebody has solved gazette on Tuesday"):
            bank.series.apply(GAZETTE | change)


def test_a_draft_hides_every_day_and_locks_none(bank, series, clock):
    ran = bank.dailies.published(series.name, march(4)).puzzle
    draft, _ = bank.series.apply(GAZETTE | {"draft": True})
    assert bank.desk.edit(draft, march(5), puzzle=TINY).locks_at is None
    assert list(bank.puzzles.stream()) == [] == audit_tables(bank)
    with pytest.raises(NoSeries):
        bank.series.published("gazette")
    clock("2030-05-01T00:00Z")
    with pytest.raises(Backdated):
        bank.series.apply(GAZETTE)
    bank.series.apply(GAZETTE, backdate=True)
    assert list(bank.puzzles.stream()) == [ran, TINY]


def test_a_series_ends_and_gains_no_back_issues_if_it_goes_on(bank, series, clock):
    bank.dailies.listing(series, march(9), march(18))
    series, cleared = bank.series.apply(GAZETTE | {"last_day": "2030-03-12"})
    assert cleared == (0, 2) and not series.has_ended()
    with pytest.raises(NoDaily, match="after the last daily"):
        bank.desk.edit(series, march(13), puzzle=TINY)
    with pytest.raises(PuzzleError, match="before the first"):
        bank.series.apply(GAZETTE | {"last_day": "2030-03-01"})
    clock("2030-03-20T09:00Z")
    assert series.has_ended() and bank.dailies.latest(series, march(20)).date == march(12)
    assert "gazette" not in {each.name for each, _ in bank.dailies.missing_ahead()}
    series, _ = bank.series.apply(GAZETTE)
    days = bank.dailies.listing(series, march(12), march(23))
    assert [(daily.date.day, daily.number) for daily in days] == [(12, 5), (23, 6)]


def test_a_rename_carries_everything_and_keeps_the_old_name_for_it(bank, series):
    daily = bank.desk.edit(series, march(11), puzzle=TINY, by="ann")
    with bank.database.writing() as connection:
        slots.note_failure(connection, series, march(12), "too slow")
    for name in "herald", "gazette", "times":
        renamed = bank.series.rename("gazette", name)
        assert bank.series.get("gazette") == renamed and renamed.name == name
        assert bank.series.lasting_id(renamed) == bank.series.lasting_id(series)
    assert bank.dailies.get(series, march(11)).puzzle == daily.puzzle
    assert bank.dailies.gaps(renamed, march(11), march(12)) == {march(12): "too slow"}
    assert [change["key"] for change in bank.series.log("gazette", march(11))] == ["ann"]
    for take, reason in (
        (lambda: bank.series.apply(GAZETTE), "former name of times"),
        (lambda: bank.series.rename("weekly", "herald"), "already"),
        (lambda: bank.series.rename("weekly", "akari-hard"), "level's series"),
        (lambda: bank.series.rename("weekly", "The Week"), "a-z"),
        (lambda: bank.series.delete("herald"), "renamed times"),
    ):
        with pytest.raises(PuzzleError, match=reason):
            take()


def test_only_an_unsolved_series_is_deleted_and_its_coming_days_stay_secret(bank, series):
    opened, coming = (daily.puzzle for daily in bank.dailies.listing(series, march(9), march(11)))
    bank.series.delete("gazette")
    assert list(bank.puzzles.stream()) == [opened] and audit_tables(bank) == []
    series, _ = bank.series.apply(GAZETTE)
    assert len(bank.series.log("gazette")) == 1
    assert bank.desk.edit(series, march(11), puzzle=coming).puzzle == coming
    solve(bank, series, march(9))
    with pytest.raises(Conflict, match="cannot be deleted"):
        bank.series.delete("gazette")
