"""What the editors' routes accept and give."""

import datetime
from typing import Annotated, Any

from pydantic import BaseModel, Field, SkipValidation, StrictBool

from lampwright.api import inputs, outputs
from lampwright.bank.schedule.definitions import NAME_PATTERN
from lampwright_solver.formats.reading import MAX_CREDIT

# Only stated here. The bank holds text to these limits, once its spaces are tidied.
_NAME: dict[str, Any] = {"pattern": f"^{NAME_PATTERN}$"}
_CREDIT: dict[str, Any] = {"maxLength": MAX_CREDIT}

Credit = Annotated[
    str | None, Field(description="Null or an empty string removes it.", json_schema_extra=_CREDIT)
]
Version = Annotated[
    str | None,
    Field(
        max_length=64,
        description="The `version` that you last saw, or an empty string if there was nothing. "
        "The edit is 409 if somebody has changed it since.",
    ),
]


class RangeQuery(inputs.Query):
    first: inputs.OptionalDate = Field(None, alias="from", description="Today if left out.")
    last: inputs.OptionalDate = Field(
        None, alias="to", description="Else 14 days on; 6 for sheets."
    )


class DaysQuery(RangeQuery):
    fill: bool = Field(True, description="Give a puzzle to the days that have none yet.")


class SheetsQuery(RangeQuery, inputs.SheetQuery):
    pass


class LogQuery(inputs.Query):
    date: inputs.OptionalDate = Field(default=None, description="Only the changes to this day.")
    before: int | None = Field(
        default=None, ge=1, le=10**12, description="Only those with a lower `number`."
    )


class VersionQuery(inputs.Query):
    version: Version = None


class Edit(inputs.Body):
    model_config = inputs.example()

    version: Version = None


class PlanEdit(Edit):
    """The keys of a series' TOML file."""

    model_config = inputs.example(
        title="The Gazette's Akari", game="akari", days={"monday": {"size": "7x7", "stars": 1}}
    )

    name: str | None = Field(
        None, description="If given, the same as in the path.", json_schema_extra=_NAME
    )
    title: str | None = Field(None, json_schema_extra=_CREDIT)
    game: outputs.Game | None = None
    first_day: inputs.Date | None = Field(None, description="For a new series, today if left out.")
    last_day: inputs.Date | None = Field(None, description="There is no puzzle after it.")
    draft: StrictBool = Field(False, description="Nothing public shows a draft.")
    backdate: StrictBool = Field(False, description="Confirms a first day over 31 days ago.")
    timezone: str | None = Field(
        None,
        description="An IANA zone, at whose midnight each day opens. "
        "Without one, a day opens when its date begins anywhere on Earth.",
    )
    days: SkipValidation[dict[str, inputs.Spec]] = Field(
        description="A spec for each weekday that has a puzzle, from `monday` to `sunday`."
    )


class Rename(Edit):
    model_config = inputs.example(name="herald")

    name: str = Field(description="The new one.", json_schema_extra=_NAME)


class DayEdit(Edit):
    """What is left out stays as it is."""

    model_config = inputs.example(title="Harbour Lights", approved=True)

    puzzle: str | None = Field(None, description="One puzzle, in any format.")
    symbols: inputs.Symbols = None
    title: Credit = None
    author: Credit = None
    approved: StrictBool | None = None


class Swap(inputs.Body):
    dates: Annotated[list[inputs.Date], Field(min_length=2, max_length=2)]
    versions: list[Version] = Field([None, None], min_length=2, max_length=2)


class Plan(BaseModel):
    name: str
    title: str
    game: outputs.Game
    first_day: datetime.date
    last_day: datetime.date | None
    draft: bool
    timezone: str | None = Field(description="Null if the series names none.")
    days: dict[str, inputs.Spec]
    version: str


class Plans(BaseModel):
    editor: str = Field(description="The name of the key.")
    timezone: str = Field(description="The server's, for the series that name none.")
    series: list[Plan]
    levels: list[Plan] = Field(description="Their days can be edited, but not their plans.")


class AppliedPlan(Plan):
    cleared: int = Field(description="How many coming days will get a new puzzle.")
    removed: int = Field(description="How many days have lost their puzzle, and get no other.")


class LogEntry(BaseModel):
    number: int
    at: datetime.datetime
    key: str | None = Field(description="The key's name, or null for a command.")
    date: datetime.date | None = Field(description="Null for a change to the series itself.")
    what: str = Field(description="Such as `approved it`.")


class Log(BaseModel):
    changes: list[LogEntry] = Field(description="Newest first.")


class Day(outputs.SeriesDaily):
    slot: str = Field(description="Such as `gazette on Saturday 2027-01-09`.")
    solution: list[outputs.Square]
    approved: bool
    by_hand: bool = Field(description="A change of plan keeps a day that is this, or approved.")
    opened: bool
    locked: bool = Field(description="Edits close five minutes before the day opens.")
    locks_at: datetime.datetime | None = Field(description="Null in a draft.")
    can_undo: bool
    version: str
    solves: int
    timed_solves: int = Field(description="The believable first solves, which give the median.")
    median_ms: int | None
    expected_ms: outputs.ExpectedMs
    warnings: outputs.Warnings = None


class Days(BaseModel):
    days: list[Day]


class Undone(Days):
    as_before: bool = Field(description="False if the former puzzle could not be brought back.")


class Ramp(BaseModel):
    """Spearman's rank correlation with the median time. Null until enough puzzles are solved."""

    puzzles: int = Field(description="How many have enough solves to count.")
    stars: float | None
    difficulty: float | None


class Gap(BaseModel):
    date: datetime.date
    reason: str


class Schedule(Days):
    gaps: list[Gap] = Field(description="The planned days for which no puzzle could be made.")
    unapproved: list[datetime.date] = Field(description="The unlocked days that are not approved.")
    removed: list[datetime.date] = Field(description="Empty days to which undo can give a puzzle.")
    today: datetime.date = Field(description="In the series' zone.")
    last_open: datetime.date
    last_locked: datetime.date = Field(description="Days up to this one can no longer be edited.")
    ramp: Ramp
