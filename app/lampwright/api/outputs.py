"""What the routes give, for the OpenAPI document. Schemathesis holds the routes to it."""

import datetime
from typing import Annotated, Any

from pydantic import BaseModel, Field, WithJsonSchema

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


def _one_of_so_far(known: tuple[str, ...], about: str) -> WithJsonSchema:
    """Not an `enum`, since a generated client would then fail on a value that is added later."""
    listed = ", ".join(f"`{name}`" for name in known)
    description = f"{about} Known values, to which later releases may add: {listed}."
    return WithJsonSchema({"type": "string", "description": description, "examples": list(known)})


Grade = Annotated[str, _one_of_so_far(GRADES, "Akari: the hardest reasoning that it needs.")]
Technique = Annotated[str, _one_of_so_far(TECHNIQUES, "Only a hint can be one of the last two.")]
Warnings = Annotated[list[str] | None, Field(description="What was doubtful about the input.")]
Stars = Annotated[
    int | None, Field(ge=1, le=5, description="Akari: how hard it is to reason out, if measured.")
]


class _Credited(BaseModel):
    title: str | None = None
    author: str | None = None


class Puzzle(_Credited):
    id: str
    game: Game
    level: Level | None = Field(description="Null for an imported puzzle that fits no level.")
    width: int
    height: int
    rows: list[str] = Field(
        description="Akari: `.` white, `#` black, `0`-`4` numbered. Lights Out: `1` lit, `0` dark."
    )
    difficulty: int = Field(description="Orders the puzzles of a level.")
    grade: Grade | None = None
    stars: Stars = None
    style: str | None = Field(None, description="Akari: how its walls were drawn, if known.")
    par: int | None = Field(None, description="Lights Out: the fewest presses, if known.")
    stage: int | None = Field(None, description="Lights Out.")
    move_limit: int | None = Field(None, description="Lights Out: the moves that the stage allows.")


class Daily(Puzzle):
    date: datetime.date
    number: int = Field(description="Counts the days that have had a puzzle, from 1.")


class Archive(BaseModel):
    dailies: list[Daily] = Field(description="Newest first.")
    next: str | None = Field(description="The path and query of the next, older page.")


class Series(BaseModel):
    name: str
    title: str
    game: Game
    first_day: datetime.date
    timezone: str = Field(description="Decides which date is today, unless a request has `tz`.")
    weekdays: list[str] = Field(description="Those that have a puzzle, from `monday` to `sunday`.")


class SeriesList(BaseModel):
    series: list[Series]


class SeriesDaily(Daily):
    series: str
    title: str | None
    author: str | None


class SeriesArchive(BaseModel):
    dailies: list[SeriesDaily] = Field(description="Newest first.")
    next: str | None = Field(description="The path and query of the next, older page.")


class Label(BaseModel):
    label: str = Field(description="A letter to show on the square.")
    square: Square


class Message(BaseModel):
    key: str = Field(description="Names a sentence. Later releases may add keys.")
    arguments: dict[str, Any] = Field(description="Its numbers, squares, clues and lines, by name.")


class _Reasoning(BaseModel):
    technique: Technique
    text: str = Field(description="The reason, which names squares by row and column.")
    place: list[Square] = Field(description="Where to put a bulb, or to press.")
    close: list[Square] = Field(description="Where no bulb can go.")
    because: list[Square] = Field(description="The squares that the reasoning rests on.")
    nudge: str = Field(description="Says where to look, and gives nothing away.")
    look: list[Square] = Field(description="The squares that the nudge points to.")
    labels: list[Label]
    labelled_text: str = Field(description="The reason, which names squares by their `labels`.")
    messages: list[Message] = Field(description="The reason as data, for an app to word itself.")
    nudge_message: Message


class Step(_Reasoning):
    effort: int = Field(description="This step's share of the difficulty.")


class Hint(_Reasoning):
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
    """Of each player's first solve, if it had no hints and a time that a hand could reach."""

    solves: int
    best_ms: int | None
    median_ms: int | None


class Stats(BaseModel):
    """Of every stored solve. Times are reported by clients."""

    solves: int
    best_ms: int | None = Field(description="The fastest solve without hints.")
    median_ms: int | None
    percentiles: dict[str, int | None] = Field(description="p10, p25, p50, p75, p90 and p99.")
    players: PlayerStats


class Verdict(_Credited):
    id: str = Field(description="The id that the board has in any bank.")
    game: Game
    rows: list[str]
    status: Status
    solution: list[Square] | None
    other_solution: list[Square] | None = Field(None, description="With the status `multiple`.")
    solutions: int | None = Field(
        None, description="With `multiple`: how many, counted up to 100. Null past the budget."
    )
    ambiguous: list[Square] | None = Field(
        None, description="With `multiple`: the squares on which the solutions differ."
    )
    grade: Grade | None = None
    stars: Stars = None
    par: int | None = None
    difficulty: int | None = None
    warnings: Warnings = None


class SentHint(Hint):
    warnings: Warnings = None


class Change(BaseModel):
    square: Square
    before: str = Field(alias="from", description="The square's character in the draft's rows.")
    to: str


class Repair(_Credited):
    id: str
    game: Game
    rows: list[str]
    solution: list[Square]
    changes: list[Change] = Field(description="Empty if the draft was sound.")
    warnings: Warnings = None


class MadePuzzle(Puzzle):
    solution: list[Square]
    generator: int = Field(description="The version of the style's generator.")
    seed: int = Field(description="With the same spec, makes this puzzle again.")
    steps: list[Step] | None = Field(None, description="If they were asked for.")


class Pack(BaseModel):
    puzzles: list[MadePuzzle]


class Health(BaseModel):
    status: str
