"""What making, solving and repairing a board give."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Literal, NamedTuple

from lampwright_solver.values.boards import Board, Record, Square, Squares, as_json, board_record
from lampwright_solver.values.steps import Step

Facts = Mapping[str, str | int | None]
Status = Literal["unique", "multiple", "solvable", "unsolvable", "unknown"]

MAX_STAGE = 999
MAX_SOLUTIONS = 100
"""A draft's solutions are counted this far."""


@dataclass(frozen=True, slots=True)
class Puzzle:
    """A proved and graded board. One that was made elsewhere has no generator or seed."""

    board: Board
    level: str | None
    solution: Squares
    difficulty: int
    facts: Facts = field(hash=False)
    generator: int | None = None
    seed: int | None = None
    title: str | None = None
    author: str | None = None

    def record(self) -> Record:
        """The puzzle as a line of a jsonl file has it."""
        return {
            **board_record(self.board),
            **self.facts,
            "level": self.level,
            "difficulty": self.difficulty,
            "solution": as_json(self.solution),
            "generator": self.generator,
            "seed": self.seed,
            "title": self.title or None,
            "author": self.author or None,
        }


@dataclass(frozen=True, slots=True)
class PackPuzzle(Puzzle):
    """A puzzle of a course."""

    teaches: str | None = None
    """The technique that it brings in."""
    steps: tuple[Step, ...] = ()

    @classmethod
    def of(cls, puzzle: Puzzle, teaches: str | None) -> "PackPuzzle":
        return cls(**{f.name: getattr(puzzle, f.name) for f in fields(Puzzle)}, teaches=teaches)

    def record(self) -> Record:
        steps = {"steps": [step.record() for step in self.steps]} if self.steps else {}
        return Puzzle.record(self) | {"teaches": self.teaches} | steps


@dataclass(frozen=True, slots=True)
class Verdict:
    """What solving a board found out."""

    board: Board
    status: Status
    solution: Squares | None = None
    other_solution: Squares | None = None
    difficulty: int | None = None
    facts: Facts = field(default_factory=dict, hash=False)
    solutions: int | None = None
    """With several solutions: how many, counted up to 100. None past the solver's budget."""
    ambiguous: Squares | None = None
    """With several solutions: the squares on which they differ."""

    @property
    def sound(self) -> bool:
        """Whether the board is fit to be set as a puzzle."""
        return self.status in ("unique", "solvable")

    def record(self) -> Record:
        """The verdict as `lampwright solve --json` prints it."""
        record = _solved_record(self.board, self.solution, status=self.status) | dict(self.facts)
        if self.difficulty is not None:
            record["difficulty"] = self.difficulty
        if self.other_solution is not None:
            record["other_solution"] = as_json(self.other_solution)
            record["solutions"] = self.solutions
            record["ambiguous"] = as_json(self.ambiguous)
        return record


class Change(NamedTuple):
    """A square, with its symbol before and after a repair."""

    square: Square
    before: str
    after: str


@dataclass(frozen=True, slots=True)
class Repair:
    """A draft made sound."""

    board: Board
    solution: Squares
    changes: tuple[Change, ...]

    def record(self) -> Record:
        changes = [{"square": list(at), "from": old, "to": new} for at, old, new in self.changes]
        return _solved_record(self.board, self.solution) | {"changes": changes}


def _solved_record(board: Board, solution: Squares | None, **status: Status) -> Record:
    named = {"id": board.id, "game": board.game, "rows": list(board.rows)}
    return {**named, **status, "solution": as_json(solution)}
