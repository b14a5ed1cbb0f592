"""gunicorn's gevent worker, with three of its habits changed."""

import json
import os
from typing import Any

import gevent
from gevent.socket import socket
from gunicorn import util
from gunicorn.workers.ggevent import GeventWorker


class WebWorker(GeventWorker):  # type: ignore[misc]
    def init_process(self) -> None:
        util.write_error = _write_problem
        super().init_process()

    def handle(self, listener: socket, client: socket, address: object) -> None:
        super().handle(listener, _TakingTurns(client.family, fileno=client.detach()), address)

    def handle_quit(self, *_: object) -> None:
        """Ctrl-C comes from the terminal and again from the master, which gunicorn trips over."""
        os._exit(0)


class _TakingTurns(socket):
    """A client that always has more to send would otherwise keep the worker to itself."""

    def recv(self, *arguments: Any) -> bytes:
        gevent.sleep(0)
        return super().recv(*arguments)


def _write_problem(client: socket, status: int, title: str, detail: str) -> None:
    """For a request too broken to reach the app, which gunicorn would answer in HTML."""
    if status == 500 and "SCRIPT_NAME" in detail:  # The path lies outside the service's prefix.
        status, title = 404, "Not Found"
    problem = {"type": "about:blank", "title": title, "status": status, "detail": detail or title}
    body = json.dumps(problem)
    head = (
        f"HTTP/1.1 {status} {title}\r\nConnection: close\r\n"
        f"Content-Type: application/problem+json\r\nContent-Length: {len(body)}\r\n\r\n"
    )
    util.write_nonblock(client, (head + body).encode())
