"""waitress: one process with a pool of threads, for a system that cannot fork."""

import logging
import os
import socket
import threading

from waitress.server import create_server
from waitress.utilities import Error

from lampwright.api import create_app
from lampwright.api.problems import problem
from lampwright.api.routing import MAX_BODY_BYTES
from lampwright.server.generator import Generator
from lampwright.settings import Settings

THREADS_PER_WORKER = 8
MAX_CONNECTIONS = 500
"""Python on Windows can watch 512 sockets at once."""


def run(
    settings: Settings, listener: socket.socket, workers: int, generator: Generator, banner: str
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
        max_request_body_size=2 * MAX_BODY_BYTES,
        inbuf_overflow=2 * MAX_BODY_BYTES,
        url_prefix=os.environ.get("SCRIPT_NAME", ""),
        clear_untrusted_proxy_headers=False,  # The app decides which proxies to trust.
    )
    stopping = threading.Event()

    def watch_generator() -> None:
        while not stopping.wait(1):
            generator.keep_running()

    watcher = threading.Thread(target=watch_generator, daemon=True)
    watcher.start()
    try:
        logging.getLogger(__name__).info("%s", banner)
        server.run()  # Returns on Ctrl-C.
    finally:
        stopping.set()
        watcher.join()
        generator.stop()


def _as_problem(error: Error, _server: object = None) -> tuple[str, list[tuple[str, str]], bytes]:
    """Takes the place of waitress's error page, which is plain text."""
    reply = problem(error.code, error.body or error.reason)
    return reply.status, [("Content-Type", reply.content_type)], reply.data
