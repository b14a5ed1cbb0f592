"""What is put into words for a player: steps, hints and broken rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

from lampwright_solver.values.boards import Record, Square, Squares, pairs

LANGUAGES = ("en", "de", "ja")


class Message(NamedTuple):
    """A catalogue's key, and its named arguments. `count` chooses between singular and plural."""

    key: str
    arguments: Mapping[str, Any]

    def record(self) -> Record:
        plain = {name: _plain(value) for name, value in self.arguments.items()}
        return {"key": self.key, "arguments": plain}


class Line(NamedTuple):
    """Part of a row or column, from its top or left square to its last."""

    start: Square
    end: Square


@dataclass(frozen=True, slots=True)
class Step:
    """One piece of reasoning. The `effort` of a solution's steps adds up to its difficulty."""

    technique: str
    text: str
    place: Squares = ()
    close: Squares = ()
    because: Squares = ()
    effort: int = 0
    nudge: str = ""
    """Says where to look, and gives nothing away."""
    look: Squares = ()
    """The squares that the nudge points to."""
    labels: tuple[tuple[str, Square], ...] = ()
    labelled_text: str = ""
    """The text, with the letters of `labels` in place of rows and columns."""
    stars: int | None = None
    """Its technique's, or one more for a large count."""
    lines: tuple[Line, ...] = ()
    """To draw on the board. Each joins squares that see each other, so it holds one bulb."""
    messages: tuple[Message, ...] = field(default=(), compare=False, repr=False)
    """The sentences of the text, before they were put into a language."""
    nudge_message: Message | None = field(default=None, compare=False, repr=False)

    def record(self) -> Record:
        return {
            "technique": self.technique,
            "text": self.text,
            "place": pairs(self.place),
            "close": pairs(self.close),
            "because": pairs(self.because),
            "effort": self.effort,
            "nudge": self.nudge,
            "look": pairs(self.look),
            "labels": [{"label": label, "square": list(square)} for label, square in self.labels],
            "labelled_text": self.labelled_text,
            "stars": self.stars,
            "lines": _plain(list(self.lines)),
            "messages": [message.record() for message in self.messages],
            "nudge_message": self.nudge_message and self.nudge_message.record(),
        }


@dataclass(frozen=True, slots=True)
class Hint(Step):
    """The next step from a player's position, or the marks to take back first."""

    mistakes: Squares = ()

    def record(self) -> Record:
        record = Step.record(self)
        del record["effort"]
        return record | {"mistakes": pairs(self.mistakes)}


def as_hint(step: Step, mistakes: Squares = ()) -> Hint:
    return Hint(**{part.name: getattr(step, part.name) for part in fields(Step)}, mistakes=mistakes)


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
    text: str
    messages: tuple[Message, ...] = field(default=(), compare=False, repr=False)

    def record(self) -> Record:
        return {"rule": self.rule, "square": list(self.square), "text": self.text}


def _plain(value: Any) -> Any:
    """As JSON has it: a square becomes a list, and a named tuple an object."""
    kind = type(value)
    if kind is int or value is None:
        return value
    if kind is tuple and type(value[0]) is int:
        return list(value)
    if kind is list or kind is tuple:
        return [_plain(item) for item in value]
    return dict(zip(value._fields, map(_plain, value), strict=True))
