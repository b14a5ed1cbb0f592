"""lampwright bank stats and void"""

import json
from collections.abc import Iterator
from datetime import datetime, time

import click

from lampwright import days
from lampwright.bank import open_existing_bank
from lampwright.bank.admin import voiding
from lampwright.bank.admin.stats import ramps, summarise
from lampwright.bank.stock.shelves import Selection, Shelf
from lampwright.bank.times.learning import refit
from lampwright.bank.times.model import ENOUGH_SOLVES
from lampwright.bank.times.validation import validate
from lampwright.cli import BadInput
from lampwright.cli.bank.selection import selection_options
from lampwright.cli.columns import columns
from lampwright.cli.progress import long_run
from lampwright.settings import read_settings
from lampwright_solver.games import GAMES
from lampwright_solver.values import Record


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
        shelves, correlations = summarise(store, chosen), ramps(store)
        predictions = [
            validate(store.database, game) for game in GAMES if chosen.game in (None, game)
        ]
    if as_json:
        found = {"shelves": shelves, "correlations": correlations, "predictions": predictions}
        click.echo(json.dumps(found, indent=2))
    else:
        notes = [*map(_correlation, correlations), *map(_prediction, predictions)]
        click.echo("\n".join([_table(shelves), *filter(None, notes)]))


def _table(shelves: list[Record]) -> str:
    heading = "Shelf", "Puzzles", "Stock", "Served", "Difficulty", "Solves", "Best", "Median"
    return columns([heading, *[tuple(_cells(shelf)) for shelf in shelves]])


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


def _cells(shelf: Record) -> Iterator[str]:
    yield shelf["name"]
    yield from (f"{shelf[name]:,}" for name in ("puzzles", "stock", "served"))
    yield "{median} ({min}-{max})".format_map(shelf["difficulty"]) if shelf["puzzles"] else "-"
    yield f"{shelf['solves']:,}"
    yield from map(_seconds, (shelf["best_ms"], shelf["median_ms"]))


@click.command()
@click.option("--puzzle", metavar="ID", help="Solves of this puzzle.")
@click.option(
    "--under", type=click.IntRange(1, 2**31 - 1), metavar="MS", help="Solves faster than this."
)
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
    settings, moment = read_settings(), None
    if before is not None:
        moment = datetime.combine(days.parse_date(before), time(), settings.timezone)
    with long_run("Nothing was removed."), open_existing_bank(settings) as store:
        found, owners = voiding.void(
            store.database,
            puzzle_id=puzzle,
            under_ms=under,
            player_id=player,
            before=moment,
            remove=yes,
        )
    if yes and found:
        advice = "The solves were removed, and the generator will correct the expected times."
        with long_run(advice), open_existing_bank(settings) as store:
            refit(store.database)
    rows = [
        (
            str(Shelf(v.game, v.shelf)),
            f"{v.solves:,}",
            f"{v.puzzles:,}",
            _seconds(v.fastest_ms),
            _seconds(v.slowest_ms),
        )
        for v in found
    ]
    if rows:
        click.echo(columns([("Shelf", "Solves", "Puzzles", "Fastest", "Slowest"), *rows]))
    if owners:
        click.echo(f"\n{_fastest_owners(owners)}")
    total = f"{sum(voided.solves for voided in found):,}"
    advice = " Add --yes to remove them." if found else ""
    click.echo(f"Solves removed: {total}." if yes else f"Solves found: {total}.{advice}", err=True)


def _fastest_owners(owners: list[voiding.Owner], most: int = 10) -> str:
    """This is where an operator finds a cheat's id."""
    rows = [(o.id, f"{o.solves:,}", _seconds(o.fastest_ms), o.name) for o in owners[:most]]
    rest = f"\nand {len(owners) - most:,} more" if owners[most:] else ""
    return columns([("Player", "Solves", "Fastest", "Name"), *rows]) + rest


def _seconds(time_ms: int | None) -> str:
    return "-" if time_ms is None else f"{time_ms / 1000:,.1f} s"
