"""Lets writes that arrive together share one transaction, and so one wait for the disk.

The first caller of a group waits for the writers' lock, while later ones join it. It then closes
the group, and writes for them all. Nobody has a result before the commit.
"""

import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Generic, TypeVar

from sqlalchemy import Connection

from lampwright.bank.database import Database

Request = TypeVar("Request")
Result = TypeVar("Result")
Outcomes = Sequence[Result | Exception]
"""For each request, its result or the error that refuses it."""

LARGEST_GROUP = 100
_GATHER_SECONDS = 0.0001
"""Any pause at all makes gevent read the requests that have arrived, so that they can join."""


class GroupCommit(Generic[Request, Result]):
    def __init__(
        self, database: Database, write: Callable[[Connection, list[Request]], Outcomes[Result]]
    ) -> None:
        self._database = database
        self._write = write
        self._lock = threading.Lock()
        self._open: tuple[list[Request], Future[Outcomes[Result]]] | None = None

    def submit(self, request: Request) -> Result:
        with self._lock:
            if self._open is None or len(self._open[0]) == LARGEST_GROUP:
                self._open = [], Future()
            requests, outcomes = self._open
            place = len(requests)
            requests.append(request)
        if place == 0:
            try:
                outcomes.set_result(self._commit(requests))
            except BaseException as error:
                self._close(requests)
                outcomes.set_exception(error)
        # No timeout is needed: each wait of the first caller has one.
        outcome = outcomes.result()[place]
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def _commit(self, requests: list[Request]) -> Outcomes[Result]:
        time.sleep(_GATHER_SECONDS)
        with self._database.writing() as connection:
            self._close(requests)
            return self._write(connection, requests)

    def _close(self, requests: list[Request]) -> None:
        with self._lock:
            if self._open and self._open[0] is requests:
                self._open = None
