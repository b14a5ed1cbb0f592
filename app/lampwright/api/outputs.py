"""What the routes give, for the OpenAPI document. Schemathesis holds the routes to it."""

import datetime
from collections.abc import Callable
from types import GenericAlias
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, Field, WithJsonSchema, create_model

from lampwright_solver import records
from lampwright_solver.games import GAMES, LEVELS
from lampwright_solver.values import Record, Status

Game = Annotated[str, WithJsonSchema({"type": "string", "enum": list(GAMES)})]
Level = Annotated[str, WithJsonSchema({"type": "string", "enum": list(LEVELS)})]
SQUARE = {
    "type": "array",
    "items": {"type": "integer", "minimum": 0},
    "minItems": 2,
    "maxItems": 2,
    "description": "[row, column], counted from 0.",
}
Square = Annotated[list[int], WithJsonSchema(SQUARE)]
Warnings = Annotated[list[str] | None, Field(description="What was doubtful about the input.")]
ExpectedMs = Annotated[
    int | None,
    Field(description="The typical player's time. Null until the bank has enough solves."),
]
_Model = TypeVar("_Model", bound=type[BaseModel])

_TECHNIQUES = [name for game in GAMES.values() for name in game.techniques]
# Not an `enum`, since a generated client would then fail on a value that is added later.
_KNOWN_VALUES: Record = {
    "grade": ["basic", "overlap", "lookahead", "search"],
    "technique": [*_TECHNIQUES, "mistake", "solved"],
}
_BY_NAME: Record = {"game": Game, "level": Level, "stars": Annotated[int, Field(ge=1, le=5)]}
_BY_TYPE: Record = {"string": str, "integer": int, "square": Square, "object": Record}


def with_fields(fields: dict[str, Any]) -> Callable[[_Model], _Model]:
    """Adds fields, each a type and a `Field`, to the model that it decorates."""

    def extend(model: _Model) -> Any:
        return create_model(model.__name__, __base__=model, __doc__=model.__doc__, **fields)

    return extend


def _fields(table: records.Fields, *names: str, optional: bool = False) -> dict[str, Any]:
    """These fields of a record. Those of one game only are always optional."""
    return {name: _field(name, table[name], optional or bool(table[name].game)) for name in names}


def _field(name: str, field: records.Field, optional: bool) -> tuple[Any, Any]:
    one = _BY_NAME.get(name) or _BY_TYPE[field.item_type or field.type]
    only = f"{GAMES[field.game].title} only. " if field.game else ""
    description = f"{only}{field.meaning}."
    if known := _KNOWN_VALUES.get(name):
        one = Annotated[str, Field(examples=known)]
        description += f" Known values, to which later releases may add: `{'`, `'.join(known)}`."
    kind = GenericAlias(list, one) if field.item_type else one
    described = Field(None if optional else ..., description=description)
    return (kind | None if optional or field.nullable else kind), described


for _name in ("label", "line", "message", "step"):
    _table = records.PARTS[_name]
    _BY_TYPE[_name] = create_model(_name.title(), **_fields(_table, *_table))
Step: Any = _BY_TYPE["step"]

PRIVATE = ("solution", "generator", "seed")
"""The fields of a record that would give a puzzle away."""
_CREDITS = _fields(records.PUZZLE, "title", "author", optional=True)


@with_fields(_fields(records.PUZZLE, *(name for name in records.PUZZLE if name not in PRIVATE)))
class Puzzle(BaseModel):
    pass


class NextPuzzle(Puzzle):
    expected_ms: ExpectedMs


class Daily(Puzzle):
    date: datetime.date
    number: int = Field(description="Counts the series' days, from 1, without its days off.")


class Archive(BaseModel):
    dailies: list[Daily] = Field(description="Newest first.")
    gaps: list[datetime.date] = Field(description="Days for which no puzzle could be made.")
    next: str | None = Field(description="The path and query of the next, older page.")


class Series(BaseModel):
    name: str
    id: str = Field(description="Its first name, which a rename does not change.")
    title: str
    game: Game
    first_day: datetime.date
    last_day: datetime.date | None
    latest_day: datetime.date | None = Field(description="Of its latest puzzle, up to today.")
    ended: bool = Field(description="Whether `last_day` has passed.")
    timezone: str = Field(description="Decides which date is today, unless a request has `tz`.")
    opens_in: str = Field(description="The zone at whose midnight a day opens.")
    weekdays: list[str] = Field(description="Those that have a puzzle, from `monday` to `sunday`.")


class SeriesList(BaseModel):
    series: list[Series]


class SeriesDaily(Daily):
    series: str


class SeriesArchive(Archive):
    dailies: list[SeriesDaily] = Field(description="Newest first.")  # type: ignore[assignment]


@with_fields(_fields(records.STEP, *(name for name in records.STEP if name != "effort")))
class Hint(BaseModel):
    mistakes: list[Square] = Field(description="Wrong bulbs and dots, to take back first.")


class Solution(BaseModel):
    solution: list[Square]
    steps: list[Step] | None = Field(description="Null if the time budget ran out.")


class SolveReceipt(BaseModel):
    faster_than: float | None = Field(
        ge=0, le=1, description="The share of the others who were slower; null while they are few."
    )
    score: int | None = Field(None, description="In a game that keeps score.")
    solves: int = Field(description="Of this puzzle, with this one.")
    player: str | None = Field(None, description="If a token was sent: the id of its owner.")


class PlayerStats(BaseModel):
    """Of the believable first solves that belong to a player and had no hints."""

    solves: int
    best_ms: int | None
    median_ms: int | None


class Stats(BaseModel):
    """Of the believable first solves: no player's replay, and no time that a hand cannot reach."""

    solves: int = Field(description="Every stored solve.")
    timed_solves: int = Field(description="The believable first solves among them.")
    best_ms: int | None = Field(description="The fastest solve without hints.")
    median_ms: int | None
    percentiles: dict[str, int | None] = Field(description="p10, p25, p50, p75, p90 and p99.")
    players: PlayerStats
    expected_ms: ExpectedMs


@with_fields(_fields(records.PUZZLE, "id", "game", "rows", "grade", "stars", "par"))
@with_fields(_fields(records.PUZZLE, "difficulty", optional=True) | _CREDITS)
class Verdict(BaseModel):
    status: Status
    solution: list[Square] | None
    other_solution: list[Square] | None = Field(None, description="With the status `multiple`.")
    solutions: int | None = Field(
        None, description="With `multiple`: how many, counted up to 100. Null past the budget."
    )
    ambiguous: list[Square] | None = Field(
        None, description="With `multiple`: the squares on which the solutions differ."
    )
    warnings: Warnings = None


class SentHint(Hint):
    warnings: Warnings = None


class Change(BaseModel):
    square: Square
    before: str = Field(alias="from", description="The square's character in the draft's rows.")
    to: str


@with_fields(_fields(records.PUZZLE, "id", "game", "rows", "solution") | _CREDITS)
class Repair(BaseModel):
    changes: list[Change] = Field(description="Empty if the draft was sound.")
    warnings: Warnings = None


@with_fields(
    {name: _field(name, records.PUZZLE[name]._replace(nullable=False), False) for name in PRIVATE}
)
class MadePuzzle(Puzzle):
    steps: list[Step] | None = Field(None, description="If they were asked for.")


class Pack(BaseModel):
    puzzles: list[MadePuzzle]


class Health(BaseModel):
    status: str


class Violation(BaseModel):
    rule: str
    square: Square
    text: str


class Problem(BaseModel):
    type: str
    title: str
    status: int
    detail: str
    violations: list[Violation] = []
    stale: bool = Field(False, description="True if an edit's `version` is out of date.")
    yours: bool = Field(False, description="With `stale`: whether your key made the last change.")
    backdated: bool = Field(False, description="True if a series' first day needs `backdate`.")
