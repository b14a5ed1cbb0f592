"""lampwright bank"""

import json
from collections import Counter
from collections.abc import Iterator
from datetime import datetime, time
from functools import partial
from itertools import product
from pathlib import Path

import click

from lampwright import batch, days
from lampwright.bank import open_bank, open_existing_bank
from lampwright.bank.admin import backup as backups
from lampwright.bank.admin import recounting, transfer, voiding
from lampwright.bank.admin.audit import audit_puzzles, audit_tables
from lampwright.bank.admin.stats import ramps, summarise
from lampwright.cli import BadInput, options
from lampwright.cli.columns import columns
from lampwright.cli.legend import legend_options
from lampwright.cli.progress import long_run
from lampwright.files.inputs import read_inputs
from lampwright.files.output import Rendered, format_of, require_format
from lampwright.files.renderer import Renderer
from lampwright.files.splits import Split
from lampwright.settings import read_settings
from lampwright_solver.games import GAMES, LEVELS, make_spec, with_stars
from lampwright_solver.reading import Legend
from lampwright_solver.sampling import Exhausted
from lampwright_solver.values import Puzzle, Record

_AGAIN = "What was stored stays; run the same command again to carry on."

_game = click.option("--game", type=options.GAME, help="Only this game.")
_level = click.option("--level", type=options.LEVEL, help="Only this level.")
_file = click.argument("file", type=click.Path(dir_okay=False, path_type=Path))


@click.group()
def bank() -> None:
    """Manage the bank that LAMPWRIGHT_DATABASE_URL names. A server may be running on it.

    \b
    Example:
      lampwright bank fill -n 1000
      lampwright bank stats
    """


@bank.command()
@_game
@_level
@click.option("-n", "--count", type=options.COUNT, metavar="N", required=True, help="The stock.")
@click.option(
    "--style",
    type=click.Choice(sorted({style for game in GAMES.values() for style in game.styles})),
    help="How walls are laid out. The service makes crafted ones.  [default: scatter]",
)
@options.seed
@options.jobs
@options.scheduler
def fill(
    game: str | None,
    level: str | None,
    count: int,
    style: str | None,
    seed: int | None,
    jobs: int | None,
    scheduler: str | None,
) -> None:
    """Top each shelf up to N unserved puzzles.

    \b
    Example:
      lampwright bank fill --game akari --style crafted -n 10000
    """
    seed = batch.random_seed() if seed is None else seed
    specs = [
        make_spec(name, shelf, style=style if game or GAMES[name].styles else None)
        for name, shelf in product([game] if game else GAMES, [level] if level else LEVELS)
    ]
    with (
        long_run(_AGAIN) as progress,
        batch.open_workers(jobs, scheduler, at_most=count, notify=progress.say) as workers,
        open_bank(read_settings()) as store,
    ):
        for spec in specs:
            name, added, remark = f"{spec.game} {spec.level}", 0, ""
            before = transfer.stock_of(store, spec)
            stored = transfer.fill(store, spec, count, seed, workers)
            try:
                for _ in progress.track(stored, name, count, done=before):
                    added += 1
            except Exhausted:
                remark = "; this shelf has no other puzzles"
            stock = transfer.stock_of(store, spec)
            progress.say(f"{name}: {added:,} added, {stock:,} in stock{remark}")


@bank.command()
@_game
@_level
@options.steps
@options.language
@options.split
@options.format
@options.solution
@options.output
@options.force
def export(
    game: str | None,
    level: str | None,
    steps: bool,
    language: str,
    split: Split | None,
    format: str | None,
    solution: bool,
    output: Path | None,
    force: bool,
) -> None:
    """Write out the puzzles with their solutions, unserved ones and future dailies included.

    \b
    Example:
      lampwright bank export --game akari --split 80/10/10 -o akari.jsonl.gz
    """
    advice = f"{output} holds whole records, but not all of them." if output else ""
    with (
        long_run(advice, uses_stdout=not output) as progress,
        # Without steps, a record costs less to write than to send to another process.
        batch.open_workers(None if steps else 1, notify=progress.say) as workers,
        open_existing_bank(read_settings()) as store,
    ):
        if output and output.resolve() == Path(store.database.path or "/").resolve():
            raise BadInput(f"{output} is the bank itself; name another file")
        puzzles, fields = transfer.for_export(store, game, level)
        renderer = Renderer(format or format_of(output), steps, split, solution, fields, language)
        shelves = [
            shelf
            for shelf in store.shelves()
            if shelf.puzzles and game in (None, shelf.game) and level in (None, shelf.level)
        ]
        for shelf in shelves:
            require_format(shelf.game, renderer.format)
        records = workers.map(partial(_render, renderer), puzzles)
        with renderer.open(output, force=force) as file:
            for record in progress.track(records, "Exporting", sum(s.puzzles for s in shelves)):
                file.put(record)


def _render(renderer: Renderer, puzzle: Puzzle) -> Rendered:
    return renderer.render(with_stars(puzzle))


@bank.command("import")
@click.argument("inputs", metavar="[INPUT]...", nargs=-1)
@legend_options()
@click.option("--list", "listed", is_flag=True, help="Print each stored puzzle's id and link.")
@click.option(
    "--site",
    metavar="URL",
    default="http://127.0.0.1:8000",
    show_default=True,
    help="Where the links lead.",
)
@click.option("--reserve", is_flag=True, help="Keep them out of stock, to be played by link only.")
@options.jobs
@options.scheduler
@click.pass_context
def import_(
    ctx: click.Context,
    inputs: tuple[str, ...],
    legend: Legend,
    listed: bool,
    site: str,
    reserve: bool,
    jobs: int | None,
    scheduler: str | None,
) -> None:
    """Prove, grade and store puzzles from files, IDs, links or standard input (-).

    Titles and authors are kept, and duplicates are skipped. Exits 1 if a board was refused as
    unsound, and 2 if something could not be read or its game or shape is in doubt; the rest are
    stored all the same.

    \b
    Example:
      lampwright bank import puzzles.jsonl.gz my-puzzles.txt
    """

    def show(puzzle: Puzzle) -> None:
        if listed:
            link = f"{site.rstrip('/')}/p/{puzzle.board.id}"
            click.echo("\t".join(filter(None, [puzzle.board.id, link, puzzle.title])))

    with (
        long_run(_AGAIN, uses_stdout=listed) as progress,
        batch.open_workers(jobs, scheduler, notify=progress.say) as workers,
        open_bank(read_settings()) as store,
    ):
        found = progress.track(read_inputs(inputs, legend), "Importing", None)
        counts = transfer.import_puzzles(
            store, found, workers, progress.say, show, reserved=reserve
        )
    unshelved = f" ({counts.without_level:,} fit no level)" if counts.without_level else ""
    click.echo(
        f"Stored: {counts.stored:,}{unshelved}. Duplicates: {counts.duplicates:,}. "
        f"Refused: {counts.unsound + counts.unreadable:,}.",
        err=True,
    )
    ctx.exit(2 if counts.unreadable else 1 if counts.unsound else 0)


@bank.command()
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with percentiles of the times.")
def stats(as_json: bool) -> None:
    """Show each shelf's stock, difficulty and solve times.

    Once ten puzzles of a game or a series have five solves each, it also shows how well their
    stars and difficulty rank their median times, from -1 to 1.

    \b
    Example:
      lampwright bank stats --json
    """
    with open_bank(read_settings()) as store:
        shelves, correlations = summarise(store), ramps(store)
    if as_json:
        click.echo(json.dumps({"shelves": shelves, "correlations": correlations}, indent=2))
    else:
        click.echo("\n".join([_table(shelves), *filter(None, map(_ramp, correlations))]))


@bank.command()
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
    """Remove the solves that meet every condition given, and correct the figures.

    \b
    Example:
      lampwright bank void --under 2000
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
    rows = [
        (
            _shelf_name(v.game, v.level),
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


@bank.command()
@click.option("--repair", is_flag=True, help="First rebuild the counts and the summaries of times.")
@options.jobs
@options.scheduler
@click.pass_context
def audit(ctx: click.Context, repair: bool, jobs: int | None, scheduler: str | None) -> None:
    """Prove and grade every stored puzzle afresh, and check the counts. Exits 1 on any fault.

    \b
    Example:
      lampwright bank audit
    """
    with (
        long_run() as progress,
        batch.open_workers(jobs, scheduler, notify=progress.say) as workers,
        open_existing_bank(read_settings()) as store,
    ):
        if repair:
            recounting.repair(store.database)
            progress.say("The counts and the summaries of times have been rebuilt.")
        faults, audited = audit_tables(store), 0
        advice = " --repair mends wrong counts." if faults and not repair else ""
        total = sum(shelf.puzzles for shelf in store.shelves())
        for found in progress.track(audit_puzzles(store.database, workers), "Auditing", total):
            faults += found
            audited += 1
    for fault in faults:
        click.echo(fault)
    click.echo(f"Puzzles audited: {audited:,}. Faults: {len(faults):,}.{advice}", err=True)
    ctx.exit(1 if faults else 0)


@bank.command()
@_file
@options.force
def backup(file: Path, force: bool) -> None:
    """Copy the whole bank, SQLite or PostgreSQL, to a SQLite file, as it stands at one moment.

    \b
    Example:
      lampwright bank backup backup.db
    """
    with long_run(f"{file} was not written."), open_existing_bank(read_settings()) as store:
        counts = backups.back_up(store, file, force=force)
    click.echo(f"Backed up to {file}. {_contents(counts)}", err=True)


@bank.command()
@_file
def restore(file: Path) -> None:
    """Load a backup into an empty bank, with its series, keys, solve times and first day.

    \b
    Example:
      LAMPWRIGHT_DATABASE_URL=postgresql://localhost/puzzles lampwright bank restore backup.db
    """
    with long_run("Nothing was restored."), open_bank(read_settings()) as store:
        counts = backups.restore(store, file)
    click.echo(f"Restored to {store.database}. {_contents(counts)}", err=True)


def _contents(counts: Counter[str]) -> str:
    names = ["puzzles", "dailies", "solves"]
    names += [name for name in ("series", "editor_keys", "players") if counts[name]]
    return " ".join(f"{name.replace('_', ' ').capitalize()}: {counts[name]:,}." for name in names)


def _table(shelves: list[Record]) -> str:
    heading = "Shelf", "Puzzles", "Stock", "Served", "Difficulty", "Solves", "Best", "Median"
    return columns([heading, *[tuple(_cells(shelf)) for shelf in shelves]])


def _ramp(ramp: Record) -> str:
    name = f"{ramp['series'] or ramp['game']} ({ramp['puzzles']:,} puzzles)"
    found = [
        f"{ramp[key]:+.2f} with {key}" for key in ("stars", "difficulty") if ramp[key] is not None
    ]
    return f"Rank correlation of median time in {name}: {', '.join(found)}" if found else ""


def _shelf_name(game: str, level: str | None) -> str:
    return f"{game} {level or '(no level)'}"


def _seconds(time_ms: int | None) -> str:
    return "-" if time_ms is None else f"{time_ms / 1000:,.1f} s"


def _cells(shelf: Record) -> Iterator[str]:
    yield _shelf_name(shelf["game"], shelf["level"])
    yield from (f"{shelf[name]:,}" for name in ("puzzles", "stock", "served"))
    yield "{median} ({min}-{max})".format_map(shelf["difficulty"]) if shelf["puzzles"] else "-"
    yield f"{shelf['solves']:,}"
    yield from map(_seconds, (shelf["best_ms"], shelf["median_ms"]))
