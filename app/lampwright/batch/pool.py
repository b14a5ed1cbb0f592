"""The one pool of processes, for `--jobs` and for a server's long tasks. It is pebble's."""

import math
import multiprocessing
import os
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, wait
from typing import Any

from lampwright import system
from lampwright.batch.chunks import ChunkedWorkers
from lampwright.batch.workers import Notify, Result, WorkerError


class Pool:
    """It breaks when a worker dies or runs out of time, and its owner then starts another."""

    def __init__(self, size: int, start_method: str) -> None:
        # Late, since under gevent its threads never end if it was imported before the patching.
        import pebble

        pebble.CONSTS.sleep_unit = 0.02  # How late a time limit or a death may be noticed.
        if system.CAN_FORK:
            pebble.CONSTS.term_timeout = 0  # The workers ignore SIGTERM, so do not wait on it.
        self._pool = pebble.ProcessPool(
            size,
            initializer=system.prepare_worker,
            initargs=(os.getpid(),),
            context=_Context(start_method, size),
        )
        try:
            with system.starting_children(start_method):
                self.is_whole()  # pebble starts at the first question.
        except (BrokenExecutor, OSError) as error:
            self.close()
            raise error.__cause__ or error from None

    def is_whole(self) -> bool:
        return self._pool.active

    def submit(self, task: Callable[[], Result], seconds: float | None = None) -> Future[Result]:
        """The time limit starts when the worker has imported what the task needs."""
        try:
            return self._pool.schedule(task, timeout=seconds)
        except RuntimeError as error:
            raise BrokenExecutor from error

    def result(self, future: Future[Result], seconds: float = math.inf) -> Result:
        """Raises what the task raised, TimeoutError, or BrokenExecutor if a worker died."""
        from pebble import ProcessExpired

        deadline = time.monotonic() + seconds
        while not wait([future], timeout=1).done:
            if not self.is_whole():
                raise BrokenExecutor
            if time.monotonic() > deadline:
                raise TimeoutError
        try:
            return future.result()
        except ProcessExpired as error:
            raise BrokenExecutor from error

    def close(self) -> None:
        """Kills the workers, busy or not."""
        self._pool.stop()  # type: ignore[no-untyped-call]
        self._pool.join()


class _Context:
    """A context of `multiprocessing` that starts only the first workers, and no replacements.

    The workers share a pipe and its locks. One that is killed may leave half a message there, or
    a lock held, and a replacement would wait behind that.
    """

    def __init__(self, start_method: str, size: int) -> None:
        self._context: Any = multiprocessing.get_context(start_method)
        self._starts_left = size

    def __getattr__(self, name: str) -> Any:
        return getattr(self._context, name)

    def Process(self, **arguments: Any) -> Any:
        if not self._starts_left:
            raise ChildProcessError("a worker has ended")
        self._starts_left -= 1
        return self._context.Process(**arguments)


class Processes(ChunkedWorkers):
    """The workers of `--jobs`. They start at the first task."""

    def __init__(self, size: int, notify: Notify) -> None:
        self.size = size
        self._notify = notify
        self._pool: Pool | None = None

    def submit(self, task: Callable[[], Result]) -> Future[Result]:
        with system.uninterrupted():
            return self._started().submit(task)

    def result(self, future: Future[Result]) -> Result:
        return self._started().result(future)

    def restart(self) -> None:
        self._notify("A worker process died; its puzzles are being done again.")
        self.close()

    def close(self) -> None:
        if self._pool:
            with system.uninterrupted():
                self._pool.close()
                self._pool = None

    def _started(self) -> Pool:
        try:
            self._pool = self._pool or Pool(self.size, system.START_METHOD)
        except OSError as error:
            raise WorkerError(
                f"cannot start {self.size} processes: {error.strerror}; give a smaller --jobs"
            ) from error
        return self._pool
