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
    hash64,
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
    Argument,
    Hint,
    Label,
    Line,
    Message,
    NamedClue,
    Sides,
    Step,
    Technique,
    Violation,
    message,
)

__all__ = [
    "ID_PATTERN",
    "LANGUAGES",
    "MAX_SOLUTIONS",
    "MAX_STAGE",
    "Argument",
    "Board",
    "Change",
    "Facts",
    "Hint",
    "Label",
    "Line",
    "Message",
    "NamedClue",
    "PackPuzzle",
    "Puzzle",
    "PuzzleError",
    "Record",
    "Repair",
    "Rows",
    "Sides",
    "Square",
    "Squares",
    "Status",
    "Step",
    "Technique",
    "Tile",
    "Verdict",
    "Violation",
    "board_record",
    "hash64",
    "message",
]


class PuzzleError(ValueError):
    """An input or a request that cannot be used. The message names the cause."""
