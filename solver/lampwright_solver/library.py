"""The public functions. Each checks what it is given, and raises PuzzleError with the cause."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, replace
from typing import Any, Unpack

from lampwright_solver import packs
from lampwright_solver.formats import reading
from lampwright_solver.formats.reading.legend import Symbols
from lampwright_solver.formats.reading.records import from_pandas, read_record
from lampwright_solver.formats.squares import spell
from lampwright_solver.games import GAMES, game_named, make_spec, prove
from lampwright_solver.options import Demands, pair, whole_number
from lampwright_solver.prompting import reward_for
from lampwright_solver.sampling import make_puzzles
from lampwright_solver.values import (
    Board,
    Change,
    Hint,
    PackPuzzle,
    Puzzle,
    PuzzleError,
    Repair,
    Squares,
    Step,
    Verdict,
    Violation,
)
from lampwright_solver.wording import language_named

_AnyPuzzle = Board | Puzzle | Mapping[str, Any] | str
_WALL_SYMBOLS = set("#.?01234/ \t\r\n")


def generate(
    game: str = "akari",
    level: str | None = None,
    count: int = 1,
    *,
    seed: int,
    exclude: Iterable[_AnyPuzzle] = (),
    **demands: Unpack[Demands],
) -> list[Puzzle]:
    """Make `count` distinct puzzles: the same that `lampwright generate` makes from this seed.

    The `demands` are that command's flags: stars, size, style and so on. A size is (width, height),
    and a range is (least, most). `walls` is a puzzle, or rows of # black, . white and ? either.
    """
    count, seed = whole_number(count, "count"), whole_number(seed, "seed")
    if count < 0:
        raise PuzzleError(f"count cannot be negative, as {count} is")
    walls = demands.get("walls")
    if isinstance(walls, Board | Puzzle | Mapping) or (
        isinstance(walls, str) and set(walls) - _WALL_SYMBOLS
    ):
        demands["walls"] = _board(walls).rows
    spec = make_spec(game, level, **demands)
    return list(make_puzzles(spec, seed, count, _fingerprints(exclude)))


def pack(
    count: int = packs.DEFAULT_COUNT,
    *,
    seed: int,
    size: int | str | Sequence[int] | Sequence[Sequence[int]] = packs.DEFAULT_SIZE,
    stars: int | str | Sequence[int] = packs.DEFAULT_STARS,
    exclude: Iterable[_AnyPuzzle] = (),
    language: str = "en",
) -> list[PackPuzzle]:
    """Make a course of Akari, with steps: the same that `lampwright pack` makes from this seed.

    `size` is one size, or the smallest and the largest, as "5x5-14x14" or ((5, 5), (14, 14)).
    """
    count, seed = whole_number(count, "count"), whole_number(seed, "seed")
    code = language_named(language).code
    course = packs.make_pack(count, size, stars, seed, _fingerprints(exclude))
    return [replace(puzzle, steps=tuple(explain(puzzle, language=code))) for puzzle in course]


def _fingerprints(exclude: Iterable[_AnyPuzzle]) -> frozenset[int]:
    return frozenset(GAMES[board.game].fingerprint(board) for board in boards_to_exclude(exclude))


def boards_to_exclude(exclude: Iterable[_AnyPuzzle]) -> list[Board]:
    if isinstance(exclude, str | Mapping) or not isinstance(exclude, Iterable):
        raise PuzzleError("exclude must be a list of puzzles")
    try:
        return list(map(_board, exclude))
    except PuzzleError as error:
        raise PuzzleError(f"exclude takes puzzles or rows, not files or folders: {error}") from None


def parse(text: str, *, game: str | None = None, symbols: Symbols | None = None) -> list[Board]:
    """Read every board in a text, in any format that `lampwright solve` reads.

    `game` and `symbols`, such as "white=-1,black=5", say what the text is in place of a guess.
    """
    if not isinstance(text, str):
        raise PuzzleError(f"expected a puzzle as text, not {type(text).__name__}")
    return [entry.board for entry in _entries(text, reading.Legend.of(game, symbols))]


def _entries(text: str, legend: reading.Legend) -> list[reading.Entry]:
    entries = []
    for item in reading.read_text(text, legend):
        if isinstance(item, reading.Refusal):
            raise PuzzleError(f"line {item.line}: {item.naming('parse({}=…)').reason}")
        for warning in item.warnings:
            warnings.warn(f"line {item.line}: {warning}", stacklevel=3)
        entries.append(item)
    return entries


def solve(puzzle: _AnyPuzzle, *, grade: bool = True) -> Verdict:
    """Find out whether a board has no solution, one or several, and how hard it is."""
    board = _board(puzzle)
    return GAMES[board.game].solve(board, grade=grade)


def explain(
    puzzle: _AnyPuzzle | Verdict, *, language: str = "en", count_from: int = 1
) -> list[Step]:
    """The steps that solve a board, in the `language` "en", "de" or "ja".

    They stop short on an Akari with several solutions, and a board without one has none.
    Given a Verdict, it does not solve the board again. The sentences count rows and columns from
    1, or with `count_from=0` as a prompt does.
    """
    words = language_named(language)
    if count_from not in (0, 1):
        raise PuzzleError(f"count_from must be 0 or 1, not {count_from!r:.40}")
    verdict = puzzle if isinstance(puzzle, Verdict) else solve(puzzle, grade=False)
    return [words.step(step, count_from) for step in GAMES[verdict.board.game].explain(verdict)]


def check(
    puzzle: _AnyPuzzle, answer: Iterable[Sequence[int]], *, language: str = "en"
) -> list[Violation]:
    """The rules that these bulbs or presses break. An empty list means solved."""
    reword, board = language_named(language).violation, _board(puzzle)
    return list(map(reword, GAMES[board.game].check(board, _squares(answer, "the answer"))))


def hint(
    puzzle: _AnyPuzzle,
    answer: Iterable[Sequence[int]] = (),
    dots: Iterable[Sequence[int]] = (),
    *,
    language: str = "en",
) -> Hint:
    """The next step after these bulbs or presses, and these dots. Wrong marks come first."""
    marks = _squares(answer, "the answer"), _squares(dots, "dots")
    reword, board = language_named(language).step, _board(puzzle)
    try:
        solved = puzzle if isinstance(puzzle, Puzzle) else prove(board)
    except PuzzleError as error:
        raise PuzzleError(f"there is no hint for this puzzle: {error}") from None
    step = reword(GAMES[board.game].hint(solved, *marks))
    return Hint(**{part.name: getattr(step, part.name) for part in fields(step)})


def repair(puzzle: _AnyPuzzle) -> Repair:
    """Give a draft exactly one solution, by its numbers if they can do it and else its walls."""
    draft = _board(puzzle)
    verdict = GAMES[draft.game].solve(draft, grade=False)
    if not verdict.sound:
        verdict = prove(GAMES[draft.game].repair(draft))
    changes = [
        Change((row, column), before, after)
        for row, lines in enumerate(zip(draft.rows, verdict.board.rows, strict=True))
        for column, (before, after) in enumerate(zip(*lines, strict=True))
        if before != after
    ]
    return Repair(verdict.board, verdict.solution or (), tuple(changes))


def _squares(squares: object, name: str) -> Squares:
    if isinstance(squares, str) or not isinstance(squares, Iterable):
        raise PuzzleError(f"{name} must be a list of squares, not {squares!r}")
    return tuple(pair(square, "a square", "(row, column)") for square in squares)


def prompt(puzzle: _AnyPuzzle, *, language: str = "en") -> str:
    """The rules, the board and the form of the answer, for a language model."""
    board, say = _board(puzzle), language_named(language).say
    rules, answer = say(f"prompt.{board.game}.rules"), say(f"prompt.{board.game}.answer")
    grid = "\n".join(" ".join(row) for row in board.rows)
    size = say("prompt.size", height=board.height, width=board.width)
    return f"{rules}\n\n{grid}\n\n{size}\n{answer}"


def reward(puzzle: _AnyPuzzle, text: object, *, partial: bool = False) -> float:
    """1.0 if the final answer in a model's reply is right, and otherwise 0.0. No text raises.

    The reply is text, or chat messages, of which the assistant's last counts. Reasoning is never
    judged, a marked answer wins, and an unreadable final answer never falls back to a draft.
    With `partial`, a wrong answer earns its share of the solution, less its wrong marks.
    """
    return reward_for(_board(puzzle), from_pandas(text), partial) or 0.0


def _board(puzzle: _AnyPuzzle) -> Board:
    return entry_of(puzzle).board


def entry_of(puzzle: _AnyPuzzle) -> reading.Entry:
    """The board, with what its record says of it."""
    if hasattr(puzzle, "_asdict") and hasattr(puzzle, "rows"):  # From pandas' itertuples().
        return read_record(puzzle._asdict())
    if hasattr(puzzle, "items"):  # A pandas row is no Mapping.
        return read_record(dict(puzzle.items()))
    board = puzzle.board if isinstance(puzzle, Puzzle) else puzzle
    if not isinstance(board, Board | str):
        raise PuzzleError(
            f"expected a Board, a Puzzle, a record or text, not {type(board).__name__}"
        )
    if isinstance(board, str):
        first, *others = _entries(board, reading.NO_LEGEND)
        if others:
            raise PuzzleError(f"the text holds {len(others) + 1} puzzles; parse() gives them all")
        return first
    game = game_named(board.game)
    if isinstance(board.rows, str) or not all(isinstance(row, str) for row in board.rows):
        raise PuzzleError("a board's rows must be a sequence of strings")
    return reading.Entry(spell(game.name, board.rows))
