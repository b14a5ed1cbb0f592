"""The values that every game speaks in. docs/glossary.md explains the words."""

from base64 import b32encode
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Literal, NamedTuple

from lampwright_solver.hashing import digest
from lampwright_solver.records import field_names

Square = tuple[int, int]
Squares = tuple[Square, ...]
Rows = tuple[str, ...]
Facts = Mapping[str, str | int | None]
Record = dict[str, Any]
Told = tuple[str, Mapping[str, Any]]
"""A sentence as data: its key in the catalogues, and its arguments."""
Status = Literal["unique", "multiple", "solvable", "unsolvable", "unknown"]

LANGUAGES = ("en", "de", "ja")
ID_PATTERN = "[a-z2-7]{16}"
MAX_STAGE = 999
MAX_SOLUTIONS = 100
"""A draft's solutions are counted this far."""


class PuzzleError(ValueError):
    """An input or a request that cannot be used. The message names the cause."""


@dataclass(frozen=True, slots=True)
class Board:
    """One game's squares, a string to a row."""

    game: str
    rows: Rows

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def id(self) -> str:
        """Sixteen characters of a-z and 2-7, the same on every machine."""
        text = "/".join((self.game, *self.rows))
        return b32encode(digest(text, 10)).decode().lower()


def board_record(board: Board) -> Record:
    """A record with every field of the board's game, and null in those that it cannot tell."""
    return dict.fromkeys(field_names(board.game)) | {
        "id": board.id,
        "game": board.game,
        "width": board.width,
        "height": board.height,
        "rows": list(board.rows),
    }


@dataclass(frozen=True, slots=True)
class Puzzle:
    """A proved and graded board. One that was made elsewhere has no generator or seed."""

    board: Board
    level: str | None
    solution: Squares
    difficulty: int
    facts: Facts = field(hash=False)
    generator: int | None = None
    seed: int | None = None
    title: str | None = None
    author: str | None = None

    def record(self) -> Record:
        """The puzzle as a line of a jsonl file has it."""
        return {
            **board_record(self.board),
            **self.facts,
            "level": self.level,
            "difficulty": self.difficulty,
            "solution": _pairs(self.solution),
            "generator": self.generator,
            "seed": self.seed,
            "title": self.title or None,
            "author": self.author or None,
        }


@dataclass(frozen=True, slots=True)
class Verdict:
    """What solving a board found out."""

    board: Board
    status: Status
    solution: Squares | None = None
    other_solution: Squares | None = None
    difficulty: int | None = None
    facts: Facts = field(default_factory=dict, hash=False)
    solutions: int | None = None
    """With several solutions: how many, counted up to 100. None past the solver's budget."""
    ambiguous: Squares | None = None
    """With several solutions: the squares on which they differ."""

    @property
    def sound(self) -> bool:
        """Whether the board is fit to be set as a puzzle."""
        return self.status in ("unique", "solvable")

    def record(self) -> Record:
        """The verdict as `lampwright solve --json` prints it."""
        record: Record = {
            "id": self.board.id,
            "game": self.board.game,
            "rows": list(self.board.rows),
            "status": self.status,
            "solution": None if self.solution is None else _pairs(self.solution),
            **self.facts,
        }
        if self.difficulty is not None:
            record["difficulty"] = self.difficulty
        if self.other_solution is not None:
            record["other_solution"] = _pairs(self.other_solution)
            record["solutions"] = self.solutions
            record["ambiguous"] = None if self.ambiguous is None else _pairs(self.ambiguous)
        return record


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
    messages: tuple[Told, ...] = field(default=(), compare=False, repr=False)
    """The sentences of the text, before they were put into a language."""
    nudge_message: Told | None = field(default=None, compare=False, repr=False)

    def record(self) -> Record:
        return {
            "technique": self.technique,
            "text": self.text,
            "place": _pairs(self.place),
            "close": _pairs(self.close),
            "because": _pairs(self.because),
            "effort": self.effort,
            "nudge": self.nudge,
            "look": _pairs(self.look),
            "labels": [{"label": label, "square": list(square)} for label, square in self.labels],
            "labelled_text": self.labelled_text,
            "messages": [_message_record(*told) for told in self.messages],
            "nudge_message": self.nudge_message and _message_record(*self.nudge_message),
        }


@dataclass(frozen=True, slots=True)
class Hint(Step):
    """The next step from a player's position, or the marks to take back first."""

    mistakes: Squares = ()

    def record(self) -> Record:
        record = Step.record(self)
        del record["effort"]
        return record | {"mistakes": _pairs(self.mistakes)}


def as_hint(step: Step, mistakes: Squares = ()) -> Hint:
    return Hint(**{part.name: getattr(step, part.name) for part in fields(Step)}, mistakes=mistakes)


class Change(NamedTuple):
    """A square, with its symbol before and after a repair."""

    square: Square
    before: str
    after: str


@dataclass(frozen=True, slots=True)
class Repair:
    """A draft made sound."""

    board: Board
    solution: Squares
    changes: tuple[Change, ...]

    def record(self) -> Record:
        return {
            "id": self.board.id,
            "game": self.board.game,
            "rows": list(self.board.rows),
            "solution": _pairs(self.solution),
            "changes": [
                {"square": list(square), "from": before, "to": after}
                for square, before, after in self.changes
            ],
        }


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
    messages: tuple[Told, ...] = field(default=(), compare=False, repr=False)

    def record(self) -> Record:
        return {"rule": self.rule, "square": list(self.square), "text": self.text}


class Tile(NamedTuple):
    """How one square looks in a picture."""

    shade: Literal["white", "yellow", "grey", "black"]
    label: str = ""
    mark: Literal["disc", "ring"] | None = None


def _message_record(key: str, arguments: Mapping[str, Any]) -> Record:
    return {"key": key, "arguments": {name: _plain(value) for name, value in arguments.items()}}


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


def _pairs(squares: Squares) -> list[list[int]]:
    return [[row, column] for row, column in squares]
