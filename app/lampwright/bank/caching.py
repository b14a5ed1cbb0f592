"""A process's memory of what it has read from the bank, for the routes that are asked most."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from lampwright import days
from lampwright.bank.errors import Unavailable

FRESH_MS = 60_000
"""Another process may correct a title or delete a series, and this one learns of it so soon."""

_Value = TypeVar("_Value")


class Cache(Generic[_Value]):
    """While the bank is unavailable, what it last said stands."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._entries: dict[Hashable, tuple[int, _Value]] = {}

    def get(self, key: Hashable, read: Callable[[], tuple[_Value, bool]]) -> _Value:
        """`read` gives the value, and whether it may be kept."""
        now, entry = days.now_ms(), self._entries.get(key)
        if entry and 0 <= now - entry[0] < FRESH_MS:
            return entry[1]
        try:
            value, may_keep = read()
        except Unavailable:
            if not entry:
                raise
            value, may_keep = entry[1], True
        if may_keep:
            if len(self._entries) >= self._size:
                self.clear()
            self._entries[key] = now, value
        return value

    def clear(self) -> None:
        self._entries.clear()
