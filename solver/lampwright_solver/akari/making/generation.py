"""From a spec to a puzzle: choosing the parts that the search is handed."""

from collections.abc import Generator
from functools import partial
from random import Random

from lampwright_solver.akari.board.bitboard import to_rows, whole
from lampwright_solver.akari.making.planting import plant
from lampwright_solver.akari.making.scatter import scatter
from lampwright_solver.akari.making.search import Budget, Graded, OutOfWork, search
from lampwright_solver.akari.making.spec import AkariSpec
from lampwright_solver.akari.making.thinning import keep_every_number, thin_at_random
from lampwright_solver.grid import hash64
from lampwright_solver.values import Board, Puzzle, PuzzleError

# Raise this whenever a seed's puzzle changes.
GENERATOR_VERSION = 1


def generate(spec: AkariSpec, seed: int) -> Puzzle:
    width, height = spec.size
    walls = scatter(width, height, spec.black, spec.symmetry)
    thin = partial(_thin, spec) if spec.removed else keep_every_number
    random = Random(hash64(f"{spec.game}/{spec.level}/{seed}") % 2**64)
    try:
        found = search(walls, plant, thin, partial(_meets, spec), random)
    except OutOfWork:
        raise PuzzleError(
            f"found no {spec.level} {width}×{height} puzzle with {spec.black:g}% black and "
            f"symmetry {spec.symmetry}: such boards are too rare or do not exist; "
            "try a larger size, or nearer to 22% black"
        ) from None
    board = Board(spec.game, to_rows(found.layout, found.numbers))
    solution, facts = found.layout.squares(found.bulbs), {"grade": found.grade}
    return Puzzle(board, spec.level, solution, found.difficulty, facts, GENERATOR_VERSION, seed)


def _thin(
    spec: AkariSpec, planting: Graded, random: Random, budget: Budget
) -> Generator[Graded, None, None]:
    keep = spec.fewest_numbers(planting.numbers.all.bit_count())
    return thin_at_random(planting, random, budget, keep=keep, hardest=spec.grade)


def _meets(spec: AkariSpec, board: Graded) -> bool:
    if board.grade != spec.grade:
        return False
    if spec.removed in (0, 1):
        return True
    walls = whole(*spec.size) ^ board.layout.white
    return board.numbers.all.bit_count() == spec.fewest_numbers(walls.bit_count())
