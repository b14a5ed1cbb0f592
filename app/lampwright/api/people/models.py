"""What the routes of players and groups accept and give."""

import datetime
import re
from typing import Annotated, Any

from pydantic import BaseModel, Field, PlainValidator, WithJsonSchema

from lampwright.api import inputs, outputs
from lampwright.api.inputs import Body, example
from lampwright.bank.people import groups, players
from lampwright.bank.people.identity import TOKEN_PATTERN
from lampwright.bank.people.owning import Claim, Position
from lampwright.bank.schedule.plans import NAME_PATTERN
from lampwright_solver.values import ID_PATTERN

MOST_CLAIMS = 200
LARGEST_PAGE = 500
MAX_PROGRESS_BYTES = 256 * 1024
_POSITION = re.compile(rf"([0-9]{{1,15}})\.({ID_PATTERN})\.([^\x00-\x1f]{{1,128}})")


def _read_position(text: str) -> Position:
    if not (match := _POSITION.fullmatch(text)):
        raise ValueError("take it from the `next` of the page before")
    return int(match[1]), match[2], match[3]


def _name(longest: int) -> Any:
    """The bank holds a name to its limit, once the spaces around it are gone."""
    limits: dict[str, Any] = {"minLength": 1, "maxLength": longest}
    return Field(description="One line, with a visible character.", json_schema_extra=limits)


Id = Annotated[str, Field(pattern=f"^{ID_PATTERN}$")]
PlayerName = Annotated[str, _name(players.LONGEST_NAME)]
GroupName = Annotated[str, _name(groups.LONGEST_NAME)]
Token = Annotated[str, Field(pattern=f"^{TOKEN_PATTERN}$")]
_OWN_TOKEN = "Choose it from 32 random bytes, and a lost reply loses nothing. Else one is made."


class PlayerEdit(Body):
    model_config = example(name="Ada")

    name: PlayerName


class NewPlayer(PlayerEdit):
    token: Token | None = Field(None, description=_OWN_TOKEN)


class SiteUser(PlayerEdit):
    model_config = example(external_id="user-17", name="Ada")

    external_id: inputs.Identifier = Field(description="What the site calls this user for good.")


class TokenChange(Body):
    model_config = example()

    token: Token | None = Field(None, description=_OWN_TOKEN)


class HistoryQuery(inputs.Query):
    limit: int = Field(default=100, ge=1, le=LARGEST_PAGE)
    after: Annotated[
        Position | None, PlainValidator(_read_position), WithJsonSchema({"type": "string"})
    ] = Field(default=None, description="As the `next` of the page before gives it.")


class SolveName(Body):
    puzzle: Id
    attempt: inputs.Identifier


class ClaimRequest(Body):
    model_config = example(solves=[{"puzzle": "r7c3gvpbgqg7rgm3", "attempt": "example"}])

    solves: list[SolveName] = Field(min_length=1, max_length=MOST_CLAIMS, fail_fast=True)


class Progress(Body):
    model_config = example(version=0, progress={})

    version: Annotated[int, Field(strict=True, ge=0, le=10**15)] = Field(
        description="In a write, the version that was read. It is 0 before the first."
    )
    progress: dict[str, Any] = Field(description=f"Any object of up to {MAX_PROGRESS_BYTES} bytes.")


class GroupEdit(Body):
    model_config = example(name="Breakfast club")

    name: GroupName


class Invitation(Body):
    model_config = example(invite="from-the-owner")

    invite: inputs.Identifier


class TableQuery(inputs.Query):
    puzzle: Id = Field(description="The puzzle's id.")


class WeekQuery(inputs.DayQuery):
    series: str | None = Field(
        default=None,
        max_length=40,
        description="Else the dailies of every game and level.",
        json_schema_extra={"pattern": f"^{NAME_PATTERN}$"},
    )


class Member(BaseModel):
    id: str
    name: str


class SignIn(Member):
    token: str = Field(description="A secret that cannot be shown again.")


class Player(Member):
    external_id: str | None = Field(description="Null unless a site made the player.")
    created_at: datetime.datetime
    solves: int
    skill: dict[str, float | None] = Field(
        description="By game, how many times as fast as the typical player. Null until it is known."
    )


class OwnSolve(BaseModel):
    puzzle: str
    game: outputs.Game
    level: outputs.Level | None
    series: str | None = Field(description="Of a daily, such as `akari-easy` or `weekly`.")
    date: datetime.date | None = Field(description="Of a daily.")
    attempt: str
    time_ms: int
    hints: int
    moves: int
    stage: int
    score: int | None
    solved_at: datetime.datetime = Field(description="When it was stored.")
    first: bool = Field(description="Whether it is the player's first solve of the puzzle.")


class History(BaseModel):
    solves: list[OwnSolve] = Field(description="Newest first.")
    next: str | None = Field(description="The path and query of the next, older page.")


class ClaimOutcome(BaseModel):
    puzzle: str
    attempt: str
    status: Annotated[str, WithJsonSchema({"type": "string", "enum": list(map(str, Claim))})]


class Claims(BaseModel):
    solves: list[ClaimOutcome]


class Group(BaseModel):
    id: str
    name: str
    owner: str = Field(description="The id of a member.")
    invite: str | None = Field(description="Null for all but the owner.")
    members: list[Member] = Field(description="In the order in which they joined.")


class Groups(BaseModel):
    groups: list[Group]


class TableRow(BaseModel):
    player: str
    name: str
    time_ms: int
    hints: int


class Table(BaseModel):
    table: list[TableRow] = Field(description="Best first. Solves with hints come last.")


class WeekRow(TableRow):
    solves: int
    hinted: int = Field(description="How many of the solves had hints.")


class Week(BaseModel):
    first: datetime.date = Field(alias="from", description="The Monday.")
    to: datetime.date
    puzzles: int = Field(description="How many of the week's dailies could be solved so far.")
    table: list[WeekRow] = Field(description="Most solves, then fewest hinted, then least time.")


class HeldToken(BaseModel):
    created_at: datetime.datetime


class Bookmark(BaseModel):
    """How far a player has come through a shelf's puzzles."""

    game: str
    level: str | None
    size: str | None
    stars: int | None
    stage: int
    position: list[int] = Field(description="Among the solved puzzles, and among the others.")
    attempts: dict[str, str] = Field(description="The puzzle that each of the latest was given.")


class Export(BaseModel):
    player: Player
    tokens: list[HeldToken]
    solves: list[OwnSolve]
    bookmarks: list[Bookmark]
    address_buckets: list[int] = Field(
        description="Held with the solves: one byte of a hash of each address that sent them."
    )
    groups: list[Group]
    progress: dict[str, Any]
