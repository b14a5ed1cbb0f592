"""Applies a function to a stream of items, in order, wherever the work is done."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from typing import Protocol, TypeVar

from lampwright.batch.cores import available_cores
from lampwright_solver.values import PuzzleError

Item = TypeVar("Item")
Result = TypeVar("Result")
Notify = Callable[[str], None]


class WorkerError(PuzzleError):
    """The workers cannot do the work."""


class Workers(Protocol):
    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """As the built-in `map`. The function, the items and the results must pickle."""


class ThisProcess:
    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        return map(function, items)


@contextmanager
def open_workers(
    jobs: int | None = None,
    scheduler: str | None = None,
    *,
    at_most: int | None = None,
    notify: Notify = lambda message: None,
) -> Iterator[Workers]:
    """`at_most` is how many items there are, where that is known. `notify` hears of trouble."""
    if scheduler is not None:
        if jobs is not None:
            raise PuzzleError("give --jobs or --scheduler, not both: a cluster has its own size")
        from lampwright.batch.cluster import Cluster

        with closing(Cluster(scheduler, notify)) as cluster:
            yield cluster
        return
    size = jobs or available_cores()
    if at_most is not None:
        size = min(size, at_most)
    if size <= 1:
        yield ThisProcess()
        return
    from lampwright.batch.processes import Processes

    with closing(Processes(size, notify)) as processes:
        yield processes
