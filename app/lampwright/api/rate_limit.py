"""How often one client may call one route: counted by each worker, or by all through Redis."""

import logging
import math
import time
from ipaddress import IPv6Address, IPv6Network

import limits
from limits.errors import StorageError
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter
from werkzeug.exceptions import TooManyRequests

_REDIS_WAIT_SECONDS = 0.5
_REDIS_RETRY_SECONDS = 5

log = logging.getLogger(__name__)


class RateLimit:
    def __init__(self, rate: str, redis_url: str | None) -> None:
        self._rate = None if rate == "0" else limits.parse(rate)
        self._own = FixedWindowRateLimiter(MemoryStorage())
        self._shared = None
        self._redis_down_until = 0.0
        if redis_url:
            storage = RedisStorage(
                redis_url,
                wrap_exceptions=True,
                key_prefix="lampwright",
                socket_timeout=_REDIS_WAIT_SECONDS,
                socket_connect_timeout=_REDIS_WAIT_SECONDS,
            )
            self._shared = FixedWindowRateLimiter(storage)

    def spend(self, route: str, address: str) -> None:
        """Count a request, and raise TooManyRequests if it is one too many."""
        client = _client(address)
        if self._shared and time.monotonic() >= self._redis_down_until:
            try:
                self._spend(self._shared, route, client)
                return
            except StorageError as error:
                log.warning("Redis failed, so this worker counts alone: %s", error.storage_error)
                self._redis_down_until = time.monotonic() + _REDIS_RETRY_SECONDS
        self._spend(self._own, route, client)

    def _spend(self, limiter: FixedWindowRateLimiter, route: str, client: str) -> None:
        if self._rate and not limiter.hit(self._rate, route, client):
            reset = limiter.get_window_stats(self._rate, route, client).reset_time
            wait = max(1, math.ceil(reset - time.time()))
            raise TooManyRequests(
                f"this route allows {self._rate} from one address; try again in {wait} s",
                retry_after=wait,
            )


def _client(address: str) -> str:
    """One IPv6 subscriber has a whole /64 of addresses."""
    try:
        version_6 = IPv6Address(address)
    except ValueError:
        return address[:64]
    return str(version_6.ipv4_mapped or IPv6Network((int(version_6), 64), strict=False))
