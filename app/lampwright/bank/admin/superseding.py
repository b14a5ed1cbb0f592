"""Keeps a nightly `backup --force` from replacing a good backup with that of the wrong bank.

The bank and the backup may each be from any release.
"""

from pathlib import Path
from typing import NamedTuple

from sqlalchemy import func, inspect, select

from lampwright.bank.database import Database, migrating
from lampwright.bank.database.urls import url_of_file
from lampwright.bank.errors import BankError
from lampwright.bank.tables import players, puzzles, solves


class _Outline(NamedTuple):
    identity: str | None
    """None before release 2.0."""
    first_day: str
    first_puzzle: str | None
    size: int

    def continues(self, older: "_Outline") -> bool:
        if self.identity and older.identity:
            return self.identity == older.identity
        return self.first_day == older.first_day and older.first_puzzle in (None, self.first_puzzle)


def require_superseded(path: Path, database: Database) -> None:
    """Raise unless the backup at `path` is of this bank, and holds no more than it."""
    backup = Database(url_of_file(path), database.timeout)
    try:
        if not migrating.usable_revision(backup):
            return
        old, new = _outline(backup), _outline(database)
    finally:
        backup.engine.dispose()
    if not new.continues(old):
        fault = f"is the backup of another bank than {database}"
    elif old.size > new.size:
        fault = f"holds {old.size:,} puzzles, solves and players, and {database} only {new.size:,}"
    else:
        return
    raise BankError(f"{path} {fault}, so it was kept. Name another file, or move that one away")


def _outline(database: Database) -> _Outline:
    with database.reading(long=True) as connection:
        bank = connection.exec_driver_sql("SELECT * FROM bank").mappings().one()
        first_puzzle = connection.scalar(select(puzzles.c.id).order_by(puzzles.c.number).limit(1))
        size = sum(
            connection.execute(select(func.count()).select_from(table)).scalar_one()
            for table in (puzzles, solves, players)
            if inspect(connection).has_table(table.name)
        )
    return _Outline(bank.get("identity"), str(bank["first_day"]), first_puzzle, size)
