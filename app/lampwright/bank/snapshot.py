"""Reading a live bank as it stood at one moment."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection

from lampwright.bank.database import Database


@contextmanager
def snapshot(database: Database) -> Iterator[Connection]:
    """Holds up no writer. On SQLite every read transaction is a snapshot."""
    with database.reading() as connection:
        if not database.is_sqlite:
            connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        yield connection
