"""What the routes accept: query strings and bodies."""

import datetime
from typing import Annotated, Any
from zoneinfo import ZoneInfo

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    WithJsonSchema,
    model_validator,
)

from lampwright import days
from lampwright.api import outputs
from lampwright.bank import DEFAULT_LEVEL
from lampwright_solver.games import LEVELS
from lampwright_solver.values import MAX_STAGE

MAX_TIME_MS = 7 * 24 * 3600 * 1000
MAX_SQUARES = 40_000


def _level(name: str) -> str:
    if name not in LEVELS:
        raise ValueError(f"{name[:40]!r} is not a level; choose from {', '.join(LEVELS)}")
    return name


def _number(value: object) -> object:
    if isinstance(value, bool | str):
        raise ValueError("must be a whole number")
    return value


def _printable(text: object) -> object:
    if isinstance(text, str) and any(character < " " for character in text[:1000]):
        raise ValueError("must not hold control characters")
    return text


def _text(**schema: object) -> WithJsonSchema:
    return WithJsonSchema({"type": "string", **schema})


_NUMBER = BeforeValidator(_number)
Level = Annotated[str, PlainValidator(_level), _text(enum=list(LEVELS))]
Date = Annotated[datetime.date | None, PlainValidator(days.parse_date), _text(format="date")]
Zone = Annotated[
    ZoneInfo | None,
    PlainValidator(days.zone_named),
    _text(examples=["Europe/Paris"]),
    Field(description="The IANA time zone that decides which date is today; else the server's."),
]
Index = Annotated[int, Field(ge=0, le=9999), _NUMBER]
# Described as replies describe a square, so that a typed client can send one back.
Square = Annotated[tuple[Index, Index], WithJsonSchema(outputs.SQUARE)]
Squares = Annotated[tuple[Square, ...], Field(max_length=MAX_SQUARES, fail_fast=True)]


class _Query(BaseModel):
    @model_validator(mode="before")
    @classmethod
    def _blank_means_absent(cls, query: dict[str, str]) -> dict[str, Any]:
        return {name: value for name, value in query.items() if value}


class LevelQuery(_Query):
    level: Level = DEFAULT_LEVEL


class DailyQuery(LevelQuery):
    date: Date = Field(default=None, description="Today if left out.")
    tz: Zone = None


class ArchiveQuery(LevelQuery):
    first: Date = Field(default=None, alias="from", description="The first day if left out.")
    last: Date = Field(default=None, alias="to", description="Today if left out.")
    tz: Zone = None


class NextQuery(LevelQuery):
    stage: int = Field(default=1, ge=1, le=MAX_STAGE, description="For a game played in stages.")


class PictureQuery(_Query):
    solution: bool = Field(default=False, description="Draw the solution too.")


class _Body(BaseModel):
    # A misspelt `hints` would otherwise put a hinted solve among the bests.
    model_config = ConfigDict(extra="forbid")


def _example(**body: Any) -> ConfigDict:
    """What the API page fills in."""
    return ConfigDict(json_schema_extra={"examples": [body]})


class HintRequest(_Body):
    model_config = _example(answer=[], dots=[])

    answer: Squares = Field(default=(), description="The bulbs, or the presses, so far.")
    dots: Squares = Field(default=(), description="The squares marked as having no bulb.")


class SolveReport(_Body):
    # With a hint, trying the example never sets a best time.
    model_config = _example(attempt="example", answer=[[0, 0], [0, 2]], time_ms=95_000, hints=1)

    attempt: Annotated[str, Field(min_length=1, max_length=128), BeforeValidator(_printable)] = (
        Field(description="A string unique to this solve, such as a UUID. A retry repeats it.")
    )
    answer: Squares = Field(description="The bulbs, or the presses in order.")
    time_ms: Annotated[int, Field(ge=1, le=MAX_TIME_MS), _NUMBER]
    hints: Annotated[int, Field(ge=0, le=MAX_SQUARES), _NUMBER] = Field(
        default=0, description="How many were taken; 0 if left out."
    )
    stage: Annotated[int, Field(ge=1, le=MAX_STAGE), _NUMBER] | None = Field(
        default=None, description="The stage it was played at; else the puzzle's own."
    )


class SolveRequest(_Body):
    model_config = _example(puzzle="3x2:a3cB")

    puzzle: str = Field(description="One puzzle, in any format.")
