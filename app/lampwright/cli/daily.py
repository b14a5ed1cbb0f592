import json

import click

from lampwright import days
from lampwright.bank import open_existing_bank
from lampwright.cli.options import GAME, LEVEL
from lampwright.cli.series import report_scheduled
from lampwright.settings import read_settings
from lampwright_solver.options import DEFAULT_LEVEL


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
    """Show or schedule a daily, a future one too.

    It is printed as a JSON record with its solution. A date that has no daily yet is given one.
    --puzzle can replace it until five minutes before the date begins anywhere on Earth.
    `lampwright series` can do more with the same dailies, under names such as akari-hard.

    \b
    Examples:
      lampwright daily --level hard
      lampwright daily --date 2031-01-01 --puzzle 5rfnbqxq2hcxvwla
    """
    settings = read_settings()
    day = days.today(settings.timezone, days.now()) if date is None else days.parse_date(date)
    with open_existing_bank(settings) as bank:
        if puzzle is None:
            series = bank.series.of_level(game or "akari", level or DEFAULT_LEVEL)
            chosen = bank.dailies.get(series, day)
        else:
            chosen = bank.desk.schedule(puzzle.strip(), game, level, day)
            report_scheduled(chosen)
            if not (level or chosen.puzzle.level):
                click.echo("The puzzle fits no level; --level chooses another slot.", err=True)
    record = {**chosen.puzzle.record(), "date": str(chosen.date), "number": chosen.number}
    click.echo(json.dumps(record))
