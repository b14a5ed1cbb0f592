"""lampwright series"""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import Any, TypeVar

import click

from lampwright import days, tasks
from lampwright.bank import DAYS_AHEAD, Bank, Daily, Series, open_bank, open_existing_bank
from lampwright.bank.errors import Backdated
from lampwright.bank.schedule.dailies import MOST_MADE
from lampwright.bank.schedule.plans import day_names, slot_name
from lampwright.cli import BadInput, options
from lampwright.cli.columns import columns
from lampwright.cli.legend import legend_options
from lampwright.cli.progress import long_run
from lampwright.cli.series.reading import read_puzzle, read_toml
from lampwright.files import sinks
from lampwright.settings import read_settings
from lampwright_solver.formats.reading import Legend

_Command = TypeVar("_Command", bound=Callable[..., None])
_DATE: dict[str, Any] = {"type": days.parse_date, "metavar": "YYYY-MM-DD"}
_name = click.argument("name")
_date = click.option("--date", "day", **_DATE, required=True, help="Which day.")
_first = click.option("--from", "first", **_DATE, help="[default: today, or the series' first day]")


def _count(default: int) -> Callable[[_Command], _Command]:
    return click.option(
        "--days",
        "count",
        type=click.IntRange(1, MOST_MADE),
        default=default,
        show_default=True,
        metavar="N",
        help="How many days of the calendar.",
    )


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
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--backdate", is_flag=True, help="Confirm a first day that is over 31 days ago.")
def apply(file: Path, backdate: bool) -> None:
    """Create or change a series from a TOML file.

    A change redraws the future days whose spec differs, unless they are approved or set by hand.

    \b
    Example:
      lampwright series apply gazette.toml
    """
    definition = read_toml(file)
    with long_run(), open_bank(read_settings()) as bank:
        try:
            applied, cleared = bank.series.apply(definition, backdate=backdate)
        except Backdated as doubt:
            if not (
                sys.stdin.isatty() and click.confirm(f"Note: {doubt}. Is that meant?", err=True)
            ):
                raise BadInput(f"{doubt}; if that is meant, add --backdate") from doubt
            applied, cleared = bank.series.apply(definition, backdate=True)
    until = f" to {applied.last_day}" if applied.last_day else ""
    runs = f"runs {len(applied.plan)} days a week from {applied.first_day}{until}"
    place = "as a draft that nothing public shows" if applied.draft else f"at /s/{applied.name}"
    removed = f" Days removed: {cleared.removed}." if cleared.removed else ""
    click.echo(
        f"{applied.name} {runs if applied.plan else 'is paused'}, {place}. "
        f"Days to be redrawn: {cleared.redrawn}.{removed}",
        err=True,
    )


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
    click.echo(
        f"/s/{old} leads to /s/{new}. If the series has a file, change `name` in it.", err=True
    )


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
    click.echo(f"{name} has been deleted.", err=True)


@series.command("list")
def list_() -> None:
    """Show every series.

    \b
    Example:
      lampwright series list
    """
    with open_existing_bank(read_settings()) as bank:
        every = [*bank.series.all(), *bank.series.of_levels()]
    heading = "Name", "Game", "State", "First day", "Zone", "Title"
    rows = [(s.name, s.game, _status(s), str(s.first_day), _zone(s), s.title) for s in every]
    click.echo(columns([heading, *rows], left=range(6)))


@series.command()
@_name
@_count(DAYS_AHEAD)
@_first
@click.option("--json", "as_json", is_flag=True, help="A record a line, with its solution.")
def show(name: str, count: int, first: date | None, as_json: bool) -> None:
    """Show what is coming. A day that has no puzzle yet is given one.

    \b
    Example:
      lampwright series show weekly --days 7
    """
    with _opened(name) as (bank, found):
        first, last = _range(found, first, count)
        dailies = bank.dailies.listing(found, first, last)
        gaps = bank.dailies.gaps(found, first, last)
    if as_json:
        for daily in dailies:
            click.echo(json.dumps(daily.record()))
    else:
        heading = "Day", "No.", "Size", "Stars", "Difficulty", "Id", "Locks", "State", "Credit"
        rows = {daily.date: _cells(found, daily) for daily in dailies}
        rows |= {day: (f"{day:%a} {day}", *["-"] * 6, "gap", "") for day in gaps}
        click.echo(columns([heading, *(rows[day] for day in sorted(rows))], left=(0, 5, 6, 7, 8)))
        if waiting := [daily.date for daily in dailies if not (daily.approved or daily.locked)]:
            click.echo(f"Not approved: {day_names(waiting)}.", err=True)
    _report_gaps(found, gaps)


@series.command("print")
@_name
@_count(7)
@_first
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    required=True,
    metavar="FILE",
    help="The PDF to write.",
)
@click.option(
    "--paper",
    metavar="SIZE",
    default="a4",
    show_default=True,
    help="a4, a5, letter, or WxH such as 6x9 (inches) or 170x240mm.",
)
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
        first, last = _range(found, first, count)
        dailies = bank.dailies.to_print(found, first, last)
        pages, title = bank.dailies.for_print(found, dailies), found.title_in(language)
        site = bank.settings.site_name
        pdf = tasks.print_sheets(pages, language, site=site, series=title, paper=paper)
        with sinks.open_sink(output, sinks.ResumePoint() if force else None) as file:
            file.write(pdf)
        _report_gaps(found, bank.dailies.gaps(found, first, last))
    click.echo(f"Sheets in {output}: {len(dailies)}.", err=True)
    if waiting := [daily.date for daily in dailies if not (daily.approved or daily.locked)]:
        click.echo(f"Not approved, so they may yet change: {day_names(waiting)}.", err=True)


@series.command()
@_name
@click.option("--date", "day", **_DATE, help="Only the changes to this day.")
@click.option("--json", "as_json", is_flag=True, help="A record a line.")
def log(name: str, day: date | None, as_json: bool) -> None:
    """Show which key changed what, and when, newest first.

    \b
    Example:
      lampwright series log weekly
    """
    with _opened(name) as (bank, _):
        records = bank.series.log(name, day)
    if as_json:
        for record in records:
            click.echo(json.dumps(record))
    else:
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
        puzzle = None if source is None else read_puzzle(bank, source, legend)
        daily = bank.desk.edit(found, day, puzzle=puzzle, title=title, author=author)
    if puzzle:
        report_scheduled(daily)
    else:
        click.echo(f"Credit of {found.slot(day)}: {_credit(daily) or 'none'}.", err=True)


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
        click.echo(
            "The plan leaves that day out, so it was removed. Undo brings it back.", err=True
        )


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
    """Take back a day's last edit.

    \b
    Example:
      lampwright series undo akari-easy --date 2031-01-01
    """
    with _opened(name) as (bank, found):
        daily, as_before = bank.desk.undo(found, day)
    _report(found, day, daily)
    if not as_before:
        click.echo("That is not as before: its former puzzle is in use, or it had none.", err=True)


def report_scheduled(daily: Daily) -> None:
    undoing = f"`lampwright series undo {daily.series} --date {daily.date}` takes that back."
    outlook = "That day is locked, so its puzzle stays." if daily.locked else undoing
    slot = slot_name(daily.series, daily.date)
    click.echo(f"Scheduled {daily.puzzle.board.id} for {slot}. {outlook}", err=True)


def _report(found: Series, day: date, daily: Daily | None) -> None:
    holding = f"{daily.puzzle.board.id} ({_state(daily)})" if daily else "no puzzle"
    click.echo(f"{found.slot(day)} has {holding}.", err=True)


def _report_gaps(found: Series, gaps: dict[date, str]) -> None:
    for day, reason in gaps.items():
        click.echo(f"No puzzle could be made for {found.slot(day)}: {reason}.", err=True)


def _range(found: Series, first: date | None, count: int) -> tuple[date, date]:
    first = first or found.today()
    return first, first + min(timedelta(count - 1), date.max - first)


def _status(found: Series) -> str:
    states = {"draft": found.draft, "ended": found.has_ended(), "paused": not found.plan}
    return next((state for state, holds in states.items() if holds), "running")


def _zone(found: Series) -> str:
    return found.timezone.key if found.names_zone else "-"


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
