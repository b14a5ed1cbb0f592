"""What is to be said, before it is put into any language."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from lampwright_solver.values import Square, Squares


class Clue(NamedTuple):
    """A number, as in "the 3 at row 1, column 2". Without one, a white square."""

    square: Square
    number: int | None


class Line(NamedTuple):
    """The row or column through two squares."""

    start: Square
    end: Square


class Sides(NamedTuple):
    """Some sides of a number, as in "top and left"."""

    number: Square
    squares: Squares


Argument = int | str | Clue | Sequence[Clue | Line | Sides | Square]
"""An int is spelled out if it is small, and a str stands as it is."""


class Message(NamedTuple):
    """A catalogue's key, and its named arguments. `count` chooses between singular and plural."""

    key: str
    arguments: Mapping[str, Argument]


def message(key: str, **arguments: Argument) -> Message:
    return Message(key, arguments)
