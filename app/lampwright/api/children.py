"""Long computation, in other processes, so that the server goes on answering requests."""

import threading
from collections.abc import Callable
from typing import TypeVar

from werkzeug.exceptions import ServiceUnavailable

from lampwright.batch.child import Child, ChildDied
from lampwright_solver.values import Board

AT_ONCE = 2
QUEUE_SECONDS = 2
SMALL_BOARD = 100
"""Up to this many squares, as on every shelf, the work is over before a child would help."""

_Result = TypeVar("_Result")


class OutOfTime(ServiceUnavailable):
    description = "the board needs more time than this server allows (LAMPWRIGHT_SOLVE_SECONDS)"


class Children:
    def __init__(self, seconds: float, queue_seconds: float = QUEUE_SECONDS) -> None:
        self._seconds = seconds
        self._queue_seconds = queue_seconds
        self._places = threading.BoundedSemaphore(AT_ONCE)
        self._idle: list[Child] = []
        self._idle_lock = threading.Lock()

    def run_if_large(self, board: Board, work: Callable[[], _Result], marks: int = 0) -> _Result:
        """`marks` is how many squares the client sent, which are work too."""
        small = board.width * board.height <= SMALL_BOARD and marks <= 3 * SMALL_BOARD
        return work() if small else self.run(work)

    def run(self, work: Callable[[], _Result], seconds: float | None = None) -> _Result:
        """What `work` returns or raises. It must pickle, and the child imports its module."""
        if not self._places.acquire(timeout=self._queue_seconds):
            raise ServiceUnavailable("the server is busy with other large boards", retry_after=5)
        try:
            child = self._take()
            try:
                outcome = child.call(work, seconds or self._seconds)
            except BaseException:
                child.close()
                raise
            self._idle.append(child)
        except TimeoutError:
            raise OutOfTime from None
        except ChildDied as error:
            cause = "the process for this board was killed"
            raise ServiceUnavailable(cause, retry_after=5) from error
        except OSError as error:
            raise ServiceUnavailable("the server is short of memory", retry_after=5) from error
        finally:
            self._places.release()
        return outcome.result()

    def _take(self) -> Child:
        with self._idle_lock:
            while self._idle:
                child = self._idle.pop()
                if child.wake():
                    return child
                child.close()
        return Child()
