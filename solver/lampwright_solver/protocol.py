"""All that the rest of Lampwright knows about a game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, Protocol

from lampwright_solver import records
from lampwright_solver.values import (
    Board,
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


class Runs(NamedTuple):
    """The part of a game that is played as a run: stage 1, 2, 3 and on, for a score."""

    at_stage: Callable[[Puzzle, int | None], Puzzle]
    """The puzzle as that stage sets it. None is the first stage that could set it."""
    score: Callable[[Puzzle, Squares, int], int]
    """Scores a right answer that took so many ms. Refuses one that is over the move limit."""


@dataclass(kw_only=True, eq=False)
class Game:
    """The functions take well-formed boards, and raise PuzzleError for what they cannot do.

    Their steps and violations have messages, and no words yet.
    """

    name: str
    title: str
    other_titles: Sequence[str] = ()
    """What else people call the game, in the title of a typed grid."""
    square_names: Mapping[str, str]
    """The symbol that each name in `--symbols` stands for."""
    spelling: Mapping[str, str]
    """What people type in a grid for each symbol. "" is a spreadsheet's empty cell."""
    symbols: str
    """The characters of a board's rows."""
    measure: int
    """The version of how it rates a board. Raise it whenever any board's `difficulty` or facts
    change, and banks rate their puzzles afresh."""
    max_side: int
    formats: Sequence[str]
    """The names of the notations that it can write. Naming them here saves loading them."""
    levels: Mapping[str, Spec]
    """The named specs, easiest first."""
    supply: Mapping[str, int] = field(default_factory=dict)
    """How many puzzles a level has at its first stage, if so few that they can run out."""
    styles: Sequence[str] = ()
    """The values of the option `style`, the default first."""
    technique_stars: Mapping[str, int | None]
    """The techniques that its steps may use, in the order in which to learn them."""
    runs: Runs | None = None

    spec: Callable[[Mapping[str, Any]], Spec]
    """Checks the values and fills in the rest. Options that mean the same give equal specs."""
    generate: Callable[[Any, int], Puzzle]
    """Makes the one puzzle that one of its specs and a seed stand for."""
    solve: Callable[..., Verdict]
    """Takes a board, and `grade=False` if its difficulty is not wanted."""
    nearest_solution: Callable[[Board, Squares], Squares]
    """The solution from which to measure an answer. Empty if the board has none."""
    repair: Callable[[Board], Board]
    """A sound board of the same size, as like this unsound one as can be found."""
    level_of: Callable[[Verdict], str | None]
    """The level whose every demand a sound, graded board meets, if there is one."""
    nearest_level: Callable[[Puzzle], str]
    """The puzzle's level, or the one to print beside it if it fits none."""
    fingerprint: Callable[[Board], int]
    """A signed 64-bit number that a board shares with its duplicates."""
    explain: Callable[[Verdict], Iterable[Step]]
    """Reasons from the bare board as far as the verdict allows."""
    hint: Callable[[Puzzle | Verdict, Squares, Squares], Step]
    """The next step of a sound board, after these moves and dots. A Hint, if some are wrong."""
    clauses: Callable[[Board], Iterable[Sequence[int]]]
    """The rules as CNF, with a variable for each square, row by row from 1."""
    proof: Callable[[Verdict], Mapping[str, str]]
    """Files that prove a sound board's solution to be its only one, by extension."""
    check: Callable[[Board, Squares], Sequence[Violation]]
    """Judges an answer by the rules alone."""
    picture: Callable[[Board, Squares | None], Sequence[Sequence[Tile]]]
    """The board as it is set, with the solution marked on it if one is given."""
    position: Callable[[Board, Squares], Sequence[Sequence[Tile]]]
    """The board as a player sees it after these moves."""

    @property
    def fact_names(self) -> Sequence[str]:
        """The fields that only this game's records have."""
        return [name for name in records.FACTS if records.PUZZLE[name].game == self.name]

    @cached_property
    def techniques(self) -> Mapping[str, Technique]:
        from lampwright_solver.wording import ENGLISH  # Making puzzles needs no words.

        return {name: ENGLISH.technique(name, n) for name, n in self.technique_stars.items()}
