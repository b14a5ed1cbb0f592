"""Each client's share of the server: how often it may ask, and how much it may store."""

import math
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from ipaddress import IPv6Address, IPv6Network

import limits
from flask import request
from limits import RateLimitItem, RateLimitItemPerDay
from werkzeug.exceptions import TooManyRequests

from lampwright.api.counters import Counters
from lampwright.settings import Settings

PROGRESS_BYTES_A_DAY = 4 * 1024 * 1024
FEWEST_PUZZLES_A_DAY = 100
_LOOPBACK = ("127.0.0.1", "::/64")
"""As `client` gives them."""

Refund = Callable[[], object]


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
