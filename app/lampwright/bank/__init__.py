"""The bank: every table and every query.

shelf    one game at one level
stock    a shelf's unserved puzzles that are set at the first stage
ceiling  the number of puzzles past which the service stops adding its own
"""

from datetime import date
from typing import Self

from lampwright import days
from lampwright.bank import migrating
from lampwright.bank.dailies import DEFAULT_LEVEL, Dailies, Daily, NoDaily
from lampwright.bank.database import BankError, Database, Unavailable
from lampwright.bank.puzzles import Puzzles
from lampwright.bank.serving import hand_out, random_puzzle
from lampwright.bank.shelves import Shelf, read_shelves
from lampwright.bank.solves import AttemptReused, Solve, Solves
from lampwright.bank.timings import Timings
from lampwright.settings import Settings
from lampwright_solver.games import Spec
from lampwright_solver.values import Puzzle

__all__ = [
    "DEFAULT_LEVEL",
    "AttemptReused",
    "Bank",
    "BankError",
    "Daily",
    "NoDaily",
    "Shelf",
    "Solve",
    "Timings",
    "Unavailable",
    "open_bank",
    "random_puzzle",
]


class Bank:
    """A migrated database. Making one connects to nothing, so it works during an outage too."""

    def __init__(self, settings: Settings, *, timeout: float = 30) -> None:
        self.settings = settings
        self.database = Database(settings.database_url, timeout)
        self.puzzles = Puzzles(self.database)
        self.dailies = Dailies(self.database, settings.first_day)
        self.solves = Solves(self.database, settings.max_solves)

    def next(self, spec: Spec) -> Puzzle:
        """A puzzle that nobody has had or, when there can be none, the longest unseen."""
        with self.database.writing() as connection:
            return hand_out(connection, spec, self.settings.ceiling).puzzle

    def shelves(self) -> list[Shelf]:
        """Every shelf's counts, and for each game those of the puzzles that fit no level."""
        with self.database.reading() as connection:
            return read_shelves(connection)

    def migrate(self) -> bool:
        """Create or upgrade the tables. Says whether there was anything to do."""
        first_day: date = self.settings.first_day or days.today(self.settings.timezone, days.now())
        return migrating.upgrade(self.database, first_day)

    def close(self) -> None:
        self.database.engine.dispose()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def open_bank(settings: Settings) -> Bank:
    """The bank that the settings name, created or upgraded if need be."""
    bank = Bank(settings)
    try:
        bank.migrate()
    except BankError:
        bank.close()
        raise
    return bank
