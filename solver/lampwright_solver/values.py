"""The values that every game speaks in. docs/glossary.md explains the words."""

from base64 import b32encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from hashlib import blake2b
from typing import Any, Literal, NamedTuple

from lampwright_solver.records import field_names

Square = tuple[int, int]
Squares = tuple[Square, ...]
Rows = tuple[str, ...]
Record = dict[str, Any]
Facts = Mapping[str, str | int | None]
Status = Literal["unique", "multiple", "solvable", "unsolvable", "unknown"]

ID_PATTERN = "[a-z2-7]{16}"
LANGUAGES = ("en", "de", "ja")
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
        return b32encode(blake2b(text.encode(), digest_size=10).digest()).decode().lower()


class Tile(NamedTuple):
    """How one square looks in a picture."""

    shade: Literal["white", "yellow", "grey", "black"]
    label: str = ""
    mark: Literal["disc", "ring"] | None = None


def board_record(board: Board) -> Record:
    """A record with every field of the board's game, and null in those that it cannot tell."""
    return dict.fromkeys(field_names(board.game)) | {
        "id": board.id,
        "game": board.game,
        "width": board.width,
        "height": board.height,
        "rows": list(board.rows),
    }


def hash64(text: str) -> int:
    """The same on every machine. Signed, so that it fits a database's integer column."""
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), signed=True)


def _pairs(squares: Squares | None) -> list[list[int]] | None:
    return None if squares is None else list(map(list, squares))


def _as_json(value: Any) -> Any:
    """An argument of a message. A square becomes a list, and a named tuple an object."""
    kind = type(value)
    if kind is int or kind is str or value is None:
        return value
    if kind is tuple and type(value[0]) is int:
        return list(value)
    if kind is tuple or kind is list:
        return list(map(_as_json, value))
    return dict(zip(value._fields, map(_as_json, value), strict=True))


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

    def record(self) -> Record:
        arguments = {name: _as_json(value) for name, value in self.arguments.items()}
        return {"key": self.key, "arguments": arguments}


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
            "stars": self.stars,
            "lines": list(map(_as_json, self.lines)),
            "messages": [told.record() for told in self.messages],
            "nudge_message": self.nudge_message and self.nudge_message.record(),
        }


@dataclass(frozen=True, slots=True)
class Hint(Step):
    """The next step from a player's position, or the marks to take back first."""

    mistakes: Squares = ()

    def record(self) -> Record:
        record = Step.record(self)
        del record["effort"]
        return record | {"mistakes": _pairs(self.mistakes)}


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
class PackPuzzle(Puzzle):
    """A puzzle of a course."""

    teaches: str | None = None
    """The technique that it brings in."""
    steps: tuple[Step, ...] = ()

    @classmethod
    def of(cls, puzzle: Puzzle, teaches: str | None) -> "PackPuzzle":
        return cls(**{f.name: getattr(puzzle, f.name) for f in fields(Puzzle)}, teaches=teaches)

    def record(self) -> Record:
        steps = {"steps": [step.record() for step in self.steps]} if self.steps else {}
        return Puzzle.record(self) | {"teaches": self.teaches} | steps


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
        record = _solved_record(self.board, self.solution, status=self.status) | dict(self.facts)
        if self.difficulty is not None:
            record["difficulty"] = self.difficulty
        if self.other_solution is not None:
            record["other_solution"] = _pairs(self.other_solution)
            record["solutions"] = self.solutions
            record["ambiguous"] = _pairs(self.ambiguous)
        return record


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
        changes = [{"square": list(at), "from": old, "to": new} for at, old, new in self.changes]
        return _solved_record(self.board, self.solution) | {"changes": changes}


def _solved_record(board: Board, solution: Squares | None, **status: Status) -> Record:
    named = {"id": board.id, "game": board.game, "rows": list(board.rows)}
    return {**named, **status, "solution": _pairs(solution)}
