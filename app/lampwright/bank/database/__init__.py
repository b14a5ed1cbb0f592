"""Connections and transactions, on SQLite or PostgreSQL.

On both, readers wait for nobody, and writers take turns under one lock for the whole bank. So a
write never meets a half-made change, and nothing slow may be done inside one.

Every wait has a deadline, and is spent in `time.sleep`, on a lock or on a socket. gevent makes
all three cooperative, so one waiting request holds up no other.
"""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy import Connection, create_engine, event, exc, false

from lampwright.bank import tables
from lampwright.bank.database import sqlite
from lampwright.bank.database.paging import PAGE, pages
from lampwright.bank.database.urls import describe, parse_url
from lampwright.bank.errors import BankError, Unavailable
from lampwright.system import unsuspended

__all__ = ["PAGE", "Database", "pages"]

POOL_SIZE = 5
LONG_SECONDS = 600
"""What one statement may take in an operator's command that goes through a whole table."""
_PROBE_BYTES = 65_536


class Database:
    def __init__(self, url: str, timeout: float) -> None:
        """`timeout` is the seconds that a transaction may wait to begin, or for one answer."""
        self.url = parse_url(url)
        self.timeout = timeout
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        # Writers queue on their own, so that they cannot take every connection from the readers.
        self._writers = threading.Lock()
        # SQLite's readers never wait while they hold a connection, so they need no queue.
        self._readers = None if self.is_sqlite else threading.BoundedSemaphore(POOL_SIZE - 1)
        try:
            self.engine = create_engine(
                self.url,
                pool_size=POOL_SIZE,
                max_overflow=0,
                pool_timeout=timeout,
                hide_parameters=True,
                json_serializer=lambda value: to_json(value).decode(),
                json_deserializer=self._from_json,
                connect_args={"timeout": 0, "isolation_level": None} if self.is_sqlite else {},
            )
        except ImportError:
            raise BankError(
                "PostgreSQL needs its driver. Install Lampwright with its postgres extra, "
                "as in: pip install '.[postgres]'"
            ) from None
        self._driver_error = self.engine.dialect.loaded_dbapi.Error
        if self.is_sqlite:
            sqlite.require_recent()
            event.listen(self.engine, "connect", sqlite.configure)
        else:
            from lampwright.bank.database import postgres

            self._begin_postgres = postgres.begin
            event.listen(
                self.engine,
                "do_connect",
                lambda _dialect, _record, args, options: postgres.connect(*args, **options),
            )

    @property
    def path(self) -> Path | None:
        return Path(self.url.database or "") if self.is_sqlite else None

    def __str__(self) -> str:
        return str(self.path or describe(self.url))

    def reading(self, *, long: bool = False) -> AbstractContextManager[Connection]:
        """A long read may scan whole tables, and sees them as they stood at one moment."""
        # Asking for the version takes SQLite's read lock now, while waiting is still possible.
        return self._transaction(("BEGIN", "PRAGMA schema_version"), writing=False, long=long)

    def writing(
        self, *, long: bool = False, since: float | None = None
    ) -> AbstractContextManager[Connection]:
        """A transaction that is on disk when the block ends. Its wait counts from `since`."""
        return self._transaction(("BEGIN IMMEDIATE",), writing=True, long=long, since=since)

    def use_write_ahead_log(self) -> None:
        """Lets SQLite's readers and its writer work at once. The file remembers it."""
        with self._transaction(("PRAGMA journal_mode = WAL",), writing=False, long=False):
            pass

    def check(self) -> None:
        """Raise Unavailable unless every table could be written to now."""
        # A small write may still fit into SQLite's log on a disk too full for a real one.
        filler = os.urandom(_PROBE_BYTES if self.is_sqlite else 8)
        with self.writing() as connection:
            for table in tables.metadata.sorted_tables:
                connection.execute(table.delete().where(false()))
            connection.execute(tables.probe.update().values(filler=filler))

    @contextmanager
    def _transaction(
        self, opening: tuple[str, ...], *, writing: bool, long: bool, since: float | None = None
    ) -> Iterator[Connection]:
        """`opening` is what starts the transaction on SQLite."""
        deadline = (since or time.monotonic()) + self.timeout
        queue = self._writers if writing else self._readers
        wait = _seconds_until(deadline)
        if not wait or (queue and not queue.acquire(timeout=wait)):
            raise self._unavailable("is locked or overloaded")
        try:
            with ExitStack() as stack:
                if writing:
                    # Otherwise Ctrl-Z would stop this process with the lock in its hands.
                    stack.enter_context(unsuspended())
                if self.is_sqlite:
                    connection = sqlite.begin(self.engine, deadline, opening)
                else:
                    connection = self._open_postgres(deadline, writing=writing, long=long)
                stack.enter_context(connection).begin()
                yield connection
                connection.commit()
        except exc.TimeoutError as error:
            raise self._unavailable("is locked or overloaded") from error
        except (exc.IntegrityError, exc.DataError):
            raise
        except (exc.DBAPIError, self._driver_error) as error:
            raise self._explain(getattr(error, "orig", error)) from error
        finally:
            if queue:
                queue.release()

    def _open_postgres(self, deadline: float, *, writing: bool, long: bool) -> Connection:
        """A connection that died in the pool, as in a restart of the server, is replaced."""
        while True:
            with ExitStack() as on_failure:
                connection = on_failure.enter_context(self.engine.connect())
                driver: Any = connection.connection.driver_connection
                try:
                    wait = _seconds_until(deadline)
                    self._begin_postgres(driver, wait, writing=writing, long=long)
                except self._driver_error:
                    if not driver.closed:
                        raise
                    connection.invalidate()
                    if time.monotonic() > deadline:
                        raise
                    continue
                driver.timeout = LONG_SECONDS if long else self.timeout
                on_failure.pop_all()
                return connection

    def _from_json(self, text: str | bytes) -> Any:
        try:
            return from_json(text)
        except ValueError as error:
            raise self._unavailable("cannot be used", "one of its values is damaged") from error

    def _explain(self, error: BaseException) -> Unavailable:
        cause = str(error).strip().partition("\n")[0]
        if "not a database" in cause:
            return self._unavailable("is not a database", "it was left as it is")
        if "locked" in cause or "lock timeout" in cause:
            return self._unavailable("is locked by another process")
        if any(sign in cause for sign in ("disk is full", "disk I/O", "No space left")):
            return self._unavailable("cannot be written, as its disk is full or failing", cause)
        return self._unavailable("cannot be used", cause)

    def _unavailable(self, state: str, cause: str = "") -> Unavailable:
        message = f"{self} {state}" + (f": {cause}" if cause else "")
        return Unavailable(message, f"The database {state} at the moment.")


def _seconds_until(deadline: float) -> float:
    return max(0, deadline - time.monotonic())
