"""Worker processes on this machine, each with a pipe of its own.

The pools of `concurrent.futures`, loky and pebble share one pipe among their workers. A worker
that is killed halfway through an answer, as when memory runs out, leaves each of them waiting
for ever for the rest. On a pipe of its own, that death is simply the end of the file.
"""

import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from queue import SimpleQueue
from typing import Any

from lampwright import system
from lampwright.batch.chunks import ChunkedWorkers
from lampwright.batch.outcome import Outcome
from lampwright.batch.workers import Notify, Result, WorkerError


class Process:
    """One worker, which does one task at a time."""

    def __init__(self) -> None:
        context: Any = multiprocessing.get_context(system.START_METHOD)
        self._pipe, other_end = context.Pipe()
        self._process = context.Process(target=_work, args=(other_end, os.getpid()))
        with other_end, system.starting_children():
            self._process.start()
        self._has_begun = False

    def call(self, task: Callable[[], Result]) -> Result:
        try:
            if not self._has_begun:
                self._wait_to_begin()
            self._pipe.send(task)
            outcome: Outcome[Result] = self._pipe.recv()
        except (EOFError, OSError) as error:
            raise BrokenExecutor from error
        return outcome.result()

    def _wait_to_begin(self) -> None:
        """On Windows, a worker that dies before it has taken over its pipe leaves it open."""
        if self._pipe not in wait([self._pipe, self._process.sentinel]):
            raise EOFError
        self._has_begun = self._pipe.recv()

    def is_alive(self) -> bool:
        return bool(self._process.is_alive())

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        self.kill()
        self._process.join()
        self._pipe.close()


def _work(pipe: Connection, parent: int) -> None:
    system.leave_stopping_to_parent()
    system.end_with_parent(parent)
    with suppress(EOFError, OSError):
        pipe.send(True)
        while True:
            pipe.send(Outcome(pipe.recv()))


class Processes(ChunkedWorkers):
    """Started at the first task. A thread hands each task to an idle process and waits for it."""

    def __init__(self, size: int, notify: Notify) -> None:
        self.size = size
        self._notify = notify
        self._threads: ThreadPoolExecutor | None = None
        self._processes: list[Process] = []
        self._idle: SimpleQueue[Process] = SimpleQueue()

    def submit(self, task: Callable[[], Result]) -> Future[Result]:
        with system.uninterrupted():
            return (self._threads or self._start()).submit(self._call, task)

    def check(self) -> None:
        if not all(process.is_alive() for process in self._processes):
            raise BrokenExecutor

    def restart(self) -> None:
        self._notify("A worker process died; its puzzles are being done again.")
        self.close()

    def close(self) -> None:
        with system.uninterrupted():
            for process in self._processes:
                process.kill()
            # The threads must have left the pipes before those are closed.
            if self._threads:
                self._threads.shutdown(cancel_futures=True)
            for process in self._processes:
                process.close()
            self._threads, self._processes, self._idle = None, [], SimpleQueue()

    def _start(self) -> ThreadPoolExecutor:
        """Every process starts before any thread, since forking beside threads is unsafe."""
        try:
            for _ in range(self.size):
                self._processes.append(Process())
                self._idle.put(self._processes[-1])
        except OSError as error:
            raise WorkerError(
                f"cannot start {self.size} processes: {error.strerror}; give a smaller --jobs"
            ) from error
        self._threads = ThreadPoolExecutor(self.size)
        return self._threads

    def _call(self, task: Callable[[], Result]) -> Result:
        process = self._idle.get()
        try:
            return process.call(task)
        finally:
            self._idle.put(process)
