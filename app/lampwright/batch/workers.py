"""Applies a function to a stream of items, in order, wherever the work is done."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from lampwright_solver.values import PuzzleError

Item = TypeVar("Item")
Result = TypeVar("Result")
Notify = Callable[[str], None]


class WorkerError(PuzzleError):
    """The workers cannot do the work."""


class Workers:
    """Works in this process. Its subclasses work elsewhere."""

    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """As the built-in `map`. The function, the items and the results must pickle."""
        return map(function, items)
