"""From a spec to a puzzle: choosing the parts that the search is handed."""

from functools import partial
from random import Random

from lampwright_solver.akari.board.bitboard import to_rows
from lampwright_solver.akari.making.planting import plant
from lampwright_solver.akari.making.search import Graded, OutOfWork, search
from lampwright_solver.akari.making.spec import AkariSpec
from lampwright_solver.akari.making.thinning import meets_level, thin_to_level
from lampwright_solver.akari.making.walls.scatter import scatter
from lampwright_solver.hashing import hash64
from lampwright_solver.values import Board, Facts, Puzzle, PuzzleError

# Give a version a new number whenever a seed's puzzle changes under it.
PLAIN_VERSION = 1
TO_ORDER_VERSION = 2
# Either takes a few seconds to spend, at any size.
_PLAIN_WORK = 3_000_000
_TO_ORDER_WORK = 4_000_000


def generate(spec: AkariSpec, seed: int) -> Puzzle:
    if spec.to_order:
        found, version = _to_order(spec, seed), TO_ORDER_VERSION
        facts: Facts = {"grade": found.grade, "stars": found.stars, "style": spec.style}
    else:
        found, version = _plain(spec, seed), PLAIN_VERSION
        facts = {"grade": found.grade}
    board = Board(spec.game, to_rows(found.layout, found.numbers))
    solution = found.layout.squares(found.bulbs)
    return Puzzle(board, spec.level, solution, found.difficulty, facts, version, seed)


def _plain(spec: AkariSpec, seed: int) -> Graded:
    assert spec.black and spec.symmetry, "a plain spec has both"
    walls = scatter(*spec.size, spec.black, spec.symmetry)
    random = _random(spec.game, spec.level, seed)
    thin, accept = partial(thin_to_level, spec), partial(meets_level, spec)
    try:
        return search(walls, plant, thin, accept, random, _PLAIN_WORK)
    except OutOfWork:
        width, height = spec.size
        raise PuzzleError(
            f"found no {spec.level} {width}×{height} puzzle with {spec.black:g}% black and "
            f"symmetry {spec.symmetry}: such boards are too rare or do not exist; "
            "try a larger size, or nearer to 22% black"
        ) from None


def _to_order(spec: AkariSpec, seed: int) -> Graded:
    # Imported here, as it would slow the start of every plain run.
    from lampwright_solver.akari.making.ordering import Order, wall_source

    random = _random(spec.game, spec.level, *spec.stars, spec.style, seed)
    order = Order(spec, random)
    # The rarest techniques turn up in one board in a hundred.
    work = _TO_ORDER_WORK * (2.5 if spec.needs else 1)
    try:
        return search(wall_source(spec), order.plant, order.thin, order.demands, random, work)
    except OutOfWork:
        raise PuzzleError(order.demands.advice()) from None


def _random(*parts: object) -> Random:
    return Random(hash64("/".join(map(str, parts))) % 2**64)
