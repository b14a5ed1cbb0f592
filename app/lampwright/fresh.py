"""Puzzles from secret seeds. Apart from the bank, so that a child process starts quickly."""

import time
from dataclasses import replace
from secrets import randbits

from lampwright_solver.games import Spec, make_puzzle, prove_and_grade, stage_of
from lampwright_solver.sampling import DERIVED_BITS
from lampwright_solver.values import Board, Puzzle, PuzzleError

_BATCH_SECONDS = 5
"""Of CPU time, so that a busy machine does not take a spec to have run out."""


def random_puzzle(spec: Spec) -> Puzzle:
    """A puzzle that nobody can foresee, so that no daily can be worked out ahead."""
    return make_puzzle(spec, randbits(DERIVED_BITS))


def random_puzzles(spec: Spec, tries: int) -> list[Puzzle]:
    """The distinct puzzles from so many tries, or from fewer if they are slow or one fails."""
    deadline = time.process_time() + _BATCH_SECONDS
    made: dict[Board, Puzzle] = {}
    for _ in range(tries):
        try:
            puzzle = random_puzzle(spec)
        except PuzzleError:
            if not made:
                raise
            break
        made[puzzle.board] = puzzle
        if time.process_time() > deadline:
            break
    return [_regraded(puzzle) for puzzle in made.values()]


def _regraded(made: Puzzle) -> Puzzle:
    """Graded as an imported board is, since at another size it is no longer of its spec's level."""
    graded = prove_and_grade(made.board, stage_of(made.facts))
    return replace(made, level=graded.level, facts={**made.facts, **graded.facts})
