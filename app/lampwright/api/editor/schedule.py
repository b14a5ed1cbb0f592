"""The days of a series as an editor sees and changes them, the coming ones too."""

from datetime import date as Date
from datetime import timedelta
from functools import partial

from apiflask import APIBlueprint
from flask import Response

from lampwright import days
from lampwright.api import pictures
from lampwright.api.editor import models
from lampwright.api.editor.keys import PREFIX
from lampwright.api.responses import uncached
from lampwright.api.service import service
from lampwright.api.view_helpers import in_time, read_puzzle
from lampwright.bank import DAYS_AHEAD, Daily, Series, Timings
from lampwright.bank.schedule.plans import slot_name
from lampwright.bank.times.ramp import ramp
from lampwright_solver.games import prove_and_grade
from lampwright_solver.values import Puzzle, Record

blueprint = APIBlueprint("schedule", __name__, url_prefix=f"{PREFIX}/series/<name>", tag="Editor")


@blueprint.get("/days")
@blueprint.input(models.DaysQuery, "query", "query")
@blueprint.output(models.Schedule)
def list_days(name: str, query: models.DaysQuery) -> Response:
    """A series' days, with their solutions and play figures

    Oldest first, for up to 366 days. Coming days that have no puzzle yet are given one, up to 62
    in a request.
    """
    bank = service().bank
    series = bank.series.get(name)
    first = days.within_reach(query.first or series.today())
    last = days.within_reach(query.last or first + timedelta(DAYS_AHEAD))
    timed = _with_timings(bank.desk.days(series, first, last))
    gaps = bank.dailies.gaps(series, first, last)
    return uncached(
        {
            "days": [_record(daily, timings) for daily, timings in timed],
            "gaps": [{"date": day, "reason": reason} for day, reason in gaps.items()],
            "today": series.today(),
            "last_open": series.last_open(),
            "last_locked": series.last_locked(),
            "ramp": ramp((daily.puzzle, timings) for daily, timings in timed),
        }
    )


@blueprint.get("/days/<date>")
@blueprint.output(models.Day)
@blueprint.doc(responses=[422])
def get_day(name: str, date: str) -> Response:
    """One day"""
    return uncached(_one(_daily(name, date)))


@blueprint.put("/days/<date>")
@blueprint.input(models.DayEdit, arg_name="body")
@blueprint.output(models.Day)
@blueprint.doc(responses=[409])
def put_day(name: str, date: str, body: models.DayEdit) -> Response:
    """Set a day's puzzle, title, author or approval

    A day that has locked is 409, and so is a puzzle that has run or been served before.
    """
    series, day = _slot(name, date)
    puzzle, warnings = _pasted(series, body)
    daily = service().bank.desk.edit(
        series,
        day,
        puzzle=puzzle,
        title=body.credit("title"),
        author=body.credit("author"),
        approved=body.approved,
        version=body.version,
    )
    return uncached(_one(daily) | ({"warnings": warnings} if warnings else {}))


@blueprint.post("/days/<date>/redraw")
@blueprint.input(models.Edit, arg_name="body")
@blueprint.output(models.Days)
@blueprint.doc(responses=[409])
def redraw_day(name: str, date: str, body: models.Edit) -> Response:
    """Give a day a new puzzle by the plan

    A day that the plan leaves out is emptied, and `days` is then empty.
    """
    return _changed(service().bank.desk.redraw(*_slot(name, date), version=body.version))


@blueprint.post("/days/<date>/undo")
@blueprint.input(models.Edit, arg_name="body")
@blueprint.output(models.Days)
@blueprint.doc(responses=[409])
def undo_day(name: str, date: str, body: models.Edit) -> Response:
    """Take back a day's last edit

    Undoing a swap restores the other day too. `days` is empty if the day is left with no puzzle.
    """
    return _changed(service().bank.desk.undo(*_slot(name, date), version=body.version))


@blueprint.post("/swap")
@blueprint.input(models.Swap, arg_name="body")
@blueprint.output(models.Days)
@blueprint.doc(responses=[409])
def swap_days(name: str, body: models.Swap) -> Response:
    """Exchange two days' puzzles, with their credits and approval"""
    bank = service().bank
    one, other = body.dates
    return _changed(*bank.desk.swap(bank.series.get(name), one, other, versions=body.versions))


pictures.add_routes(
    blueprint,
    "/days/<date>",
    "get_day",
    "Any day's puzzle",
    lambda name, date, query: (_daily(name, date), None),
    [pictures.SHEET, pictures.SVG, pictures.PNG],
    public=False,
)


def _slot(name: str, date: str) -> tuple[Series, Date]:
    return service().bank.series.get(name), days.parse_date(date)


def _daily(name: str, date: str) -> Daily:
    return service().bank.dailies.get(*_slot(name, date))


def _pasted(series: Series, body: models.DayEdit) -> tuple[Puzzle | None, tuple[str, ...]]:
    if body.puzzle is None:
        return None, ()
    entry = read_puzzle(body.puzzle, series.game, body.symbols)
    puzzle = in_time(partial(prove_and_grade, entry.board), "use `lampwright series set`")
    return entry.with_origin(puzzle), entry.warnings


def _changed(*dailies: Daily | None) -> Response:
    return uncached({"days": [_one(daily) for daily in dailies if daily]})


def _with_timings(dailies: list[Daily]) -> list[tuple[Daily, Timings]]:
    ids = [daily.puzzle.board.id for daily in dailies]
    timings = service().bank.solves.of_puzzles(ids)
    return [(daily, timings[puzzle_id]) for daily, puzzle_id in zip(dailies, ids, strict=True)]


def _one(daily: Daily) -> Record:
    return _record(*_with_timings([daily])[0])


def _record(daily: Daily, timings: Timings) -> Record:
    figures = timings.record()
    return {
        **daily.record(),
        "slot": slot_name(daily.series, daily.date),
        "solves": figures["solves"],
        "timed_solves": figures["timed_solves"],
        "median_ms": figures["median_ms"],
        "expected_ms": service().bank.expectations.of_puzzle(daily.puzzle),
    }
