"""The bank: every table and every query."""

from collections.abc import Callable
from dataclasses import replace
from typing import Self

from lampwright import days
from lampwright.bank import migrating
from lampwright.bank.database import Database
from lampwright.bank.keys import Keys
from lampwright.bank.people.groups import Groups
from lampwright.bank.people.owning import History
from lampwright.bank.people.players import Players
from lampwright.bank.schedule.dailies import Dailies
from lampwright.bank.schedule.desk import Desk
from lampwright.bank.schedule.series import SeriesList
from lampwright.bank.solves import Solves
from lampwright.bank.stock.puzzles import Compute, Make, Puzzles
from lampwright.bank.stock.serving import Asker, Dispenser
from lampwright.bank.stock.shelves import Shelf, count_unopened, read_shelves
from lampwright.bank.times.learning import Expectations
from lampwright.fresh import random_puzzles
from lampwright.settings import Settings
from lampwright_solver.games import Spec
from lampwright_solver.values import Puzzle


class Bank:
    """A migrated database. Making one connects to nothing, so it works during an outage too."""

    def __init__(
        self,
        settings: Settings,
        *,
        timeout: float = 30,
        compute: Compute = lambda _squares, work: work(),
        make: Make = random_puzzles,
        before_choosing: Callable[[], None] = lambda: None,
    ) -> None:
        """`before_choosing` may raise, to keep a day that has no puzzle from being given one."""
        self.settings = settings
        self.database = database = Database(settings.database_url, timeout)
        self.puzzles = Puzzles(database, compute)
        self.series = SeriesList(database, settings, self.puzzles, make)
        self.dailies = Dailies(database, self.series, self.puzzles, make, before_choosing)
        self.desk = Desk(database, self.series, self.dailies, make)
        self.keys = Keys(database)
        self.solves = Solves(database, settings.max_solves)
        self.expectations = Expectations(database)
        self.players = Players(database, settings.max_players)
        self.history = History(database)
        self.groups = Groups(database)
        self._dispenser = Dispenser(database, settings.ceiling, make)

    def next(self, spec: Spec, asker: Asker | None = None) -> Puzzle:
        """A shelf's puzzle that is new to the player or to everyone, or else the longest unseen."""
        return self.puzzles.rated(self._dispenser.next(spec, asker or Asker()))

    def shelves(self) -> list[Shelf]:
        """Every shelf's counts, as an operator sees them: a daily is served once it has opened."""
        with self.database.reading() as connection:
            unopened, shelves = count_unopened(connection), read_shelves(connection)
        return [replace(shelf, served=shelf.served - unopened[shelf.scope]) for shelf in shelves]

    def migrate(self, *, upgrade: bool = True) -> bool:
        """Create or upgrade the tables. Says whether there was anything to do."""
        first_day = self.settings.first_day or days.today(self.settings.timezone, days.now())
        return migrating.migrate(self.database, first_day, upgrade=upgrade)

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def open_bank(settings: Settings) -> Bank:
    """For a command that adds to the bank, and so may start one. It never upgrades one."""
    with Bank(settings) as bank:
        bank.migrate(upgrade=False)
    return Bank(settings)


def open_existing_bank(settings: Settings) -> Bank:
    """For every other command: with a mistyped path, a new bank would pass for the real one."""
    with Bank(settings) as bank:
        migrating.require_bank(bank.database)
    return Bank(settings)
