"""Transactions, alike on SQLite and PostgreSQL. Each engine's own module begins them.

On both, readers wait for nobody, and writers take turns under one lock for the whole bank. So a
write never meets a half-made change, and nothing slow may be done inside one.

Every wait has a deadline, and is spent in `time.sleep`, on a lock or on a socket. gevent makes
all three cooperative, so one waiting request holds up no other.
"""

import os
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from pydantic_core import from_json, to_json
from sqlalchemy import Connection, Executable, Row, create_engine, exc, false

from lampwright.bank import tables
from lampwright.bank.database.sqlite import MOST_VARIABLES
from lampwright.bank.database.urls import describe, parse_url
from lampwright.bank.errors import BankError, Unavailable
from lampwright.system import unsuspended

PAGE = MOST_VARIABLES - 99
"""Rows to read, or values to name, in one statement. Leaves room for its other variables."""
POOL_SIZE = 5
_PROBE_BYTES = 65_536

Item = TypeVar("Item")


class Database:
    def __init__(self, url: str, timeout: float) -> None:
        """`timeout` is the seconds that a transaction may wait to begin, or for one answer."""
        self.url = parse_url(url)
        self.timeout = timeout
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self.path = Path(self.url.database or "") if self.is_sqlite else None
        # Writers queue on their own, so that they cannot take every connection from the readers.
        self._writers = threading.Lock()
        # SQLite's readers never wait while they hold a connection, so they need no queue.
        self._readers = None if self.is_sqlite else threading.BoundedSemaphore(POOL_SIZE - 1)
        try:
            self._backend = import_module(".sqlite" if self.is_sqlite else ".postgres", __name__)
        except ImportError:
            raise BankError(
                "PostgreSQL needs its driver. Install Lampwright with its postgres extra, "
                "as in: pip install '.[postgres]'"
            ) from None
        self.engine = create_engine(
            self.url,
            pool_size=POOL_SIZE,
            max_overflow=0,
            pool_timeout=timeout,
            hide_parameters=True,
            json_serializer=lambda value: to_json(value).decode(),
            json_deserializer=self._from_json,
            connect_args=self._backend.CONNECT_ARGS,
        )
        self._backend.prepare(self.engine)

    def __str__(self) -> str:
        return str(self.path or describe(self.url))

    def close(self) -> None:
        self.engine.dispose()

    def reading(self, *, long: bool = False) -> AbstractContextManager[Connection]:
        """A long read may scan whole tables, and sees them as they stood at one moment."""
        return self._transaction("read", long)

    def writing(self, *, long: bool = False) -> AbstractContextManager[Connection]:
        """A transaction that is on disk when the block ends."""
        return self._transaction("write", long)

    def use_write_ahead_log(self) -> None:
        """Lets SQLite's readers and its writer work at once. The file remembers it."""
        with self._transaction("set up", long=False):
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
    def _transaction(self, purpose: str, long: bool) -> Iterator[Connection]:
        deadline = time.monotonic() + self.timeout
        queue = self._writers if purpose == "write" else self._readers
        if queue and not queue.acquire(timeout=self.timeout):
            raise self._unavailable("is locked or overloaded")
        try:
            with (
                # Otherwise Ctrl-Z would stop this process with the lock in its hands.
                unsuspended() if purpose == "write" else nullcontext(),
                self._backend.begin(self.engine, purpose, deadline, self.timeout, long) as opened,
            ):
                opened.begin()
                yield opened
                opened.commit()
        except exc.TimeoutError as error:
            raise self._unavailable("is locked or overloaded") from error
        except (exc.IntegrityError, exc.DataError):
            raise
        except (exc.DBAPIError, self.engine.dialect.loaded_dbapi.Error) as error:
            raise self._explain(getattr(error, "orig", error)) from error
        finally:
            if queue:
                queue.release()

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


def pages(items: Iterable[Item]) -> Iterator[list[Item]]:
    """The items in lists that each fit into one statement."""
    rest = iter(items)
    while page := list(islice(rest, PAGE)):
        yield page


def stream(connection: Connection, query: Executable) -> Iterator[Row[*tuple[Any, ...]]]:
    """For more rows than memory should hold."""
    with connection.execute(query.execution_options(yield_per=PAGE)) as rows:
        yield from rows
