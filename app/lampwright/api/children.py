"""Long computation, in other processes, so that the server goes on answering requests."""

import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from functools import partial
from typing import TypeVar

from werkzeug.exceptions import ServiceUnavailable

from lampwright.api.places import Places
from lampwright.batch.pool import Pool
from lampwright.system import at_low_priority
from lampwright_solver.values import Board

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
        self._places = Places(queue_seconds)
        self._idle: dict[Pool, threading.Timer] = {}

    def run_if_large(self, board: Board, work: Callable[[], _Result], marks: int = 0) -> _Result:
        """`marks` is how many squares the client sent, which are work too."""
        small = board.width * board.height <= SMALL_BOARD and marks <= 3 * SMALL_BOARD
        return work() if small else self.run(work)

    def run(self, work: Callable[[], _Result], seconds: float | None = None) -> _Result:
        """What `work` returns or raises. It must pickle, and the child imports its module."""
        with self._places.taking_one():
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
                cause = "the process for this board was killed"
                raise ServiceUnavailable(cause, retry_after=5) from error
            finally:
                self._put_back(child)

    def _take(self) -> Pool:
        for child in reversed(list(self._idle)):
            if child.is_whole() and (timer := self._idle.pop(child, None)):
                timer.cancel()
                return child
        try:
            # Not a fork, which would inherit the server's connections.
            return Pool(1, "spawn")
        except OSError as error:
            cause = f"the server cannot start a process: {error.strerror}"
            raise ServiceUnavailable(cause, retry_after=5) from error

    def _put_back(self, child: Pool) -> None:
        if child.is_whole():
            timer = threading.Timer(IDLE_SECONDS, self._retire, [child])
            timer.daemon = True
            self._idle[child] = timer
            timer.start()

    def _retire(self, child: Pool) -> None:
        if self._idle.pop(child, None):
            child.close()
