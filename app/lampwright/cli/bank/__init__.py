"""lampwright bank"""

import click

from lampwright.cli.bank.puzzles import export, fill, import_
from lampwright.cli.bank.solves import stats, void
from lampwright.cli.bank.upkeep import audit, backup, restore


@click.group(commands=[fill, export, import_, stats, void, audit, backup, restore])
def bank() -> None:
    """Manage the bank that LAMPWRIGHT_DATABASE_URL names. A server may be running on it.

    \b
    Example:
      lampwright bank fill -n 1000
      lampwright bank stats
    """
