"""The games, by name, and what is done the same way for all of them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from lampwright_solver.akari.game import AKARI
from lampwright_solver.lightsout.game import LIGHTS_OUT
from lampwright_solver.options import option_names
from lampwright_solver.protocol import Game as Game
from lampwright_solver.protocol import Spec as Spec
from lampwright_solver.values import Board, Puzzle, PuzzleError, Verdict

GAMES: Mapping[str, Game] = {game.name: game for game in (AKARI, LIGHTS_OUT)}
LEVELS = tuple(dict.fromkeys(level for game in GAMES.values() for level in game.levels))
"""The names of the games' levels, easiest first."""

_UNFIT = {
    "multiple": "it has more than one solution",
    "unsolvable": "it has no solution",
    "unknown": "it could not be proved within the solver's budget",
}


def game_named(name: str) -> Game:
    if name not in GAMES:
        raise PuzzleError(f"{name!r} is not a game; choose {' or '.join(GAMES)}")
    return GAMES[name]


def make_spec(game_name: str, level: str | None = None, **options: Any) -> Spec:
    """Check a request for puzzles. An option that is None takes its default."""
    game = game_named(game_name)
    if not game.runs:
        _require_first_stage(game, options.pop("stage", None))
    # Elsewhere, "difficulty" is the usual word for what is a level here.
    for name in ("difficulty", "stars"):
        if isinstance(word := options.get(name), str) and word.lower() in game.levels:
            raise PuzzleError(
                f"{word} is a level, and {name} takes numbers; "
                f"give it as the level (on the command line, --level {word.lower()})"
            )
    options["level"] = level
    given = {name: value for name, value in options.items() if value is not None}
    known = option_names(game.name)
    if unknown := [name[:40] for name in given if name not in known]:
        raise PuzzleError(
            f"{game.title} takes no {' or '.join(unknown)}; its options are {', '.join(known)}"
        )
    return game.spec(given)


def make_puzzle(spec: Spec, seed: int) -> Puzzle:
    return GAMES[spec.game].generate(spec, seed)


def prove(board: Board, *, grade: bool = False) -> Verdict:
    """The verdict on a sound board. Any other is refused, with the reason."""
    verdict = game_named(board.game).solve(board, grade=grade)
    if not verdict.sound:
        raise PuzzleError(_UNFIT[verdict.status])
    return verdict


def prove_and_grade(board: Board, stage: int | None = None) -> Puzzle:
    """A puzzle from a board that was made elsewhere. It has a level only if it fits one."""
    game, verdict = game_named(board.game), prove(board, grade=True)
    assert verdict.solution is not None and verdict.difficulty is not None
    puzzle = Puzzle(board, None, verdict.solution, verdict.difficulty, verdict.facts)
    return at_stage(replace(puzzle, level=game.level_of(verdict)), stage)


def at_stage(puzzle: Puzzle, stage: int | None) -> Puzzle:
    """The puzzle as that stage of a run sets it. A game without runs has only stage 1."""
    game = GAMES[puzzle.board.game]
    if game.runs:
        return game.runs.at_stage(puzzle, stage)
    _require_first_stage(game, stage)
    return puzzle


def stage_of(fields: Mapping[str, Any]) -> int:
    """The stage in a puzzle's facts or a spec's options."""
    return int(fields.get("stage") or 1)


def _require_first_stage(game: Game, stage: object) -> None:
    if stage not in (None, 1):
        raise PuzzleError(f"{game.title} is not played in stages, so it has no stage {stage!r:.40}")
