"""Long computation, in a forked child, so that the worker goes on answering other requests."""

import ctypes
import gc
import math
import os
import pickle
import posix  # gevent replaces os.fork with one that also starts a new event loop.
import signal
import sys
from collections.abc import Callable
from typing import NoReturn, TypeVar

import gevent
from gevent.lock import BoundedSemaphore
from gevent.os import make_nonblocking, nb_read
from werkzeug.exceptions import ServiceUnavailable

from lampwright_solver.values import Board

AT_ONCE = 2
QUEUE_SECONDS = 2
SMALL_BOARD = 100
"""Up to this many squares, as on every shelf, the work is over before a child would help."""
_NICENESS = 10
_PR_SET_PDEATHSIG = 1
_END = b"\nend of the outcome"

_Result = TypeVar("_Result")


class OutOfTime(ServiceUnavailable):
    description = "the board needs more time than this server allows (LAMPWRIGHT_SOLVE_SECONDS)"


class Children:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._places = BoundedSemaphore(AT_ONCE)

    def run_if_large(self, board: Board, work: Callable[[], _Result], marks: int = 0) -> _Result:
        """`marks` is how many squares the client sent, which are work too."""
        small = board.width * board.height <= SMALL_BOARD and marks <= 3 * SMALL_BOARD
        return work() if small else self.run(work)

    def run(self, work: Callable[[], _Result]) -> _Result:
        """What `work` returns or raises. It must be pure: the child has no connections."""
        if not self._places.acquire(timeout=QUEUE_SECONDS):
            raise ServiceUnavailable("the server is busy with other large boards", retry_after=5)
        try:
            outcome: _Result | Exception = pickle.loads(self._in_child(work))
        finally:
            self._places.release()
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def _in_child(self, work: Callable[[], object]) -> bytes:
        parent = os.getpid()
        reading, writing = os.pipe()
        try:
            if not (child := posix.fork()):
                _be_child(work, writing, parent, self._seconds)
        except OSError as error:
            os.close(reading)
            raise ServiceUnavailable("the server is short of memory", retry_after=5) from error
        finally:
            os.close(writing)

        try:
            make_nonblocking(reading)
            with gevent.Timeout(self._seconds, OutOfTime()):
                output = b"".join(iter(lambda: nb_read(reading, 65_536), b""))
        finally:
            os.close(reading)
            os.kill(child, signal.SIGKILL)
            while posix.waitpid(child, os.WNOHANG)[0] == 0:
                gevent.sleep(0.001)
        if not output.endswith(_END):
            raise ServiceUnavailable("the process for this board was killed", retry_after=5)
        return output


def _be_child(work: Callable[[], object], pipe: int, parent: int, seconds: float) -> NoReturn:
    try:
        # Collecting one of the worker's objects here could close what the worker still uses.
        gc.freeze()
        os.closerange(3, pipe)
        os.closerange(pipe + 1, min(os.sysconf("SC_OPEN_MAX"), 65_536))
        os.nice(_NICENESS)
        _end_with(parent, seconds)
        try:
            outcome = work()
        except Exception as error:
            outcome = error
        with open(pipe, "wb") as stream:
            stream.write(pickle.dumps(outcome) + _END)
    finally:
        os._exit(0)


def _end_with(parent: int, seconds: float) -> None:
    """A killed worker cannot stop its child, so the kernel is asked to."""
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    signal.alarm(math.ceil(seconds) + 1)
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    if os.getppid() != parent:
        os._exit(0)
