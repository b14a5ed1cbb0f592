"""lampwright key"""

import click

from lampwright.bank import open_bank, open_existing_bank
from lampwright.cli.columns import columns
from lampwright.settings import read_settings


@click.group()
def key() -> None:
    """Manage the keys that open the editor's desk and routes.

    \b
    Example:
      lampwright key create ada
    """


@key.command()
@click.argument("name")
def create(name: str) -> None:
    """Make a key for the editor NAME and print it. It cannot be shown again.

    \b
    Example:
      lampwright key create ada
    """
    with open_bank(read_settings()) as bank:
        click.echo(bank.keys.create(name))
    # A shell without the server's settings makes a key for another bank.
    click.echo(f"This key opens {bank.database}, and cannot be shown again.", err=True)


@key.command("list")
def list_() -> None:
    """Show who has a key, and since when.

    \b
    Example:
      lampwright key list
    """
    with open_existing_bank(read_settings()) as bank:
        rows = [(name, f"{made:%Y-%m-%d %H:%M} UTC") for name, made in bank.keys.all().items()]
    if rows:
        click.echo(columns([("Name", "Created"), *rows], left=(0, 1)))
    else:
        click.echo("There are no keys; `lampwright key create NAME` makes one.", err=True)


@key.command()
@click.argument("name")
def revoke(name: str) -> None:
    """End NAME's key, at once and on every server.

    \b
    Example:
      lampwright key revoke ada
    """
    with open_existing_bank(read_settings()) as bank:
        bank.keys.revoke(name)
    click.echo(f"The key of {name} has been revoked.", err=True)
