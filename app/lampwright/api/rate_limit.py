"""How often one client may call one route: counted by each worker, or by all through Redis."""

import logging
import math
import time
from ipaddress import IPv6Address, IPv6Network

import limits
from limits import RateLimitItem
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
                key_prefix="lampwright",
                socket_timeout=_REDIS_WAIT_SECONDS,
                socket_connect_timeout=_REDIS_WAIT_SECONDS,
            )
            self._shared = FixedWindowRateLimiter(storage)

    def spend(self, action: str, address: str, cost: int = 1) -> None:
        """Count `cost` uses of a route or other action. Raises TooManyRequests past the limit."""
        if not self._rate:
            return
        key, cost = (action, _client(address)), min(cost, self._rate.amount)
        if wait := self._wait(self._rate, key, cost):
            raise TooManyRequests(
                f"the limit on {action} is {self._rate} from one address; try again in {wait} s",
                retry_after=wait,
            )

    def _wait(self, rate: RateLimitItem, key: tuple[str, str], cost: int) -> int:
        if self._shared and time.monotonic() >= self._redis_down_until:
            try:
                return _hit(self._shared, rate, key, cost)
            except Exception as error:  # A bad option in the URL can raise any kind.
                log.warning("Redis failed, so this worker counts alone: %s", error)
                self._redis_down_until = time.monotonic() + _REDIS_RETRY_SECONDS
        return _hit(self._own, rate, key, cost)


def _hit(
    limiter: FixedWindowRateLimiter, rate: RateLimitItem, key: tuple[str, str], cost: int
) -> int:
    """The seconds until the client may try again, or 0 if it is within the rate."""
    if limiter.hit(rate, *key, cost=cost):
        return 0
    return max(1, math.ceil(limiter.get_window_stats(rate, *key).reset_time - time.time()))


def _client(address: str) -> str:
    """One IPv6 subscriber has a whole /64 of addresses."""
    try:
        version_6 = IPv6Address(address)
    except ValueError:
        return address[:64]
    return str(version_6.ipv4_mapped or IPv6Network((int(version_6), 64), strict=False))
