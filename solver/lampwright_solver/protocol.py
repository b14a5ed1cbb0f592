"""All that the rest of Lampwright knows about a game."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol, TypeVar

from lampwright_solver.values import (
    Board,
    Hint,
    Puzzle,
    Squares,
    Step,
    Technique,
    Tile,
    Verdict,
    Violation,
)


class Spec(Protocol):
    """What to make. Each game has its own kind, which is checked, hashable and can be pickled."""

    @property
    def game(self) -> str: ...

    @property
    def level(self) -> str | None:
        """The level that the spec started from, which its puzzles carry."""

    @property
    def size(self) -> tuple[int, int]: ...

    def options(self) -> dict[str, Any]:
        """The options from which the game would make this spec again."""


class Runs(Protocol):
    """The part of a game that is played as a run: stage 1, 2, 3 and on, for a score."""

    def at_stage(self, puzzle: Puzzle, stage: int | None) -> Puzzle:
        """The puzzle as that stage sets it. None is the first stage that could set it."""

    def score(self, puzzle: Puzzle, answer: Squares, time_ms: int) -> int:
        """Score a right answer. Refuses one that is over the move limit."""


OwnSpec = TypeVar("OwnSpec", bound=Spec)


class Game(Protocol[OwnSpec]):
    """Methods take well-formed boards, and raise PuzzleError for what they cannot do."""

    name: str
    title: str
    other_titles: Sequence[str]
    """What else people call the game, in the title of a typed grid."""
    symbols: str
    """The characters of a board's rows."""
    square_names: Mapping[str, str]
    """The symbol that each name in `--symbols` stands for."""
    spelling: Mapping[str, str]
    """What people type in a grid for each symbol. "" is a spreadsheet's empty cell."""
    fact_names: Sequence[str]
    """The fields that only this game's records have."""
    measure: int
    """The version of how it rates a board. Raise it whenever any board's `difficulty` or facts
    change, and banks rate their puzzles afresh."""
    max_side: int
    formats: Sequence[str]
    """The names of the notations that it can write. Naming them here saves loading them."""
    levels: Mapping[str, OwnSpec]
    """The named specs, easiest first."""
    supply: Mapping[str, int]
    """How many puzzles a level has at its first stage, if so few that they can run out."""
    styles: Sequence[str]
    """The values of the option `style`, the default first. A game may have none."""
    runs: Runs | None

    @property
    def techniques(self) -> Mapping[str, Technique]:
        """Those that its steps may use, by name, in the order in which to learn them."""

    def spec(self, options: Mapping[str, Any]) -> OwnSpec:
        """Check the options and fill in the rest. Options that mean the same give equal specs."""

    def generate(self, spec: OwnSpec, seed: int) -> Puzzle:
        """Make the one puzzle that a spec and a seed stand for."""

    def solve(self, board: Board, *, grade: bool = True) -> Verdict: ...

    def nearest_solution(self, board: Board, answer: Squares) -> Squares:
        """The solution from which to measure an answer. Empty if the board has none."""

    def repair(self, board: Board) -> Board:
        """A sound board of the same size, as like this unsound one as can be found."""

    def level_of(self, verdict: Verdict) -> str | None:
        """The level whose every demand a sound, graded board meets, if there is one."""

    def nearest_level(self, puzzle: Puzzle) -> str:
        """The puzzle's level, or the one to print beside it if it fits none."""

    def fingerprint(self, board: Board) -> int:
        """A signed 64-bit number that a board shares with its duplicates."""

    def explain(self, verdict: Verdict) -> Sequence[Step]:
        """Reason from the bare board as far as the verdict allows."""

    def hint(self, puzzle: Puzzle | Verdict, answer: Squares, dots: Squares) -> Hint:
        """The next step of a sound board, after these moves and marks."""

    def clauses(self, board: Board) -> Iterable[Sequence[int]]:
        """The rules as CNF, with a variable for each square, row by row from 1."""

    def proof(self, verdict: Verdict) -> Mapping[str, str]:
        """Files that prove a sound board's solution to be its only one, by extension."""

    def check(self, board: Board, answer: Squares) -> Sequence[Violation]:
        """Judge an answer by the rules alone."""

    def picture(self, board: Board, solution: Squares | None) -> Sequence[Sequence[Tile]]:
        """The board as it is set, with the solution marked on it if one is given."""

    def position(self, board: Board, answer: Squares) -> Sequence[Sequence[Tile]]:
        """The board as a player sees it after these moves."""
