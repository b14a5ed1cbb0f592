"""lampwright key"""

from datetime import UTC, datetime

import click

from lampwright.bank import open_bank, open_existing_bank
from lampwright.cli.columns import columns
from lampwright.settings import read_settings


@click.group()
def key() -> None:
    """Manage the keys of editors, and of sites with their own sign-in.

    \b
    Example:
      lampwright key create ada
    """


@key.command()
@click.argument("name")
@click.option("--sign-in", is_flag=True, help="It gets tokens for a site's users, and no more.")
def create(name: str, sign_in: bool) -> None:
    """Make a key for the editor or site NAME and print it. It cannot be shown again.

    \b
    Example:
      lampwright key create ada
    """
    with open_bank(read_settings()) as bank:
        click.echo(bank.keys.create(name, sign_in=sign_in))
    # A shell without the server's settings makes a key for another bank.
    click.echo(f"This key opens {bank.database}, and cannot be shown again.", err=True)


@key.command("list")
def list_() -> None:
    """Show who has a key, and since when.

    \b
    Example:
      lampwright key list
    """
    rows = [("Name", "Created", "Kind")]
    with open_existing_bank(read_settings()) as bank:
        for each in bank.keys.all():
            made = datetime.fromtimestamp(each.created_at / 1000, UTC)
            kind = "sign-in" if each.sign_in else "editor"
            state = ", suspended" if each.suspended else ""
            rows.append((each.name, f"{made:%Y-%m-%d %H:%M} UTC", kind + state))
    if rows[1:]:
        click.echo(columns(rows, left=range(3)))
    else:
        click.echo("There are no keys; `lampwright key create NAME` makes one.", err=True)


@key.command()
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
def confirm(names: tuple[str, ...]) -> None:
    """Let keys work again after a restore.

    A restore suspends every key, since some may have been revoked after the backup was made.

    \b
    Example:
      lampwright key confirm ada
    """
    with open_existing_bank(read_settings()) as bank:
        bank.keys.confirm(names)
    click.echo(f"Confirmed: {', '.join(names)}.", err=True)


@key.command()
@click.argument("name")
def revoke(name: str) -> None:
    """End NAME's key and its tokens, at once and on every server.

    \b
    Example:
      lampwright key revoke ada
    """
    with open_existing_bank(read_settings()) as bank:
        bank.keys.revoke(name)
    click.echo(f"The key of {name} has been revoked.", err=True)
