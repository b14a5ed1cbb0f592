"""The values that every game speaks in. docs/glossary.md explains the words."""
# ruff: noqa: F403

from lampwright_solver.values.boards import *
from lampwright_solver.values.puzzles import *
from lampwright_solver.values.steps import *


class PuzzleError(ValueError):
    """An input or a request that cannot be used. The message names the cause."""
