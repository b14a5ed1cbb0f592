"""What SQLite needs: durable settings, a wait for its lock that lets other requests run, a copy."""

import shutil
import sqlite3
import time
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Engine, event, exc

from lampwright.bank.errors import BankError
from lampwright.files.sinks import draft_of

OLDEST_VERSION = (3, 25)
MOST_VARIABLES = 999
"""What SQLite before 3.32 allows in a statement. Later ones are held to it too."""
CONNECT_ARGS = {"timeout": 0, "isolation_level": None}
_POLL_SECONDS = 0.002
_OPENINGS = {
    # Asking for the version takes the read lock now, while waiting is still possible.
    "read": ["BEGIN", "PRAGMA schema_version"],
    "write": ["BEGIN IMMEDIATE"],
    "set up": ["PRAGMA journal_mode = WAL"],
}


def prepare(engine: Engine) -> None:
    if sqlite3.sqlite_version_info < OLDEST_VERSION:
        raise BankError(
            f"this Python has SQLite {sqlite3.sqlite_version}, and the bank needs "
            f"{'.'.join(map(str, OLDEST_VERSION))} or later; use a newer Python, or PostgreSQL"
        )
    event.listen(engine, "connect", _configure)


def _configure(driver: sqlite3.Connection, _record: object = None) -> None:
    driver.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, MOST_VARIABLES)
    driver.execute("PRAGMA foreign_keys = ON")
    driver.execute("PRAGMA synchronous = FULL")
    # On macOS a plain fsync leaves the data in the drive's cache.
    driver.execute("PRAGMA fullfsync = ON")


def begin(engine: Engine, purpose: str, deadline: float, timeout: float, long: bool) -> Connection:
    """Polls for the lock, since SQLite's own waiting would stop every request in this process."""
    while True:
        try:
            with ExitStack() as on_failure:
                connection = on_failure.enter_context(engine.connect())
                driver: Any = connection.connection.driver_connection
                for statement in _OPENINGS[purpose]:
                    driver.execute(statement).fetchall()
                on_failure.pop_all()
                return connection
        except (exc.OperationalError, sqlite3.OperationalError) as error:
            if "locked" not in str(error) or time.monotonic() > deadline:
                raise
        time.sleep(_POLL_SECONDS)


def copy_file(source: Path, target: Path) -> None:
    """Copy what is committed, with the same permissions, into one file that needs no log."""
    with draft_of(target) as draft:
        draft.touch()
        shutil.copymode(source, draft)
        with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(draft)) as new:
            _configure(new)
            old.backup(new)
            new.execute("PRAGMA journal_mode = DELETE")
