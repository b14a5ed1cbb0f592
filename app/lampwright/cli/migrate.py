import click

from lampwright.bank import Bank
from lampwright.bank.migrating import usable_revision
from lampwright.settings import read_settings


@click.command()
def migrate() -> None:
    """Create the bank's tables, or upgrade them to this release.

    `serve` and `worker` do so too. A SQLite bank is first copied to a file beside it. A database
    from a newer release is refused, unchanged.

    \b
    Example:
      LAMPWRIGHT_DATABASE_URL=postgresql://lampwright@localhost/bank lampwright migrate
    """
    with Bank(read_settings()) as bank:
        is_new = usable_revision(bank.database) is None
        change = "is a new, empty bank" if is_new else "has been migrated"
        state = change if bank.migrate() else "is up to date"
        click.echo(f"{bank.database} {state}.", err=True)
