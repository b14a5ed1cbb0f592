"""`lampwright serve`: the web server, and the generator beside it.

The server is gunicorn with gevent workers (master.py, web_worker.py). Windows cannot fork, and
has waitress with threads instead (threaded.py).
"""

import errno
import logging
import multiprocessing
import os
import socket
import time
from concurrent.futures import ProcessPoolExecutor
from typing import Any

from lampwright import logs, system
from lampwright.bank import Bank
from lampwright.server.generator import Generator
from lampwright.settings import Settings, notices
from lampwright_solver.values import PuzzleError

PORT_WAIT_SECONDS = 2
"""The workers of a server that has just been killed hold its port a moment longer."""
STALLED_CLIENT_MS = 30_000
"""A client that stops reading is dropped after this long."""

log = logging.getLogger(__name__)


def serve(settings: Settings, host: str, port: int, workers: int, *, generator: bool) -> None:
    logs.configure(settings)
    for notice in notices(settings):
        log.warning("%s", notice)
    listener = listen(host, port)
    if system.CAN_FORK:
        from lampwright.server.master import run

        system.prepare_to_fork()
        # psycopg cooperates with gevent only if each worker is the first to import it.
        context = multiprocessing.get_context(system.START_METHOD)
        with ProcessPoolExecutor(1, context, system.end_with_parent, (os.getpid(),)) as process:
            database = process.submit(_migrate, settings).result()
    else:
        from lampwright.server.threaded import run

        database = _migrate(settings)
    address = f"[{host}]" if ":" in host else host
    url = f"http://{address}:{listener.getsockname()[1]}{os.environ.get('SCRIPT_NAME', '')}"
    run(settings, listener, workers, Generator(wanted=generator), f"Serving {database} at {url}")


def _migrate(settings: Settings) -> str:
    logs.configure(settings)  # A spawned process starts without.
    with Bank(settings) as bank:
        bank.migrate()
        return str(bank.database)


def listen(host: str, port: int) -> socket.socket:
    deadline = time.monotonic() + PORT_WAIT_SECONDS
    while True:
        try:
            return _open(host, port)
        except (OSError, UnicodeError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE or time.monotonic() > deadline:
                cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
                raise PuzzleError(
                    f"cannot listen on {host} port {port}: {cause}; choose another --host or --port"
                ) from error
        time.sleep(0.05)


def _open(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    address: Any = socket.getaddrinfo(host or None, port, family, flags=socket.AI_PASSIVE)[0][4]
    ipv4_too = address[0] == "::" and socket.has_dualstack_ipv6()
    listener = socket.create_server(address, family=family, backlog=2048, dualstack_ipv6=ipv4_too)
    if hasattr(socket, "TCP_USER_TIMEOUT"):  # Only on Linux. Each connection inherits it.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, STALLED_CLIENT_MS)
    return listener
