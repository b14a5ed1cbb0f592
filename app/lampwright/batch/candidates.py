"""A run is an endless row of numbered candidates. Its puzzles are those that are no repeat.

Any process can make any candidate, and repeats are dropped in order of number. That is why a seed
gives the same output however the work is shared out, and a shorter run is a prefix of a longer.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic

from lampwright.batch.choosing import open_workers
from lampwright.batch.workers import Result, Workers
from lampwright_solver.games import GAMES, Spec, make_puzzle, make_spec
from lampwright_solver.sampling import DERIVED_BITS, Deduplicator, puzzle_seed
from lampwright_solver.values import Puzzle

MIXED = "mixed"


def random_seed() -> int:
    return int.from_bytes(os.urandom(DERIVED_BITS // 8))


def specs_for(game: str, level: str | None, **options: Any) -> tuple[Spec, ...]:
    """The specs that the candidates take in turn: one, or each level's for the level "mixed"."""
    levels = GAMES[game].levels if level == MIXED else (level,)
    return tuple(make_spec(game, name, **options) for name in levels)


class Candidates(Generic[Result]):
    """`finish` turns each puzzle into what the caller wants of it, while still on the worker.

    `make` gives the puzzle of a spec and a seed.
    """

    def __init__(
        self,
        specs: Sequence[Spec],
        seed: int,
        finish: Callable[[Puzzle], Result],
        make: Callable[[Spec, int], Puzzle] = make_puzzle,
    ) -> None:
        self.specs, self.seed, self.finish, self.make = specs, seed, finish, make

    def spec(self, number: int) -> Spec:
        return self.specs[number % len(self.specs)]

    def __call__(self, number: int) -> tuple[int, Result]:
        """The candidate's fingerprint, and its finished form."""
        spec = self.spec(number)
        puzzle = self.make(spec, puzzle_seed(self.seed, number))
        return GAMES[spec.game].fingerprint(puzzle.board), self.finish(puzzle)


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


def puzzles(
    specs: Sequence[Spec],
    count: int,
    seed: int,
    jobs: int | None = None,
    excluded: frozenset[int] = frozenset(),
) -> list[Puzzle]:
    """The puzzles that `lampwright generate` gives for the same specs."""
    candidates = Candidates(specs, seed, as_is)
    with open_workers(jobs, at_most=count) as workers:
        return list(distinct(candidates, Deduplicator(count, excluded), count, workers))


def as_is(puzzle: Puzzle) -> Puzzle:
    return puzzle
