"""`lampwright serve`: gunicorn's master, its gevent workers, and the generator beside them."""

import logging
import multiprocessing
import os
import shutil
import socket
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any

from lampwright import logs
from lampwright.bank import open_bank
from lampwright.server.master import Application, Master
from lampwright.settings import Settings, misspelt_settings
from lampwright_solver.values import PuzzleError

_STALLED_CLIENT_MS = 30_000

log = logging.getLogger(__name__)


def serve(settings: Settings, host: str, port: int, workers: int, *, generator: bool) -> None:
    logs.configure(settings)
    for name, meant in misspelt_settings().items():
        log.warning("%s is not a setting, and is ignored; did you mean %s?", name, meant)
    listener = _listen(host, port)
    database = _migrate_apart(settings)
    master_pid, scratch = os.getpid(), _scratch_folder()
    try:
        # prometheus_client reads this when it is imported, to count across processes.
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = scratch
        from lampwright.api import create_app

        address = f"[{host}]" if ":" in host else host
        url = f"http://{address}:{listener.getsockname()[1]}{os.environ.get('SCRIPT_NAME', '')}"
        log.info("Serving %s at %s", database, url)
        application = Application(partial(create_app, settings), listener, workers, scratch)
        Master(application, generator=generator).run()
    finally:
        # The workers are forked inside `run`, and leave through here too.
        if os.getpid() == master_pid:
            shutil.rmtree(scratch, ignore_errors=True)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        address: Any = socket.getaddrinfo(host or None, port, family, flags=socket.AI_PASSIVE)[0][4]
        listener = socket.create_server(address, family=family, backlog=2048)
    except (OSError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise PuzzleError(
            f"cannot listen on {host} port {port}: {cause}; choose another --host or --port"
        ) from error
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # Each connection inherits this, and is dropped if its client stops reading.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _STALLED_CLIENT_MS)
    return listener


def _migrate_apart(settings: Settings) -> str:
    """psycopg cooperates with gevent only if each worker imports it afresh, so we must not."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        return pool.submit(_migrate, settings).result()


def _migrate(settings: Settings) -> str:
    with open_bank(settings) as bank:
        return str(bank.database)


def _scratch_folder() -> str:
    """For heartbeats and metrics. Shared memory outlasts a full disk and a read-only root."""
    for parent in ("/dev/shm", None):
        with suppress(OSError):
            return tempfile.mkdtemp(prefix="lampwright-", dir=parent)
    raise PuzzleError("neither /dev/shm nor /tmp can be written; set TMPDIR to a folder that can")
