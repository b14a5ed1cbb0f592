"""Worker processes on this machine."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

from lampwright.batch.chunks import ChunkedWorkers
from lampwright.batch.workers import Notify, Result, WorkerError
from lampwright.system import uninterrupted


class Processes(ChunkedWorkers):
    """Forked at the first task, so they start at once and share the parent's imports."""

    def __init__(self, size: int, notify: Notify) -> None:
        self.size = size
        self._notify = notify
        self._pool: ProcessPoolExecutor | None = None
        self._children: list[BaseProcess] = []

    def submit(self, task: Callable[[], Result]) -> Future[Result]:
        with uninterrupted():
            return (self._pool or self._start()).submit(task)

    def check(self) -> None:
        if wait([child.sentinel for child in self._children], timeout=0):
            raise BrokenExecutor

    def restart(self) -> None:
        self._notify("A worker process died; its puzzles are being done again.")
        self.close()

    def close(self) -> None:
        with uninterrupted():
            for child in self._children:
                child.kill()
            if self._pool:
                self._pool.shutdown()
            self._pool, self._children = None, []

    def _start(self) -> ProcessPoolExecutor:
        others = set(multiprocessing.active_children())
        try:
            context = multiprocessing.get_context("fork")
            self._pool = pool = ProcessPoolExecutor(self.size, context, initializer=_become_worker)
            pool.submit(int)
        except OSError as error:
            raise WorkerError(
                f"cannot start {self.size} processes: {error.strerror}; give a smaller --jobs"
            ) from error
        finally:
            self._children = list(set(multiprocessing.active_children()) - others)
        # The pool holds on to the workers' ends of its pipes, so it would wait for ever for the
        # rest of a message whose sender was killed. It has no public way to let go of them.
        pool._result_queue._writer.close()  # type: ignore[attr-defined]
        pool._call_queue._reader.close()  # type: ignore[attr-defined]
        return pool


def _become_worker() -> None:
    """Ctrl-C reaches the whole process group; it stays blocked here, and the parent acts on it."""
    threading.Thread(target=_die_with_parent, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGTERM})


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
