"""Each client's share of the server: how often it may ask, and how much it may store."""

import logging
import math
import sqlite3
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property, partial
from ipaddress import IPv6Address, IPv6Network
from pathlib import Path
from typing import Any

import limits
from flask import request
from limits import RateLimitItem, RateLimitItemPerDay
from limits.storage import MemoryStorage, RedisStorage
from werkzeug.exceptions import TooManyRequests

from lampwright.settings import Settings

PROGRESS_BYTES_A_DAY = 4 * 1024 * 1024
FEWEST_PUZZLES_A_DAY = 100
_LOOPBACK = ("127.0.0.1", "::/64")
"""As `client` gives them."""
_WAIT_SECONDS = 0.5
_RETRY_SECONDS = 5
_SET_UP = """
    PRAGMA synchronous = OFF;
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS counters (key TEXT PRIMARY KEY, count, expiry) WITHOUT ROWID;
    CREATE INDEX IF NOT EXISTS counters_by_expiry ON counters (expiry);
    COMMIT;
"""

Refund = Callable[[], object]

log = logging.getLogger(__name__)


class Counters:
    """Counts in the most widely shared storage that works: Redis, the folder, or this process."""

    def __init__(self, folder: Path | None, redis_url: str | None = None) -> None:
        self._shared: dict[str, RedisStorage | _FileStorage] = {}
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
        return int(self._ask(lambda storage: storage.incr(key, seconds, amount)))

    def seconds_left(self, key: str) -> float:
        return self._ask(lambda storage: storage.get_expiry(key)) - time.time()

    def _ask(self, question: Callable[[Any], float]) -> float:
        for name, storage in self._shared.items():
            if time.monotonic() >= self._down_until[name]:
                try:
                    return question(storage)
                except Exception as error:  # A bad option in Redis's URL can raise any kind.
                    log.warning("%s failed, so requests are counted without it: %s", name, error)
                    self._down_until[name] = time.monotonic() + _RETRY_SECONDS
        return question(self._own)


class _FileStorage:
    """A storage for `limits` in SQLite, whose locks outlast no process. It never yields."""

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


class RateLimit:
    def __init__(self, counters: Counters, rate: RateLimitItem | None) -> None:
        self._counters = counters
        self._rate = rate

    def spend(self, action: str, cost: int = 1) -> Refund:
        """Charge the present request's client. Past the limit, charge nothing and raise 429."""
        if not (rate := self._rate) or cost <= 0:
            return lambda: None
        key, cost = rate.key_for(action, client()), min(cost, rate.amount)
        add = partial(self._counters.add, key, seconds=rate.get_expiry())
        # Charging first and refunding, unlike looking first, lets no two workers take the last one.
        if add(cost) <= rate.amount:
            return partial(add, -cost)
        add(-cost)
        wait = max(1, math.ceil(self._counters.seconds_left(key)))
        raise TooManyRequests(
            f"the limit on {action} is {rate} from one address; try again in {wait} s",
            retry_after=wait,
        )

    @contextmanager
    def spending(self, action: str, cost: int = 1) -> Iterator[Refund]:
        """For a write, which costs nothing if it fails."""
        refund = self.spend(action, cost)
        try:
            yield refund
        except Exception:
            refund()
            raise


class Limits:
    def __init__(self, settings: Settings, counters: Counters) -> None:
        def limit(rate: RateLimitItem) -> RateLimit:
            """One setting turns every limit off."""
            return RateLimit(counters, rate if rate.amount and settings.rate_limit != "0" else None)

        self.requests = limit(_parse(settings.rate_limit))
        self.new_players = limit(_parse(settings.player_rate_limit))
        self.new_solves = limit(RateLimitItemPerDay(_share_of(settings.max_solves)))
        puzzles = max(_share_of(settings.ceiling), FEWEST_PUZZLES_A_DAY)
        self.new_puzzles = limit(RateLimitItemPerDay(puzzles))
        self.progress_bytes = limit(RateLimitItemPerDay(PROGRESS_BYTES_A_DAY))

    def spend(self, action: str, cost: int = 1) -> Refund:
        """Prefetching has half an allowance of its own, so that it cannot use up a person's."""
        if request.method == "GET" and request.headers.get("Purpose") == "prefetch":
            action, cost = f"prefetching {action}", 2 * cost
        return self.requests.spend(action, cost)


def _share_of(limit: int) -> int:
    """The root is the larger share in a bank of under a million."""
    return max(limit // 1000, math.isqrt(limit))


def client() -> str:
    """The present request's address. One IPv6 subscriber has a whole /64 of them."""
    address = request.remote_addr or ""
    try:
        version_6 = IPv6Address(address)
    except ValueError:
        return address[:64]
    return str(version_6.ipv4_mapped or IPv6Network((int(version_6), 64), strict=False))


def address_bucket(settings: Settings, *, has_player: bool) -> int | None:
    """One byte of a hash of the present request's address, which bounds its say in expected times.

    None where the address may be a backend's that posts for many players, who then count singly.
    """
    address = client()
    if has_player and (settings.rate_limit == "0" or address in _LOOPBACK):
        return None
    return zlib.crc32(address.encode()) % 256


def _parse(rate: str) -> RateLimitItem:
    return RateLimitItemPerDay(0) if rate == "0" else limits.parse(rate)
