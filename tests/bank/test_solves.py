from concurrent.futures import ThreadPoolExecutor
from random import Random
from statistics import quantiles

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lampwright.bank.errors import AttemptReused, Unavailable
from lampwright.bank.times.summaries import Solve
from lampwright.bank.times.timings import Timings
from tests.support.banks import TINY, made


def solve(attempt, time_ms=5000, hints=0):
    return Solve(attempt, time_ms, hints, moves=3, stage=1, score=None)


def summarised(times):
    timings = Timings()
    for time_ms in times:
        timings.add(time_ms, hinted=False)
    return timings


def test_simultaneous_solves_and_retries_are_each_counted_once(open_with):
    banks = [open_with() for _ in range(4)]
    puzzles = banks[0].puzzles.add(made(2))

    def post(number):
        return banks[number % 4].solves.add(puzzles[number // 40], solve(str(number // 4)))[0]

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(post, range(80))) == 20
    assert banks[0].solves.puzzle_stats(puzzles[0].board.id)["solves"] == 10
    assert banks[0].solves.shelf_stats("akari", "easy")["solves"] == 20


def test_an_attempt_cannot_be_given_other_content(bank):
    bank.puzzles.add([TINY])
    bank.solves.add(TINY, solve("one"))
    with pytest.raises(AttemptReused, match="different time_ms"):
        bank.solves.add(TINY, solve("one", 4000))
    assert bank.solves.of_puzzles([TINY.board.id])[TINY.board.id].times == [5000]


def test_past_the_limit_new_solves_are_refused_and_retries_still_answered(open_with):
    bank = open_with(max_solves=1)
    other = bank.puzzles.add([TINY, *made(1)])[1]
    bank.solves.add(TINY, solve("one"))
    with pytest.raises(Unavailable, match="LAMPWRIGHT_MAX_SOLVES"):
        bank.solves.add(other, solve("two"))
    assert bank.solves.add(TINY, solve("one"))[0] is False


@given(st.lists(st.integers(1, 10**8), min_size=2, max_size=200))
def test_a_small_sample_is_summarised_exactly(times):
    expected, record = quantiles(times, n=100, method="inclusive"), summarised(times).record()
    assert (record["solves"], record["best_ms"]) == (len(times), min(times))
    for name, value in record["percentiles"].items():
        assert value == pytest.approx(expected[int(name[1:]) - 1], abs=0.501)


def test_a_large_sample_stays_small_and_within_one_percent():
    random = Random(1)
    times = [int(random.lognormvariate(11, 1.2)) + 1 for _ in range(50_000)]
    timings, expected = summarised(times), quantiles(times, n=100, method="inclusive")
    assert len(timings.times) < 1000 and timings.best_ms == min(times)
    for name, value in timings.record()["percentiles"].items():
        assert value == pytest.approx(expected[int(name[1:]) - 1], rel=0.0101)
    slower = sum(time_ms > times[-1] for time_ms in times) / len(times)
    assert timings.faster_than(times[-1], is_timed=True) == pytest.approx(slower, abs=0.01)


def test_faster_than_is_the_share_of_the_others_who_were_slower():
    assert summarised([10, 20, 30, 40]).faster_than(10, is_timed=True) is None
    timings = summarised([10, 20, 20, 40, 50])
    assert [timings.faster_than(ms, is_timed=True) for ms in (10, 20, 50)] == [1, 0.5, 0]
    assert [timings.faster_than(ms, is_timed=False) for ms in (5, 20, 30)] == [1, 0.4, 0.4]
