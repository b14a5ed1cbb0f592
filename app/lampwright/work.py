"""The computing that routes hand to a child process.

Each function is pure, and its arguments and result can be pickled. This module lies outside
`api`, so that a child can import it without Flask and the bank.
"""

from itertools import islice

from lampwright_solver.games import GAMES
from lampwright_solver.reading import Entry, Refusal, read_text
from lampwright_solver.values import Board, Puzzle, PuzzleError, Record, Squares, Verdict, Violation


def read_one(text: str, max_side: int) -> Entry:
    entries = []
    for found in islice(read_text(text, max_side), 2):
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
    return [step.record() for step in game.explain(game.solve(board, grade=False))]


def hint(puzzle: Puzzle, answer: Squares, dots: Squares) -> Record:
    return GAMES[puzzle.board.game].hint(puzzle, answer, dots).record()


def check(board: Board, answer: Squares) -> list[Violation]:
    return list(GAMES[board.game].check(board, answer))
