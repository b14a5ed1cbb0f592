"""The places in a pool of processes. One address cannot hold them all."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from flask import has_request_context
from werkzeug.exceptions import ServiceUnavailable

from lampwright.api.rate_limit import client

AT_ONCE = 3
FOR_ONE_ADDRESS = 2


class Places:
    def __init__(self, wait_seconds: float) -> None:
        self._wait_seconds = wait_seconds
        self._free = threading.Semaphore(AT_ONCE)
        self._shares: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()
        self._shares_lock = threading.Lock()

    @contextmanager
    def taking_one(self) -> Iterator[None]:
        """An address queues for its own share first, so its flood is not in others' queue."""
        address = client() if has_request_context() else ""
        with self._shares_lock:
            share = self._shares.setdefault(address, threading.Semaphore(FOR_ONE_ADDRESS))
        deadline = time.monotonic() + self._wait_seconds
        with (
            _holding(share, deadline, "other boards from your address"),
            _holding(self._free, deadline, "other large boards"),
        ):
            yield


@contextmanager
def _holding(places: threading.Semaphore, deadline: float, work: str) -> Iterator[None]:
    if not places.acquire(timeout=max(0, deadline - time.monotonic())):
        raise ServiceUnavailable(f"the server is busy with {work}", retry_after=5)
    try:
        yield
    finally:
        places.release()
