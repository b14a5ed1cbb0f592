"""Series and their days as an editor sees and changes them, the coming days too."""

import datetime
from functools import partial
from typing import Annotated, Any

from flask import Response, g
from pydantic import BaseModel, Field, SkipValidation, StrictBool

from lampwright import days, tasks
from lampwright.api import inputs, outputs, pictures
from lampwright.api.access import EDITOR_PREFIX
from lampwright.api.public.solving import in_time, read_puzzle
from lampwright.api.responses import no_content, uncached
from lampwright.api.routing import Routes
from lampwright.api.service import service
from lampwright.bank.schedule.dailies import DAYS_AHEAD, Daily
from lampwright.bank.schedule.plans import NAME_PATTERN, Series, slot_name
from lampwright.bank.times.timings import Timings, ramp
from lampwright_solver.formats.reading import MAX_CREDIT
from lampwright_solver.values import PuzzleError, Record

LOG_PAGE = 200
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

blueprint = Routes("editor", __name__, url_prefix=f"{EDITOR_PREFIX}/series", tag="Editor")


class DaysQuery(inputs.Query):
    first: inputs.OptionalDate = Field(None, alias="from", description="Today if left out.")
    last: inputs.OptionalDate = Field(None, alias="to", description="14 days later if left out.")
    fill: bool = Field(True, description="Give a puzzle to the days that have none yet.")


class SheetsQuery(inputs.SheetQuery):
    first: inputs.OptionalDate = Field(None, alias="from", description="Today if left out.")
    last: inputs.OptionalDate = Field(None, alias="to", description="6 days later if left out.")


class LogQuery(inputs.Query):
    date: inputs.OptionalDate = Field(None, description="Only the changes to this day.")
    before: int | None = Field(
        None, ge=1, le=10**12, description="Only those with a lower `number`."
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


@blueprint.operation("GET", "", Plans)
def list_plans() -> Response:
    """Every series, with its plan"""
    series = service().bank.series
    own, levels = map(_plan, series.all()), map(_plan, series.of_levels())
    context = {"editor": g.editor, "timezone": service().settings.timezone.key}
    return uncached({**context, "series": list(own), "levels": list(levels)})


@blueprint.operation("GET", "/<name>", Plan)
def get_plan(name: str) -> Response:
    """One series, with its plan"""
    return uncached(_plan(service().bank.series.get(name)))


@blueprint.operation("PUT", "/<name>", AppliedPlan, 409)
def put_plan(name: str, body: PlanEdit) -> Response:
    """Start a series, or change it

    To change a series, send its `version`; without one, a series that exists is 409.

    A changed plan gives new puzzles to the coming days that are neither approved nor set by hand.
    It is 409 if it would change an approved day's number or its previous day.
    """
    given = dict(body) | {"name": name}
    if body.name not in (None, name):
        advice = "a series cannot be renamed here; use `rename`"
        raise PuzzleError(f"name: it differs from the path's, and {advice}")
    del given["version"], given["backdate"]
    apply = service().bank.series.apply
    series, cleared = apply(given, body.version or "", backdate=body.backdate, by=g.editor)
    return uncached(_plan(series) | {"cleared": cleared.redrawn, "removed": cleared.removed})


@blueprint.operation("POST", "/<name>/rename", Plan, 409)
def rename_series(name: str, body: Rename) -> Response:
    """Give a series another name

    Its former addresses, embeds and feeds go on working.
    """
    return uncached(_plan(service().bank.series.rename(name, body.name, body.version, by=g.editor)))


@blueprint.operation("DELETE", "/<name>", None, 409)
def delete_series(name: str, query: VersionQuery) -> Response:
    """Delete a series that nobody has solved"""
    service().bank.series.delete(name, query.version, by=g.editor)
    return no_content()


@blueprint.operation("GET", "/<name>/log", Log)
def get_log(name: str, query: LogQuery) -> Response:
    """Who changed what, and when: newest first, 200 to a page"""
    changes = service().bank.series.log(name, query.date, query.before, LOG_PAGE)
    return uncached({"changes": changes})


@blueprint.operation("GET", "/<name>/days", Schedule)
def list_days(name: str, query: DaysQuery) -> Response:
    """A series' days, with their solutions and play figures

    Oldest first, for up to 366 days. Days that have no puzzle yet are given one, up to 62 in a
    request and the coming ones first.
    """
    bank = service().bank
    series = bank.series.get(name)
    first = days.within_reach(query.first or series.today())
    last = days.within_reach(query.last or first + datetime.timedelta(DAYS_AHEAD))
    found = bank.dailies.listing(series, first, last, fill=query.fill)
    timings = bank.solves.of_puzzles(daily.puzzle.board.id for daily in found)
    gaps = bank.dailies.gaps(series, first, last)
    return uncached(
        {
            "days": [_day(daily, timings[daily.puzzle.board.id]) for daily in found],
            "gaps": [{"date": day, "reason": reason} for day, reason in gaps.items()],
            "unapproved": [daily.date for daily in found if not (daily.approved or daily.locked)],
            "removed": bank.desk.removed(series, first, last),
            "today": series.today(),
            "last_open": series.last_open(),
            "last_locked": series.last_locked(),
            "ramp": ramp((daily.puzzle, timings[daily.puzzle.board.id]) for daily in found),
        }
    )


@blueprint.operation("GET", "/<name>/sheets.pdf", pictures.PDF)
def get_sheets(name: str, query: SheetsQuery) -> Response:
    """The print sheets of up to 62 days in one PDF, a page for each that has a puzzle"""
    series = service().bank.series.get(name)
    first = days.within_reach(query.first or series.today())
    last = query.last or first + datetime.timedelta(6)
    found = service().bank.dailies.to_print(series, first, last)
    return uncached(pictures.sheets(found, query.paper, query.language), content_type=pictures.PDF)


@blueprint.operation("GET", "/<name>/days/<date>", Day)
def get_day(name: str, date: str) -> Response:
    """One day"""
    return uncached(_day(service().bank.dailies.get(*_slot(name, date))))


@blueprint.operation("PUT", "/<name>/days/<date>", Day, 409)
def put_day(name: str, date: str, body: DayEdit) -> Response:
    """Set a day's puzzle, title, author or approval

    Once a day has locked, only its title and author can change, and its approval be withdrawn.
    A puzzle that has run or been served before is 409.
    """
    series, day = _slot(name, date)
    edit = body.model_dump(include={"version", "approved", "title", "author"}, exclude_unset=True)
    for credit in ("title", "author"):
        if credit in edit:
            edit[credit] = edit[credit] or ""  # To the desk, None means "leave it".
    notes = {}
    if body.puzzle is not None:
        entry = read_puzzle(body.puzzle, series.game, body.symbols)
        prove = partial(tasks.prove_pasted, entry.board, None, "POST /v1/repair")
        edit["puzzle"] = entry.with_origin(in_time(prove, "use `lampwright series set`"))
        notes = {"warnings": entry.warnings} if entry.warnings else {}
    daily = service().bank.desk.edit(series, day, by=g.editor, **edit)
    return uncached(_day(daily) | notes)


@blueprint.operation("POST", "/<name>/days/<date>/redraw", Days, 409)
def redraw_day(name: str, date: str, body: Edit) -> Response:
    """Give a day a new puzzle by the plan

    A day that the plan leaves out is emptied, and `days` is then empty. Undo brings it back.
    """
    daily = service().bank.desk.redraw(*_slot(name, date), version=body.version, by=g.editor)
    return uncached({"days": [_day(daily)] if daily else []})


@blueprint.operation("POST", "/<name>/days/<date>/undo", Undone, 409)
def undo_day(name: str, date: str, body: Edit) -> Response:
    """Take back a day's last edit

    Undoing a swap restores the other day too. `days` is empty if the day is left with no puzzle.
    """
    desk = service().bank.desk
    daily, as_before = desk.undo(*_slot(name, date), version=body.version, by=g.editor)
    return uncached({"days": [_day(daily)] if daily else [], "as_before": as_before})


@blueprint.operation("POST", "/<name>/swap", Days, 409)
def swap_days(name: str, body: Swap) -> Response:
    """Exchange two days' puzzles and credits. Both days then need approving"""
    series, (one, other) = service().bank.series.get(name), body.dates
    swapped = service().bank.desk.swap(series, one, other, versions=body.versions, by=g.editor)
    return uncached({"days": [_day(daily) for daily in swapped]})


pictures.add_routes(
    blueprint,
    "/<name>/days/<date>",
    "get_day",
    "Any day's puzzle",
    lambda name, date, query: (service().bank.dailies.get(*_slot(name, date)), None),
    [pictures.SHEET, pictures.SVG, pictures.PNG],
    public=False,
)


def _slot(name: str, date: str) -> tuple[Series, datetime.date]:
    return service().bank.series.get(name), days.parse_date(date)


def _plan(series: Series) -> Record:
    return series.record() | {"version": series.version}


def _day(daily: Daily, timings: Timings | None = None) -> Record:
    bank, puzzle_id = service().bank, daily.puzzle.board.id
    figures = (timings or bank.solves.of_puzzles([puzzle_id])[puzzle_id]).record()
    return {
        **daily.record(),
        "slot": slot_name(daily.series, daily.date),
        **{name: figures[name] for name in ("solves", "timed_solves", "median_ms")},
        "expected_ms": bank.expectations.of_puzzle(daily.puzzle),
    }
