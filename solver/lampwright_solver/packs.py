"""A pack: a seeded course of distinct Akari, made wherever the caller does its work."""

from collections.abc import Callable, Iterable, Sequence

from lampwright_solver.games import GAMES, Spec, make_course, make_puzzle
from lampwright_solver.sampling import puzzle_seed
from lampwright_solver.values import PackPuzzle, Puzzle, PuzzleError

GAME = "akari"
DEFAULT_COUNT, DEFAULT_SIZE, DEFAULT_STARS = 100, "5x5-14x14", "1-4"
MAX_COUNT = 5000
_MAX_REPEATS_IN_A_ROW = 30

Order = tuple[Spec, int]
"""A spec and a seed."""
Map = Callable[
    [Callable[[Order], Puzzle | PuzzleError], list[Order]], Iterable[Puzzle | PuzzleError]
]


def make_pack(
    count: int,
    size: object,
    stars: object,
    seed: int,
    excluded: frozenset[int] = frozenset(),
    map: Map = map,
    *,
    for_book: bool = False,
) -> list[PackPuzzle]:
    """`map` shares out the work. The result does not depend on how.

    `for_book` keeps the sizes, stars and lessons, and leaves teaching and order to the book.
    """
    if count > MAX_COUNT:
        raise PuzzleError(f"a pack holds at most {MAX_COUNT:,} puzzles, not {count:,}")
    return make_course(count, size, stars, for_book, _Maker(seed, excluded, map))


class _Maker:
    """Gives each try the run's next seed, and tries again where it gets a repeat."""

    def __init__(self, seed: int, excluded: frozenset[int], map: Map) -> None:
        self._seed, self._seen, self._map = seed, set(excluded), map
        self._tries = 0

    def __call__(self, specs: Sequence[Spec]) -> list[Puzzle | PuzzleError]:
        made: dict[int, Puzzle | PuzzleError] = {}
        for _ in range(_MAX_REPEATS_IN_A_ROW):
            if not (missing := [index for index in range(len(specs)) if index not in made]):
                break
            orders = [(specs[index], self._next_seed()) for index in missing]
            for index, result in zip(missing, self._map(_attempt, orders), strict=True):
                if isinstance(result, PuzzleError) or self._is_new(result):
                    made[index] = result
        exhausted = PuzzleError("every try is a repeat; ask for fewer, or for a larger size")
        return [made.get(index, exhausted) for index in range(len(specs))]

    def _next_seed(self) -> int:
        self._tries += 1
        return puzzle_seed(self._seed, self._tries)

    def _is_new(self, puzzle: Puzzle) -> bool:
        fingerprint = GAMES[puzzle.board.game].fingerprint(puzzle.board)
        is_new = fingerprint not in self._seen
        self._seen.add(fingerprint)
        return is_new


def _attempt(order: Order) -> Puzzle | PuzzleError:
    try:
        return make_puzzle(*order)
    except PuzzleError as error:
        return error
