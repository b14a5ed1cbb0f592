"""Chooses where the work is done. Each kind of worker is imported only when it is needed."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from lampwright.batch.workers import Notify, ThisProcess, Workers
from lampwright.system import available_cores
from lampwright_solver.values import PuzzleError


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
    size = 1 if at_most == 1 else jobs or available_cores()
    if at_most is not None:
        size = min(size, at_most)
    if size <= 1:
        yield ThisProcess()
        return
    from lampwright.batch.processes import Processes

    with closing(Processes(size, notify)) as processes:
        yield processes
