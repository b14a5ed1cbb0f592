"""lampwright series"""

import json
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import click

from lampwright import days, tasks
from lampwright.bank import Bank, open_bank, open_existing_bank
from lampwright.bank.errors import Backdated
from lampwright.bank.schedule.dailies import DAYS_AHEAD, MOST_MADE, Daily
from lampwright.bank.schedule.plans import Series, day_names, slot_name
from lampwright.cli import BadInput, options
from lampwright.cli.columns import columns
from lampwright.cli.progress import long_run
from lampwright.cli.report import legend_options
from lampwright.files import sinks
from lampwright.files.inputs import read_inputs, where, whole_text
from lampwright.publish.sheet import print_sheets
from lampwright.settings import read_settings
from lampwright_solver.formats.reading import Legend, Refusal
from lampwright_solver.values import ID_PATTERN, Puzzle, PuzzleError

MAX_FILE_CHARACTERS = 65_536

_FILE = click.Path(dir_okay=False, path_type=Path)
_DATE: dict[str, Any] = {"type": days.parse_date, "metavar": "YYYY-MM-DD"}
_DAYS: dict[str, Any] = {"type": click.IntRange(1, MOST_MADE), "metavar": "N", "show_default": True}
_name = click.argument("name")
_date = click.option("--date", "day", **_DATE, required=True, help="Which day.")
_first = click.option("--from", "first", **_DATE, help="[default: today, or the series' first day]")
_note = partial(click.echo, err=True)


@click.group()
def series() -> None:
    """Run a daily puzzle by a weekly plan.

    A day opens at midnight in its series' zone or, if the series names none, when its date begins
    anywhere on Earth. Its puzzle can be changed until five minutes before that. Each level's
    dailies are a series too, named as in akari-hard.

    \b
    Example:
      lampwright series show weekly
    """


@series.command()
@click.argument("file", type=_FILE)
@click.option("--backdate", is_flag=True, help="Confirm a first day that is over 31 days ago.")
def apply(file: Path, backdate: bool) -> None:
    """Create or change a series from a TOML file.

    A change redraws the future days whose spec differs, unless they are approved or set by hand.

    \b
    Example:
      lampwright series apply gazette.toml
    """
    text = whole_text(file, MAX_FILE_CHARACTERS)
    try:
        definition = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{file} is not TOML: {error}") from error
    with long_run(), open_bank(read_settings()) as bank:
        try:
            applied, cleared = bank.series.apply(definition, backdate=backdate)
        except Backdated as doubt:
            raise BadInput(f"{doubt}; if that is meant, add --backdate") from doubt
    until = f" to {applied.last_day}" if applied.last_day else ""
    runs = f"runs {len(applied.plan)} days a week from {applied.first_day}{until}"
    place = "as a draft that nothing public shows" if applied.draft else f"at /s/{applied.name}"
    removed = f" Days removed: {cleared.removed}." if cleared.removed else ""
    _note(f"{applied.name} {runs if applied.plan else 'is paused'}, {place}.")
    _note(f"Days to be redrawn: {cleared.redrawn}.{removed}")


@series.command()
@click.argument("old")
@click.argument("new")
def rename(old: str, new: str) -> None:
    """Give a series another name. Its old address, embed and feed go on working.

    \b
    Example:
      lampwright series rename weekly climb
    """
    with open_existing_bank(read_settings()) as bank:
        bank.series.rename(old, new)
    _note(f"/s/{old} leads to /s/{new}. If the series has a file, change `name` in it.")


@series.command()
@_name
def delete(name: str) -> None:
    """Delete a series that nobody has solved. Its days and its log go with it.

    \b
    Example:
      lampwright series delete weekly
    """
    with open_existing_bank(read_settings()) as bank:
        bank.series.delete(name)
    _note(f"{name} has been deleted.")


@series.command("list")
def list_() -> None:
    """Show every series.

    \b
    Example:
      lampwright series list
    """
    rows = [("Name", "Game", "State", "First day", "Zone", "Title")]
    with open_existing_bank(read_settings()) as bank:
        for each in *bank.series.all(), *bank.series.of_levels():
            states = {"draft": each.draft, "ended": each.has_ended(), "paused": not each.plan}
            state = next((state for state, holds in states.items() if holds), "running")
            zone = each.timezone.key if each.names_zone else "-"
            rows.append((each.name, each.game, state, str(each.first_day), zone, each.title))
    click.echo(columns(rows, left=range(6)))


@series.command()
@_name
@click.option("--days", "count", **_DAYS, default=DAYS_AHEAD, help="How many days of the calendar.")
@_first
@click.option("--json", "as_json", is_flag=True, help="A record a line, with its solution.")
def show(name: str, count: int, first: date | None, as_json: bool) -> None:
    """Show what is coming. A day that has no puzzle yet is given one.

    \b
    Example:
      lampwright series show weekly --days 7
    """
    with _opened(name) as (bank, found):
        span = _span(found, first, count)
        dailies, gaps = bank.dailies.listing(found, *span), bank.dailies.gaps(found, *span)
    if as_json:
        for daily in dailies:
            click.echo(json.dumps(daily.record()))
    else:
        heading = "Day", "No.", "Size", "Stars", "Difficulty", "Id", "Locks", "State", "Credit"
        rows = {daily.date: _cells(found, daily) for daily in dailies}
        rows |= {day: (f"{day:%a} {day}", *["-"] * 6, "gap", "") for day in gaps}
        click.echo(columns([heading, *(rows[day] for day in sorted(rows))], left=(0, 5, 6, 7, 8)))
    _report_doubts(found, dailies, gaps)


@series.command("print")
@_name
@click.option("--days", "count", **_DAYS, default=7, help="How many days of the calendar.")
@_first
@click.option("-o", "--output", type=_FILE, required=True, metavar="FILE", help="The PDF to write.")
@options.paper
@options.language
@options.force
def print_(
    name: str, count: int, first: date | None, output: Path, paper: str, language: str, force: bool
) -> None:
    """Put some days' sheets in one PDF, a page for each.

    \b
    Example:
      lampwright series print akari-easy --from 2031-01-06 --days 7 --paper letter -o week.pdf
    """
    if output.suffix.lower() != ".pdf":
        raise BadInput(f"the sheets are a PDF; give -o FILE.pdf, not {str(output)!r}")
    with _opened(name) as (bank, found):
        span = _span(found, first, count)
        dailies, gaps = bank.dailies.to_print(found, *span), bank.dailies.gaps(found, *span)
        pages, site = bank.dailies.for_print(found, dailies), bank.settings.site_name
        title = found.title_in(language)
        pdf = print_sheets(pages, language, site=site, series=title, paper=paper)
        with sinks.open_sink(output, sinks.ResumePoint() if force else None) as file:
            file.write(pdf)
    _note(f"Sheets in {output}: {len(dailies)}.")
    _report_doubts(found, dailies, gaps)


@series.command()
@_name
@click.option("--date", "day", **_DATE, help="Only the changes to this day.")
def log(name: str, day: date | None) -> None:
    """Show which key changed what, and when, newest first.

    \b
    Example:
      lampwright series log weekly
    """
    with open_existing_bank(read_settings()) as bank:
        records = bank.series.log(name, day)
    rows = [(r["at"], r["key"] or "(command)", r["date"] or "-", r["what"]) for r in records]
    click.echo(columns([("When", "Key", "Day", "What"), *rows], left=range(4)))


@series.command("set")
@_name
@click.argument("source", metavar="[INPUT]", required=False)
@_date
@click.option("--title", metavar="TEXT", help="[default: the puzzle's own]")
@click.option("--author", metavar="TEXT", help="[default: the puzzle's own]")
@legend_options()
def set_(
    name: str, source: str | None, day: date, title: str | None, author: str | None, legend: Legend
) -> None:
    """Set one day by hand: its puzzle, its title or its author.

    INPUT is one puzzle in any format, or the id of an unserved puzzle in the bank. The title and
    the author can be corrected after the day has opened.

    \b
    Example:
      lampwright series set akari-easy 3x2:a3cB --date 2031-01-01 --title "A small start"
    """
    if source is None and title is None and author is None:
        raise BadInput("give a puzzle, --title or --author")
    with _opened(name) as (bank, found):
        puzzle = None if source is None else _read_puzzle(bank, source, legend)
        daily = bank.desk.edit(found, day, puzzle=puzzle, title=title, author=author)
    if puzzle:
        report_scheduled(daily)
    else:
        _note(f"Credit of {found.slot(day)}: {_credit(daily) or 'none'}.")


@series.command()
@_name
@_date
@click.option("--withdraw", is_flag=True, help="Take the approval back.")
def approve(name: str, day: date, withdraw: bool) -> None:
    """Approve a day. It then keeps its puzzle, its number and its previous day.

    \b
    Example:
      lampwright series approve akari-easy --date 2031-01-01
    """
    with _opened(name) as (bank, found):
        _report(found, day, bank.desk.edit(found, day, approved=not withdraw))


@series.command()
@_name
@_date
def redraw(name: str, day: date) -> None:
    """Give a day a new puzzle by the plan. A day that the plan leaves out is removed.

    \b
    Example:
      lampwright series redraw akari-easy --date 2031-01-01
    """
    with _opened(name) as (bank, found):
        daily = bank.desk.redraw(found, day)
    _report(found, day, daily)
    if not daily:
        _note("The plan leaves that day out, so it was removed. Undo brings it back.")


@series.command()
@_name
@click.argument("dates", metavar="DATE DATE", type=days.parse_date, nargs=2)
def swap(name: str, dates: tuple[date, date]) -> None:
    """Exchange the puzzles of two days. Both then need approving.

    \b
    Example:
      lampwright series swap akari-easy 2031-01-01 2031-01-02
    """
    with _opened(name) as (bank, found):
        for daily in bank.desk.swap(found, *dates):
            _report(found, daily.date, daily)


@series.command()
@_name
@_date
def undo(name: str, day: date) -> None:
    """Take back a day's last edit. A swap is taken back on both of its days.

    \b
    Example:
      lampwright series undo akari-easy --date 2031-01-01
    """
    with _opened(name) as (bank, found):
        edited = bank.dailies.find(found, day)
        daily, as_before = bank.desk.undo(found, day)
        _report(found, day, daily)
        if edited and edited.swapped_with:
            other = date.fromisoformat(edited.swapped_with)
            _report(found, other, bank.dailies.find(found, other))
    if not as_before:
        _note("That is not as before: its former puzzle is in use, or it had none.")


def report_scheduled(daily: Daily) -> None:
    undoing = f"`lampwright series undo {daily.series} --date {daily.date}` takes that back."
    outlook = "That day is locked, so its puzzle stays." if daily.locked else undoing
    slot = slot_name(daily.series, daily.date)
    _note(f"Scheduled {daily.puzzle.board.id} for {slot}. {outlook}")


def _report(found: Series, day: date, daily: Daily | None) -> None:
    holding = f"{daily.puzzle.board.id} ({_state(daily)})" if daily else "no puzzle"
    _note(f"{found.slot(day)} has {holding}.")


def _report_doubts(found: Series, dailies: list[Daily], gaps: dict[date, str]) -> None:
    if waiting := [daily.date for daily in dailies if not (daily.approved or daily.locked)]:
        _note(f"Not approved: {day_names(waiting)}.")
    for day, reason in gaps.items():
        _note(f"No puzzle could be made for {found.slot(day)}: {reason}.")


def _span(found: Series, first: date | None, count: int) -> tuple[date, date]:
    """Not held to the limit on dates, since an older release may have chosen a day beyond it."""
    first = first or found.today()
    return first, first + min(timedelta(count - 1), date.max - first)


def _read_puzzle(bank: Bank, source: str, legend: Legend) -> Puzzle:
    if re.fullmatch(ID_PATTERN, source) and (stored := bank.puzzles.find(source)):
        return stored
    found = list(islice(read_inputs([source], legend), 2))
    for name, item in found:
        if isinstance(item, Refusal):
            raise BadInput(f"{where(name, item.line)}: {item.reason}")
        entry, place = item, where(name, item.line)
    if len(found) != 1:
        raise BadInput(f"a day takes one puzzle, and INPUT holds {'more' if found else 'none'}")
    for warning in entry.warnings:
        _note(f"Warning: {place}: {warning}")
    try:
        stage = entry.record.get("stage")
        return entry.with_origin(tasks.prove_pasted(entry.board, stage, "lampwright repair"))
    except PuzzleError as error:
        raise BadInput(f"{place}: {error}") from error


@contextmanager
def _opened(name: str) -> Iterator[tuple[Bank, Series]]:
    with long_run(), open_existing_bank(read_settings()) as bank:
        yield bank, bank.series.get(name)


def _cells(found: Series, daily: Daily) -> tuple[str, ...]:
    locks = daily.locks_at and datetime.fromtimestamp(daily.locks_at / 1000, found.timezone)
    puzzle = daily.puzzle
    return (
        f"{daily.date:%a} {daily.date}",
        str(daily.number),
        f"{puzzle.board.width}x{puzzle.board.height}",
        str(puzzle.facts.get("stars") or "-"),
        str(puzzle.difficulty),
        puzzle.board.id,
        f"{locks:%a %H:%M %Z}" if locks else "-",
        _state(daily),
        _credit(daily),
    )


def _credit(daily: Daily) -> str:
    title, author = daily.puzzle.title, daily.puzzle.author
    return " ".join(filter(None, [title, author and f"by {author}"]))


def _state(daily: Daily) -> str:
    states = {
        "opened" if daily.opened else "locked": daily.locked,
        "approved": daily.approved,
        "by hand": daily.by_hand,
    }
    return ", ".join(state for state, holds in states.items() if holds) or "as planned"
