"""Lets writes that arrive together share one transaction, and so one wait for the disk.

Each caller queues its request and waits for a turn. The first to get one writes everything that
is queued, and the others find their results ready. Nobody has a result before the commit.
"""

import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from sqlalchemy import Connection

from lampwright.bank.database import Database
from lampwright.bank.errors import Unavailable

Request = TypeVar("Request")
Result = TypeVar("Result")

LARGEST_GROUP = 100


@dataclass(eq=False)
class _Ticket(Generic[Request, Result]):
    request: Request
    queued_at: float
    done: bool = False
    outcome: Result | Exception | None = None


class GroupCommit(Generic[Request, Result]):
    def __init__(
        self,
        database: Database,
        write: Callable[[Connection, Sequence[Request]], Sequence[Result | Exception]],
    ) -> None:
        """`write` gives an outcome for each request: its result, or the error that refuses it."""
        self._database = database
        self._write = write
        self._queue: deque[_Ticket[Request, Result]] = deque()
        self._turn = threading.Lock()

    def submit(self, request: Request) -> Result:
        ticket: _Ticket[Request, Result] = _Ticket(request, time.monotonic())
        self._queue.append(ticket)
        # Requests that have already arrived get to join this group.
        time.sleep(0)
        # No timeout is needed: each turn ends by the deadline of its oldest request.
        with self._turn:
            while not ticket.done:
                self._write_group()
        if isinstance(ticket.outcome, Exception):
            raise ticket.outcome
        return ticket.outcome  # type: ignore[return-value]

    def _write_group(self) -> None:
        group = [self._queue.popleft() for _ in range(min(len(self._queue), LARGEST_GROUP))]
        outcomes: Sequence[Result | Exception] = [Unavailable("The write was cut short.")] * len(
            group
        )
        try:
            with self._database.writing(since=group[0].queued_at) as connection:
                written = self._write(connection, [ticket.request for ticket in group])
            outcomes = written
        except Exception as error:
            outcomes = [error] * len(group)
        finally:
            for ticket, outcome in zip(group, outcomes, strict=True):
                ticket.outcome, ticket.done = outcome, True
