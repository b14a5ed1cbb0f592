"""lampwright series"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from pathlib import Path
from typing import Any

import click

from lampwright import days
from lampwright.bank import DAYS_AHEAD, Bank, Daily, Series, open_bank, open_existing_bank
from lampwright.bank.schedule.desk import MOST_MADE
from lampwright.bank.schedule.plans import slot_name
from lampwright.cli import BadInput
from lampwright.cli.columns import columns
from lampwright.cli.legend import legend_options
from lampwright.cli.progress import long_run
from lampwright.cli.series.reading import read_puzzle, read_toml
from lampwright.settings import read_settings
from lampwright_solver.formats.reading import Legend

_DATE: dict[str, Any] = {"type": days.parse_date, "metavar": "YYYY-MM-DD"}
_name = click.argument("name")
_date = click.option("--date", "day", **_DATE, required=True, help="Which day.")


@click.group()
def series() -> None:
    """Run a daily puzzle by a weekly plan.

    A day opens at midnight in its series' zone or, if the series names none, when its date begins
    anywhere on Earth. It can be changed until five minutes before that. Each level's dailies are a
    series too, named as in akari-hard.

    \b
    Example:
      lampwright series show weekly
    """


@series.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def apply(file: Path) -> None:
    """Create or change a series from a TOML file.

    A change redraws the future days whose spec differs, unless they are approved or set by hand.

    \b
    Example:
      lampwright series apply gazette.toml
    """
    definition = read_toml(file)
    with long_run(), open_bank(read_settings()) as bank:
        applied, cleared = bank.series.apply(definition)
    click.echo(
        f"{applied.name} runs {len(applied.plan)} days a week from {applied.first_day}, "
        f"at /s/{applied.name}. Days to be redrawn: {cleared}.",
        err=True,
    )


@series.command("list")
def list_() -> None:
    """Show every series.

    \b
    Example:
      lampwright series list
    """
    with open_existing_bank(read_settings()) as bank:
        every = [*bank.series.all(), *bank.series.of_levels()]
    rows = [(s.name, s.game, str(s.first_day), s.timezone.key, s.title) for s in every]
    click.echo(columns([("Name", "Game", "First day", "Zone", "Title"), *rows], left=range(5)))


@series.command()
@_name
@click.option(
    "--days",
    "count",
    type=click.IntRange(1, MOST_MADE),
    default=DAYS_AHEAD,
    show_default=True,
    metavar="N",
    help="How many days of the calendar.",
)
@click.option("--from", "first", **_DATE, help="[default: today, or the series' first day]")
@click.option("--json", "as_json", is_flag=True, help="A record a line, with its solution.")
def show(name: str, count: int, first: date | None, as_json: bool) -> None:
    """Show what is coming. A day that has no puzzle yet is given one.

    \b
    Example:
      lampwright series show weekly --days 7
    """
    with _opened(name) as (bank, found):
        first = first or found.today()
        last = first + min(timedelta(count - 1), date.max - first)
        dailies = bank.desk.days(found, first, last)
        gaps = bank.dailies.gaps(found, first, last)
    if as_json:
        for daily in dailies:
            click.echo(json.dumps(daily.record()))
    else:
        heading = "Day", "No.", "Size", "Stars", "Difficulty", "Id", "State", "Credit"
        rows = {daily.date: _cells(daily) for daily in dailies}
        rows |= {day: (f"{day:%a} {day}", *["-"] * 5, "gap", "") for day in gaps}
        click.echo(columns([heading, *(rows[day] for day in sorted(rows))], left=(0, 5, 6, 7)))
    for day, reason in gaps.items():
        click.echo(f"No puzzle could be made for {found.slot(day)}: {reason}.", err=True)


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

    INPUT is one puzzle in any format, or the id of an unserved puzzle in the bank.

    \b
    Example:
      lampwright series set akari-easy 3x2:a3cB --date 2031-01-01 --title "A small start"
    """
    if source is None and title is None and author is None:
        raise BadInput("give a puzzle, --title or --author")
    with _opened(name) as (bank, found):
        puzzle = None if source is None else read_puzzle(bank, source, legend)
        report_scheduled(bank.desk.edit(found, day, puzzle=puzzle, title=title, author=author))


@series.command()
@_name
@_date
@click.option("--withdraw", is_flag=True, help="Take the approval back.")
def approve(name: str, day: date, withdraw: bool) -> None:
    """Approve a day, so that no change of plan redraws it.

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
        _report(found, day, bank.desk.redraw(found, day))


@series.command()
@_name
@click.argument("dates", metavar="DATE DATE", type=days.parse_date, nargs=2)
def swap(name: str, dates: tuple[date, date]) -> None:
    """Exchange the puzzles of two days.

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
        _report(found, day, bank.desk.undo(found, day))


def report_scheduled(daily: Daily) -> None:
    undoing = f"`lampwright series undo {daily.series} --date {daily.date}` takes that back."
    outlook = "That day is locked, so it stays." if daily.locked else undoing
    slot = slot_name(daily.series, daily.date)
    click.echo(f"Scheduled {daily.puzzle.board.id} for {slot}. {outlook}", err=True)


def _report(found: Series, day: date, daily: Daily | None) -> None:
    holding = f"{daily.puzzle.board.id} ({_state(daily)})" if daily else "no puzzle"
    click.echo(f"{found.slot(day)} has {holding}.", err=True)


@contextmanager
def _opened(name: str) -> Iterator[tuple[Bank, Series]]:
    with long_run(), open_existing_bank(read_settings()) as bank:
        yield bank, bank.series.get(name)


def _cells(daily: Daily) -> tuple[str, ...]:
    puzzle, author = daily.puzzle, daily.puzzle.author
    return (
        f"{daily.date:%a} {daily.date}",
        str(daily.number),
        f"{puzzle.board.width}x{puzzle.board.height}",
        str(puzzle.facts.get("stars") or "-"),
        str(puzzle.difficulty),
        puzzle.board.id,
        _state(daily),
        " ".join(filter(None, [puzzle.title, author and f"by {author}"])),
    )


def _state(daily: Daily) -> str:
    states = {
        "opened" if daily.opened else "locked": daily.locked,
        "approved": daily.approved,
        "by hand": daily.by_hand,
    }
    return ", ".join(state for state, holds in states.items() if holds) or "as planned"
