"""From a planted board to a puzzle: taking numbers away under proof until the grade is right."""

from dataclasses import dataclass
from math import ceil
from random import Random

from lampwright_solver.akari.bitboard import Numbers, bit, cells, to_rows
from lampwright_solver.akari.deduction import rate
from lampwright_solver.akari.planting import Planting, plant, plot
from lampwright_solver.akari.position import Position
from lampwright_solver.akari.proof import BoardSolver, ClueSolver
from lampwright_solver.grid import hash64
from lampwright_solver.values import Board, Puzzle, PuzzleError, Recipe

GENERATOR_VERSION = 1


@dataclass(frozen=True)
class Level:
    side: int
    grade: str
    removed: float


LEVELS = {
    "easy": Level(7, "basic", 0),
    "medium": Level(9, "overlap", 1 / 3),
    "hard": Level(10, "lookahead", 1),
}
ORDERS = 4
STATS = {}


def generate(recipe: Recipe, seed: int) -> Puzzle:
    assert recipe.size and recipe.symmetry and recipe.black is not None
    level, site = LEVELS[recipe.level], plot(*recipe.size, recipe.symmetry)
    random = Random(hash64(f"{recipe.game}/{recipe.level}/{seed}") % 2**64)
    for _ in range(300):
        planting = plant(site, recipe.black, random, 200)
        if planting and (found := _clues(planting, level, random)):
            numbers, difficulty = found
            layout = planting.layout
            board = Board(recipe.game, to_rows(layout, numbers))
            solution, facts = layout.squares(planting.bulbs), {"grade": level.grade}
            return Puzzle(board, recipe.level, solution, difficulty, facts, GENERATOR_VERSION, seed)
    raise PuzzleError("none")


def _clues(planting: Planting, level: Level, random: Random) -> tuple[Numbers, int] | None:
    layout, numbers, bulbs, difficulty = planting
    if not level.removed:
        with BoardSolver(layout, numbers) as solver:
            proved = solver.next_solution() == bulbs and solver.next_solution() is None
        return (numbers, difficulty) if proved else None
    walls = cells(numbers.all)
    target = len(walls) - ceil(len(walls) * level.removed)
    with ClueSolver(layout, numbers, bulbs) as prover:
        if not prover.is_unique(walls):
            return None
        shown = dict.fromkeys(walls)
        candidates, misses, settled = walls, 0, True
        for _ in range(100):
            for wall in sorted(candidates, key=lambda _: random.random()):
                if len(shown) <= target:
                    break
                del shown[wall]
                if not prover.can_spare(wall, shown):
                    shown[wall] = None
            mask = sum(map(bit, shown))
            position = Position.start(layout, numbers.only(mask))
            grade, difficulty = rate(position, level.grade)
            STATS[grade] = STATS.get(grade, 0) + 1
            if grade == level.grade:
                return position.numbers, difficulty
            if grade == "search":
                shown |= dict.fromkeys(cells(numbers.all & layout.around(position.open)))
                candidates = list(shown)
            else:
                misses += 1
                if misses == ORDERS:
                    return None
                shown, candidates = dict.fromkeys(walls), walls
    return None
