"""What is to be said, before it is put into any language."""

from collections.abc import Sequence
from typing import NamedTuple

from lampwright_solver.values import Message, Square, Squares
from lampwright_solver.values.steps import Line


class Clue(NamedTuple):
    """A number, as in "the 3 at row 1, column 2". Without one, a white square."""

    square: Square
    number: int | None


class Sides(NamedTuple):
    """Some sides of a number, as in "top and left"."""

    around: Square
    squares: Squares


Argument = int | str | Clue | Sequence[Clue | Line | Sides | Square]
"""A `row` counts from 1, as people do. Squares count from 0."""


def message(key: str, **arguments: Argument) -> Message:
    return Message(key, arguments)
