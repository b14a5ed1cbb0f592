import logging
import signal

import click

from lampwright import logs, system
from lampwright.bank import Bank
from lampwright.settings import notices, read_settings
from lampwright.worker import BackgroundGenerator

log = logging.getLogger("lampwright.worker")


@click.command()
@click.option("--parent", type=int, hidden=True, help="End when this process has ended.")
def worker(parent: int | None) -> None:
    """Run the background generator alone, until it is stopped.

    It keeps LAMPWRIGHT_STOCK unserved puzzles on every shelf, at low priority.

    \b
    Example:
      LAMPWRIGHT_STOCK=500 lampwright worker
    """
    settings = read_settings()
    logs.configure(settings)
    system.lower_priority()
    stops: list[int] = []
    # Under `serve` the bank is migrated already, and may be down when this restarts.
    if parent is None:
        for notice in notices(settings):
            log.warning("%s", notice)
        with Bank(settings) as bank:
            bank.migrate()
    with Bank(settings, timeout=3) as bank:
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda number, _: stops.append(number))
        log.info(
            "The generator keeps %d puzzles on each shelf of %s", settings.stock, bank.database
        )
        BackgroundGenerator(bank).run(
            lambda: not stops and (parent is None or system.parent_lives(parent))
        )
