"""Seeds in, distinct puzzles out: in this process, on its cores, or on a Dask cluster.

A run is an endless row of numbered candidates. Its puzzles are those that are no repeat.

Any process can make any candidate, and repeats are dropped in order of number. That is why a seed
gives the same output however the work is shared out, and a shorter run is a prefix of a longer.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Any, Generic

from lampwright.batch.workers import Notify, Result
from lampwright.batch.workers import Workers as Workers
from lampwright.system import available_cores
from lampwright_solver.games import GAMES, Spec, make_puzzle, make_spec
from lampwright_solver.sampling import DERIVED_BITS, Deduplicator, puzzle_seed
from lampwright_solver.values import Puzzle, PuzzleError

MIXED = "mixed"


def random_seed() -> int:
    return int.from_bytes(os.urandom(DERIVED_BITS // 8))


def specs_for(game: str, level: str | None, **options: Any) -> tuple[Spec, ...]:
    """One spec, or each level's for the level "mixed"."""
    levels = GAMES[game].levels if level == MIXED else (level,)
    return tuple(make_spec(game, name, **options) for name in levels)


@dataclass(frozen=True)
class Candidates(Generic[Result]):
    specs: Sequence[Spec]
    """The candidates take these in turn."""
    seed: int
    finish: Callable[[Puzzle], Result]
    """Turns each puzzle into what the caller wants of it, while still on the worker."""
    make: Callable[[Spec, int], Puzzle] = make_puzzle

    def puzzle(self, number: int) -> Puzzle:
        return self.make(self.specs[number % len(self.specs)], puzzle_seed(self.seed, number))

    def __call__(self, number: int) -> tuple[int, Result]:
        """The candidate's fingerprint, and its finished form."""
        puzzle = self.puzzle(number)
        return GAMES[puzzle.board.game].fingerprint(puzzle.board), self.finish(puzzle)


def distinct(
    candidates: Candidates[Result],
    deduplicator: Deduplicator,
    count: int,
    workers: Workers,
    start: int = 0,
) -> Iterator[Result]:
    """The next `count` candidates, from number `start` on, that the deduplicator has not seen."""
    batch = count
    while count:
        admitted = 0
        for fingerprint, result in workers.map(candidates, range(start, start + batch)):
            if deduplicator.admit(fingerprint):
                yield result
                admitted += 1
                if admitted == count:
                    return
        start += batch
        count -= admitted
        # As many candidates as the last batch's share of repeats says it will take.
        batch = count * batch // admitted if admitted else 2 * batch


def as_is(puzzle: Puzzle) -> Puzzle:
    return puzzle


@contextmanager
def open_workers(
    jobs: int | None = None,
    scheduler: str | None = None,
    *,
    at_most: int | None = None,
    notify: Notify = lambda message: None,
) -> Iterator[Workers]:
    """`at_most` is how many items there are, where that is known. `notify` hears of trouble.

    Each kind of worker is imported only when it is needed, so that a short run starts quickly.
    """
    if scheduler is not None:
        if jobs is not None:
            raise PuzzleError("give --jobs or --scheduler, not both: a cluster has its own size")
        from lampwright.batch.cluster import Cluster

        with closing(Cluster(scheduler, notify)) as cluster:
            yield cluster
        return
    size = 1 if at_most in (0, 1) else jobs or available_cores()
    if size == 1:
        yield Workers()
    else:
        from lampwright.batch.pool import Processes

        with closing(Processes(min(size, at_most or size), notify)) as processes:
            yield processes


def puzzles(specs: Sequence[Spec], count: int, seed: int, excluded: frozenset[int]) -> list[Puzzle]:
    """The puzzles that `lampwright generate` gives for the same specs."""
    candidates = Candidates(specs, seed, as_is)
    with open_workers(at_most=count) as workers:
        return list(distinct(candidates, Deduplicator(count, excluded), count, workers))
