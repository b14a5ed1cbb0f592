import json

import click

from lampwright import days
from lampwright.bank import DEFAULT_LEVEL, open_bank
from lampwright.cli.options import GAME, LEVEL
from lampwright.settings import read_settings


@click.command()
@click.option("--game", type=GAME, help="Which game.  [default: the puzzle's, or else akari]")
@click.option(
    "--level",
    type=LEVEL,
    help=f"Which level.  [default: the puzzle's, or else {DEFAULT_LEVEL}]",
)
@click.option("--date", metavar="YYYY-MM-DD", help="[default: today in LAMPWRIGHT_TIMEZONE]")
@click.option("--puzzle", metavar="ID", help="Make this unserved puzzle of the bank the daily.")
def daily(game: str | None, level: str | None, date: str | None, puzzle: str | None) -> None:
    """Show or schedule a daily, a future one too, as a JSON record with its solution.

    A date that has no daily yet is given one. --puzzle can replace it until the date begins
    anywhere on Earth; from then on it is fixed for good.

    \b
    Examples:
      lampwright daily --level hard
      lampwright daily --date 2031-01-01 --puzzle 5rfnbqxq2hcxvwla
    """
    settings = read_settings()
    day = days.today(settings.timezone, days.now()) if date is None else days.parse_date(date)
    with open_bank(settings) as bank:
        if puzzle is None:
            chosen = bank.dailies.get(game or "akari", level or DEFAULT_LEVEL, day)
        else:
            chosen = bank.dailies.schedule(puzzle.strip(), game, level, day)
    record = {**chosen.puzzle.record(), "date": str(chosen.date), "number": chosen.number}
    click.echo(json.dumps(record))
