"""A low-priority process that does a server's long tasks, each within a time limit.

It is a new Python on plain pipes, not a fork or a library's pool. It so inherits none of the
server's connections and is safe on macOS. gevent makes `subprocess` and `threading` cooperative,
so the same code serves gunicorn's greenlets and waitress's threads. The pools of pebble and loky
also fail when a process is killed mid-answer: see processes.py.

The parent sends a pickled task and its time limit. The child replies twice: when it has
imported what the task needs, which starts the clock, and with the outcome.
"""

import faulthandler
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import IO, cast

from lampwright import system
from lampwright.batch.outcome import Outcome
from lampwright.batch.workers import Result

START_SECONDS = 30
IDLE_SECONDS = 30
"""After this long without a task, the process ends and gives its memory back."""


class ChildDied(Exception):
    """Something else killed the process, or it could not import its task."""


class Child:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, str(os.getpid())],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            **system.own_process_group(),
        )
        self._tasks = cast(IO[bytes], self._process.stdin)
        self._replies = cast(IO[bytes], self._process.stdout)
        self._timer: threading.Timer | None = None
        self._timed_out = False

    def call(self, task: Callable[[], Result], seconds: float) -> Outcome[Result]:
        """Raises TimeoutError or ChildDied, and the process has then ended."""
        message = pickle.dumps((task, seconds))
        try:
            self._kill_after(START_SECONDS)
            self._tasks.write(message)
            self._tasks.flush()
            pickle.load(self._replies)
            self._kill_after(seconds)
            outcome: Outcome[Result] = pickle.load(self._replies)
        except (EOFError, OSError, pickle.UnpicklingError) as error:
            raise (TimeoutError if self._timed_out else ChildDied)() from error
        self._kill_after(IDLE_SECONDS)
        return outcome

    def wake(self) -> bool:
        """Keeps an idle process for another task. False if it has ended."""
        self._stop_timer()
        return self._process.poll() is None

    def close(self) -> None:
        self._stop_timer()
        self._kill()
        self._replies.close()
        with suppress(OSError):  # Part of a task may be left in the buffer.
            self._tasks.close()

    def _kill_after(self, seconds: float) -> None:
        self._stop_timer()
        self._timer = threading.Timer(seconds, self._time_out)
        self._timer.daemon = True
        self._timer.start()

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer.join()

    def _time_out(self) -> None:
        self._timed_out = True
        self._kill()

    def _kill(self) -> None:
        self._process.kill()
        self._process.wait()


def _work(parent: int) -> None:
    system.leave_stopping_to_parent()
    system.end_with_parent(parent)
    system.lower_priority()
    replies = os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)  # Nothing that a task prints may get among the replies.

    def reply(message: object) -> None:
        replies.write(pickle.dumps(message))
        replies.flush()

    with suppress(EOFError, OSError):
        while True:
            task, seconds = pickle.load(sys.stdin.buffer)
            reply("started")
            # In case the parent dies. This timer works even while PySAT holds the global lock.
            faulthandler.dump_traceback_later(seconds + 5, exit=True, file=nowhere)
            outcome = Outcome(task)
            faulthandler.cancel_dump_traceback_later()
            reply(outcome)


if __name__ == "__main__":
    _work(int(sys.argv[1]))
