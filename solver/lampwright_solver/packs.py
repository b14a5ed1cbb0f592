"""A pack: a seeded course of distinct Akari, made wherever the caller does its work."""

import itertools
from collections.abc import Callable, Iterable, Sequence

from lampwright_solver.akari.making.course import make_course
from lampwright_solver.games import GAMES, Spec, make_puzzle
from lampwright_solver.sampling import puzzle_seed
from lampwright_solver.values import PackPuzzle, Puzzle, PuzzleError

GAME = "akari"
DEFAULT_COUNT, DEFAULT_SIZE, DEFAULT_STARS = 100, "5x5-14x14", "1-4"
MAX_COUNT = 5000
_MAX_REPEATS_IN_A_ROW = 30

Order = tuple[Spec, int]
"""A spec and a seed."""
Made = Puzzle | PuzzleError


def make_pack(
    count: int,
    size: object,
    stars: object,
    seed: int,
    excluded: frozenset[int] = frozenset(),
    map: Callable[[Callable[[Order], Made], list[Order]], Iterable[Made]] = map,
    *,
    for_book: bool = False,
) -> list[PackPuzzle]:
    """`map` shares out the work. The result does not depend on how.

    `for_book` keeps the sizes, stars and lessons, and leaves teaching and order to the book.
    """
    if count > MAX_COUNT:
        raise PuzzleError(f"a pack holds at most {MAX_COUNT:,} puzzles, not {count:,}")
    seeds, seen = (puzzle_seed(seed, number) for number in itertools.count(1)), set(excluded)

    def make(specs: Sequence[Spec]) -> list[Made]:
        """Gives each try the run's next seed, and tries again where it gets a repeat."""
        made: dict[int, Made] = {}
        for _ in range(_MAX_REPEATS_IN_A_ROW):
            if not (missing := [index for index in range(len(specs)) if index not in made]):
                break
            orders = [(specs[index], next(seeds)) for index in missing]
            for index, result in zip(missing, map(_attempt, orders), strict=True):
                if isinstance(result, PuzzleError):
                    made[index] = result
                elif (fingerprint := GAMES[GAME].fingerprint(result.board)) not in seen:
                    seen.add(fingerprint)
                    made[index] = result
        exhausted = PuzzleError("every try is a repeat; ask for fewer, or for a larger size")
        return [made.get(index, exhausted) for index in range(len(specs))]

    return make_course(count, size, stars, for_book, make)


def _attempt(order: Order) -> Made:
    try:
        return make_puzzle(*order)
    except PuzzleError as error:
        return error
