"""The games, by name, and what is done the same way for all of them."""

from collections.abc import Mapping
from dataclasses import replace

from lampwright_solver.akari.game import Akari
from lampwright_solver.game import Game
from lampwright_solver.lightsout.game import LightsOut
from lampwright_solver.values import LEVELS, Board, Puzzle, PuzzleError, Recipe

_ALL: tuple[Game, ...] = (Akari(), LightsOut())
GAMES: Mapping[str, Game] = {game.name: game for game in _ALL}
UNTITLED = (LightsOut.name, Akari.name)
"""What a bare grid is taken for, in order. One more would change how people's files are read."""

_UNFIT = {
    "multiple": "it has more than one solution",
    "unsolvable": "it has no solution",
    "unknown": "it could not be proved within the solver's budget",
}


def game_named(name: str) -> Game:
    if name not in GAMES:
        raise PuzzleError(f"{name!r} is not a game; choose {' or '.join(GAMES)}")
    return GAMES[name]


def settle(recipe: Recipe) -> Recipe:
    """Check a recipe and fill in its defaults."""
    if recipe.level not in LEVELS:
        raise PuzzleError(f"{recipe.level!r} is not a level; choose from {', '.join(LEVELS)}")
    return game_named(recipe.game).settle(recipe)


def adopt(board: Board, stage: int | None = None) -> Puzzle:
    """Prove and grade a board that was made elsewhere. It has a level only if it fits one."""
    game = game_named(board.game)
    verdict = game.solve(board)
    if not verdict.sound or verdict.solution is None or verdict.difficulty is None:
        raise PuzzleError(_UNFIT[verdict.status])
    puzzle = Puzzle(board, None, verdict.solution, verdict.difficulty, verdict.facts)
    return game.at_stage(replace(puzzle, level=game.level_of(verdict)), stage)
