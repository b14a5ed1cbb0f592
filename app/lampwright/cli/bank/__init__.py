"""lampwright bank, with its commands for the whole bank: audit, backup and restore"""

from collections import Counter
from pathlib import Path

import click

from lampwright import batch
from lampwright.bank import Bank, open_existing_bank
from lampwright.bank.admin import backup as backups
from lampwright.bank.admin.audit import audit_puzzles, audit_tables
from lampwright.bank.recounting import recount
from lampwright.bank.times.learning import refit
from lampwright.cli import options
from lampwright.cli.bank.puzzles import export, fill, import_
from lampwright.cli.bank.solves import stats, void
from lampwright.cli.progress import long_run
from lampwright.settings import read_settings

_file = click.argument("file", type=click.Path(dir_okay=False, path_type=Path))


@click.group(commands=[fill, export, import_, stats, void])
def bank() -> None:
    """Manage the bank that LAMPWRIGHT_DATABASE_URL names. A server may be running on it.

    \b
    Example:
      lampwright bank fill -n 1000
      lampwright bank stats
    """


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
            with store.database.writing(long=True) as connection:
                recount(connection)
            refit(store.database)
            progress.say("The counts, the summaries and the expected times have been rebuilt.")
        faults, audited = audit_tables(store), 0
        advice = " --repair mends wrong counts." if faults and not repair else ""
        total = sum(shelf.puzzles for shelf in store.shelves())
        for found in progress.track(audit_puzzles(store, workers), "Auditing", total):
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
    """Copy the whole bank to a SQLite file.

    The bank may be SQLite or PostgreSQL, and is copied as it stands at one moment. Even --force
    never replaces the backup of another bank, or one that holds more than this bank.

    \b
    Example:
      lampwright bank backup backup.db
    """
    with long_run(f"{file} was not written."), Bank(read_settings()) as store:
        counts = backups.back_up(store, file, force=force)
    click.echo(f"Backed up to {file}. {_contents(counts)}", err=True)


@bank.command()
@_file
def restore(file: Path) -> None:
    """Load a backup into an empty bank.

    It brings its series, keys, players, solve times and first day. The keys work only after
    `lampwright key confirm`.

    \b
    Example:
      LAMPWRIGHT_DATABASE_URL=postgresql://localhost/puzzles lampwright bank restore backup.db
    """
    with long_run("Nothing was restored."), Bank(read_settings()) as store:
        counts = backups.restore(store, file)
        suspended = [key.name for key in store.keys.all()]
    click.echo(f"Restored to {store.database}. {_contents(counts)}", err=True)
    if suspended:
        click.echo(
            f"These keys are suspended, as any may have been revoked since: {', '.join(suspended)}."
            "\nRun `lampwright key confirm NAME` or `lampwright key revoke NAME` for each.",
            err=True,
        )


def _contents(counts: Counter[str]) -> str:
    names = ["puzzles", "dailies", "solves"]
    names += [name for name in ("series", "editor_keys", "players") if counts[name]]
    return " ".join(f"{name.replace('_', ' ').capitalize()}: {counts[name]:,}." for name in names)
