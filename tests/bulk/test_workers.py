import os
import resource
import signal
from itertools import count, islice

import pytest

from lampwright.batch import open_workers
from lampwright.batch.workers import WorkerError
from lampwright_solver.values import PuzzleError
from tests.support.commands import lampwright


def double_below_1000(number):
    if number == 1000:
        raise PuzzleError("too big")
    return 2 * number


def die(_):
    os.kill(os.getpid(), signal.SIGKILL)


@pytest.mark.parametrize("jobs", [1, 3])
def test_results_come_in_order_up_to_the_first_error(jobs):
    results = []
    with open_workers(jobs) as workers, pytest.raises(PuzzleError, match="too big"):
        results.extend(workers.map(double_below_1000, count()))
    assert results == list(range(0, 2000, 2))


def test_an_endless_input_is_read_only_a_little_ahead():
    numbers = count()
    with open_workers(2) as workers:
        assert sum(1 for _ in islice(workers.map(abs, numbers), 20_000)) == 20_000
    assert next(numbers) <= 23_000


def test_workers_that_keep_dying_end_the_run():
    heard = []
    with open_workers(2, notify=heard.append) as workers, pytest.raises(WorkerError, match="died"):
        list(workers.map(die, range(10)))
    assert len(heard) == 3


def test_by_default_only_the_cores_that_the_process_may_use_are_counted():
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        with open_workers() as workers:
            assert list(workers.map(lambda _: os.getpid(), [0])) == [os.getpid()]
    finally:
        os.sched_setaffinity(0, cores)


def test_more_processes_than_the_system_allows():
    def few_files():
        resource.setrlimit(resource.RLIMIT_NOFILE, (30, 30))

    result = lampwright("generate", "-n", 50, "--jobs", 50, status=2, preexec_fn=few_files)
    assert "cannot start 50 processes: Too many open files" in result.stderr
