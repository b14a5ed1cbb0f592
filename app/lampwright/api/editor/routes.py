"""Series and their days as an editor sees and changes them, the coming days too."""

from datetime import date as Date
from datetime import timedelta
from functools import partial

from flask import Response, g

from lampwright import days, tasks
from lampwright.api import pictures
from lampwright.api.editor import models
from lampwright.api.editor.keys import PREFIX
from lampwright.api.responses import no_content, uncached
from lampwright.api.routing import Routes
from lampwright.api.service import service
from lampwright.api.view_helpers import in_time, read_puzzle
from lampwright.bank import DAYS_AHEAD, Daily, Series, Timings
from lampwright.bank.schedule.plans import slot_name
from lampwright.bank.times.ramp import ramp
from lampwright_solver.values import PuzzleError, Record

LOG_PAGE = 200

blueprint = Routes("editor", __name__, url_prefix=f"{PREFIX}/series", tag="Editor")


@blueprint.operation("GET", "", models.Plans)
def list_plans() -> Response:
    """Every series, with its plan"""
    series = service().bank.series
    own, levels = map(_plan, series.all()), map(_plan, series.of_levels())
    context = {"editor": g.editor, "timezone": service().settings.timezone.key}
    return uncached({**context, "series": list(own), "levels": list(levels)})


@blueprint.operation("GET", "/<name>", models.Plan)
def get_plan(name: str) -> Response:
    """One series, with its plan"""
    return uncached(_plan(service().bank.series.get(name)))


@blueprint.operation("PUT", "/<name>", models.AppliedPlan, 409)
def put_plan(name: str, body: models.PlanEdit) -> Response:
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


@blueprint.operation("POST", "/<name>/rename", models.Plan, 409)
def rename_series(name: str, body: models.Rename) -> Response:
    """Give a series another name

    Its former addresses, embeds and feeds go on working.
    """
    return uncached(_plan(service().bank.series.rename(name, body.name, body.version, by=g.editor)))


@blueprint.operation("DELETE", "/<name>", None, 409)
def delete_series(name: str, query: models.VersionQuery) -> Response:
    """Delete a series that nobody has solved"""
    service().bank.series.delete(name, query.version, by=g.editor)
    return no_content()


@blueprint.operation("GET", "/<name>/log", models.Log)
def get_log(name: str, query: models.LogQuery) -> Response:
    """Who changed what, and when: newest first, 200 to a page"""
    changes = service().bank.series.log(name, query.date, query.before, LOG_PAGE)
    return uncached({"changes": changes})


@blueprint.operation("GET", "/<name>/days", models.Schedule)
def list_days(name: str, query: models.DaysQuery) -> Response:
    """A series' days, with their solutions and play figures

    Oldest first, for up to 366 days. Days that have no puzzle yet are given one, up to 62 in a
    request and the coming ones first.
    """
    bank = service().bank
    series = bank.series.get(name)
    first = days.within_reach(query.first or series.today())
    last = days.within_reach(query.last or first + timedelta(DAYS_AHEAD))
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
def get_sheets(name: str, query: models.SheetsQuery) -> Response:
    """The print sheets of up to 62 days in one PDF, a page for each that has a puzzle"""
    series = service().bank.series.get(name)
    first = days.within_reach(query.first or series.today())
    found = service().bank.dailies.to_print(series, first, query.last or first + timedelta(6))
    return pictures.sheets(found, query.paper, query.language).uncached()


@blueprint.operation("GET", "/<name>/days/<date>", models.Day)
def get_day(name: str, date: str) -> Response:
    """One day"""
    return uncached(_day(service().bank.dailies.get(*_slot(name, date))))


@blueprint.operation("PUT", "/<name>/days/<date>", models.Day, 409)
def put_day(name: str, date: str, body: models.DayEdit) -> Response:
    """Set a day's puzzle, title, author or approval

    Once a day has locked, only its title and author can change, and its approval be withdrawn.
    A puzzle that has run or been served before is 409.
    """
    series, day = _slot(name, date)
    edit, notes = body.model_dump(include={"version", "approved"}), {}
    edit |= {key: getattr(body, key) or "" for key in body.model_fields_set & {"title", "author"}}
    if body.puzzle is not None:
        entry = read_puzzle(body.puzzle, series.game, body.symbols)
        prove = partial(tasks.prove_pasted, entry.board, None, "POST /v1/repair")
        edit["puzzle"] = entry.with_origin(in_time(prove, "use `lampwright series set`"))
        notes = {"warnings": entry.warnings} if entry.warnings else {}
    return uncached(_day(service().bank.desk.edit(series, day, by=g.editor, **edit)) | notes)


@blueprint.operation("POST", "/<name>/days/<date>/redraw", models.Days, 409)
def redraw_day(name: str, date: str, body: models.Edit) -> Response:
    """Give a day a new puzzle by the plan

    A day that the plan leaves out is emptied, and `days` is then empty. Undo brings it back.
    """
    daily = service().bank.desk.redraw(*_slot(name, date), version=body.version, by=g.editor)
    return uncached({"days": [_day(daily)] if daily else []})


@blueprint.operation("POST", "/<name>/days/<date>/undo", models.Undone, 409)
def undo_day(name: str, date: str, body: models.Edit) -> Response:
    """Take back a day's last edit

    Undoing a swap restores the other day too. `days` is empty if the day is left with no puzzle.
    """
    desk = service().bank.desk
    daily, as_before = desk.undo(*_slot(name, date), version=body.version, by=g.editor)
    return uncached({"days": [_day(daily)] if daily else [], "as_before": as_before})


@blueprint.operation("POST", "/<name>/swap", models.Days, 409)
def swap_days(name: str, body: models.Swap) -> Response:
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


def _slot(name: str, date: str) -> tuple[Series, Date]:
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
