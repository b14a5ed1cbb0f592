"""Workers on this machine's cores."""

from collections.abc import Callable
from concurrent.futures import Future

from lampwright import system
from lampwright.batch.chunks import ChunkedWorkers
from lampwright.batch.pool import Pool
from lampwright.batch.workers import Notify, Result, WorkerError


class Processes(ChunkedWorkers):
    """They start at the first task."""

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
