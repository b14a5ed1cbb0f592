"""The workers of a Dask cluster."""

import gc
import logging
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, wait
from importlib.metadata import version
from typing import Any

from lampwright.batch.chunks import ChunkedWorkers
from lampwright.batch.workers import Notify, Result, WorkerError
from lampwright_solver.values import PuzzleError

RELEASE = version("lampwright")
CONNECT_SECONDS = 5
PATIENCE_SECONDS = 60


class Cluster(ChunkedWorkers):
    """Dask itself runs a lost worker's tasks again."""

    def __init__(self, address: str, notify: Notify) -> None:
        try:
            import distributed
        except ImportError:
            raise PuzzleError("--scheduler needs the dask extra: pip install '.[dask]'") from None
        # Dask and Tornado log tracebacks of faults that they mend, or that are reported here.
        logging.disable()
        self._address = address
        self._notify = notify
        self._deserted_since: float | None = None
        self._client = _connect(distributed.Client, address)
        self._executor = self._client.get_executor(pure=False)
        self.check()

    def submit(self, task: Callable[[], Result]) -> Future[Result]:
        if self._client.status != "running":
            raise self._lost()
        future: Future[Result] = self._executor.submit(_on_release, RELEASE, task)
        return future

    def result(self, future: Future[Result]) -> Result:
        try:
            while not wait([future], timeout=1).done:
                self.check()
            return future.result()
        except WorkerError:
            raise
        except CancelledError as error:
            raise self._lost() from error
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            raise WorkerError(f"the Dask cluster failed a task ({cause}); {_advice()}") from error

    def check(self) -> None:
        """Also follows the cluster as it grows and shrinks."""
        if self._client.status != "running":
            raise self._lost()
        try:
            threads = sum(self._client.nthreads().values())
        except OSError as error:
            raise self._lost() from error
        self.size = max(threads, 1)
        if threads:
            self._deserted_since = None
        elif self._deserted_since is None:
            self._deserted_since = time.monotonic()
            self._notify(f"The cluster has no workers; waiting {PATIENCE_SECONDS} s for one.")
        elif time.monotonic() - self._deserted_since > PATIENCE_SECONDS:
            raise WorkerError(f"the Dask cluster at {self._address} has no workers")

    def restart(self) -> None:
        raise self._lost()

    def close(self) -> None:
        self._client.close()

    def _lost(self) -> WorkerError:
        """A scheduler drops a client whose version it cannot work with, without saying why."""
        return WorkerError(
            f"lost the Dask scheduler at {self._address}; if it still runs, {_advice()}"
        )


def _connect(client: Any, address: str) -> Any:
    try:
        return client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise PuzzleError(f"cannot reach a Dask scheduler at {address}: {error}") from error
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
    gc.collect()  # Closes the half-made client, which would hang if it were left until the exit.
    raise PuzzleError(f"cannot use the Dask scheduler at {address} ({cause}); {_advice()}")


def _advice() -> str:
    return f"every machine needs Lampwright {RELEASE} and Dask {version('distributed')}"


def _on_release(release: str, task: Callable[[], Result]) -> Result:
    """Another release may make other puzzles from the same seeds."""
    if release != RELEASE:
        raise WorkerError(f"a Dask worker has Lampwright {RELEASE}, and this is {release}")
    return task()
