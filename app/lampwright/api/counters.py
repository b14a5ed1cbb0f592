"""Counters that expire, shared by a server's workers or, through Redis, by several servers."""

import logging
import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Protocol, TypeVar

from limits.storage import MemoryStorage, RedisStorage

_WAIT_SECONDS = 0.5
_RETRY_SECONDS = 5
_SET_UP = """
    PRAGMA synchronous = OFF;
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS counters (key TEXT PRIMARY KEY, count, expiry) WITHOUT ROWID;
    CREATE INDEX IF NOT EXISTS counters_by_expiry ON counters (expiry);
    COMMIT;
"""

_Result = TypeVar("_Result")

log = logging.getLogger(__name__)


class _Storage(Protocol):
    """What is used of a storage of the `limits` library."""

    def incr(self, key: str, expiry: int, amount: int) -> int: ...

    def get_expiry(self, key: str) -> float: ...


class Counters:
    """Counts in the most widely shared storage that works: Redis, the folder, or this process."""

    def __init__(self, folder: Path | None, redis_url: str | None = None) -> None:
        self._shared: dict[str, _Storage] = {}
        if redis_url:
            self._shared["Redis"] = RedisStorage(
                redis_url,
                key_prefix="lampwright",
                socket_timeout=_WAIT_SECONDS,
                socket_connect_timeout=_WAIT_SECONDS,
            )
        if folder:
            self._shared["The scratch folder"] = _FileStorage(folder / "counters.sqlite")
        self._own = MemoryStorage()
        self._down_until = dict.fromkeys(self._shared, 0.0)

    def add(self, key: str, amount: int, seconds: int) -> int:
        """Gives the new count. A counter expires `seconds` after it was started."""
        return self._ask(lambda storage: storage.incr(key, seconds, amount))

    def seconds_left(self, key: str) -> float:
        return self._ask(lambda storage: storage.get_expiry(key)) - time.time()

    def _ask(self, question: Callable[[_Storage], _Result]) -> _Result:
        for name, storage in self._shared.items():
            if time.monotonic() >= self._down_until[name]:
                try:
                    return question(storage)
                except Exception as error:  # A bad option in Redis's URL can raise any kind.
                    log.warning("%s failed, so requests are counted without it: %s", name, error)
                    self._down_until[name] = time.monotonic() + _RETRY_SECONDS
        return question(self._own)


class _FileStorage:
    """A SQLite file, whose locks outlast no process. No call gives way to another greenlet."""

    def __init__(self, path: Path) -> None:
        self._path = path

    @cached_property
    def _connection(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self._path, _WAIT_SECONDS, isolation_level="IMMEDIATE")
        with suppress(sqlite3.OperationalError):  # Another worker is doing the same.
            connection.execute("PRAGMA journal_mode = WAL")
        connection.executescript(_SET_UP)
        return connection

    def incr(self, key: str, expiry: int, amount: int) -> int:
        now = time.time()
        with self._connection as connection:
            connection.execute("DELETE FROM counters WHERE expiry <= ?", [now])
            connection.execute(
                "INSERT INTO counters VALUES (?, ?, ?) "
                "ON CONFLICT (key) DO UPDATE SET count = count + excluded.count",
                [key, amount, now + expiry],
            )
            [[count]] = connection.execute("SELECT count FROM counters WHERE key = ?", [key])
        return int(count)

    def get_expiry(self, key: str) -> float:
        rows = self._connection.execute("SELECT expiry FROM counters WHERE key = ?", [key])
        return max((float(expiry) for [expiry] in rows), default=0)
