import os
import signal
import struct
from itertools import count, islice
from multiprocessing.connection import Connection

import pytest

from lampwright.batch import open_workers
from lampwright.batch.workers import WorkerError
from lampwright.system import available_cores
from lampwright_solver.values import PuzzleError


def double_below_1000(number):
    if number == 1000:
        raise PuzzleError("too big")
    return 2 * number


def die(_):
    os.kill(os.getpid(), signal.SIGKILL)


def die_halfway_through_the_answer(number):
    def send_half(connection, message):
        os.write(connection.fileno(), struct.pack("!i", len(message)) + bytes(message[:5]))
        die(None)

    if number == 0:
        Connection._send_bytes = send_half
    else:
        signal.pause()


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


@pytest.mark.parametrize("fate", [die, die_halfway_through_the_answer])
def test_workers_that_keep_dying_end_the_run(fate):
    heard = []
    with open_workers(2, notify=heard.append) as workers, pytest.raises(WorkerError, match="died"):
        list(workers.map(fate, range(10)))
    assert len(heard) == 3


@pytest.mark.parametrize(
    ("files", "cores"),
    [
        ({}, 8),
        ({"proc/self/cgroup": "0::/\n", "sys/fs/cgroup/cpu.max": "max 100000\n"}, 8),
        ({"proc/self/cgroup": "0::/\n", "sys/fs/cgroup/cpu.max": "150000 100000\n"}, 2),
        ({"proc/self/cgroup": "0::/a/b\n", "sys/fs/cgroup/a/cpu.max": "5000 100000\n"}, 1),
        ({"proc/self/cgroup": "0::/\n", "sys/fs/cgroup/cpu.max": "1600000 100000\n"}, 8),
        (
            {
                "proc/self/cgroup": "4:memory:/x\n2:cpu,cpuacct:/docker/x\n",
                "sys/fs/cgroup/cpu/cpu.cfs_quota_us": "300000\n",
                "sys/fs/cgroup/cpu/cpu.cfs_period_us": "100000\n",
            },
            3,
        ),
    ],
)
def test_the_cores_available_respect_affinity_and_quota(files, cores, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: set(range(8)), raising=False)
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert available_cores(tmp_path) == cores
