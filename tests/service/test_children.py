"""The processes that do a server's long work."""

import os
import signal
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest
from werkzeug.exceptions import ServiceUnavailable

from lampwright.api.children import Children, OutOfTime
from lampwright_solver.games import game_named
from lampwright_solver.values import PuzzleError
from tests.support.processes import eventually, is_alive


def test_one_child_does_task_after_task_whatever_they_print_or_raise():
    children = Children(60)
    pid = children.run(os.getpid)
    assert children.run(partial(print, "noise", flush=True)) is None
    with pytest.raises(PuzzleError, match="chess"):
        children.run(partial(game_named, "chess"))
    assert children.run(os.getpid) == pid != os.getpid()


def test_a_task_that_runs_out_of_time_is_ended_and_may_be_given_longer():
    children = Children(0.1)
    process = psutil.Process(children.run(os.getpid, seconds=60))
    with pytest.raises(OutOfTime):
        children.run(partial(time.sleep, 60))
    assert not is_alive(process)
    assert children.run(partial(time.sleep, 0.3), seconds=60) is None


def test_a_child_that_is_killed_costs_only_that_task():
    children = Children(60)
    with pytest.raises(ServiceUnavailable, match="killed"):
        children.run(partial(signal.raise_signal, signal.SIGKILL))
    assert children.run(partial(abs, -1)) == 1


def test_a_child_that_never_takes_its_task_is_given_up(monkeypatch):
    children = Children(0.1)
    process = psutil.Process(children.run(os.getpid, seconds=60))
    process.suspend()
    monkeypatch.setattr("lampwright.api.children.START_SECONDS", 0)
    with pytest.raises(OutOfTime):
        children.run(os.getpid)
    assert not is_alive(process)


def test_an_idle_child_ends_and_is_replaced_when_needed(monkeypatch):
    children = Children(60)
    process = psutil.Process(children.run(os.getpid))
    monkeypatch.setattr("lampwright.api.children.IDLE_SECONDS", 0.1)
    assert children.run(os.getpid) == process.pid
    eventually(lambda: not is_alive(process))
    assert children.run(os.getpid) != process.pid


def test_a_child_imports_nothing_from_the_current_folder(tmp_path, monkeypatch):
    (tmp_path / "multiprocessing.py").write_text("raise SystemExit(1)")
    monkeypatch.chdir(tmp_path)
    assert Children(60).run(partial(abs, -1)) == 1


CLOSES_A_POLLED_PIPE = """
from multiprocessing import Pipe
import gevent.monkey, gevent.select
from lampwright.server.web_worker import make_pipes_cooperative

gevent.monkey.patch_all()
make_pipes_cooperative()
reader, writer = Pipe(False)
poller = gevent.select.poll()
poller.register(reader, gevent.select.POLLIN)
gevent.joinall([gevent.spawn(poller.poll, 20), gevent.spawn(reader.close)], raise_error=True)
gevent.sleep(0.05)
"""


def test_a_web_worker_survives_the_closing_of_a_pipe_that_it_polls():
    subprocess.run([sys.executable, "-c", CLOSES_A_POLLED_PIPE], check=True, timeout=60)
