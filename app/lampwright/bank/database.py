"""Connections and transactions, on SQLite or PostgreSQL.

Every wait is bounded, and is spent in `time.sleep`, on a lock or on a socket. gevent makes all
three cooperative, so one waiting request holds up no other.
"""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from typing import Any, cast

from pydantic_core import from_json, to_json
from sqlalchemy import URL, Connection, create_engine, event, exc, false, make_url

from lampwright.bank import tables
from lampwright_solver.values import PuzzleError

POOL_SIZE = 5
_POLL_SECONDS = 0.002
_PROBE_BYTES = 65_536
_POSTGRES_TIMEOUTS = {"connect_timeout": "3", "tcp_user_timeout": "10000", "keepalives_idle": "10"}
_NOT_A_URL = (
    "LAMPWRIGHT_DATABASE_URL must look like sqlite:////path/to/bank.db "
    "or postgresql://USER:PASSWORD@HOST/NAME, with any @ in the password written as %40"
)


class BankError(PuzzleError):
    """The database cannot be used as a bank."""


class Unavailable(BankError):
    """The database is down, locked or full. Trying again later may work."""

    def __init__(self, message: str, public: str) -> None:
        super().__init__(message, public)
        self.public = public
        """The cause, without paths or hosts."""

    def __str__(self) -> str:
        return str(self.args[0])


class Database:
    def __init__(self, url: str, timeout: float) -> None:
        """`timeout` is how many seconds a transaction may wait for another's lock."""
        self.url = _parse(url)
        self.timeout = timeout
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        # Writers queue here, so that they cannot take every connection from the readers.
        self._writers = threading.BoundedSemaphore(1 if self.is_sqlite else POOL_SIZE - 2)
        try:
            self.engine = create_engine(
                self.url,
                pool_size=POOL_SIZE,
                max_overflow=0,
                pool_timeout=timeout,
                pool_pre_ping=not self.is_sqlite,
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
        event.listen(self.engine, "connect", self._configure)

    @property
    def path(self) -> Path | None:
        return Path(self.url.database or "") if self.is_sqlite else None

    def __str__(self) -> str:
        """Where the database is, without the password, which a query string may hold too."""
        return str(self.path or self.url.set(drivername="postgresql", query={}))

    def reading(self) -> AbstractContextManager[Connection]:
        # Asking for the version takes SQLite's read lock now, while waiting is still possible.
        return self._transaction("BEGIN", "PRAGMA schema_version")

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """A transaction that is on disk when the block ends."""
        started = time.monotonic()
        if not self._writers.acquire(timeout=self.timeout):
            raise self._unavailable("is locked or overloaded")
        try:
            with self._transaction("BEGIN IMMEDIATE", started=started) as connection:
                yield connection
        finally:
            self._writers.release()

    def use_write_ahead_log(self) -> None:
        """Lets SQLite's readers and its writer work at once. The file remembers it."""
        with self._transaction("PRAGMA journal_mode = WAL"):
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
    def _transaction(self, *opening: str, started: float | None = None) -> Iterator[Connection]:
        """`opening` is what starts the transaction on SQLite."""
        try:
            with self._connect(opening, (started or time.monotonic()) + self.timeout) as connection:
                connection.begin()
                yield connection
                connection.commit()
        except exc.TimeoutError as error:
            raise self._unavailable("is locked or overloaded") from error
        except (exc.IntegrityError, exc.DataError):
            raise
        except (exc.DBAPIError, sqlite3.DatabaseError) as error:
            raise self._explain(getattr(error, "orig", error)) from error

    def _connect(self, opening: tuple[str, ...], deadline: float) -> Connection:
        if not self.is_sqlite:
            return self.engine.connect()
        # SQLite's own waiting would stop every other request in this process.
        while True:
            try:
                with ExitStack() as on_failure:
                    connection = on_failure.enter_context(self.engine.connect())
                    driver = cast(sqlite3.Connection, connection.connection.driver_connection)
                    for statement in opening:
                        driver.execute(statement).fetchall()
                    on_failure.pop_all()
                    return connection
            except (exc.OperationalError, sqlite3.OperationalError) as error:
                if "locked" not in str(error) or time.monotonic() > deadline:
                    raise
            time.sleep(_POLL_SECONDS)

    def _configure(self, driver: Any, _record: object) -> None:
        if self.is_sqlite:
            driver.execute("PRAGMA foreign_keys = ON")
            driver.execute("PRAGMA synchronous = FULL")
        else:
            driver.execute(f"SET lock_timeout = {int(self.timeout * 1000)}")
            driver.commit()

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


def _parse(text: str) -> URL:
    try:
        url = make_url(text.strip())
    except (exc.ArgumentError, ValueError):
        raise BankError(_NOT_A_URL) from None
    if url.drivername == "sqlite" and url.database not in (None, "", ":memory:") and not url.host:
        return URL.create("sqlite", database=str(Path(url.database or "").expanduser().absolute()))
    # A stray @ would leave the end of the password in the host, and so in messages.
    is_postgres = url.drivername in ("postgres", "postgresql", "postgresql+psycopg")
    if is_postgres and "@" not in f"{url.host}{url.database}":
        return url.set(drivername="postgresql+psycopg", query={**_POSTGRES_TIMEOUTS, **url.query})
    raise BankError(_NOT_A_URL)
