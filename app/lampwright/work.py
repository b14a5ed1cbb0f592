"""The computing that routes hand to a child process.

Each function is pure, and its arguments and result can be pickled. This module lies outside
`api`, so that a child can import it without Flask and the bank.
"""

from collections.abc import Mapping
from itertools import islice
from typing import Any

from lampwright_solver.games import GAMES, make_puzzle, make_spec, prove, with_stars
from lampwright_solver.reading import Entry, Legend, Refusal, read_text
from lampwright_solver.sampling import Deduplicator, puzzle_seed
from lampwright_solver.values import Board, Puzzle, PuzzleError, Record, Squares, Verdict, Violation


def read_one(text: str, max_side: int, legend: Legend) -> Entry:
    entries = []
    for found in islice(read_text(text, max_side, legend), 2):
        if isinstance(found, Refusal):
            raise PuzzleError(f"puzzle, line {found.line}: {found.reason}")
        entries.append(found)
    if len(entries) != 1:
        held = "more than one; send each by itself" if entries else "no puzzle"
        raise PuzzleError(f"puzzle: the text holds {held}")
    return entries[0]


def solve(board: Board) -> Verdict:
    return GAMES[board.game].solve(board)


def steps(board: Board) -> list[Record]:
    game = GAMES[board.game]
    return [
        step.record() | step.teaching() for step in game.explain(game.solve(board, grade=False))
    ]


def hint(puzzle: Puzzle | Verdict, answer: Squares, dots: Squares) -> Record:
    return GAMES[puzzle.board.game].hint(puzzle, answer, dots).record()


def prove_and_hint(board: Board, answer: Squares, dots: Squares) -> Record:
    return hint(prove(board), answer, dots)


def generate(
    game: str, options: Mapping[str, Any], seed: int, count: int, max_side: int, with_steps: bool
) -> list[Record]:
    spec = make_spec(game, **options)
    if max(spec.size) > max_side:
        raise PuzzleError(
            "size: {}×{} is over this server's limit of {limit}×{limit}".format(
                *spec.size, limit=max_side
            )
        )
    deduplicator, number = Deduplicator(count), 0
    puzzles: list[Puzzle] = []
    while len(puzzles) < count:  # The deduplicator raises once there are no more to find.
        puzzle = make_puzzle(spec, puzzle_seed(seed, number))
        number += 1
        if deduplicator.admit(GAMES[game].fingerprint(puzzle.board)):
            puzzles.append(with_stars(puzzle))
    return [p.record() | ({"steps": steps(p.board)} if with_steps else {}) for p in puzzles]


def check(board: Board, answer: Squares) -> list[Violation]:
    return list(GAMES[board.game].check(board, answer))
