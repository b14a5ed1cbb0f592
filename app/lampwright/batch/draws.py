"""A run is an endless row of numbered draws; its puzzles are the draws that repeat no earlier one.

Any process can make any draw, and repeats are dropped in order of number. That is why a seed
gives the same output however the work is shared out, and a shorter run is a prefix of a longer.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Generic

from lampwright.batch.workers import Result, Workers, open_workers
from lampwright_solver.distinct import Sieve
from lampwright_solver.registry import GAMES, settle
from lampwright_solver.seeds import DERIVED_BITS, puzzle_seed
from lampwright_solver.values import LEVELS, Puzzle, Recipe

MIXED = "mixed"


def random_seed() -> int:
    return int.from_bytes(os.urandom(DERIVED_BITS // 8))


def recipes_for(request: Recipe) -> tuple[Recipe, ...]:
    """The settled recipes that the draws take in turn: one, or three for the level "mixed"."""
    levels = LEVELS if request.level == MIXED else (request.level,)
    return tuple(settle(replace(request, level=level)) for level in levels)


@dataclass(frozen=True)
class Draws(Generic[Result]):
    """`finish` turns each puzzle into what the caller wants of it, while still on the worker."""

    recipes: Sequence[Recipe]
    seed: int
    finish: Callable[[Puzzle], Result]

    def recipe(self, number: int) -> Recipe:
        return self.recipes[number % len(self.recipes)]

    def __call__(self, number: int) -> tuple[int, Result]:
        """The draw's fingerprint, and its finished form."""
        recipe = self.recipe(number)
        game = GAMES[recipe.game]
        puzzle = game.generate(recipe, puzzle_seed(self.seed, number))
        return game.fingerprint(puzzle.board), self.finish(puzzle)


def distinct(
    draws: Draws[Result], sieve: Sieve, count: int, workers: Workers, start: int = 0
) -> Iterator[Result]:
    """The next `count` draws, from number `start` on, that the sieve has not seen."""
    batch = count
    while count:
        admitted = 0
        for fingerprint, result in workers.map(draws, range(start, start + batch)):
            if sieve.admit(fingerprint):
                yield result
                admitted += 1
                if admitted == count:
                    return
        start += batch
        count -= admitted
        # As many draws as the last batch's share of repeats says it will take.
        batch = count * batch // admitted if admitted else 2 * batch


def puzzles(request: Recipe, count: int, seed: int, jobs: int | None = None) -> list[Puzzle]:
    """The puzzles that `lampwright generate` gives for the same request."""
    draws = Draws(recipes_for(request), seed, as_is)
    with open_workers(jobs, at_most=count) as workers:
        return list(distinct(draws, Sieve(count), count, workers))


def as_is(puzzle: Puzzle) -> Puzzle:
    return puzzle
