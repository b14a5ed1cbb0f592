"""Generate, read, solve, explain and check Akari and Lights Out puzzles.

The names in `__all__` are the whole public API. The modules below this one are private.
"""

from lampwright_solver.library import (
    check,
    explain,
    generate,
    hint,
    parse,
    prompt,
    repair,
    reward,
    solve,
)
from lampwright_solver.values import (
    Board,
    Hint,
    Puzzle,
    PuzzleError,
    Repair,
    Step,
    Verdict,
    Violation,
)

__all__ = [
    "Board",
    "Hint",
    "Puzzle",
    "PuzzleError",
    "Repair",
    "Step",
    "Verdict",
    "Violation",
    "check",
    "explain",
    "generate",
    "hint",
    "parse",
    "prompt",
    "repair",
    "reward",
    "solve",
]
