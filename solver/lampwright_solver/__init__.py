"""Generate, read, solve, explain and check Akari and Lights Out puzzles.

The names in `__all__` are the whole public API. The modules below this one are private.
"""

from typing import TYPE_CHECKING

from lampwright_solver.values import (
    Board,
    Change,
    Hint,
    PackPuzzle,
    Puzzle,
    PuzzleError,
    Repair,
    Step,
    Verdict,
    Violation,
)

if TYPE_CHECKING:
    from lampwright_solver.library import (
        check,
        explain,
        generate,
        hint,
        pack,
        parse,
        prompt,
        repair,
        reward,
        solve,
    )

__all__ = [
    "Board",
    "Change",
    "Hint",
    "PackPuzzle",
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
    "pack",
    "parse",
    "prompt",
    "repair",
    "reward",
    "solve",
]


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """The functions are loaded at first use, so that a command loads only what it needs."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from lampwright_solver import library

        return getattr(library, name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
