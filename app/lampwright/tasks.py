"""The computing that routes hand to a child process.

Each function is pure, and its arguments and result can be pickled. This module lies outside
`api`, so that a child can import it without Flask and the bank.
"""

from itertools import islice

import lampwright_solver
from lampwright_solver.formats.reading import Entry, Legend, Refusal, read_text, require_size
from lampwright_solver.games import Spec, make_spec, prove, prove_and_grade
from lampwright_solver.sampling import make_puzzles
from lampwright_solver.values import Board, Puzzle, PuzzleError, Record


def read_one(text: str, max_side: int, legend: Legend) -> Entry:
    entries = []
    for found in islice(read_text(text, legend), 2):
        if isinstance(found, Refusal):
            raise PuzzleError(f"puzzle, line {found.line}: {found.naming('`{}`').reason}")
        entries.append(found)
    if len(entries) != 1:
        held = "more than one; send each by itself" if entries else "no puzzle"
        raise PuzzleError(f"puzzle: the text holds {held}")
    (entry,) = entries
    require_size(entry.board.width, entry.board.height, max_side)
    return entry


def steps(board: Board, language: str) -> list[Record]:
    return [step.record() for step in lampwright_solver.explain(board, language=language)]


def require_within(spec: Spec, max_side: int) -> None:
    width, height = spec.size
    if max(width, height) > max_side:
        raise PuzzleError(f"{width}×{height} is over this server's limit of {max_side}×{max_side}")


def generate(
    game: str, options: Record, seed: int, count: int, max_side: int, steps_in: str | None
) -> list[Record]:
    """`steps_in` is the language of the steps, or None to leave them out."""
    spec = make_spec(game, **options)
    require_within(spec, max_side)
    return [
        puzzle.record() | ({"steps": steps(puzzle.board, steps_in)} if steps_in else {})
        for puzzle in make_puzzles(spec, seed, count)
    ]


def prove_pasted(board: Board, stage: int | None, repair: str) -> Puzzle:
    """For a day of a series. `repair` names the command or route that mends a draft."""
    try:
        prove(board)
    except PuzzleError as error:
        raise PuzzleError(f"{error}; `{repair}` can make a puzzle of this draft") from error
    return prove_and_grade(board, stage)
