"""lampwright bank"""

import json
from collections import Counter
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import click

from lampwright import batch
from lampwright.bank import Bank, open_bank, transfer
from lampwright.bank import backup as backups
from lampwright.bank.audit import audit_puzzles, audit_tables
from lampwright.bank.summary import summarise
from lampwright.cli import BadInput, options
from lampwright.cli.progress import long_run
from lampwright.files.inputs import read_inputs
from lampwright.files.output import format_of, require_format
from lampwright.files.renderer import Renderer
from lampwright.files.splits import Split
from lampwright.settings import read_settings
from lampwright_solver.games import GAMES, LEVELS
from lampwright_solver.sampling import Exhausted
from lampwright_solver.values import Record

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
@options.seed
@options.jobs
@options.scheduler
def fill(
    game: str | None,
    level: str | None,
    count: int,
    seed: int | None,
    jobs: int | None,
    scheduler: str | None,
) -> None:
    """Top each shelf up to N unserved puzzles.

    \b
    Example:
      lampwright bank fill --game akari -n 10000
    """
    seed = batch.random_seed() if seed is None else seed
    with (
        long_run(_AGAIN) as progress,
        batch.open_workers(jobs, scheduler, at_most=count, notify=progress.say) as workers,
        open_bank(read_settings()) as store,
    ):
        for shelf in product([game] if game else GAMES, [level] if level else LEVELS):
            name, added, remark = " ".join(shelf), 0, ""
            before = transfer.stock_of(store, *shelf)
            stored = transfer.fill(store, *shelf, count, seed, workers)
            try:
                for _ in progress.track(stored, name, count, done=before):
                    added += 1
            except Exhausted:
                remark = "; this shelf has no other puzzles"
            stock = transfer.stock_of(store, *shelf)
            progress.say(f"{name}: {added:,} added, {stock:,} in stock{remark}")


@bank.command()
@_game
@_level
@options.steps
@options.split
@options.format
@options.solution
@options.output
@options.force
def export(
    game: str | None,
    level: str | None,
    steps: bool,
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
        _existing_bank() as store,
    ):
        if output and output.resolve() == Path(store.database.path or "/").resolve():
            raise BadInput(f"{output} is the bank itself; name another file")
        renderer = Renderer(format or format_of(output), steps, split, solution)
        shelves = [
            shelf
            for shelf in store.shelves()
            if shelf.puzzles and game in (None, shelf.game) and level in (None, shelf.level)
        ]
        for shelf in shelves:
            require_format(shelf.game, renderer.format)
        records = workers.map(renderer.render, transfer.for_export(store, game, level))
        with renderer.open(output, force=force) as file:
            for record in progress.track(records, "Exporting", sum(s.puzzles for s in shelves)):
                file.put(record)


@bank.command("import")
@click.argument("inputs", metavar="[INPUT]...", nargs=-1)
@options.jobs
@options.scheduler
@click.pass_context
def import_(
    ctx: click.Context, inputs: tuple[str, ...], jobs: int | None, scheduler: str | None
) -> None:
    """Prove, grade and store puzzles from files, IDs, links or standard input (-).

    Duplicates are skipped. Exits 1 if a board was refused as unsound, and 2 if something could
    not be read; the rest are stored all the same.

    \b
    Example:
      lampwright bank import puzzles.jsonl.gz my-puzzles.txt
    """
    with (
        long_run(_AGAIN) as progress,
        batch.open_workers(jobs, scheduler, notify=progress.say) as workers,
        open_bank(read_settings()) as store,
    ):
        found = progress.track(read_inputs(inputs), "Importing", None)
        counts = transfer.import_puzzles(store, found, workers, progress.say)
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

    \b
    Example:
      lampwright bank stats --json
    """
    with open_bank(read_settings()) as store:
        shelves = summarise(store)
    click.echo(json.dumps({"shelves": shelves}, indent=2) if as_json else _table(shelves))


@bank.command()
@options.jobs
@options.scheduler
@click.pass_context
def audit(ctx: click.Context, jobs: int | None, scheduler: str | None) -> None:
    """Prove and grade every stored puzzle afresh, and check the counts. Exits 1 on any fault.

    \b
    Example:
      lampwright bank audit
    """
    with (
        long_run() as progress,
        batch.open_workers(jobs, scheduler, notify=progress.say) as workers,
        _existing_bank() as store,
    ):
        faults, audited = audit_tables(store.database), 0
        total = sum(shelf.puzzles for shelf in store.shelves())
        for found in progress.track(audit_puzzles(store.database, workers), "Auditing", total):
            faults += found
            audited += 1
    for fault in faults:
        click.echo(fault)
    click.echo(f"Puzzles audited: {audited:,}. Faults: {len(faults):,}.", err=True)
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
    with long_run(f"{file} was not written."), _existing_bank() as store:
        counts = backups.back_up(store, file, force=force)
    click.echo(f"Backed up to {file}. {_contents(counts)}", err=True)


@bank.command()
@_file
def restore(file: Path) -> None:
    """Load a backup into an empty bank, with its dailies, solve times and first day.

    \b
    Example:
      LAMPWRIGHT_DATABASE_URL=postgresql://localhost/puzzles lampwright bank restore backup.db
    """
    with long_run("Nothing was restored."), open_bank(read_settings()) as store:
        counts = backups.restore(store, file)
    click.echo(f"Restored to {store.database}. {_contents(counts)}", err=True)


def _existing_bank() -> Bank:
    """With a mistyped path, a new and empty bank would pass its audit and be backed up."""
    settings = read_settings()
    path = Bank(settings).database.path
    if path and not path.exists():
        raise BadInput(f"there is no bank at {path}; LAMPWRIGHT_DATABASE_URL says where to look")
    return open_bank(settings)


def _contents(counts: Counter[str]) -> str:
    return " ".join(
        f"{name.title()}: {counts[name]:,}." for name in ("puzzles", "dailies", "solves")
    )


def _table(shelves: list[Record]) -> str:
    heading = "Shelf", "Puzzles", "Stock", "Served", "Difficulty", "Solves", "Best", "Median"
    rows = [heading, *[tuple(_cells(shelf)) for shelf in shelves]]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
        for name, *cells in rows
    )


def _cells(shelf: Record) -> Iterator[str]:
    yield f"{shelf['game']} {shelf['level'] or '(no level)'}"
    yield from (f"{shelf[name]:,}" for name in ("puzzles", "stock", "served"))
    yield "{median} ({min}-{max})".format_map(shelf["difficulty"]) if shelf["puzzles"] else "-"
    yield f"{shelf['solves']:,}"
    for time_ms in shelf["best_ms"], shelf["median_ms"]:
        yield "-" if time_ms is None else f"{time_ms / 1000:,.1f} s"
