"""Long computation, in other processes, so that the server goes on answering requests."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from flask import has_request_context
from werkzeug.exceptions import ServiceUnavailable

from lampwright.api.rate_limit import client
from lampwright.batch.pool import Pool
from lampwright.system import at_low_priority
from lampwright_solver.values import Board

AT_ONCE = 3
FOR_ONE_ADDRESS = 2
QUEUE_SECONDS = 2
START_SECONDS = 30
IDLE_SECONDS = 30
"""After this long without a task, a child ends and gives its memory back."""
SMALL_BOARD = 100
"""Up to this many squares, as at every level, the work is over before a child would help."""

_Result = TypeVar("_Result")


class OutOfTime(ServiceUnavailable):
    description = "the board needs more time than this server allows (LAMPWRIGHT_SOLVE_SECONDS)"


class Children:
    """Each child is a pool of one, so that its death costs no other request."""

    def __init__(
        self, seconds: float, queue_seconds: float = QUEUE_SECONDS, *, low_priority: bool = True
    ) -> None:
        self._seconds = seconds
        self._low_priority = low_priority
        self._queue_seconds = queue_seconds
        self._places = threading.Semaphore(AT_ONCE)
        self._shares: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()
        self._shares_lock = threading.Lock()
        self._idle: dict[Pool, threading.Timer] = {}

    def run_if_large(self, board: Board, work: Callable[[], _Result], marks: int = 0) -> _Result:
        """`marks` is how many squares the client sent, which are work too."""
        small = board.width * board.height <= SMALL_BOARD and marks <= 3 * SMALL_BOARD
        return work() if small else self.run(work)

    def run(self, work: Callable[[], _Result], seconds: float | None = None) -> _Result:
        """What `work` returns or raises. It must pickle, and the child imports its module."""
        with self._place():
            child = self._take()
            try:
                seconds = seconds or self._seconds
                task = partial(at_low_priority, work) if self._low_priority else work
                return child.result(child.submit(task, seconds), START_SECONDS + seconds)
            except TimeoutError:
                child.close()
                raise OutOfTime from None
            except BrokenExecutor as error:
                child.close()
                raise ServiceUnavailable("the process for this board was killed") from error
            finally:
                self._put_back(child)

    @contextmanager
    def _place(self) -> Iterator[None]:
        """An address queues for its own share first, so its flood is not in others' queue."""
        address = client() if has_request_context() else ""
        with self._shares_lock:
            share = self._shares.setdefault(address, threading.Semaphore(FOR_ONE_ADDRESS))
        deadline = time.monotonic() + self._queue_seconds
        with (
            _holding(share, deadline, "other boards from your address"),
            _holding(self._places, deadline, "other large boards"),
        ):
            yield

    def _take(self) -> Pool:
        for child in reversed(list(self._idle)):
            if child.is_whole() and (timer := self._idle.pop(child, None)):
                timer.cancel()
                return child
        try:
            # Not a fork, which would inherit the server's connections.
            return Pool(1, "spawn")
        except OSError as error:
            raise ServiceUnavailable(f"no process could be started: {error.strerror}") from error

    def _put_back(self, child: Pool) -> None:
        if child.is_whole():
            timer = threading.Timer(IDLE_SECONDS, self._retire, [child])
            timer.daemon = True
            self._idle[child] = timer
            timer.start()

    def _retire(self, child: Pool) -> None:
        if self._idle.pop(child, None):
            child.close()


@contextmanager
def _holding(places: threading.Semaphore, deadline: float, work: str) -> Iterator[None]:
    if not places.acquire(timeout=max(0, deadline - time.monotonic())):
        raise ServiceUnavailable(f"the server is busy with {work}")
    try:
        yield
    finally:
        places.release()
