"""An ordered, streaming map on any concurrent.futures executor."""

import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from functools import partial
from itertools import islice

from lampwright.batch.workers import Item, Result, WorkerError, Workers
from lampwright_solver.values import PuzzleError

# Long enough to hide the cost of a task, short enough that the workers finish together.
CHUNK_SECONDS = 0.1
MAX_CHUNK_ITEMS = 500
CHUNKS_IN_FLIGHT_PER_WORKER = 3
MAX_RESTARTS_IN_A_ROW = 3

_Done = tuple[list[Result], PuzzleError | None, float]


def _work(function: Callable[[Item], Result], items: list[Item]) -> _Done[Result]:
    """The results up to the first error, so that no output depends on the chunks, and the time."""
    started = time.perf_counter()
    results, failure = [], None
    try:
        for item in items:
            results.append(function(item))
    except PuzzleError as error:
        failure = error
    return results, failure, time.perf_counter() - started


class ChunkedWorkers(Workers, ABC):
    size: int
    """How many chunks are worked on at once."""

    @abstractmethod
    def submit(self, task: Callable[[], Result]) -> Future[Result]: ...

    @abstractmethod
    def result(self, future: Future[Result]) -> Result:
        """Waits for it. Raises BrokenExecutor if it will never come."""

    @abstractmethod
    def restart(self) -> None:
        """Replace a broken executor."""

    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        remaining = iter(items)
        tasks: deque[Callable[[], _Done[Result]]] = deque()
        futures: deque[Future[_Done[Result]]] = deque()
        length = 1
        while True:
            while len(tasks) < self.size * CHUNKS_IN_FLIGHT_PER_WORKER and (
                chunk := list(islice(remaining, length))
            ):
                tasks.append(partial(_work, function, chunk))
            if not tasks:
                return
            results, error, seconds = self._take_first(tasks, futures)
            yield from results
            if error:
                raise error
            fitting = int(CHUNK_SECONDS * len(results) / max(seconds, 1e-6))
            length = max(1, min(fitting, 2 * len(results), MAX_CHUNK_ITEMS))

    def _take_first(
        self, tasks: deque[Callable[[], Result]], futures: deque[Future[Result]]
    ) -> Result:
        """Submits the tasks that have no future yet; after a restart, that is all of them."""
        for restarts in range(MAX_RESTARTS_IN_A_ROW + 1):
            if restarts:
                futures.clear()
                self.restart()
            try:
                futures.extend(self.submit(task) for task in list(tasks)[len(futures) :])
                result = self.result(futures[0])
            except BrokenExecutor:
                continue
            tasks.popleft()
            futures.popleft()
            return result
        raise WorkerError(
            f"workers died {MAX_RESTARTS_IN_A_ROW + 1} times in a row; they may be out of memory"
        )
