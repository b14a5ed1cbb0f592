"""waitress: one process with a pool of threads, for a system that cannot fork."""

import logging
import os
import socket
import threading
from collections.abc import Callable

from waitress.server import create_server
from waitress.utilities import Error

from lampwright.api import create_app
from lampwright.api.bodies import MAX_BYTES
from lampwright.server.generator import Generator
from lampwright.server.problem import CONTENT_TYPE, problem
from lampwright.settings import Settings

THREADS_PER_WORKER = 8
MAX_CONNECTIONS = 500
"""Python on Windows can watch 512 sockets at once."""


def run(
    settings: Settings,
    listener: socket.socket,
    workers: int,
    generator: Generator,
    announce: Callable[[], None],
) -> None:
    Error.to_response = _as_problem  # type: ignore[method-assign, assignment]
    # It warns of every request that has to wait for a thread.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        create_app(settings),
        sockets=[listener],
        threads=workers * THREADS_PER_WORKER,
        connection_limit=MAX_CONNECTIONS,
        channel_timeout=settings.idle_seconds,
        cleanup_interval=1,
        # waitress reads a whole body first, and counts its chunks' headers. The app is exact.
        max_request_body_size=2 * MAX_BYTES,
        inbuf_overflow=2 * MAX_BYTES,
        url_prefix=os.environ.get("SCRIPT_NAME", ""),
        clear_untrusted_proxy_headers=False,  # The app decides which proxies to trust.
    )
    stopping = threading.Event()

    def watch_generator() -> None:
        generator.keep_running()
        while not stopping.wait(1):
            generator.keep_running()

    watcher = threading.Thread(target=watch_generator, daemon=True)
    watcher.start()
    try:
        announce()
        server.run()  # Returns on Ctrl-C.
    finally:
        stopping.set()
        watcher.join()
        generator.ask_to_stop()
        generator.close()


def _as_problem(error: Error, _server: object = None) -> tuple[str, list[tuple[str, str]], bytes]:
    """Takes the place of waitress's error page, which is plain text."""
    body = problem(error.code, error.reason, error.body)
    return f"{error.code} {error.reason}", [("Content-Type", CONTENT_TYPE)], body
