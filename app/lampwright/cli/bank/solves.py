"""lampwright bank stats and void"""

import json
from typing import Any

import click

from lampwright import days
from lampwright.bank import open_existing_bank
from lampwright.bank.admin import voiding
from lampwright.bank.admin.stats import correlations, predictions, summarise
from lampwright.bank.stock.shelves import Selection, Shelf
from lampwright.bank.times.learning import refit
from lampwright.bank.times.model import ENOUGH_SOLVES
from lampwright.cli import BadInput
from lampwright.cli.bank.puzzles import selection_options
from lampwright.cli.columns import columns
from lampwright.cli.progress import long_run
from lampwright.settings import read_settings
from lampwright_solver.values import Record

_MOST_PLAYERS = 10
_MILLISECONDS = click.IntRange(1, 2**31 - 1)
_MILLISECONDS.name = "number of milliseconds"  # For the error.


@click.command()
@selection_options
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with percentiles of the times.")
def stats(chosen: Selection, as_json: bool) -> None:
    """Show each shelf's stock, difficulty and solve times.

    The times leave out players' replays, and solves faster than a hand. Once ten puzzles of a
    game or a series have five times each, it also shows how well their stars and difficulty rank
    their median times, from -1 to 1. Once a game has enough solves for expected times, it shows how
    well they predict a fifth of the solves that is held out.

    \b
    Example:
      lampwright bank stats --json
    """
    with open_existing_bank(read_settings()) as store:
        shelves = summarise(store, chosen)
        ramps, checks = correlations(store, chosen), predictions(store, chosen)
    if as_json:
        found = {"shelves": shelves, "correlations": ramps, "predictions": checks}
        click.echo(json.dumps(found, indent=2))
        return
    heading = "Shelf", "Puzzles", "Stock", "Served", "Difficulty", "Solves", "Best", "Median"
    notes = [*map(_correlation, ramps), *map(_prediction, checks)]
    click.echo("\n".join([columns([heading, *map(_cells, shelves)]), *filter(None, notes)]))


def _correlation(ramp: Record) -> str:
    name = f"{ramp['series'] or ramp['game']} ({ramp['puzzles']:,} puzzles)"
    found = [
        f"{ramp[key]:+.2f} with {key}" for key in ("stars", "difficulty") if ramp[key] is not None
    ]
    return f"Rank correlation of median time in {name}: {', '.join(found)}" if found else ""


def _prediction(check: Record) -> str:
    if check["error"] is None:
        if check["solves"] < ENOUGH_SOLVES:
            return ""
        return (
            "Predicted times in {game} are unchecked: of its {solves:,} solves, those that count "
            "are too few to hold a fifth out"
        ).format_map(check)
    return (
        "Median error of predicted times in {game} ({held_out:,} unseen solves): {error:.0%}, "
        "against {baseline_error:.0%} with one time for all"
    ).format_map(check)


def _cells(shelf: Record) -> tuple[str, ...]:
    counts = (f"{shelf[name]:,}" for name in ("puzzles", "stock", "served"))
    spread = "{median} ({min}-{max})".format_map(shelf["difficulty"]) if shelf["puzzles"] else "-"
    times = _seconds(shelf["best_ms"]), _seconds(shelf["median_ms"])
    return shelf["name"], *counts, spread, f"{shelf['solves']:,}", *times


@click.command()
@click.option("--puzzle", metavar="ID", help="Solves of this puzzle.")
@click.option("--under", type=_MILLISECONDS, metavar="MS", help="Solves faster than this.")
@click.option("--player", metavar="ID", help="Solves of this player.")
@click.option("--before", metavar="DATE", help="Solves stored before this YYYY-MM-DD began.")
@click.option("--yes", is_flag=True, help="Remove them. Without this, nothing changes.")
def void(
    puzzle: str | None, under: int | None, player: str | None, before: str | None, yes: bool
) -> None:
    """Remove false solves, and correct the figures.

    A solve is removed if it meets every condition given.

    \b
    Example:
      lampwright bank void --under 5000
    """
    if all(condition is None for condition in (puzzle, under, player, before)):
        raise BadInput("say which solves to remove, with --puzzle, --under, --player or --before")
    settings = read_settings()
    cutoff = None if before is None else days.start_ms(days.parse_date(before), settings.timezone)
    with open_existing_bank(settings) as store:
        with long_run("Nothing was removed."):
            found, owners = voiding.void(store.database, puzzle, under, player, cutoff, remove=yes)
        if yes and found:
            advice = "The solves were removed, and the generator will correct the expected times."
            with long_run(advice):
                refit(store.database)
    if found:
        heading = "Shelf", "Solves", "Puzzles", "Fastest", "Slowest"
        click.echo(columns([heading, *map(_voided_cells, found)]))
    if owners:  # This is where an operator finds a cheat's id.
        rows = [(o.id, f"{o.solves:,}", _seconds(o.fastest_ms), o.name) for o in owners]
        click.echo("\n" + columns([("Player", "Solves", "Fastest", "Name"), *rows[:_MOST_PLAYERS]]))
    if len(owners) > _MOST_PLAYERS:
        click.echo(f"and {len(owners) - _MOST_PLAYERS:,} more")
    total = f"{sum(shelf.solves for shelf in found):,}"
    advice = " Add --yes to remove them." if found else ""
    click.echo(f"Solves removed: {total}." if yes else f"Solves found: {total}.{advice}", err=True)


def _voided_cells(row: Any) -> tuple[str, ...]:
    times = _seconds(row.fastest_ms), _seconds(row.slowest_ms)
    return str(Shelf(row.game, row.shelf)), f"{row.solves:,}", f"{row.puzzles:,}", *times


def _seconds(time_ms: int | None) -> str:
    return "-" if time_ms is None else f"{time_ms / 1000:,.1f} s"
