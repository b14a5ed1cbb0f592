"""The public functions. Each checks what it is given, and raises PuzzleError with the cause."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral, Real
from typing import Any

from lampwright_solver.distinct import Sieve
from lampwright_solver.notation import require_size, spell
from lampwright_solver.registry import GAMES, game_named, settle
from lampwright_solver.seeds import puzzle_seed
from lampwright_solver.text.reading import Refusal, read_text
from lampwright_solver.text.records import entry_of
from lampwright_solver.values import (
    Board,
    Puzzle,
    PuzzleError,
    Recipe,
    Step,
    Verdict,
    Violation,
)

_AnyPuzzle = Board | Puzzle | Mapping[str, Any] | str


def generate(
    game: str = "akari",
    level: str = "medium",
    count: int = 1,
    *,
    seed: int,
    size: tuple[int, int] | None = None,
    black: float | None = None,
    symmetry: str | None = None,
    stage: int | None = None,
) -> list[Puzzle]:
    """Make `count` distinct puzzles: the same that `lampwright generate` makes from this seed.

    `size` is (width, height). `black`, a percentage, and `symmetry` are for Akari; `stage` is for
    Lights Out.
    """
    count, seed = _whole(count, "count"), _whole(seed, "seed")
    if count < 0:
        raise PuzzleError(f"count cannot be negative, as {count} is")
    if black is not None and not isinstance(black, Real):
        raise PuzzleError(f"black must be a percentage, not {black!r}")
    size = None if size is None else _pair(size, "size", "(width, height)")
    stage = None if stage is None else _whole(stage, "stage")
    recipe = settle(Recipe(game, level, size, black and float(black), symmetry, stage))
    maker, sieve, draws = GAMES[game], Sieve(count), 0
    puzzles: list[Puzzle] = []
    while len(puzzles) < count:  # the sieve raises once there are no more to find
        puzzle = maker.generate(recipe, puzzle_seed(seed, draws))
        draws += 1
        if sieve.admit(maker.fingerprint(puzzle.board)):
            puzzles.append(puzzle)
    return puzzles


def parse(text: str) -> list[Board]:
    """Read every board in a text, in any format that `lampwright solve` reads."""
    if not isinstance(text, str):
        raise PuzzleError(f"expected a puzzle as text, not {type(text).__name__}")
    boards = []
    for item in read_text(text):
        if isinstance(item, Refusal):
            raise PuzzleError(f"line {item.line}: {item.reason}")
        for warning in item.warnings:
            warnings.warn(f"line {item.line}: {warning}", stacklevel=2)
        boards.append(item.board)
    return boards


def solve(puzzle: _AnyPuzzle, *, grade: bool = True) -> Verdict:
    """Find out whether a board has no solution, one or several, and how hard it is."""
    board = _board(puzzle)
    return GAMES[board.game].solve(board, grade=grade)


def explain(puzzle: _AnyPuzzle) -> list[Step]:
    """The steps that solve a board.

    They stop short on an Akari with several solutions, and a board without one has none.
    """
    verdict = solve(puzzle, grade=False)
    return list(GAMES[verdict.board.game].explain(verdict))


def check(puzzle: _AnyPuzzle, answer: Iterable[Sequence[int]]) -> list[Violation]:
    """The rules that these bulbs or presses break. An empty list means solved."""
    board = _board(puzzle)
    if not isinstance(answer, Iterable):
        raise PuzzleError(f"the answer must be a list of squares, not {answer!r}")
    squares = tuple(_pair(square, "a square", "(row, column)") for square in answer)
    return list(GAMES[board.game].check(board, squares))


def _board(puzzle: _AnyPuzzle) -> Board:
    if isinstance(puzzle, Mapping):
        return entry_of(puzzle, 1, None).board
    board = puzzle.board if isinstance(puzzle, Puzzle) else puzzle
    if not isinstance(board, Board | str):
        raise PuzzleError(
            f"expected a Board, a Puzzle, a record or text, not {type(board).__name__}"
        )
    if isinstance(board, str):
        first, *others = parse(board)
        if others:
            raise PuzzleError(f"the text holds {len(others) + 1} puzzles; parse() gives them all")
        return first
    game = game_named(board.game)
    if isinstance(board.rows, str) or not all(isinstance(row, str) for row in board.rows):
        raise PuzzleError("a board's rows must be a sequence of strings")
    require_size(max(map(len, board.rows), default=0), board.height, game.max_side)
    return Board(game.name, spell(board.rows, {symbol: symbol for symbol in game.symbols}))


def _whole(value: object, name: str) -> int:
    if not isinstance(value, Integral):
        raise PuzzleError(f"{name} must be a whole number, not {value!r}")
    return int(value)


def _pair(value: object, name: str, form: str) -> tuple[int, int]:
    match list(value) if isinstance(value, Iterable) else None:
        case [Integral() as one, Integral() as other]:
            return int(one), int(other)
    raise PuzzleError(f"{name} must be two whole numbers, {form}, not {value!r}")
