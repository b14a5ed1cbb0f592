"""The values that every game speaks in. docs/glossary.md explains the words."""

from lampwright_solver.values.boards import (
    ID_PATTERN,
    Board,
    Record,
    Rows,
    Square,
    Squares,
    Tile,
    board_record,
)
from lampwright_solver.values.puzzles import (
    MAX_SOLUTIONS,
    MAX_STAGE,
    Change,
    Facts,
    PackPuzzle,
    Puzzle,
    Repair,
    Status,
    Verdict,
)
from lampwright_solver.values.steps import (
    LANGUAGES,
    Hint,
    Line,
    Message,
    Step,
    Technique,
    Violation,
    as_hint,
)

__all__ = [
    "ID_PATTERN",
    "LANGUAGES",
    "MAX_SOLUTIONS",
    "MAX_STAGE",
    "Board",
    "Change",
    "Facts",
    "Hint",
    "Line",
    "Message",
    "PackPuzzle",
    "Puzzle",
    "PuzzleError",
    "Record",
    "Repair",
    "Rows",
    "Square",
    "Squares",
    "Status",
    "Step",
    "Technique",
    "Tile",
    "Verdict",
    "Violation",
    "as_hint",
    "board_record",
]


class PuzzleError(ValueError):
    """An input or a request that cannot be used. The message names the cause."""
