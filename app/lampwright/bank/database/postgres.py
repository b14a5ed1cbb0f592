"""What PostgreSQL needs: a limit on every wait, and a write lock that a stalled holder loses.

Nothing is kept in the session, neither settings nor prepared statements, so a pooler such as
PgBouncer may give each transaction another backend. Only a bank on PostgreSQL imports this.
"""

import time
from collections.abc import Generator
from contextlib import ExitStack
from typing import Any

import psycopg
from sqlalchemy import Connection, Engine, event

CONNECT_ARGS = {"prepare_threshold": None}
LONG_SECONDS = 600
"""What one statement may take in an operator's command that goes through a whole table."""
STALL_SECONDS = 5
"""A writer that sends nothing for this long is cut off, and its transaction is rolled back."""
_LOCK = int.from_bytes(b"lampwrit")
_GRACE_SECONDS = 1
"""Lets the server report its own timeout, which says more than its silence does."""

# The server's own idle timeout misses a client that stopped halfway through sending a batch.
_CUT_OFF_STALLED = f"""
    SELECT pg_terminate_backend(pid) FROM pg_locks JOIN pg_stat_activity USING (pid)
    WHERE locktype = 'advisory' AND granted AND datname = current_database()
    AND classid = {_LOCK >> 32} AND objid = {_LOCK & 0xFFFFFFFF} AND wait_event_type = 'Client'
    AND state_change < clock_timestamp() - interval '{STALL_SECONDS} seconds'
"""


class TimedConnection(psycopg.Connection[Any]):
    """Gives up on a server that is stopped, whose machine still answers TCP's keep-alives."""

    timeout = 3.0
    """The seconds that one statement may take."""

    def wait(self, gen: Generator[Any, Any, Any], *args: Any, **kwargs: Any) -> Any:
        return super().wait(self._in_time(gen), *args, **kwargs)

    def _in_time(self, steps: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
        """psycopg resumes an operation ten times a second, with nothing ready if it is waiting."""
        deadline = time.monotonic() + self.timeout + _GRACE_SECONDS
        try:
            wanted = next(steps)
            while (ready := (yield wanted)) or time.monotonic() < deadline:
                wanted = steps.send(ready)
        except StopIteration as end:
            return end.value
        self.pgconn.finish()
        raise psycopg.OperationalError("it gave no answer in time")


def prepare(engine: Engine) -> None:
    @event.listens_for(engine, "do_connect")
    def connect(_dialect: object, _record: object, args: Any, options: Any) -> TimedConnection:
        return TimedConnection.connect(*args, **options)


def begin(engine: Engine, purpose: str, deadline: float, timeout: float, long: bool) -> Connection:
    """A connection that died in the pool, as in a restart of the server, is replaced."""
    while True:
        with ExitStack() as on_failure:
            connection = on_failure.enter_context(engine.connect())
            driver: Any = connection.connection.driver_connection
            driver.timeout = max(0, deadline - time.monotonic())
            try:
                driver.execute(_opening(purpose, driver.timeout, long))
            except psycopg.errors.LockNotAvailable:
                driver.rollback()
                driver.execute(_CUT_OFF_STALLED)
                raise
            except psycopg.Error:
                if driver.closed:
                    connection.invalidate()
                    if time.monotonic() < deadline:
                        continue
                raise
            driver.timeout = LONG_SECONDS if long else timeout
            on_failure.pop_all()
            return connection


def _opening(purpose: str, seconds: float, long: bool) -> str:
    statements = [f"SET LOCAL lock_timeout = {int(seconds * 1000) + 1}"]
    if purpose == "write":
        # A writer must see what the one before it wrote, whatever the database's default is.
        statements.insert(0, "SET TRANSACTION ISOLATION LEVEL READ COMMITTED")
        statements.append(f"SET LOCAL idle_in_transaction_session_timeout = '{STALL_SECONDS}s'")
        statements.append(f"SELECT pg_advisory_xact_lock({_LOCK})")
    elif long:
        statements.insert(0, "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
    return "; ".join(statements)
