"""The days of a series as an editor sees and changes them, the coming ones too."""

from datetime import date as Date
from datetime import timedelta
from functools import partial

from apiflask import APIBlueprint, FileSchema
from flask import Response, g

from lampwright import days, tasks
from lampwright.api import pictures, printing
from lampwright.api.editor import models
from lampwright.api.editor.keys import PREFIX
from lampwright.api.responses import uncached
from lampwright.api.service import service
from lampwright.api.view_helpers import in_time, read_puzzle
from lampwright.bank import DAYS_AHEAD, Daily, Series, Timings
from lampwright.bank.schedule.plans import slot_name
from lampwright.bank.times.ramp import ramp
from lampwright_solver.values import Puzzle, Record

blueprint = APIBlueprint("schedule", __name__, url_prefix=f"{PREFIX}/series/<name>", tag="Editor")


@blueprint.get("/days")
@blueprint.input(models.DaysQuery, "query", "query")
@blueprint.output(models.Schedule)
def list_days(name: str, query: models.DaysQuery) -> Response:
    """A series' days, with their solutions and play figures

    Oldest first, for up to 366 days. Days that have no puzzle yet are given one, up to 62 in a
    request and the coming ones first.
    """
    bank = service().bank
    series = bank.series.get(name)
    first = days.within_reach(query.first or series.today())
    last = days.within_reach(query.last or first + timedelta(DAYS_AHEAD))
    found = bank.desk.days(series, first, last, fill=query.fill)
    timed = _with_timings(found)
    gaps = bank.dailies.gaps(series, first, last)
    return uncached(
        {
            "days": [_record(daily, timings) for daily, timings in timed],
            "gaps": [{"date": day, "reason": reason} for day, reason in gaps.items()],
            "unapproved": [daily.date for daily in found if not (daily.approved or daily.locked)],
            "removed": bank.desk.removed(series, first, last),
            "today": series.today(),
            "last_open": series.last_open(),
            "last_locked": series.last_locked(),
            "ramp": ramp((daily.puzzle, timings) for daily, timings in timed),
        }
    )


@blueprint.get("/sheets.pdf")
@blueprint.input(models.SheetsQuery, "query", "query")
@blueprint.output(FileSchema(), content_type=printing.PDF)
def get_sheets(name: str, query: models.SheetsQuery) -> Response:
    """Several days' print sheets in one PDF

    A page for each day that has a puzzle, out of up to 62 days.
    """
    bank = service().bank
    series = bank.series.get(name)
    first = days.within_reach(query.first or series.today())
    found = bank.desk.to_print(series, first, query.last or first + timedelta(6))
    return printing.sheets(found, query.paper, query.language).uncached()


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

    Once a day has locked, only its title and author can change, and its approval be withdrawn.
    A puzzle that has run or been served before is 409.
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
        by=g.editor,
    )
    return uncached(_one(daily) | ({"warnings": warnings} if warnings else {}))


@blueprint.post("/days/<date>/redraw")
@blueprint.input(models.Edit, arg_name="body")
@blueprint.output(models.Days)
@blueprint.doc(responses=[409])
def redraw_day(name: str, date: str, body: models.Edit) -> Response:
    """Give a day a new puzzle by the plan

    A day that the plan leaves out is emptied, and `days` is then empty. Undo brings it back.
    """
    daily = service().bank.desk.redraw(*_slot(name, date), version=body.version, by=g.editor)
    return _changed(daily)


@blueprint.post("/days/<date>/undo")
@blueprint.input(models.Edit, arg_name="body")
@blueprint.output(models.Undone)
@blueprint.doc(responses=[409])
def undo_day(name: str, date: str, body: models.Edit) -> Response:
    """Take back a day's last edit

    Undoing a swap restores the other day too. `days` is empty if the day is left with no puzzle.
    """
    undone = service().bank.desk.undo(*_slot(name, date), version=body.version, by=g.editor)
    return _changed(undone.daily, as_before=undone.as_before)


@blueprint.post("/swap")
@blueprint.input(models.Swap, arg_name="body")
@blueprint.output(models.Days)
@blueprint.doc(responses=[409])
def swap_days(name: str, body: models.Swap) -> Response:
    """Exchange two days' puzzles, with their credits and approval"""
    bank = service().bank
    series, (one, other) = bank.series.get(name), body.dates
    return _changed(*bank.desk.swap(series, one, other, versions=body.versions, by=g.editor))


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
    prove = partial(tasks.prove_pasted, entry.board, None, "POST /v1/repair")
    puzzle = in_time(prove, "use `lampwright series set`")
    return entry.with_origin(puzzle), entry.warnings


def _changed(*dailies: Daily | None, **more: bool) -> Response:
    return uncached({"days": [_one(daily) for daily in dailies if daily], **more})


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
