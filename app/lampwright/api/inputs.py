"""What the routes accept: query strings and bodies."""

import datetime
import re
from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import Annotated, Any
from zoneinfo import ZoneInfo

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    SkipValidation,
    WithJsonSchema,
)

from lampwright import days
from lampwright.api import outputs
from lampwright_solver.games import GAMES, LEVELS
from lampwright_solver.options import DEFAULT_LEVEL, OPTIONS, Option
from lampwright_solver.sampling import MAX_SEED
from lampwright_solver.values import MAX_STAGE
from lampwright_solver.wording import LANGUAGES, language_named

MAX_TIME_MS = 7 * 24 * 3600 * 1000
MAX_SQUARES = 40_000
MAX_COUNT = 100
DEFAULT_GAME = next(iter(GAMES))


def _level(name: str) -> str:
    if name.lower() not in LEVELS:
        raise ValueError(f"{name[:40]!r} is not a level; choose from {', '.join(LEVELS)}")
    return name.lower()


def _language(code: str) -> str:
    """A browser or a phone names a region too, as in de-DE."""
    return language_named(re.split("[-_]", code)[0].lower()).code


def _number(value: object) -> object:
    if isinstance(value, bool | str):
        raise ValueError("must be a whole number")
    return value


def _printable(text: object) -> object:
    if isinstance(text, str) and any(character < " " for character in text[:1000]):
        raise ValueError("must not hold control characters")
    return text


def _joined(puzzle: object) -> object:
    if isinstance(puzzle, list) and all(isinstance(row, str) for row in puzzle):
        return "\n".join(puzzle)
    if not isinstance(puzzle, str):
        raise ValueError("must be text, or a list of rows such as a record's `rows`")
    return puzzle


def _one_number(stars: str) -> str:
    if not stars.isdecimal():
        raise ValueError("a shelf has one number of stars, from 1 to 5")
    return stars


_WHOLE = BeforeValidator(_number)
_LANGUAGE = {"type": "string", "enum": list(LANGUAGES)}
Level = Annotated[outputs.Level, BeforeValidator(_level)]
Language = Annotated[str, BeforeValidator(_language), WithJsonSchema(_LANGUAGE)]
Date = Annotated[datetime.date, BeforeValidator(lambda value: days.parse_date(str(value)))]
OptionalDate = Annotated[Date | None, WithJsonSchema({"type": "string", "format": "date"})]
Zone = Annotated[
    ZoneInfo | None,
    PlainValidator(days.zone_named),
    WithJsonSchema({"type": "string", "examples": ["Europe/Paris"]}),
    Field(description="An IANA zone, to decide which date is today; else the site's or series'."),
]
Identifier = Annotated[str, Field(min_length=1, max_length=128), BeforeValidator(_printable)]
Whole = Annotated[int, _WHOLE]
Index = Annotated[int, Field(ge=0, le=9999), _WHOLE]
# Described as replies describe a square, so that a typed client can send one back.
Square = Annotated[tuple[Index, Index], WithJsonSchema(outputs.SQUARE)]
Squares = Annotated[tuple[Square, ...], Field(max_length=MAX_SQUARES, fail_fast=True)]
PuzzleText = Annotated[str, BeforeValidator(_joined, json_schema_input_type=str | list[str])]
Symbols = Annotated[
    str | None, Field(max_length=500, description="A grid's own codes, as in `white=-1,black=5`.")
]


class Query(BaseModel):
    model_config = ConfigDict(frozen=True)  # Requests with the same query share one.


class LevelQuery(Query):
    level: Level = DEFAULT_LEVEL


class LanguageQuery(Query):
    language: Language = Field(LANGUAGES[0], description="Of the words in the reply.")


class DayQuery(Query):
    date: OptionalDate = Field(None, description="Today if left out.")
    tz: Zone = None


class DailyQuery(DayQuery, LevelQuery):
    pass


class OpenRangeQuery(Query):
    first: OptionalDate = Field(None, alias="from", description="The first day if left out.")
    last: OptionalDate = Field(None, alias="to", description="Today if left out.")
    tz: Zone = None


class ArchiveQuery(OpenRangeQuery, LevelQuery):
    pass


class ShelfQuery(Query):
    level: Level | None = Field(None, description=f"`{DEFAULT_LEVEL}` unless `stars` is given.")
    size: str | None = Field(None, description="With `stars`: WxH, or `10x10` if left out.")
    stars: Annotated[int, Field(ge=1, le=5), BeforeValidator(_one_number)] | None = Field(
        None, description="An Akari's, in place of a level."
    )


class NextQuery(ShelfQuery):
    seconds: int | None = Field(
        None,
        ge=1,
        le=86_400,
        description="In place of a shelf: about how long the puzzle should take. It is 409 until "
        "the bank has enough solves to tell.",
    )
    stage: int = Field(1, ge=1, le=MAX_STAGE, description="For a game played in stages.")
    attempt: Identifier | None = Field(
        None, description="With a token: a string unique to this request. A retry repeats it."
    )


class PictureQuery(Query):
    solution: bool = Field(False, description="Draw the solution too.")


class SheetQuery(LanguageQuery):
    paper: str = Field("a4", max_length=40, description="`a4`, `letter` or WxH in inches.")


class Body(BaseModel):
    # A misspelt `hints` would otherwise put a hinted solve among the bests.
    model_config = ConfigDict(extra="forbid")


def example(**body: Any) -> ConfigDict:
    """What the API page fills in."""
    return ConfigDict(json_schema_extra={"examples": [body]})


class HintRequest(Body):
    model_config = example(answer=[], dots=[])

    answer: Squares = Field((), description="The bulbs, or the presses, so far.")
    dots: Squares = Field((), description="The squares marked as having no bulb.")


class SolveReport(Body):
    # With a hint, trying the example never sets a best time.
    model_config = example(attempt="example", answer=[[0, 0], [0, 2]], time_ms=95_000, hints=1)

    attempt: Identifier = Field(
        description="A string unique to this solve, such as a UUID. A retry repeats it."
    )
    answer: Squares = Field(description="The bulbs, or the presses in order.")
    time_ms: Whole = Field(ge=1, le=MAX_TIME_MS)
    hints: Whole = Field(0, ge=0, le=MAX_SQUARES, description="How many were taken; 0 if left out.")
    stage: Annotated[int, Field(ge=1, le=MAX_STAGE), _WHOLE] | None = Field(
        None, description="The stage it was played at; else the puzzle's own."
    )


class SolveRequest(Body):
    model_config = example(puzzle="3x2:a3cB")

    puzzle: PuzzleText = Field(description="One puzzle, in any format, or a record's `rows`.")
    game: outputs.Game | None = Field(None, description="Which game it is, in place of a guess.")
    symbols: Symbols = None


class RepairRequest(SolveRequest):
    model_config = example(puzzle="3x3:d1d")


class SentHintRequest(SolveRequest, HintRequest):
    model_config = example(puzzle="3x2:a3cB", answer=[], dots=[])


# The types of an option that JSON can carry, as a typed client should see them.
_JSON_TYPES: dict[Any, Any] = {
    **{kind: kind for kind in (int, float, str)},
    tuple[int, int]: Annotated[list[int], Field(min_length=2, max_length=2)],
    Sequence[int]: list[int],
    Sequence[str]: list[str],
}


def _option_field(name: str, option: Option) -> tuple[Any, Any]:
    """Described here, and checked by the game, which names the value that it cannot use."""
    types = [_JSON_TYPES[kind] for kind in option.types if kind in _JSON_TYPES]
    union = reduce(or_, [outputs.Level] if name == "level" else types) | None
    only = f"{GAMES[option.game].title} only. " if option.game else ""
    return Annotated[union, SkipValidation], Field(None, description=only + option.meaning)


@outputs.with_fields({name: _option_field(name, option) for name, option in OPTIONS.items()})
class Spec(Body):
    """What to make, in the words of `lampwright generate`."""

    def options(self) -> dict[str, Any]:
        return {name: value for name, value in self if name in OPTIONS and value is not None}


class GenerateRequest(Spec):
    model_config = example(game="akari", stars=2, size="8x8", count=2)

    game: outputs.Game = Field(DEFAULT_GAME, description=f"`{DEFAULT_GAME}` if left out.")
    count: Whole = Field(1, ge=1, le=MAX_COUNT, description="1 if left out.")
    seed: Annotated[int, Field(ge=0, lt=MAX_SEED + 1), _WHOLE] | None = Field(
        None, description="The same request with the same seed gives the same puzzles."
    )
    steps: bool = Field(False, description="Add the steps that solve each puzzle.")
