"""Lets writes that arrive together share one transaction, and so one wait for the disk.

Each caller joins a queue. The one at its head writes the requests of everyone behind it too, then
wakes them with their results, and wakes the new head. Nobody has a result before the commit.
"""

import threading
import time
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from sqlalchemy import Connection

from lampwright.bank.database import Database
from lampwright.bank.errors import Unavailable

Request = TypeVar("Request")
Result = TypeVar("Result")

LARGEST_GROUP = 100
_GATHER_SECONDS = 0.0001
"""Any pause at all makes gevent read the requests that have arrived, so that they can join."""


class _Ticket(Generic[Request, Result]):
    def __init__(self, request: Request) -> None:
        self.request = request
        self.queued_at = time.monotonic()
        self.written = False
        self.outcome: Result | Exception = Unavailable("The write was cut short.")
        self.asleep = threading.Lock()
        self.asleep.acquire()


class GroupCommit(Generic[Request, Result]):
    def __init__(
        self,
        database: Database,
        write: Callable[[Connection, Sequence[Request]], Sequence[Result | Exception]],
    ) -> None:
        """`write` gives an outcome for each request: its result, or the error that refuses it."""
        self._database = database
        self._write = write
        self._queue: list[_Ticket[Request, Result]] = []
        self._queue_lock = threading.Lock()

    def submit(self, request: Request) -> Result:
        ticket: _Ticket[Request, Result] = _Ticket(request)
        with self._queue_lock:
            self._queue.append(ticket)
            is_head = len(self._queue) == 1
        if not is_head:
            # No timeout is needed: each group ends by the deadline of its oldest request.
            ticket.asleep.acquire()
        if not ticket.written:
            self._write_group(ticket)
        if isinstance(ticket.outcome, Exception):
            raise ticket.outcome
        return ticket.outcome

    def _write_group(self, head: _Ticket[Request, Result]) -> None:
        group = [head]
        try:
            time.sleep(_GATHER_SECONDS)
            group = self._queue[:LARGEST_GROUP]
            with self._database.writing(since=head.queued_at) as connection:
                outcomes = self._write(connection, [ticket.request for ticket in group])
            for ticket, outcome in zip(group, outcomes, strict=True):
                ticket.outcome = outcome
        except Exception as error:
            for ticket in group:
                ticket.outcome = error
        finally:
            with self._queue_lock:
                del self._queue[: len(group)]
                next_head = self._queue[:1]
            for ticket in group:
                ticket.written = True
            for ticket in *group[1:], *next_head:
                ticket.asleep.release()
