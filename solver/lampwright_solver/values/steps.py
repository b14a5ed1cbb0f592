"""What is put into words for a player: steps, hints and broken rules."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from lampwright_solver.records import STEP
from lampwright_solver.values.boards import Record, Square, Squares, as_json

LANGUAGES = ("en", "de", "ja")


class Line(NamedTuple):
    """Part of a row or column, from its top or left square to its last."""

    start: Square
    end: Square


class Label(NamedTuple):
    label: str
    square: Square


class NamedClue(NamedTuple):
    """A clue as a sentence names it: "the 3 at row 1, column 2", or a white square."""

    square: Square
    number: int | None


class Sides(NamedTuple):
    """Some sides of a number, as in "top and left"."""

    around: Square
    squares: Squares


Argument = int | str | NamedClue | Sequence[NamedClue | Line | Sides | Square]
"""A `row` counts from 1, as people do. Squares count from 0."""


class Message(NamedTuple):
    """A catalogue's key, and its named arguments. `count` chooses between singular and plural."""

    key: str
    arguments: dict[str, Any]


def message(key: str, **arguments: Argument) -> Message:
    return Message(key, arguments)


@dataclass(frozen=True, slots=True)
class Step:
    """One piece of reasoning. The `effort` of a solution's steps adds up to its difficulty."""

    technique: str
    text: str = ""
    """A game gives only the `messages`. A Language puts in the words and the labels."""
    place: Squares = ()
    close: Squares = ()
    because: Squares = ()
    effort: int = 0
    nudge: str = ""
    """Says where to look, and gives nothing away."""
    look: Squares = ()
    """The squares that the nudge points to."""
    labels: tuple[Label, ...] = ()
    labelled_text: str = ""
    """The text, with the letters of `labels` in place of rows and columns."""
    stars: int | None = None
    """Its technique's, or one more for a large count."""
    lines: tuple[Line, ...] = ()
    """To draw on the board. Each joins squares that see each other, so it holds one bulb."""
    messages: tuple[Message, ...] = field(default=(), compare=False, repr=False)
    nudge_message: Message | None = field(default=None, compare=False, repr=False)

    def record(self) -> Record:
        return {name: as_json(getattr(self, name)) for name in STEP}


@dataclass(frozen=True, slots=True)
class Hint(Step):
    """The next step from a player's position, or the marks to take back first."""

    mistakes: Squares = ()

    def record(self) -> Record:
        record = Step.record(self)
        del record["effort"]
        return record | {"mistakes": as_json(self.mistakes)}


class Technique(NamedTuple):
    """A way of reasoning, as a lesson or a book introduces it."""

    title: str
    stars: int | None
    idea: str


@dataclass(frozen=True, slots=True)
class Violation:
    """A rule that an answer breaks, and where."""

    rule: str
    square: Square
    text: str = ""
    """A game gives only the `message`. A Language puts in the words."""
    message: Message = field(kw_only=True, compare=False, repr=False)

    def record(self) -> Record:
        return {"rule": self.rule, "square": list(self.square), "text": self.text}
