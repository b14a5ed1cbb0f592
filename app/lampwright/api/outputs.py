"""What the routes give, for the OpenAPI document. Schemathesis holds the routes to it."""

import datetime
from collections.abc import Callable
from types import GenericAlias
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, Field, WithJsonSchema, create_model

from lampwright_solver import records
from lampwright_solver.games import GAMES, LEVELS
from lampwright_solver.values import Status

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
GRADES = ("basic", "overlap", "lookahead", "search")
TECHNIQUES = (*(name for game in GAMES.values() for name in game.techniques), "mistake", "solved")


Warnings = Annotated[list[str] | None, Field(description="What was doubtful about the input.")]
_Model = TypeVar("_Model", bound=type[BaseModel])

# Not an `enum`, since a generated client would then fail on a value that is added later.
_KNOWN_VALUES = {"grade": GRADES, "technique": TECHNIQUES}
_BY_NAME: dict[str, Any] = {
    "game": Game,
    "level": Level,
    "stars": Annotated[int, Field(ge=1, le=5)],
    **{
        name: Annotated[str, WithJsonSchema({"type": "string", "examples": list(known)})]
        for name, known in _KNOWN_VALUES.items()
    },
}
_BY_TYPE: dict[str, Any] = {"string": str, "integer": int, "square": Square}
_BY_TYPE["object"] = dict[str, Any]


def with_fields(fields: dict[str, Any]) -> Callable[[_Model], _Model]:
    """Adds fields, each a type and a `Field`, to the model that it decorates."""

    def extend(model: _Model) -> Any:
        return create_model(
            model.__name__,
            __base__=model,
            __doc__=model.__doc__,
            __module__=model.__module__,
            **fields,
        )

    return extend


def _having(
    table: records.Fields, *names: str, optional: tuple[str, ...] = ()
) -> Callable[[_Model], _Model]:
    """Adds these fields of a record to a model. Those of one game only are optional."""
    return with_fields(
        {
            name: _definition(name, table[name], name in optional or bool(table[name].game))
            for name in (*names, *optional)
        }
    )


def _definition(name: str, field: records.Field, optional: bool) -> tuple[Any, Any]:
    one = _BY_NAME.get(name) or _BY_TYPE[field.item_type or field.type]
    kind = GenericAlias(list, one) if field.item_type else one
    description = f"{GAMES[field.game].title} only. " if field.game else ""
    description += f"{field.meaning}."
    if name in _KNOWN_VALUES:
        listed = ", ".join(f"`{value}`" for value in _KNOWN_VALUES[name])
        description += f" Known values, to which later releases may add: {listed}."
    described = Field(None if optional else ..., description=description)
    return (kind | None if optional or field.nullable else kind), described


@_having(records.PARTS["label"], *records.PARTS["label"])
class Label(BaseModel):
    pass


@_having(records.PARTS["line"], *records.PARTS["line"])
class Line(BaseModel):
    pass


@_having(records.PARTS["message"], *records.PARTS["message"])
class Message(BaseModel):
    pass


_BY_TYPE |= {"label": Label, "line": Line, "message": Message}


@_having(records.STEP, *records.STEP)
class Step(BaseModel):
    pass


PRIVATE = ("solution", "generator", "seed")
"""The fields of a record that would give a puzzle away."""
_CREDITS = ("title", "author")


@_having(records.PUZZLE, *(name for name in records.PUZZLE if name not in PRIVATE))
class Puzzle(BaseModel):
    pass


ExpectedMs = Annotated[
    int | None,
    Field(description="The typical player's time. Null until the bank has enough solves."),
]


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


class SeriesArchive(BaseModel):
    dailies: list[SeriesDaily] = Field(description="Newest first.")
    gaps: list[datetime.date] = Field(description="Days for which no puzzle could be made.")
    next: str | None = Field(description="The path and query of the next, older page.")


@_having(records.STEP, *(name for name in records.STEP if name != "effort"))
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


@_having(records.PUZZLE, "id", "game", "rows", "grade", "stars", "par")
@_having(records.PUZZLE, optional=("difficulty", *_CREDITS))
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


@_having(records.PUZZLE, "id", "game", "rows", "solution", optional=_CREDITS)
class Repair(BaseModel):
    changes: list[Change] = Field(description="Empty if the draft was sound.")
    warnings: Warnings = None


@_having({name: records.PUZZLE[name]._replace(nullable=False) for name in PRIVATE}, *PRIVATE)
class MadePuzzle(Puzzle):
    steps: list[Step] | None = Field(None, description="If they were asked for.")


class Pack(BaseModel):
    puzzles: list[MadePuzzle]


class Health(BaseModel):
    status: str
