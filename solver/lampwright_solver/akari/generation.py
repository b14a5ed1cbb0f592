"""From a planted board to a puzzle: taking numbers away under proof until the grade is right."""

from collections.abc import Callable
from random import Random

from lampwright_solver.akari.bitboard import Numbers, cells, to_rows
from lampwright_solver.akari.deduction import rate
from lampwright_solver.akari.levels import LEVELS, Level
from lampwright_solver.akari.planting import Planting, plant
from lampwright_solver.akari.position import Position
from lampwright_solver.akari.proof import BoardSolver, ClueSolver
from lampwright_solver.akari.walls import plan
from lampwright_solver.grid import hash64
from lampwright_solver.values import Board, Puzzle, PuzzleError, Recipe

# Raise this whenever a seed's puzzle changes.
GENERATOR_VERSION = 1

# The squares that may be worked over for one puzzle: a few seconds, at any size.
_WORK_BUDGET = 3_000_000
_WORK_PER_ROUND = 60
_WORK_PER_NUMBER = 15
_MISSES_PER_PLANTING = 2
_THINNINGS_PER_PLANTING = 20


def generate(recipe: Recipe, seed: int) -> Puzzle:
    assert recipe.size and recipe.black and recipe.symmetry, "the recipe must be settled"
    (width, height), level = recipe.size, LEVELS[recipe.level]
    layouts = plan(width, height, recipe.black, recipe.symmetry)
    random = Random(hash64(f"{recipe.game}/{recipe.level}/{seed}") % 2**64)
    budget = _WORK_BUDGET

    def spend(numbers: int = 0) -> None:
        nonlocal budget
        budget -= width * height + _WORK_PER_ROUND + _WORK_PER_NUMBER * numbers
        if budget < 0:
            raise PuzzleError(
                f"found no {recipe.level} {width}×{height} puzzle with {recipe.black:g}% black and "
                f"symmetry {recipe.symmetry}: such boards are too rare or do not exist; "
                "try a larger size, or nearer to 22% black"
            )

    found = None
    while not found:
        spend()
        if planting := plant(layouts, random, spend):
            found = _thinned(planting, level, random, spend) if level.removed else _whole(planting)
    assert planting
    (numbers, difficulty), layout = found, planting.layout
    board, solution = Board(recipe.game, to_rows(layout, numbers)), layout.squares(planting.bulbs)
    facts = {"grade": level.grade}
    return Puzzle(board, recipe.level, solution, difficulty, facts, GENERATOR_VERSION, seed)


def _whole(planting: Planting) -> tuple[Numbers, int] | None:
    with BoardSolver(planting.layout, planting.numbers) as solver:
        solver.rule_out(planting.bulbs)
        return (planting.numbers, planting.difficulty) if solver.solution() is None else None


def _thinned(
    planting: Planting, level: Level, random: Random, spend: Callable[[int], None]
) -> tuple[Numbers, int] | None:
    layout, numbers, bulbs, _ = planting
    walls = numbers.all
    fewest = level.fewest_numbers(walls.bit_count())
    # Minimal boards come out too easy less often if the numbers that fill themselves go first.
    giveaways = 0 if fewest else Position.start(layout, numbers).full()
    shown, stale, spared, misses = walls, 0, 0, 0
    with ClueSolver(layout, numbers, bulbs, walls) as solver:
        if not solver.is_unique():
            return None
        for _ in range(_THINNINGS_PER_PLANTING):
            spend(walls.bit_count())
            order = _shuffled(random, shown, giveaways & ~spared, stale & ~spared, ~spared, spared)
            shown = solver.thin(order, len(order) - fewest)
            position = Position.start(layout, numbers.only(shown))
            grade, difficulty = rate(level.moves(position, bulbs))
            if position.dark:
                # Too hard. Put the numbers back where it is stuck, and turn to them last.
                needed = walls & ~shown & layout.around(position.open)
                shown, spared = shown | needed, spared | needed
            elif grade == level.grade and fewest in (0, shown.bit_count()):
                return position.numbers, difficulty
            elif (misses := misses + 1) < _MISSES_PER_PLANTING:
                # Too easy. Start again, and turn first to the numbers that made it so.
                shown, stale, spared = walls, shown, 0
            else:
                break
    return None


def _shuffled(random: Random, mask: int, *groups: int) -> list[int]:
    """A mask's cells in random order, but those of an earlier group before those of a later."""
    order = []
    for group in groups:
        if part := mask & group:
            order += sorted(cells(part), key=lambda _: random.random())
            mask ^= part
    return order
