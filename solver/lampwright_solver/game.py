"""All that the rest of Lampwright knows about a game."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from lampwright_solver.notation import Notation
from lampwright_solver.values import (
    Board,
    Hint,
    Puzzle,
    Recipe,
    Squares,
    Step,
    Tile,
    Verdict,
    Violation,
)


class Game(Protocol):
    """Methods take well-formed boards, and raise PuzzleError for what they cannot do."""

    name: str
    title: str
    rules: Sequence[str]
    """A few sentences that teach the game on paper."""
    symbols: str
    """The characters of a board's rows."""
    spelling: Mapping[str, str]
    """What people type in a grid for each symbol. "" is a spreadsheet's empty cell."""
    fact_names: Sequence[str]
    """The fields that only this game's records have."""
    max_side: int
    notations: Sequence[Notation]
    """Other tools' formats. Records, typed grids and pictures need none."""

    def settle(self, recipe: Recipe) -> Recipe:
        """Check a recipe and fill in its defaults. Recipes that mean the same come out equal."""

    def generate(self, recipe: Recipe, seed: int) -> Puzzle:
        """Make the one puzzle that a settled recipe and a seed stand for."""

    def solve(self, board: Board, *, grade: bool = True) -> Verdict: ...

    def level_of(self, verdict: Verdict) -> str | None:
        """The level whose every demand a sound, graded board meets, if there is one."""

    def nearest_level(self, puzzle: Puzzle) -> str:
        """The puzzle's level, or the one to print beside it if it fits none."""

    def at_stage(self, puzzle: Puzzle, stage: int | None) -> Puzzle:
        """The puzzle as that stage of a run sets it; None is the first stage that could."""

    def fingerprint(self, board: Board) -> int:
        """A signed 64-bit number that a board shares with its duplicates."""

    def explain(self, verdict: Verdict) -> Sequence[Step]:
        """Reason from the bare board as far as the verdict allows."""

    def hint(self, puzzle: Puzzle, answer: Squares, dots: Squares) -> Hint: ...

    def check(self, board: Board, answer: Squares) -> Sequence[Violation]:
        """Judge an answer by the rules alone."""

    def score(self, puzzle: Puzzle, answer: Squares, time_ms: int) -> int | None:
        """Score a right answer, in games that keep score. Refuses one over the move limit."""

    def picture(self, board: Board, solution: Squares | None) -> Sequence[Sequence[Tile]]: ...
